#pragma once

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>

#include "core/hot.hpp"
#include "core/trig.hpp"

namespace gestura::impl::inline core {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Quat = glm::quat;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;

/// A clock time. Double, so that a day-long run keeps its precision.
using Seconds = double;

inline constexpr float kDegree = kPi / 180;
inline constexpr Vec3 kX{1, 0, 0};
inline constexpr Vec3 kY{0, 1, 0};
inline constexpr Vec3 kZ{0, 0, 1};
inline constexpr Quat kNoRotation{1, 0, 0, 0};

/// Scale, then rotation, then translation.
struct Transform {
  Vec3 translation{0};
  Quat rotation = kNoRotation;
  Vec3 scale{1};

  bool operator==(const Transform&) const = default;
};

Mat4 toMatrix(const Transform& transform);

/// Drops shear. A reflection becomes a negative X scale.
Transform toTransform(const Mat4& matrix);

inline Vec3 transformPoint(const Mat4& matrix, Vec3 point) { return {matrix * Vec4(point, 1)}; }

inline Vec3 unitOr(Vec3 v, Vec3 fallback) {
  const float squared = glm::dot(v, v);
  return squared > 1e-14F ? v / std::sqrt(squared) : fallback;
}

/// The part of `v` at right angles to the unit vector `axis`.
inline Vec3 across(Vec3 v, Vec3 axis) { return v - axis * glm::dot(v, axis); }

Vec3 anyPerpendicular(Vec3 unit);

float angleBetween(Vec3 a, Vec3 b);
float angleBetween(Quat a, Quat b);

/// The turn about the unit vector `axis` that takes `from` towards `to`, in [-pi, pi].
float signedAngle(Vec3 from, Vec3 to, Vec3 axis);

/// The shortest turn from one direction to another. Neither needs unit length.
Quat rotationBetween(Vec3 from, Vec3 to);

/// The rotation that takes +X to `x` and +Y as near to `yHint` as it can.
Quat frameFromXY(Vec3 x, Vec3 yHint);

/// A rotation vector is axis times radians.
inline Quat fromRotationVector(Vec3 vector) {
  const float squared = glm::dot(vector, vector) / 4;  // Of half the angle.
  if (squared <= kPi * kPi / 4) return {cosineOfSquared(squared), vector * (sincOfSquared(squared) / 2)};
  const float half = std::sqrt(squared);
  return {std::cos(half), vector * (std::sin(half) / (2 * half))};
}
Vec3 toRotationVector(Quat rotation);

inline Quat aboutX(float angle) {
  const auto [sine, cosine] = sineAndCosine(angle / 2);
  return {cosine, sine, 0, 0};
}

/// The part of `rotation` about the unit vector `axis`, in [-pi, pi].
inline float twistAngle(Quat rotation, Vec3 axis) {
  const float along = glm::dot(Vec3(rotation.x, rotation.y, rotation.z), axis);
  return 2 * arcTangent(rotation.w < 0 ? -along : along, std::abs(rotation.w));
}

/// `angle` plus the whole turns that bring it nearest to `reference`.
inline float nearestTurn(float angle, float reference) {
  return angle - 2 * kPi * std::round((angle - reference) / (2 * kPi));
}

/// Along the shorter arc.
Quat blend(Quat from, Quat to, float amount);

/// Along the same arc, but at an even pace only for a small turn, such as that between two frames.
inline Quat blendByChord(Quat from, Quat to, float amount) {
  const Quat chord = from * (1 - amount) + to * std::copysign(amount, glm::dot(from, to));
  return chord * (1 / std::sqrt(glm::dot(chord, chord)));
}

/// Reflection through the YZ plane.
inline Vec3 mirrored(Vec3 v) { return {-v.x, v.y, v.z}; }
inline Quat mirrored(Quat q) { return {q.w, q.x, -q.y, -q.z}; }

inline float saturate(float x) { return std::clamp(x, 0.0F, 1.0F); }

/// The minimum-jerk curve: 0 to 1 with no speed or acceleration at either end. Clamps its input.
inline float ease(float x) {
  const float u = saturate(x);
  return u * u * u * (10 + u * (6 * u - 15));
}

/// 0 at `from` and 1 at `to`, eased. `from` may be the greater. Equal ends give a step.
inline float easeBetween(double from, double to, double x) {
  if (from == to) return x < from ? 0.0F : 1.0F;
  return ease(static_cast<float>((x - from) / (to - from)));
}

/// `x` below `knee`; above it, a curve with the same slope that approaches `limit`.
inline float softLimit(float x, float knee, float limit) {
  if (x <= knee) return x;
  if (limit <= knee) return knee;
  return knee + (limit - knee) * hyperbolicTangent((x - knee) / (limit - knee));
}

}  // namespace gestura::impl::inline core
