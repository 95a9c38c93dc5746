#include "body/model/skeleton.hpp"
#include "core/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/model/world_matrices.cpp"
#include <hwy/foreach_target.h>
// This one must follow.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gestura::impl::inline body::HWY_NAMESPACE {
namespace {

#include "core/simd/rows.inc"

/// One column of the local matrices of several nodes, with a lane for each node.
struct Axis {
  Wide x, y, z;
};
using Axes = std::array<Axis, 4>;

inline Axes axesOf(const Transform* nodes) {
  const auto [x, y, z, w] = loadColumns([&](int i) { return &nodes[i].rotation; });
  const auto [unused, sx, sy, sz] = loadColumns([&](int i) { return &nodes[i].rotation.w; });
  const Columns place = loadColumns([&](int i) { return &nodes[i]; });
  const Wide one = hn::Set(kWide, 1);
  const Wide x2 = x + x;
  const Wide y2 = y + y;
  const Wide z2 = z + z;
  return {{{(one - y * y2 - z * z2) * sx, (x * y2 + w * z2) * sx, (x * z2 - w * y2) * sx},
           {(x * y2 - w * z2) * sy, (one - x * x2 - z * z2) * sy, (y * z2 + w * x2) * sy},
           {(x * z2 + w * y2) * sz, (y * z2 - w * x2) * sz, (one - x * x2 - y * y2) * sz},
           {place.x, place.y, place.z}}};
}

/// Leaves the four nodes of one `half`, with as many columns side by side as a vector has rows.
inline Axes sideBySide(const Axes& axes, [[maybe_unused]] int half) {
#if HWY_MAX_BYTES > 16
  const auto join = [&](Wide a, Wide b) HWY_ATTR {
    return half == 0 ? hn::ConcatLowerLower(kWide, b, a) : hn::ConcatUpperUpper(kWide, b, a);
  };
  const auto pair = [&](const Axis& a, const Axis& b)
                        HWY_ATTR { return Axis{join(a.x, b.x), join(a.y, b.y), join(a.z, b.z)}; };
  return {pair(axes[0], axes[1]), pair(axes[2], axes[3])};
#else
  return axes;
#endif
}

template <int kNode>
void placeNode(const Axes& axes, const Node* nodes, const Mat4* world, Mat4* four) {
  static constexpr std::array<float, 16> kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  const float* parent = nodes[kNode].parent == kNoNode ? kIdentity.data() : &world[nodes[kNode].parent][0].x;
  const Wide x = hn::LoadDup128(kWide, parent);
  const Wide y = hn::LoadDup128(kWide, parent + 4);
  const Wide z = hn::LoadDup128(kWide, parent + 8);
  const Wide origin = hn::IfThenZeroElse(hn::FirstN(kWide, kWidth - 4), hn::LoadDup128(kWide, parent + 12));
  HWY_UNROLL(4)
  for (int group = 0; group < 4 / kRows; ++group) {
    const Axis& axis = axes[group];
    const Wide along = x * hn::Broadcast<kNode>(axis.x);
    hn::StoreU((group + 1 < 4 / kRows ? along : along + origin) + y * hn::Broadcast<kNode>(axis.y) +
                   z * hn::Broadcast<kNode>(axis.z),
               kWide, &four[kNode][group * kRows].x);
  }
}

/// There are at least kWidth nodes. The last step may repeat some.
HWY_FLATTEN void placeNodes(const Node* nodes, const Transform* pose, Mat4* world, int count) {
  for (int next = 0; next < count; next += kWidth) {
    const int first = std::min(next, count - kWidth);
    const Axes axes = axesOf(pose + first);
    HWY_UNROLL(2)
    for (int half = 0; half < kRows; ++half) {
      const Axes four = sideBySide(axes, half);
      const int at = first + 4 * half;
      placeNode<0>(four, nodes + at, world, world + at);
      placeNode<1>(four, nodes + at, world, world + at);
      placeNode<2>(four, nodes + at, world, world + at);
      placeNode<3>(four, nodes + at, world, world + at);
    }
  }
}

}  // namespace
}  // namespace gestura::impl::inline body::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gestura::impl::inline body {

HWY_EXPORT(placeNodes);

void computeWorld(const Skeleton& skeleton, std::span<const Transform> pose, std::span<Mat4> world) {
  constexpr int kFewest = 8;
  const int count = skeleton.size();
  if (count >= kFewest)
    return HWY_DYNAMIC_DISPATCH(placeNodes)(skeleton.nodes.data(), pose.data(), world.data(), count);
  std::array<Node, kFewest> nodes;
  std::array<Transform, kFewest> padded;
  std::array<Mat4, kFewest> placed;
  for (int node = 0; node < count; ++node) nodes[node].parent = skeleton.nodes[node].parent;
  std::copy_n(pose.begin(), count, padded.begin());
  HWY_DYNAMIC_DISPATCH(placeNodes)(nodes.data(), padded.data(), placed.data(), kFewest);
  std::copy_n(placed.begin(), count, world.begin());
}

}  // namespace gestura::impl::inline body
#endif
