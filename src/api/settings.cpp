#include "gestura/settings.hpp"

#include <fmt/core.h>

#include "api/character_state.hpp"
#include "core/text.hpp"
#include "formats/script/plan_lock.hpp"
#include "formats/script/style_text.hpp"
#include "formats/source_files.hpp"
#include "voice/embedded_voice.hpp"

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

impl::Mask parseMask(std::string_view key, std::string_view value) {
  constexpr std::pair<std::string_view, bool impl::Mask::*> kParts[] = {
      {"mouth", &impl::Mask::mouth},
      {"face", &impl::Mask::face},
      {"eyes", &impl::Mask::eyes},
      {"head", &impl::Mask::head},
      {"lowerBody", &impl::Mask::lowerBody}};
  impl::Mask mask;
  for (const std::string_view name : impl::split(value, ",")) {
    std::string plain(name);
    std::erase_if(plain, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    const auto part = std::ranges::find_if(
        kParts, [&](const auto& known) { return impl::sameIgnoringCase(known.first, plain); });
    if (part == std::end(kParts))
      reject(key, value, "some of mouth, face, eyes, head and lowerBody, with commas between");
    mask.*part->second = true;
  }
  return mask;
}

void assign(impl::CharacterSettings& settings, std::string_view key, std::string_view value) {
  const auto is = [&](std::string_view name) { return impl::sameIgnoringCase(key, name); };
  const auto flag = [&] {
    const std::optional<bool> on = impl::parseSwitch(value);
    if (!on) reject(key, value, "true or false");
    return *on;
  };
  for (const auto& [name, member] : kSwitches) {
    if (!is(name)) continue;
    settings.plan.*member = flag();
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
  } else if (is("restraint")) {
    const std::optional<double> restraint = impl::parseNumber(value);
    if (!restraint || *restraint < 0 || *restraint > 1) reject(key, value, "a number from 0 to 1");
    settings.restraint = static_cast<float>(*restraint);
  } else if (is("mask")) {
    settings.mask = parseMask(key, value);
  } else if (is("speech.delay")) {
    settings.delaySpeech = flag();
  } else if (is("speech.voice")) {
    settings.voice = flag() ? impl::embeddedVoice() : nullptr;
  } else if (is("emote.squash")) {
    settings.squash = flag();
  } else if (is("emote.limbVolume")) {
    settings.limbVolume = flag();
  } else if (is("emotion")) {
    settings.emotion = value;
  } else if (is(impl::kDefaultMap)) {
    settings.defaultMap = value;
  } else if (impl::sameIgnoringCase(key.substr(0, impl::kDefaultMap.size()), impl::kDefaultMap)) {
    settings.moodMaps[impl::nameKey(key.substr(impl::kDefaultMap.size()))] = value;
  } else {
    std::vector<std::string> names{
        "gesturePolicy",         "emotion",    "restraint",          "emote.squash",
        "emote.limbVolume",      "gestureMap", "gestureMapEmphatic", "gestureMapMeek",
        std::string(kThreshold), "mask",       "speech.delay",       "speech.voice"};
    for (const auto& entry : kSwitches) names.emplace_back(entry.first);
    throw Error(fmt::format("unknown setting \"{}\"{}", key, impl::suggestion(key, names, 1)));
  }
}

/// Copies of a Settings share their values until one changes.
template <typename Change>
void edit(std::shared_ptr<const impl::CharacterSettings>& shared, Change change) {
  auto changed = std::make_shared<impl::CharacterSettings>(*shared);
  change(*changed);
  shared = std::move(changed);
}

}  // namespace

Settings::Settings()
    : settings_(std::make_shared<const impl::CharacterSettings>(
          impl::CharacterSettings{.moods = impl::moodStyles(), .voice = impl::embeddedVoice()})) {}

Settings& Settings::set(std::string_view key, std::string_view value) {
  edit(settings_, [&](auto& settings) { assign(settings, impl::trimmed(key), impl::trimmed(value)); });
  return *this;
}

Settings& Settings::setStyle(std::string_view effort, std::string_view shape) {
  edit(settings_, [&](auto& settings) {
    settings.style = applied(settings.style, impl::parseStyle(effort, shape, {}));
  });
  return *this;
}

Settings& Settings::setTarget(std::string_view name, const Position& position, double time) {
  if (!std::isfinite(time) || time < 0)
    throw Error("the time of a target must be a number of seconds from 0");
  const impl::TargetKey key{std::string(name), impl::checkedTarget(name, position), time};
  edit(settings_, [&](auto& settings) {
    settings.targets.insert(std::ranges::upper_bound(settings.targets, time, {}, &impl::TargetKey::time),
                            key);
  });
  return *this;
}

Settings& Settings::setTarget(std::string_view assignment) {
  const std::size_t equals = std::min(assignment.find('='), assignment.size());
  const std::string_view place = assignment.substr(std::min(equals + 1, assignment.size()));
  const std::size_t at = place.find('@');
  const std::optional<double> time =
      at == std::string_view::npos ? 0 : impl::parseNumber(place.substr(at + 1));
  const std::vector<std::string_view> numbers = impl::split(place.substr(0, at), ",");
  Position position{};
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    const std::optional<double> metres =
        numbers.size() == 3 ? impl::parseNumber(numbers[axis]) : std::nullopt;
    if (!metres || !time || std::ranges::count(place, ',') != 2)
      throw Error(fmt::format("the target \"{}\" must be one NAME=X,Y,Z in metres, such as door=1,1.5,-2",
                              assignment));
    position[axis] = static_cast<float>(std::clamp(*metres, -1e30, 1e30));
  }
  return setTarget(impl::trimmed(assignment.substr(0, equals)), position, *time);
}

Settings& Settings::lockPlan(const std::filesystem::path& plan) {
  const impl::ReadLog log;
  edit(settings_,
       [&](auto& settings) { settings.lock = std::make_shared<const impl::Lock>(impl::readLock(plan)); });
  sources_ = log.sources();
  return *this;
}

Settings& Settings::setSeed(std::uint64_t seed) {
  edit(settings_, [&](auto& settings) { settings.seed = seed; });
  return *this;
}

}  // namespace gestura
