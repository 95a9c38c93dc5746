#include "gestura/settings.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "stage/settings.hpp"

namespace gestura {
namespace {

using impl::PlanSettings;

constexpr std::pair<std::string_view, bool PlanSettings::*> kSwitches[] = {
    {"gestureRequest.autoGestureTransition", &PlanSettings::autoGestureTransition},
    {"gestureRequest.enableTransitionToStroke", &PlanSettings::enableTransitionToStroke},
    {"gestureRequest.matchingSpeed", &PlanSettings::matchingSpeed},
    {"gestureRequest.matchingHandness", &PlanSettings::matchingHandness},
    {"gestureRequest.gestureLog", &PlanSettings::gestureLog},
};
constexpr std::string_view kThreshold = "gestureRequest.gestureSpeedThreshold";

[[noreturn]] void reject(std::string_view key, std::string_view value, std::string_view wanted) {
  throw Error(fmt::format("the setting {} is \"{}\" and must be {}", key, value, wanted));
}

void assign(impl::CharacterSettings& settings, std::string_view key, std::string_view value) {
  const auto is = [&](std::string_view name) { return impl::sameIgnoringCase(key, name); };
  for (const auto& [name, member] : kSwitches) {
    if (!is(name)) continue;
    const std::optional<bool> on = impl::parseSwitch(value);
    if (!on) reject(key, value, "true or false");
    settings.plan.*member = *on;
    return;
  }
  if (is(kThreshold)) {
    const std::optional<double> speed = impl::parseNumber(value);
    if (!speed || *speed < 0.01 || *speed > 1000) reject(key, value, "a speed from 0.01 to 1000 m/s");
    settings.plan.gestureSpeedThreshold = static_cast<float>(*speed);
  } else if (is("gesturePolicy")) {
    const bool first = impl::sameIgnoringCase(value, "first");
    if (!first && !impl::sameIgnoringCase(value, "random")) reject(key, value, "first or random");
    settings.policy = first ? impl::GesturePolicy::First : impl::GesturePolicy::Random;
  } else if (is("emotion")) {
    settings.emotion = value;
  } else if (is(impl::kDefaultMap)) {
    settings.defaultMap = value;
  } else if (impl::sameIgnoringCase(key.substr(0, impl::kDefaultMap.size()), impl::kDefaultMap)) {
    settings.moodMaps[impl::lowered(key.substr(impl::kDefaultMap.size()))] = value;
  } else {
    std::vector<std::string> names{"gesturePolicy",      "emotion",        "gestureMap",
                                   "gestureMapEmphatic", "gestureMapMeek", std::string(kThreshold)};
    for (const auto& entry : kSwitches) names.emplace_back(entry.first);
    throw Error(fmt::format("unknown setting \"{}\"{}", key, impl::suggestion(key, names, 1)));
  }
}

}  // namespace

Settings::Settings() : settings_(std::make_shared<const impl::CharacterSettings>()) {}

Settings& Settings::set(std::string_view key, std::string_view value) {
  auto changed = std::make_shared<impl::CharacterSettings>(*settings_);
  assign(*changed, impl::trimmed(key), impl::trimmed(value));
  settings_ = std::move(changed);
  return *this;
}

Settings& Settings::setSeed(std::uint64_t seed) {
  auto changed = std::make_shared<impl::CharacterSettings>(*settings_);
  changed->seed = seed;
  settings_ = std::move(changed);
  return *this;
}

}  // namespace gestura
