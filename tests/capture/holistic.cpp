#include "capture/holistic.hpp"

namespace gestura::test {
using namespace impl;

std::array<Vec3, kHandPointCount> handPointsOf(const Body& body, const BoneFrames& frames, Side side) {
  std::array<Vec3, kHandPointCount> points{frames[onSide(side, kLeftHand)].position};
  for (int finger = 0; finger < kFingerCount; ++finger) {
    for (int joint = 0; joint < 3; ++joint)
      points[handPoint(finger, joint)] = frames[fingerBone(side, finger, joint)].position;
    const Bone last = fingerBone(side, finger, 2);
    points[handPoint(finger, 3)] = frames[last].toWorld(body.fingertip[side][finger] - body.joint[last]);
  }
  return points;
}

Recording projectWithHands(const HumanMotion& motion, const Device& device, const HandShot& shot) {
  Recording recording =
      project(motion, device,
              {.pitchDegrees = 0, .yawDegrees = 0, .noise = shot.noise, .dropouts = shot.dropouts / 5});
  Random random(7);
  const auto drift = [&](Vec3& error, float kept) {
    return error = error * kept + scatter(random) * std::sqrt(1 - kept * kept);
  };
  const auto lasts = [&](int& frames, float chance) {
    if (frames <= 0 && random.between(0, 1) < chance) frames = 1 + static_cast<int>(random.below(10));
    return frames-- > 0;
  };
  const Mat3 toDevice = glm::transpose(device.toEngine);
  PerSide<Vec3> turns{};
  PerSide<std::array<Vec3, kHandPointCount>> errors{};
  PerSide<int> lostFor{};
  int swappedFor = 0;
  for (std::size_t i = 0; i < recording.frames.size(); ++i) {
    BodyFrame& frame = recording.frames[i];
    const bool swapped = lasts(swappedFor, shot.swaps);
    for (const Side side : kSides) {
      const Quat turn = fromRotationVector(drift(turns[side], 0.9F) * (6 * kDegree * shot.noise));
      if (lasts(lostFor[side], shot.dropouts) ||
          frame.joints[device.jointWith(kShoulderPoint)].position == Vec3(0))
        continue;
      const std::array<Vec3, kHandPointCount> points =
          handPointsOf(motion.performer->body, motion.frames[2 * i], side);
      std::vector<JointSample>& hand = frame.hands[swapped ? opposite(side) : side];
      hand.resize(device.hand.joints.size());
      for (int point = 0; point < kHandPointCount; ++point) {
        const Vec3 error = drift(errors[side][point], 0.5F) * Vec3(0.0025F, 0.0025F, 0.005F) * shot.noise;
        hand[device.hand.jointWith[point]] = {
            toDevice * (points[0] + turn * (points[point] - points[0]) + error - Vec3(0, 1.1F, 3)),
            {},
            JointTracking::Tracked};
      }
    }
  }
  return recording;
}

std::vector<Vec3> facePointsOf(const Device& device, const Grimace& grimace) {
  std::vector<Vec3> points;
  for (const DeviceFace::Mark& mark : device.face.points) {
    const Side side = mark.role >= kFirstRightFacePoint ? kRight : kLeft;
    const std::array<Vec3, kFirstRightFacePoint> left{
        {{0, 8.3F, 4.5F},
         {0, -2.1F, 6.1F},
         {0, -4.2F, 5.2F},
         {0, -4.3F - grimace.jaw, 5.4F},
         {2.4F + grimace.smile / 2, -4.3F + grimace.smile - 0.36F * grimace.jaw, 4.3F},
         {7.7F, 0.7F, -2.4F},
         {4.45F, 2.7F, 3.2F},
         {1.9F, 2.6F, 3.8F},
         {3.2F, 3.2F - (side == kLeft ? grimace.leftLid : 0), 3.9F},
         {3.2F, 2.2F, 3.8F},
         {3.2F + grimace.irises * outward(side), 2.8F, 3.8F},
         {1.4F, 4.6F + grimace.brows, 5.3F},
         {4, 4.8F + grimace.brows, 4.5F}}};
    const Vec3 point = side == kLeft ? left[mark.role] : mirrored(left[otherSideOf(mark.role)]);
    points.push_back(glm::transpose(device.toEngine) * (grimace.head * point * 0.013F + Vec3(0.5F)));
  }
  return points;
}

void HandErrors::add(const BoneFrames& truth, const BoneFrames& solved) {
  for (const Bone bone : kBones) {
    const auto local = [&](const BoneFrames& frames) {
      return glm::conjugate(frames[parentOf(bone)].rotation) * frames[bone].rotation;
    };
    if (isFinger(bone)) joints.push_back(angleBetween(local(truth), local(solved)) / kDegree);
    if (asLeft(bone) == kLeftHand)
      palms.push_back(angleBetween(truth[bone].rotation, solved[bone].rotation) / kDegree);
  }
}

}  // namespace gestura::test
