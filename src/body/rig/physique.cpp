#include "body/rig/physique.hpp"

#include "core/text.hpp"

namespace gestura::impl::inline body {
namespace {

struct PlaceOnVolume {
  std::string_view name;
  VolumeId volume;
  float height;  ///< 0 at the bottom's centre, 1 at the top's.
  Vec3 towards;  ///< From the axis, on the left side.
};

constexpr std::array<PlaceOnVolume, kPlaceCount> kPlaces{{
    {"crown", kHeadVolume, 1, {0, 1, 0}},
    {"forehead", kHeadVolume, 1, {0, 0.3F, 1}},
    {"mouth", kHeadVolume, 0, {0, -0.35F, 1}},
    {"chin", kHeadVolume, 0, {0, -1, 0.8F}},
    {"ear", kHeadVolume, 0.4F, {1, 0, 0}},
    {"nape", kHeadVolume, 0, {0, -0.5F, -1}},
    {"shoulder", kChestVolume, 1, {0.8F, 0.6F, 0.2F}},
    {"chest", kChestVolume, 0.25F, {0, 0, 1}},
    {"breast", kChestVolume, 0.25F, {0.55F, 0, 0.85F}},
    {"ribs", kBellyVolume, 0.6F, {0.85F, 0, 0.55F}},
    {"belly", kBellyVolume, 0, {0, 0, 1}},
    {"waist", kPelvisVolume, 0.85F, {1, 0, 0}},
    {"hip", kPelvisVolume, 0.1F, {1, 0, 0.15F}},
    {"pelvis", kPelvisVolume, 0.1F, {0, 0, 1}},
    {"back", kPelvisVolume, 0.6F, {0, 0, -1}},
    {"lap", kLeftThighVolume, 0.5F, {0, 0, 1}},
}};

}  // namespace

std::optional<Place> placeNamed(std::string_view name) {
  for (int i = 0; i < kPlaceCount; ++i) {
    if (sameIgnoringCase(kPlaces[i].name, name)) return static_cast<Place>(i);
  }
  return std::nullopt;
}

std::vector<std::string> placeNames() {
  std::vector<std::string> names;
  names.reserve(kPlaces.size());
  for (const PlaceOnVolume& place : kPlaces) names.emplace_back(place.name);
  return names;
}

Landmark Physique::landmark(Place place, Side side) const {
  const PlaceOnVolume& entry = kPlaces[static_cast<int>(place)];
  const Volume& volume =
      volumes[entry.volume == kLeftThighVolume && side == kRight ? kRightThighVolume : entry.volume];
  const Volume::End section = sectionAt(volume, entry.height);
  return {volume.bone,
          section.centre + section.radii * glm::normalize(entry.towards) * Vec3(outward(side), 1, 1)};
}

}  // namespace gestura::impl::inline body
