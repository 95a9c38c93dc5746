#pragma once

#include "capture/face/face_points.hpp"
#include "capture/input/sighting.hpp"

namespace gestura::impl::inline capture {

/// What is filtered of a face.
struct FaceReading {
  using IsLinear = void;

  FacePose pose;
  float gazing = 0;  ///< 1 if the tracker shows where the eyes look.
};

/// With no weight out of range, and visemes that sum to at most 1.
FacePose withinRange(FacePose face);

/// Reads one person's face, frame after frame. `device` outlives it.
class FaceReader {
 public:
  explicit FaceReader(const Device& device) : device_(&device) {}

  /// Gets to know the face at rest, and settles the head's turn in `sighting`. Allocates nothing.
  void learn(Sighting& sighting);

  /// Weights are taken as they are. Without them, the points give the main ones.
  std::optional<FaceReading> read(const Sighting& sighting) const;

 private:
  FacePoints pointsIn(const Sighting& sighting) const;

  const Device* device_;
  Expressions expressions_;
  std::optional<Quat> fromEars_;  ///< From the turn that the ears and nose give to the face's own.
};

}  // namespace gestura::impl::inline capture
