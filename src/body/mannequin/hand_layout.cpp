#include "body/mannequin/hand_layout.hpp"

#include <optional>

namespace gestura::impl::inline body {
namespace {

FingerLayout fingerOf(const Body& body, int finger) {
  FingerLayout layout{};
  for (int segment = 0; segment < 3; ++segment) {
    const Bone bone = fingerBone(kLeft, finger, segment);
    layout.points[segment] = body.joint[bone];
    layout.bones[segment] = bone;
    layout.jointed[segment] = body.present[bone];
  }
  layout.points[3] = body.fingertip[kLeft][finger];
  return layout;
}

/// A lone bone is no finger: motion capture skeletons put one anywhere on the hand, as a marker.
bool hasFinger(const Body& body, int finger) {
  return std::ranges::count(fingerOf(body, finger).jointed, true) > 1;
}

std::optional<int> leaderOf(const Body& body, int finger) {
  if (hasFinger(body, finger)) return finger;
  if (finger == kThumb) return std::nullopt;
  for (int distance = 1; distance < kFingerCount; ++distance) {
    for (const int other : {finger + distance, finger - distance}) {
      if (other > kThumb && other < kFingerCount && hasFinger(body, other)) return other;
    }
  }
  return std::nullopt;
}

float handScale(const Fitting& fitting) {
  constexpr int kMiddle = 2;
  const std::optional<int> leader = leaderOf(fitting.body, kMiddle);
  if (!leader) return fitting.girth(kLeftUpperArm, kLeftHand);
  const auto reach = [&](const Body& body) {
    return glm::distance(body.joint[kLeftHand], body.fingertip[kLeft][*leader]);
  };
  return std::clamp(reach(fitting.body) / reach(fitting.standard), 0.6F * fitting.scale(),
                    2 * fitting.scale());
}

}  // namespace

HandLayout layOutHand(const Fitting& fitting) {
  const Body &body = fitting.body, &standard = fitting.standard;
  HandLayout hand{.scale = handScale(fitting)};
  for (int finger = 0; finger < kFingerCount; ++finger) {
    FingerLayout& layout = hand.fingers[finger];
    const FingerLayout model = fingerOf(standard, finger);
    if (const std::optional<int> leader = leaderOf(body, finger)) {
      layout = fingerOf(body, *leader);
      const FingerLayout leadersModel = fingerOf(standard, *leader);
      for (int i = 0; i < 4; ++i) layout.points[i] += hand.scale * (model.points[i] - leadersModel.points[i]);
    } else {
      layout.bones.fill(kLeftHand);
      for (int i = 0; i < 4; ++i)
        layout.points[i] = body.joint[kLeftHand] + hand.scale * (model.points[i] - standard.joint[kLeftHand]);
    }
  }
  return hand;
}

}  // namespace gestura::impl::inline body
