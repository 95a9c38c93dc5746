#include "capture/figures.hpp"

#include "body/ik/leg.hpp"

namespace gestura::test {
using namespace impl;

namespace {

Spread spreadOf(std::vector<float> values) { return {quantile(values, 0.5F), quantile(values, 0.95F)}; }

/// The rotation, about `axes` only, that best takes each first vector to its second.
Quat bestTurn(const std::vector<std::pair<Vec3, Vec3>>& pairs, Vec3 axes) {
  Quat turn = glm::angleAxis(0.1F, glm::normalize(axes));
  for (int round = 0; round < 300; ++round) {
    Vec3 torque(0);
    float inertia = 1e-9F;
    for (const auto& [from, to] : pairs) {
      torque += glm::cross(turn * from, to);
      inertia += glm::dot(from, from);
    }
    turn = glm::normalize(fromRotationVector(torque * axes / inertia) * turn);
  }
  return turn;
}

Vec3 middle(const BoneFrames& frames, Bone left) {
  return (frames[left].position + frames[mirrored(left)].position) / 2.0F;
}

/// The frames from each reversal of the shoulders in one step to the next, or to a gap.
std::vector<bool> flippedFrames(const Recording& recording) {
  const Device& device = recording.device;
  const auto line = [&](const BodyFrame& frame) {
    if (frame.state != SkeletonTracking::Tracked) return Vec3(0);
    return frame.joints[device.jointWith(kShoulderPoint)].position -
           frame.joints[device.jointWith(onSide(kRight, kShoulderPoint))].position;
  };
  std::vector<bool> flipped;
  Vec3 last(0);
  Seconds time = 0;
  bool odd = false;
  for (const BodyFrame& frame : recording.frames) {
    if (line(frame) != Vec3(0)) {
      odd = frame.time - time < 0.25 && odd != (glm::dot(last, line(frame)) < 0);
      last = line(frame);
      time = frame.time;
    }
    flipped.push_back(odd);
  }
  return flipped;
}

void measureSlide(const HumanMotion& truth, const Frames& frames, TruthError& error) {
  int plants = 0;
  for (const Bone foot : {kLeftFoot, kRightFoot}) {
    for (std::size_t first = 0, end = 0; first < frames.size(); first = end) {
      const Vec3 place = truth.frames[first][foot].position;
      float slide = 0;
      for (; end < frames.size() && glm::distance(truth.frames[end][foot].position, place) < 0.005F; ++end)
        slide = std::max(slide,
                         glm::length(across(frames[end][foot].position - frames[first][foot].position, kY)));
      if (end - first < 15 || place.y > truth.performer->body.joint[foot].y + 0.05F) continue;
      error.slide = std::max(error.slide, slide);
      error.meanSlide += (slide - error.meanSlide) / static_cast<float>(++plants);
    }
  }
}

}  // namespace

Frames onCharacter(const HumanMotion& solved, const Avatar& character) {
  Frames frames;
  Pose nodes(character.model.skeleton.nodes.size());
  for (const HumanPose& pose : retargetCapture(solved, *character.physique)) {
    character.rig.apply(pose, nodes);
    frames.push_back(character.rig.readFrames(nodes));
  }
  return frames;
}

ArmError armError(const Recording& recording, const Frames& frames) {
  const Device& device = recording.device;
  const std::vector<bool> flipped = flippedFrames(recording);
  std::vector<std::pair<Vec3, Vec3>> pairs;
  std::vector<float> onTorso;
  for (std::size_t i = 0; i < recording.frames.size(); ++i) {
    const BodyFrame& frame = recording.frames[i];
    if (frame.state != SkeletonTracking::Tracked || flipped[i]) continue;
    const auto joint = [&](Side side, Point point) {
      return frame.joints[device.jointWith(onSide(side, point))];
    };
    const auto at = [&](Side side, Point point) { return device.toEngine * joint(side, point).position; };
    const auto nearest = static_cast<std::size_t>(std::lround((frame.time - recording.frames[0].time) * 60));
    const BoneFrames& solved = frames[std::min(nearest, frames.size() - 1)];
    const Quat trackedTorso = frameFromXY(at(kLeft, kShoulderPoint) - at(kRight, kShoulderPoint),
                                          at(kLeft, kShoulderPoint) + at(kRight, kShoulderPoint) -
                                              at(kLeft, kHipPoint) - at(kRight, kHipPoint));
    const Quat solvedTorso = frameFromXY(solved[kLeftUpperArm].position - solved[kRightUpperArm].position,
                                         middle(solved, kLeftUpperArm) - middle(solved, kLeftUpperLeg));
    for (const Side side : kSides) {
      for (const int part : {0, 1}) {
        const auto from = static_cast<Point>(kShoulderPoint + part);
        const auto to = static_cast<Point>(from + 1);
        if (std::min(joint(side, from).state, joint(side, to).state) != JointTracking::Tracked) continue;
        const int bone = onSide(side, kLeftUpperArm) + part;
        const auto [tracked, ours] =
            pairs.emplace_back(unitOr(at(side, to) - at(side, from), kX),
                               glm::normalize(solved[bone + 1].position - solved[bone].position));
        if (std::min(joint(kLeft, kHipPoint).state, joint(kRight, kHipPoint).state) == JointTracking::Tracked)
          onTorso.push_back(
              angleBetween(glm::conjugate(trackedTorso) * tracked, glm::conjugate(solvedTorso) * ours) /
              kDegree);
      }
    }
  }
  const Quat turn = bestTurn(pairs, Vec3(1));
  std::vector<float> inRoom;
  inRoom.reserve(pairs.size());
  for (const auto& [tracked, ours] : pairs) inRoom.push_back(angleBetween(turn * tracked, ours) / kDegree);
  return {spreadOf(inRoom), spreadOf(onTorso)};
}

Steps largestSteps(const Frames& frames, const Body& body) {
  Steps most;
  // Unlike std::max, it keeps what is not a number.
  const auto raise = [](float& record, float value) {
    record = value <= record || std::isnan(record) ? record : value;
  };
  for (std::size_t i = 1; i < frames.size(); ++i) {
    for (const Side side : kSides) {
      for (const Bone left : {kLeftUpperArm, kLeftLowerArm, kLeftHand}) {
        const Quat step = glm::conjugate(frames[i - 1][onSide(side, left)].rotation) *
                          frames[i][onSide(side, left)].rotation;
        raise(most.swingDegrees, angleBetween(kX, step * kX) / kDegree);
        raise(most.twistDegrees, std::abs(twistAngle(step, kX)) / kDegree);
      }
      for (const Bone left : {kLeftLowerArm, kLeftHand, kLeftLowerLeg, kLeftFoot}) {
        const Bone bone = onSide(side, left);
        raise(most.stretch,
              std::abs(glm::distance(frames[i][bone].position, frames[i][parentOf(bone)].position) -
                       body.lengthTo(bone)));
      }
      raise(most.sinking, -soleHeight(body, side, frames[i][onSide(side, kLeftFoot)]));
    }
  }
  return most;
}

float longestMove(std::span<const BoneFrames> frames, Bone left, std::size_t stride) {
  float longest = 0;
  for (std::size_t i = stride; i < frames.size(); ++i) {
    for (const Bone bone : {left, mirrored(left)})
      longest = std::max(longest, glm::distance(frames[i - stride][bone].position, frames[i][bone].position));
  }
  return longest;
}

float deepestHand(std::span<const BoneFrames> frames, const Physique& physique) {
  float deepest = -1;
  for (const BoneFrames& frame : frames) {
    for (const Side side : kSides) {
      const BoneFrame& hand = frame[onSide(side, kLeftHand)];
      const Vec3 knuckle = physique.body.offset(fingerBone(side, 2, 0)) * physique.handScale;
      for (const Vec3 point : {hand.position, hand.toWorld(knuckle)}) {
        for (const Volume& volume : physique.volumes)
          deepest = std::max(deepest, -distanceTo(volume, frame[volume.bone].toLocal(point)).distance);
      }
    }
  }
  return deepest;
}

TruthError truthError(const HumanMotion& truth, const Frames& frames, bool fromHips) {
  std::vector<std::pair<Vec3, Vec3>> pairs;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const auto at = [&](const BoneFrames& all, Bone bone) {
      return all[bone].position - (fromHips ? middle(all, kLeftUpperLeg) : Vec3(0));
    };
    for (const Bone left :
         {kLeftUpperArm, kLeftLowerArm, kLeftHand, kLeftUpperLeg, kLeftLowerLeg, kLeftFoot}) {
      for (const Bone bone : {left, mirrored(left)})
        pairs.emplace_back(at(frames[i], bone), at(truth.frames[i], bone));
    }
  }
  const auto count = static_cast<float>(pairs.size());
  std::pair<Vec3, Vec3> centres{Vec3(0), Vec3(0)};
  for (const auto& [ours, real] : pairs)
    centres = {centres.first + ours / count, centres.second + real / count};
  for (auto& [ours, real] : pairs) {
    ours -= centres.first;
    real -= centres.second;
  }
  const Quat turn = bestTurn(pairs, kY);
  TruthError error;
  for (const auto& [ours, real] : pairs) error.joints += glm::distance(turn * ours, real) / count;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    for (const Bone hand : {kLeftHand, kRightHand}) {
      error.palmDegrees +=
          angleBetween(turn * frames[i][hand].rotation * kY, truth.frames[i][hand].rotation * kY) /
          (kDegree * 2 * static_cast<float>(frames.size()));
    }
  }
  measureSlide(truth, frames, error);
  return error;
}

}  // namespace gestura::test
