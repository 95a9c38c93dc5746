#pragma once

#include "body/face/face.hpp"
#include "capture/input/device.hpp"

namespace gestura::impl::inline capture {

/// Points of a face, at any origin and scale, with the engine's axes.
struct FacePoints {
  std::array<Vec3, kFacePointCount> at{};
  std::array<bool, kFacePointCount> has{};
};

/// From facing +Z. Nothing without the outer corners of the eyes, the forehead and the base of the nose.
std::optional<Quat> headTurnOf(const FacePoints& face);

/// Reads expressions from points, against the face at rest, which is whatever it has mostly been.
class Expressions {
 public:
  /// The distances that expressions change. The right side repeats the left's order.
  enum Measure : std::uint8_t {
    kLipGap,
    kMouthWidth,
    kMouthAside,
    kEyeOpening,
    kInnerBrowHeight,
    kOuterBrowHeight,
    kCornerHeight,
    kIrisAside,
    kIrisHeight,
    kFirstRightMeasure,
    kMeasureCount = 2 * kFirstRightMeasure - kEyeOpening
  };

  /// In the head's frame, as shares of the width across the eyes. Unset where the points are missing.
  using Measures = std::array<std::optional<float>, kMeasureCount>;

  static Measures measure(const FacePoints& face, Quat head);

  Expressions();

  /// Allocates nothing.
  void learn(const Measures& measures);
  FacePose read(const Measures& measures) const;

 private:
  static constexpr int kBins = 48;

  void findRest(int measure);

  std::array<std::array<float, kBins>, kMeasureCount> counts_{};
  std::array<float, kMeasureCount> rest_{};
  std::size_t frames_ = 0;
};

}  // namespace gestura::impl::inline capture
