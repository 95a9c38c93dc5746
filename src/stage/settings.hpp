#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "gesture/pack.hpp"
#include "gesture/plan_settings.hpp"
#include "laban/style.hpp"
#include "stage/lock.hpp"

namespace gestura::impl {

enum class GesturePolicy : std::uint8_t { Random, First };

struct CharacterSettings {
  GesturePolicy policy = GesturePolicy::Random;
  std::string emotion;
  std::string defaultMap{kDefaultMap};
  /// By lower-case mood, such as "emphatic". A mood that is not listed has the map "gestureMap<Mood>".
  std::map<std::string, std::string> moodMaps;
  PlanSettings plan;
  Style style;
  std::map<std::string, Style> moods;  ///< By lower-case emotion.
  float restraint = 0;
  bool squash = false;  ///< These two scale joints, which not every rig or host can take.
  bool limbVolume = false;
  std::shared_ptr<const Lock> lock;
  std::uint64_t seed = 0;
};

}  // namespace gestura::impl
