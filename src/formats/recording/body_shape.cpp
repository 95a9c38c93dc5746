#include "formats/recording/body_shape.hpp"

#include <numeric>

#include "capture/calibrate/bone_lengths.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr std::array<PointSpan, 8> kLongestReaches{{{kPelvisPoint, kHipPoint, 0.2F},
                                                    {kNeckBasePoint, kShoulderPoint, 0.3F},
                                                    {kHeadPoint, kShoulderPoint, 0.45F},
                                                    {kNosePoint, kShoulderPoint, 0.5F},
                                                    {kWristPoint, kHandPoint, 0.2F},
                                                    {kWristPoint, kHandTipPoint, 0.3F},
                                                    {kWristPoint, kThumbPoint, 0.25F},
                                                    {kAnklePoint, kToesPoint, 0.3F}}};

/// Each span of the left side, followed by that of the right.
std::vector<PointSpan> onBothSides(std::span<const PointSpan> left) {
  std::vector<PointSpan> spans(2 * left.size());
  for (std::size_t i = 0; i < spans.size(); ++i) {
    const auto sided = [&](Point point) { return point < kEarPoint ? point : onSide(kSides[i % 2], point); };
    spans[i] = {sided(left[i / 2].from), sided(left[i / 2].to), left[i / 2].metres};
  }
  return spans;
}

/// From one joint to another, in the figures that have both.
std::vector<Vec3> offsets(std::span<const JointCloud> figures, int from, int to) {
  std::vector<Vec3> found;
  if (from < 0 || to < 0) return found;
  for (const JointCloud& figure : figures) {
    if (isPlaced(figure[from]) && isPlaced(figure[to])) found.push_back(figure[to] - figure[from]);
  }
  return found;
}

template <typename Measure>
float middleBy(const std::vector<Vec3>& vectors, Measure measure) {
  std::vector<float> values(vectors.size());
  std::ranges::transform(vectors, values.begin(), measure);
  return middleOf(std::move(values));
}

float lengthOf(Vec3 v) { return glm::length(v); }

/// Whether the device's positions follow the hips, and the middle of the hips, in hip widths, mostly passes.
template <typename Test>
bool centredHipsAre(const Device& device, std::span<const JointCloud> figures, Test test) {
  const int left = device.jointWith(kHipPoint);
  const int right = device.jointWith(onSide(kRight, kHipPoint));
  if (!device.hipCentred || left < 0 || right < 0) return false;
  const auto passing = std::ranges::count_if(figures, [&](const JointCloud& figure) {
    return test((figure[left] + figure[right]) / (2 * glm::distance(figure[left], figure[right])));
  });
  return 2 * passing > std::ssize(figures);
}

}  // namespace

bool isPlaced(Vec3 position) { return position != Vec3(0) && glm::dot(position, position) < 1e14F; }

BodyShape judgeBody(const Device& device, std::span<const JointCloud> figures) {
  const auto between = [&](Point from, Point to) {
    return offsets(figures, device.jointWith(from), device.jointWith(to));
  };
  std::vector<float> sizes;
  float oddness = 0;
  for (const PointSpan& span : kRigidSpans) {
    const std::vector<Vec3> bones = between(span.from, span.to);
    if (bones.empty()) continue;
    const float length = std::max(middleBy(bones, lengthOf), 1e-9F);
    sizes.push_back(length / span.metres);
    oddness += middleBy(bones, [&](Vec3 bone) { return std::abs(lengthOf(bone) / length - 1); });
  }
  if (sizes.size() < 3) return {.oddness = INFINITY};

  BodyShape shape{.size = middleOf(sizes)};
  for (const float size : sizes) oddness += std::abs(std::log(size / shape.size));
  shape.oddness = oddness / static_cast<float>(sizes.size());
  const auto stray = [&](int from, int to, float metres) {
    return 0.3F * saturate(middleBy(offsets(figures, from, to), lengthOf) / (shape.size * metres) - 1);
  };
  for (int joint = 0; joint < std::ssize(device.joints); ++joint)
    shape.oddness += stray(device.joints[joint].parent, joint, 0.75F);
  for (const PointSpan& span : onBothSides(kLongestReaches))
    shape.oddness += stray(device.jointWith(span.from), device.jointWith(span.to), span.metres);
  // Such a device invents the limbs that it does not see, but hips at the origin are no accident.
  if (centredHipsAre(device, figures, [](Vec3 hips) { return lengthOf(hips) < 0.1F; })) shape.oddness /= 3;
  shape.lean = middleBy(between(kHipPoint, kShoulderPoint),
                        [&](Vec3 trunk) { return 1 - unitOr(device.toEngine * trunk, kY).y; });
  return shape;
}

bool isInImageSpace(const Device& device, std::span<const JointCloud> figures) {
  // An image's origin is its corner, and its depth counts from the hips.
  return centredHipsAre(device, figures,
                        [](Vec3 hips) { return hips.x > 0.25F && hips.y > 0.5F && std::abs(hips.z) < 0.1F; });
}

float boneAlignment(const Device& device, std::span<const BodyFrame> frames) {
  // Some devices turn a joint with the bone that leaves it, and others with the bone that reaches it.
  std::array<std::vector<float>, 2> alignments;
  for (const PointSpan& span : kLimbSpans) {
    const std::array ends{device.jointWith(span.from), device.jointWith(span.to)};
    if (ends[0] < 0 || ends[1] < 0) continue;
    for (const BodyFrame& frame : frames) {
      const Vec3 bone = frame.joints[ends[1]].position - frame.joints[ends[0]].position;
      for (std::size_t end = 0; end < 2; ++end) {
        const std::optional<Quat>& turn = frame.joints[ends[end]].orientation;
        if (!turn || !isPlaced(bone) || !(std::abs(glm::length(*turn) - 1) < 0.1F)) continue;
        const Vec3 local = glm::abs(glm::conjugate(*turn) * glm::normalize(bone));
        alignments[end].push_back(std::max({local.x, local.y, local.z}));
      }
    }
  }
  const auto meanOf = [](const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0F) /
           std::max(static_cast<float>(values.size()), 1.0F);
  };
  return std::max(meanOf(alignments[0]), meanOf(alignments[1]));
}

}  // namespace gestura::impl::inline formats
