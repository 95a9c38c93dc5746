#include "api/host_space.hpp"

#include <bit>

#include "core/math.hpp"

namespace gestura::impl {

HostSpace::HostSpace(const Space& space)
    : isZUp_(space.up == UpAxis::Z), mirror_(space.leftHanded ? -1 : 1), metres_(space.metresPerUnit) {
  if (!(metres_ >= 1e-6 && metres_ <= 1e3))
    throw Error("the unit of a space must be from 0.000001 to 1000 metres; a centimetre is 0.01");
  // Chosen so that the usual characters of Unity, Unreal and Blender face +Z.
  if (space.up == UpAxis::Y) {
    sign_[0] = mirror_;
  } else if (space.up == UpAxis::Z) {
    sign_[2] = -mirror_;
  } else {
    throw Error("the up axis of a space must be Y or Z");
  }
}

Position HostSpace::toEngine(const Position& point) const {
  JointPose joint{point};
  toEngine(std::span(&joint, 1));
  return joint.translation;
}

void HostSpace::convert(std::span<JointPose> joints, double scale, bool isToHost) const {
  std::array<float, 3> sign = sign_;
  if (isToHost && isZUp_) std::swap(sign[1], sign[2]);
  const std::array<double, 3> length{sign[0] * scale, sign[1] * scale, sign[2] * scale};
  const std::array<float, 3> turn{sign[0] * mirror_, sign[1] * mirror_, sign[2] * mirror_};
  const int y = isZUp_ ? 2 : 1;
  const int z = 3 - y;
  for (auto& [at, by, size] : joints) {
    at = {static_cast<float>(at[0] * length[0]), static_cast<float>(at[y] * length[1]),
          static_cast<float>(at[z] * length[2])};
    by = {by[0] * turn[0], by[y] * turn[1], by[z] * turn[2], by[3]};
    size = {size[0], size[y], size[z]};
  }
}

void HostSpace::toHost(std::span<WorldMatrix> matrices) const {
  const Vec4 sign(sign_[0], sign_[isZUp_ ? 2 : 1], sign_[isZUp_ ? 1 : 2], 1);
  const Vec4 length(Vec3(sign) * static_cast<float>(1 / metres_), 1);
  const Mat4 factors{sign * sign[0], sign * sign[1], sign * sign[2], length};
  for (WorldMatrix& matrix : matrices) {
    auto host = std::bit_cast<Mat4>(matrix);
    if (isZUp_) {
      const auto swapped = [](const Vec4& v) { return Vec4(v.x, v.z, v.y, v.w); };
      host = {swapped(host[0]), swapped(host[2]), swapped(host[1]), swapped(host[3])};
    }
    matrix = std::bit_cast<WorldMatrix>(glm::matrixCompMult(host, factors));
  }
}

}  // namespace gestura::impl
