#include "formats/recording/body_shape.hpp"

#include <numeric>

namespace gestura::impl {
namespace {

struct Span {
  Point from;
  Point to;
  float metres;  ///< Of an adult, between the points that trackers report.
};

std::vector<Span> limbSpans() {
  std::vector<Span> spans;
  for (const Side side : kSides) {
    for (const Span span : {Span{kShoulderPoint, kElbowPoint, 0.27F},
                            {kElbowPoint, kWristPoint, 0.25F},
                            {kHipPoint, kKneePoint, 0.41F},
                            {kKneePoint, kAnklePoint, 0.39F}}) {
      spans.push_back({onSide(side, span.from), onSide(side, span.to), span.metres});
    }
  }
  return spans;
}

/// From one joint to another, in the figures that have both.
std::vector<Vec3> offsets(std::span<const Figure> figures, int from, int to) {
  std::vector<Vec3> found;
  if (from < 0 || to < 0) return found;
  for (const Figure& figure : figures) {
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

}  // namespace

bool isPlaced(Vec3 position) { return position != Vec3(0) && glm::dot(position, position) < 1e14F; }

BodyShape judgeBody(const Device& device, std::span<const Figure> figures) {
  const auto between = [&](Point from, Point to) {
    return offsets(figures, device.jointWith(from), device.jointWith(to));
  };
  std::vector<Span> spans = limbSpans();
  spans.insert(spans.end(), {{kShoulderPoint, onSide(kRight, kShoulderPoint), 0.34F},
                             {kHipPoint, onSide(kRight, kHipPoint), 0.18F},
                             {kHipPoint, kShoulderPoint, 0.48F},
                             {onSide(kRight, kHipPoint), onSide(kRight, kShoulderPoint), 0.48F}});
  std::vector<float> sizes;
  float oddness = 0;
  for (const Span& span : spans) {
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
  for (int joint = 0; joint < std::ssize(device.joints); ++joint) {
    const float reach = middleBy(offsets(figures, device.joints[joint].parent, joint), lengthOf) / shape.size;
    shape.oddness += 0.3F * saturate(reach - 0.75F);
  }
  shape.lean = middleBy(between(kHipPoint, kShoulderPoint),
                        [&](Vec3 trunk) { return 1 - unitOr(device.toEngine * trunk, kY).y; });
  return shape;
}

bool isInImageSpace(const Device& device, std::span<const Figure> figures) {
  const int left = device.jointWith(kHipPoint);
  const int right = device.jointWith(onSide(kRight, kHipPoint));
  if (!device.hipCentred || left < 0 || right < 0) return false;
  // An image's origin is its corner, and its depth counts from the hips.
  const auto inPicture = std::ranges::count_if(figures, [&](const Figure& figure) {
    const Vec3 hips = (figure[left] + figure[right]) / 2.0F;
    const float width = glm::distance(figure[left], figure[right]);
    return hips.x > width / 4 && hips.y > width / 2 && std::abs(hips.z) < width / 10;
  });
  return 2 * inPicture > std::ssize(figures);
}

float boneAlignment(const Device& device, std::span<const BodyFrame> frames) {
  // Some devices turn a joint with the bone that leaves it, and others with the bone that reaches it.
  std::array<std::vector<float>, 2> alignments;
  for (const Span& span : limbSpans()) {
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

}  // namespace gestura::impl
