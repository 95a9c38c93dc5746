#pragma once

#include "frame/performer.hpp"

namespace gestura::impl {

/// The posture shifts of `block`, sent at time 0, that were in force from the first frame of `plan`.
std::vector<Behavior> openingPostures(const Block& block, const Plan& plan);

/// Leads a performance out of its idle's first frame, and back to it. That frame owes nothing to the seed,
/// the style or the settings.
class IdleEnds {
 public:
  /// `performer` has carried out all of `plan`. If it has left its `opening` postures, it
  /// is asked to return to them. If its settings fit it to its speech, that decides the end.
  IdleEnds(const std::shared_ptr<Performer>& performer, const std::shared_ptr<const Repertoire>& repertoire,
           const Plan& plan, std::vector<Behavior> opening, double fps);

  /// A whole number of frames.
  Seconds duration() const { return end_; }

  /// As Performer::nodesAt.
  void nodesAt(Seconds time, std::span<Transform> nodes, FacePose* shown) const;

  /// What the character would show without the performance: the idle's first frame, or the clip that it plays
  /// over.
  void baseAt(Seconds time, std::span<Transform> nodes) const;

  /// Of each stroke that the way back cuts into, for want of a longer tail.
  std::vector<std::string> warningsOf(const Plan& plan) const;

 private:
  /// How far the performance then is from the idle, in arm lengths.
  float distanceAt(Seconds time) const;

  /// From `time` on, as long as it takes to cross from the performance there to the idle.
  Seconds crossingTime(Seconds time) const;

  /// `pose` at a `time` on the way back, with its `progress` from 0 to 1.
  HumanPose homeward(const HumanPose& pose, Seconds time, float progress) const;

  /// Ends at `end`, and hurries if it must to leave the strokes up to `lastStroke` whole.
  void endAt(Seconds end, Seconds lastStroke);

  std::shared_ptr<const Performer> performer_;
  Performer idler_;
  HumanPose rest_;  ///< The idle's first frame.
  FacePose restFace_;
  HumanPose first_;  ///< The performance's own.
  FacePose firstFace_;
  Seconds joined_ = 0;   ///< From here the performance is its own,
  Seconds leaving_ = 0;  ///< until here.
  Seconds end_ = 0;
};

}  // namespace gestura::impl
