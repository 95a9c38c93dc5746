#pragma once

#include <vector>

#include "body/rig/rig.hpp"

namespace gestura::impl::inline body {

/// Carries the motion of lids, brows, lips and other joints under the head to those of the same name.
class FaceBones {
 public:
  FaceBones(const Rig& source, const Clip& clip, const Rig& target, bool mirror);

  /// `pose` is the target's, with those joints at rest.
  void apply(float time, Pose& pose) const;

 private:
  /// A joint in the T-pose.
  struct Joint {
    int node = kNoNode;
    Transform rest;
    Mat3 axes{1};  ///< Take its parent's to the engine's.
  };

  static std::vector<Joint> jointsOf(const Rig& rig);

  Skeleton joints_;  ///< The source's that are carried, side by side,
  Clip clip_;        ///< and their motion.
  std::vector<std::pair<Joint, Joint>> pairs_;
  bool mirror_;
};

}  // namespace gestura::impl::inline body
