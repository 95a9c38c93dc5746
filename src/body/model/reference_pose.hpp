#pragma once

#include <vector>

#include "body/model/bind_pose.hpp"
#include "body/model/model.hpp"

namespace gestura::impl::inline body {

inline constexpr float kUpright = 0.75F;  ///< The least uprightness of a standing figure.
inline constexpr int kPosesToSurvey = 48;

/// The stance to measure a skeleton in: its bind pose, else the T-pose that opens a recording, else, if the
/// bind pose is no human pose, the straightest frame of its motion.
Pose referencePose(const Model& model, const BoneMap& bones);

/// Up to `most` poses spread over the model's first clip, beginning with its first frame.
std::vector<Pose> spreadPoses(const Model& model, int most);

/// From 1 for a figure that stands straight with its arms apart, down to 0 and below for a heap of bones.
float uprightness(const Skeleton& skeleton, const BoneMap& bones, const Pose& pose);

/// From the ankles to the head.
Vec3 standingDirection(const BoneMap& bones, std::span<const Vec3> positions);

/// The signed coordinate axis nearest to `direction`.
Vec3 nearestAxis(Vec3 direction);

}  // namespace gestura::impl::inline body
