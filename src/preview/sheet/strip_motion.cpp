#include "preview/sheet/strip_motion.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr double kMostTrailSteps = 1200;
constexpr float kTravelInLegs = 0.4F;  ///< More than a shift of weight.

Pose poseAt(const Rig& rig, const Reel& motion, Seconds time) {
  return motion.size() == 0 ? rig.skeleton().restPose() : motion.poseAt(time);
}

float lengthOf(std::span<const Vec3> path) {
  float length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) length += glm::distance(path[i - 1], path[i]);
  return length;
}

}  // namespace

StripMotion::StripMotion(const Subject& subject, const Rig& rig, const Reel& motion,
                         std::span<const SheetMoment> moments, const FaceMotion& face)
    : subject_(subject), rig_(rig), motion_(motion), face_(face) {
  const auto [first, last] = std::ranges::minmax_element(moments, {}, &SheetMoment::time);
  const auto steps =
      static_cast<int>(std::clamp((last->time - first->time) * motion.fps, 1.0, kMostTrailSteps));
  std::vector<PerBone<Vec3>> path;
  Bounds hips;
  for (int step = 0; step <= steps; ++step) {
    trailTimes_.push_back(std::lerp(first->time, last->time, static_cast<double>(step) / steps));
    path.push_back(jointsIn(poseAt(rig, motion, trailTimes_.back())));
    hips.include(path.back()[kHips]);
  }
  travels_ = glm::length(across(hips.size(), kY)) > kTravelInLegs * rig.body().legLength();
  for (const PerBone<Vec3>& joints : path) {
    for (const Side side : kSides) {
      trails_[side].push_back(joints[onSide(side, kLeftHand)] - stationUnder(joints));
      bounds_.include(trails_[side].back());
    }
  }
  for (const SheetMoment& moment : moments) {
    const Still still = stillAt(moment.time);
    for (const Vec3 position : still.vertices.positions) bounds_.include(position - still.station);
    for (const Vec3 joint : still.joints) bounds_.include(joint - still.station);
  }
  bounds_.include(across(bounds_.centre(), kY));
}

Still StripMotion::stillAt(Seconds time) const {
  const Pose pose = poseAt(rig_, motion_, time);
  const PerBone<Vec3> joints = jointsIn(pose);
  const auto frame = static_cast<std::size_t>(std::round(std::max(0.0, time) * motion_.fps));
  return {time, subject_.posed(pose, face_, frame), joints, stationUnder(joints)};
}

std::size_t StripMotion::trailCountBy(Seconds time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(trailTimes_, time) - trailTimes_.begin());
}

Side StripMotion::busierSide() const {
  return lengthOf(trails_[kLeft]) > lengthOf(trails_[kRight]) ? kLeft : kRight;
}

PerBone<Vec3> StripMotion::jointsIn(const Pose& pose) const {
  const std::vector<Mat4> world = worldMatrices(rig_.skeleton(), pose);
  PerBone<Vec3> joints{};
  for (const Bone bone : kBones) joints[bone] = subject_.placement().toLocal(rig_.placeOf(bone, world));
  return joints;
}

Vec3 StripMotion::stationUnder(const PerBone<Vec3>& joints) const {
  return travels_ ? across(joints[kHips], kY) : Vec3(0);
}

}  // namespace gestura::impl::inline preview
