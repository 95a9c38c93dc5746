#pragma once

#include <optional>
#include <string>
#include <vector>

#include "body/rig/body.hpp"

namespace gestura::impl::inline body {

/// An upright, tapering column of elliptical section with domed ends, in its bone's frame.
struct Volume {
  struct End {
    Vec3 centre{0};
    Vec3 radii{1};  ///< Y is the height of the dome.
  };
  Bone bone = kHips;
  End bottom;
  End top;
};

/// `height` runs from 0 at the bottom to 1 at the top.
inline Volume::End sectionAt(const Volume& volume, float height) {
  return {volume.bottom.centre + (volume.top.centre - volume.bottom.centre) * height,
          volume.bottom.radii + (volume.top.radii - volume.bottom.radii) * height};
}

struct SurfaceDistance {
  float distance;  ///< Negative inside.
  Vec3 normal;     ///< Shrinks to nothing towards the axis, where no way out is better than another.
};

SurfaceDistance distanceTo(const Volume& volume, Vec3 local);

enum VolumeId : std::uint8_t {
  kPelvisVolume,
  kBellyVolume,
  kChestVolume,
  kHeadVolume,
  kLeftThighVolume,
  kRightThighVolume
};
inline constexpr int kVolumeCount = 6;

/// Named points on the skin. Those off the midline exist on both sides.
enum class Place : std::uint8_t {
  Crown,
  Forehead,
  Mouth,
  Chin,
  Ear,
  Nape,
  Shoulder,
  Chest,
  Breast,
  Ribs,
  Belly,
  Waist,
  Hip,
  Pelvis,
  Back,
  Lap
};
inline constexpr int kPlaceCount = 16;

std::optional<Place> placeNamed(std::string_view name);
std::vector<std::string> placeNames();

struct Landmark {
  Bone bone;
  Vec3 local;
};

/// A body with the space that its flesh takes up.
struct Physique {
  Body body;
  std::array<Volume, kVolumeCount> volumes;
  float elbowRadius = 0;
  float handRadius = 0;  ///< Half its thickness at the knuckles.
  float handScale = 1;   ///< The mesh's hand against the body's, which is a guess where there are no fingers.

  /// From the head's outline to where the mesh has each place from the crown to the chin, in the head's
  /// frame.
  std::array<Vec3, static_cast<int>(Place::Chin) + 1> features{};

  float forearmRadius() const { return (elbowRadius + 1.25F * handRadius) / 2; }

  /// On the volumes, where written gestures are reckoned from.
  Landmark landmark(Place place, Side side) const;

  /// Where the mesh has that place, which contacts are carried by.
  Landmark feature(Place place, Side side) const {
    Landmark mark = landmark(place, side);
    if (place <= Place::Chin) mark.local += features[static_cast<int>(place)];
    return mark;
  }

  float height() const {
    const Volume::End& crown = volumes[kHeadVolume].top;
    return body.joint[kHead].y + crown.centre.y + crown.radii.y;
  }

  /// Against the standard adult. Distances and speeds in settings are multiplied by it.
  float size() const { return body.armLength() / kStandardArmLength; }

  static constexpr float kStandardArmLength = 0.55F;
};

}  // namespace gestura::impl::inline body
