#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "gesture/pack.hpp"
#include "gesture/plan_settings.hpp"

namespace gestura::impl {

enum class GesturePolicy : std::uint8_t { Random, First };

struct CharacterSettings {
  GesturePolicy policy = GesturePolicy::Random;
  std::string emotion;
  std::string defaultMap{kDefaultMap};
  /// By lower-case mood, such as "emphatic". A mood that is not listed has the map "gestureMap<Mood>".
  std::map<std::string, std::string> moodMaps;
  PlanSettings plan;
  std::uint64_t seed = 0;
};

}  // namespace gestura::impl
