#include "laban/shape.hpp"

namespace gestura::impl::inline laban {
namespace {

constexpr float kAxisRatio = 2.5F;
constexpr float kFullSlide = kPi / 20;

// In arm lengths, at full strength.
constexpr float kFullReach = 0.15F;
constexpr float kFullLift = 0.10F;

}  // namespace

Vec2 slideOnEllipse(Vec2 point, float amount) {
  const float angle = std::atan2(kAxisRatio * point.y, point.x);
  const float major = std::hypot(point.x, kAxisRatio * point.y);
  const float slid =
      (angle < 0 ? -1.0F : 1.0F) * std::clamp(std::abs(angle) - amount * kFullSlide, 0.0F, kPi);
  return {major * std::cos(slid), major * std::sin(slid) / kAxisRatio};
}

Vec3 shapedKeypoint(const Shape& shape, Vec3 keypoint, Vec3 centreOfMass, float armLength) {
  const Vec3 outwards = keypoint - centreOfMass;
  const Vec3 start = keypoint + unitOr(outwards, kZ) *
                                    std::max(shape.reach * kFullReach * armLength, -glm::length(outwards));
  Vec3 shaped = start;
  const auto slide = [&](int major, int minor, float amount) {
    const Vec2 from(start[major], start[minor]);
    const Vec2 change = slideOnEllipse(from, amount) - from;
    shaped[major] += change.x;
    shaped[minor] += change.y;
  };
  slide(0, 2, shape.horizontal);
  slide(1, 0, shape.vertical);
  slide(2, 1, shape.sagittal);
  // A hand in front of its shoulder sits at the tip of the vertical ellipse, which could not raise it.
  return shaped + kY * (shape.vertical * kFullLift * armLength);
}

TorsoShape torsoShapeOf(const Shape& shape) {
  const auto poles = [](float value, float negative, float positive) {
    return std::abs(value) * (value < 0 ? negative : positive) * kDegree;
  };
  return {.neckFlexion = poles(shape.vertical, 15, -10) + poles(shape.sagittal, 5, -5),
          .spineFlexion = poles(shape.vertical, 20, -6) + poles(shape.sagittal, -3, 3),
          .pelvisPitch = poles(shape.horizontal, 2, -2) + poles(shape.sagittal, -6, 9),
          .clavicleSwing = poles(shape.horizontal, 15, -12),
          .clavicleLift = poles(shape.vertical, -5, 8)};
}

}  // namespace gestura::impl::inline laban
