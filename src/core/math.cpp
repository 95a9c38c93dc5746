#include "core/math.hpp"

namespace gestura::impl::inline core {

Mat4 toMatrix(const Transform& transform) {
  const Mat3 axes = glm::mat3_cast(transform.rotation);
  return {Vec4(axes[0] * transform.scale.x, 0), Vec4(axes[1] * transform.scale.y, 0),
          Vec4(axes[2] * transform.scale.z, 0), Vec4(transform.translation, 1)};
}

Transform toTransform(const Mat4& matrix) {
  const Mat3 axes(matrix);
  Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  const float handedness = glm::determinant(axes) < 0 ? -1.0F : 1.0F;
  scale.x *= handedness;
  return {Vec3(matrix[3]), frameFromXY(axes[0] * handedness, axes[1]), scale};
}

Vec3 anyPerpendicular(Vec3 unit) { return glm::normalize(across(std::abs(unit.y) < 0.9F ? kY : kZ, unit)); }

float angleBetween(Vec3 a, Vec3 b) { return arcTangent(glm::length(glm::cross(a, b)), glm::dot(a, b)); }

float angleBetween(Quat a, Quat b) { return glm::length(toRotationVector(glm::conjugate(a) * b)); }

float signedAngle(Vec3 from, Vec3 to, Vec3 axis) {
  return arcTangent(glm::dot(glm::cross(from, to), axis), glm::dot(across(from, axis), to));
}

Quat rotationBetween(Vec3 from, Vec3 to) {
  const Vec3 a = unitOr(from, Vec3(0));
  const Vec3 b = unitOr(to, Vec3(0));
  const float w = 1 + glm::dot(a, b);
  if (w < 1e-6F) return {0, anyPerpendicular(a)};
  return glm::normalize(Quat(w, glm::cross(a, b)));
}

Quat frameFromXY(Vec3 x, Vec3 yHint) {
  const Vec3 unitX = unitOr(x, kX);
  const Vec3 sideways = across(unitOr(yHint, kY), unitX);
  const Vec3 unitY =
      glm::dot(sideways, sideways) > 1e-10F ? glm::normalize(sideways) : anyPerpendicular(unitX);
  return glm::normalize(glm::quat_cast(Mat3(unitX, unitY, glm::cross(unitX, unitY))));
}

Vec3 toRotationVector(Quat rotation) {
  const Quat q = rotation.w < 0 ? -rotation : rotation;
  const Vec3 axis(q.x, q.y, q.z);
  const float sine = glm::length(axis);
  return sine < 1e-8F ? 2.0F * axis : axis * (2 * arcTangent(sine, q.w) / sine);
}

Quat blend(Quat from, Quat to, float amount) {
  if (std::abs(glm::dot(from, to)) > 0.999F) return blendByChord(from, to, amount);
  return glm::normalize(glm::slerp(from, to, amount));
}

}  // namespace gestura::impl::inline core
