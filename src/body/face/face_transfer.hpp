#pragma once

#include <set>
#include <string>
#include <vector>

#include "body/face/face_motion.hpp"
#include "body/face/face_take.hpp"

namespace gestura::impl::inline body {

/// What a FaceMotion views.
struct FaceAnimation {
  std::vector<FacePose> frames;
  FaceCurves curves;
};

/// A frame for each of `places`, which count the old ones.
FaceAnimation resampled(const FaceAnimation& face, std::span<const double> places);

/// Carries a take to another model, or back to its own. A curve whose name the target has is kept as it is,
/// and the others go by what they mean.
class FaceTransfer {
 public:
  /// An avatar is null for a model that is no humanoid. All outlive this.
  FaceTransfer(const FaceTake& take, const Model& source, const Avatar* performer, const Model& target,
               const Avatar* character);

  FaceAnimation animation() const;

  /// Turns the eyes and the jaw of a retargeted pose, unless the source's bones have done so.
  void moveBones(std::size_t frame, HumanPose& pose) const;

  /// The names of the curves that have neither a namesake nor a meaning.
  std::vector<std::string> unplaced() const;

 private:
  /// A control of the take, as the target knows it.
  struct Route {
    std::string name;        ///< Mirrored, if the take is.
    std::string expression;  ///< What keeps its curve in a VRMA, if anything.
    int bound = -1;          ///< The target's expression that shows it on the meshes.
    bool isShared = false;   ///< Some morph of the target has its name.
  };

  void route(std::size_t control);
  int twinOf(std::span<const Morph> mesh) const;
  void addMesh(int first, int count, FaceCurves& curves) const;
  void addBinds(FaceCurves& curves) const;
  void add(int morph, std::size_t frame, float weight, FaceCurves& curves) const;

  /// What the controls say that are not `kept`, with the gaze, and perhaps the jaw bone's part.
  std::vector<FacePose> posesWithout(const std::vector<bool>& kept, bool withJaw, bool asVowels) const;

  const FaceTake& take_;
  const Model& source_;
  const Model& target_;
  const Avatar* character_;
  std::set<std::string> targetMorphs_;
  std::set<std::string> names_;  ///< Of both models' morphs, their nodes, and expressions.
  std::vector<Route> routes_;
  std::vector<FacePose> whole_;
  bool turnsEyes_ = false;
  bool turnsJaw_ = false;
};

}  // namespace gestura::impl::inline body
