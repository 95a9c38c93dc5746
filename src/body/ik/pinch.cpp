#include "body/ik/pinch.hpp"

#include <utility>

namespace gestura::impl::inline body {
namespace {

// Gaps, in hand lengths.
constexpr float kPadsTouch = 0.035F;   ///< The tips are on the fingers' axes, so pads that meet leave this.
constexpr float kNearlyTouch = 0.12F;  ///< No tracker tells a narrower gap from none.
constexpr float kApart = 0.27F;

/// One finger of a left hand, in the hand's frame.
struct PosedDigit {
  std::array<Vec3, 3> joints{};
  std::array<Quat, 3> parents{};  ///< The frames in which the joints turn.
  std::array<float, 3> gives{};   ///< 1 for a joint that the rig has, else 0.
  Vec3 tip{0};

  PosedDigit(const Body& body, Side side, const HandShape& shape, int finger) {
    const Bone first = fingerBone(side, finger, 0);
    const Vec3 end = body.fingertip[side][finger] + body.beyondTip[side][finger];
    Quat turn = kNoRotation;
    tip = asSide(side, body.offset(first));
    for (int i = 0; i < 3; ++i) {
      const Vec3 span = (i < 2 ? body.joint[first + i + 1] : end) - body.joint[first + i];
      joints[i] = tip;
      parents[i] = turn;
      gives[i] = body.present[first + i] ? 1 : 0;
      // A missing joint that sits on the next one hands its turn to that.
      if (body.present[first + i] || span == Vec3(0)) turn *= fromRotationVector(shape[3 * finger + i]);
      tip += turn * asSide(side, span);
    }
  }

  bool bends() const { return gives[0] + gives[1] + gives[2] > 0; }

 private:
  static Vec3 asSide(Side side, Vec3 v) { return side == kLeft ? v : mirrored(v); }
};

/// One way in which a joint turns, and what a radian of it does to the gap from the finger to the thumb.
struct Freedom {
  int joint;
  Vec3 axis;  ///< In the joint's parent. Its length says how readily it gives.
  Vec3 effect;
};

/// A step of damped least squares that changes the way from the finger's tip to the thumb's by `change`.
void bendTogether(const PosedDigit& thumb, const PosedDigit& other, int finger, float thumbShare, Vec3 change,
                  float handLength, HandShape& shape) {
  constexpr Vec3 kThumbCurl{0.7071F, 0, -0.7071F};
  constexpr std::array kThumbGives{0.8F, 0.8F, 0.7F};
  constexpr std::array kFingerGives{0.9F, 1.0F, 0.8F};
  std::array<Freedom, 10> freedoms{};
  std::size_t count = 0;
  Mat3 normal(0.004F * handLength * handLength);
  const auto add = [&](const PosedDigit& digit, int which, int i, Vec3 axis) {
    const Vec3 effect = glm::cross(digit.parents[i] * axis, digit.tip - digit.joints[i]) *
                        (which == 0 ? digit.gives[i] : -digit.gives[i]);
    freedoms[count++] = {3 * which + i, axis, effect};
    normal += glm::outerProduct(effect, effect);
  };
  for (int i = 0; i < 3; ++i) {
    add(thumb, 0, i, kY * (thumbShare * kThumbGives[i]));
    add(thumb, 0, i, kThumbCurl * (thumbShare * kThumbGives[i]));
    add(other, finger, i, kZ * kFingerGives[i]);
  }
  add(other, finger, 0, kY * 0.35F);
  const Vec3 force = glm::inverse(normal) * change;
  for (const auto& [joint, axis, effect] : freedoms) {
    const float before = shape[joint].z;
    shape[joint] += axis * std::clamp(glm::dot(effect, force), -0.5F, 0.5F);
    // A finger's joints bend no farther either way than a person's, or than they did.
    if (joint >= 3)
      shape[joint].z = std::clamp(shape[joint].z, std::min(before, -95 * kDegree), std::max(before, 0.0F));
  }
}

}  // namespace

Vec3 tipOf(const Body& body, Side side, const HandShape& shape, int finger) {
  return PosedDigit(body, side, shape, finger).tip;
}

PinchGaps pinchGaps(const Body& body, Side side, const HandShape& shape) {
  PinchGaps gaps = kNoPinch;
  const PosedDigit thumb(body, side, shape, 0);
  for (int finger = 1; finger < kFingerCount && thumb.bends(); ++finger) {
    if (const PosedDigit other(body, side, shape, finger); other.bends())
      gaps[finger - 1] = glm::distance(thumb.tip, other.tip) / body.handLength(side);
  }
  return gaps;
}

PinchGaps closedIfNear(PinchGaps gaps) {
  for (float& gap : gaps) gap = std::lerp(kPadsTouch, gap, easeBetween(kNearlyTouch, kApart, gap));
  return gaps;
}

void keepPinches(const Body& body, Side side, const PinchGaps& gaps, HandShape& shape) {
  constexpr int kMostSteps = 8;
  const float nearest = std::ranges::min(gaps);
  if (nearest >= kApart) return;
  const float length = body.handLength(side);
  PinchGaps waiting = gaps;
  // The thumb goes to the nearest finger, and the others then come to the thumb.
  float thumbShare = 1;
  for (std::size_t turn = 0; turn < gaps.size(); ++turn) {
    const int finger = 1 + static_cast<int>(std::ranges::min_element(waiting) - waiting.begin());
    const float gap = std::exchange(waiting[finger - 1], kApart);
    if (gap >= kApart) return;
    // A finger that only lies beside the one that pinches is left there, and so is one that is in a fist.
    const float curl = -shape[3 * finger].z - shape[3 * finger + 1].z;
    const float firmness = easeBetween(kApart, kNearlyTouch, gap) * easeBetween(0.1, 0.02, gap - nearest) *
                           easeBetween(155 * kDegree, 125 * kDegree, curl);
    const float wanted = std::max(gap, kPadsTouch) * length;
    std::optional<float> goal;
    for (int step = 0; step < kMostSteps && firmness > 0; ++step) {
      const PosedDigit thumb(body, side, shape, 0);
      const PosedDigit other(body, side, shape, finger);
      if (!thumb.bends() || !other.bends()) break;
      const Vec3 way = thumb.tip - other.tip;
      if (!goal) goal = std::lerp(glm::length(way), wanted, firmness);
      const float miss = *goal - glm::length(way);
      if (std::abs(miss) < 0.002F * length) break;
      bendTogether(thumb, other, finger, thumbShare, unitOr(way, -kY) * miss, length, shape);
    }
    thumbShare *= 1 - firmness;
  }
}

}  // namespace gestura::impl::inline body
