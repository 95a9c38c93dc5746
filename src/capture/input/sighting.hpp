#pragma once

#include "capture/input/frame.hpp"

namespace gestura::impl::inline capture {

/// Trust is the share of a filter's bandwidth that a value deserves: 1 if tracked, 0 if missing.
inline constexpr float kInferredTrust = 0.2F;
inline constexpr float kFineTrust = 2;  ///< Of a palm or a head that has many points of its own.

/// A position or a direction, with the trust in it.
struct Estimate {
  Vec3 value{0};
  float trust = 0;

  bool seen() const { return trust > 0; }
  bool tracked() const { return trust >= 1; }
};

struct TurnEstimate {
  Quat value = kNoRotation;
  float trust = 0;
};

inline Estimate between(const Estimate& from, const Estimate& to) {
  return {to.value - from.value, std::min(from.trust, to.trust)};
}

inline Estimate midpoint(const Estimate& a, const Estimate& b) {
  return {(a.value + b.value) / 2.0F, std::min(a.trust, b.trust)};
}

/// One body in one frame, free of its device: in the sensor's space, with the engine's axes.
struct Sighting {
  Seconds time = 0;
  PerPoint<Estimate> points;
  PerSide<Estimate> thumbward;   ///< Directions that the device's orientations give: across the palm,
  PerSide<Estimate> fingerward;  ///< and along it.
  Vec4 floor{0};                 ///< With a unit normal, or all zeros.
  TurnEstimate head;             ///< From facing the sensor, if a face shows it.

  const BodyFrame* source = nullptr;  ///< For its hands and face. Live, it lasts until the next frame.
  bool isMirrored = false;
  bool isCloseUp = false;  ///< A camera has the legs out of its picture.
  bool isStandIn = false;  ///< The trunk is a guess.

  const Estimate& at(Side side, Point left) const { return points[onSide(side, left)]; }
  Estimate bone(Side side, Point from, Point to) const { return between(at(side, from), at(side, to)); }
  Estimate middle(Point left) const { return midpoint(at(kLeft, left), at(kRight, left)); }
  /// From the right one to the left one.
  Estimate line(Point left) const { return between(at(kRight, left), at(kLeft, left)); }

  /// Whether it has a body, or a head that shows where that is.
  bool isPlaced() const { return !isStandIn || points[kHeadPoint].seen(); }

  /// Between the hip joints, or else the device's own pelvis.
  Estimate pelvis() const;
  /// The pelvis, or where it would be under the shoulders.
  Vec3 centre() const;
  /// From the pelvis to between the shoulders.
  Estimate torso() const { return between(pelvis(), middle(kShoulderPoint)); }
  /// The torso's direction, from whatever shows it.
  Estimate upward() const;
  /// The direction of the body's left, from the shoulders or else the hips.
  Estimate leftward() const;
  TurnEstimate headByEars() const;
};

/// Undoes a front-back flip, in which a tracker takes each side for the other. What it guessed about the
/// hands, the feet and the face is dropped, and the rest is trusted less.
void unflip(Sighting& sighting);

/// Makes sightings of one device's frames.
class SightingReader {
 public:
  SightingReader(const Device& device, bool mirror) : device_(&device), mirror_(mirror) {}

  /// Nothing if the frame holds no plausible body, nor a face or hands in place of one. `frame` has the
  /// device's number of joints, if it is tracked.
  std::optional<Sighting> read(const BodyFrame& frame);

  Vec3 toSensor(Vec3 position) const;

 private:
  const Device* device_;
  bool mirror_;
  PerPoint<bool> everSeen_{};  ///< Such a point needs no stand-in.
  std::optional<Seconds> bodySeen_;
};

}  // namespace gestura::impl::inline capture
