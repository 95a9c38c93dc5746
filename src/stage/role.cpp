#include "stage/role.hpp"

#include <fmt/core.h>

#include <set>

#include "core/diagnostics.hpp"
#include "core/text.hpp"

namespace gestura::impl {
namespace {

std::string emotionMapOf(const std::string& emotion, const CharacterSettings& settings) {
  if (emotion.empty() || emotion == "neutral") return {};
  const std::string mood = emotion == "angry" ? "emphatic" : emotion == "sad" ? "meek" : emotion;
  for (const std::string& key : {emotion, mood}) {
    if (const auto chosen = settings.moodMaps.find(key); chosen != settings.moodMaps.end())
      return chosen->second;
  }
  return std::string(kDefaultMap) + mood;
}

const Style* moodOf(const std::string& emotion, const CharacterSettings& settings) {
  if (emotion.empty()) return nullptr;
  return settings.moods.find(emotion == "emphatic" ? "angry" : emotion == "meek" ? "sad" : emotion);
}

bool hasMap(const Packs& packs, const std::string& map) {
  return std::ranges::any_of(packs, [&](const auto& pack) { return pack->hasMap(map); });
}

bool isKnown(const std::string& emotion, const Packs& packs, const CharacterSettings& settings) {
  const std::string map = emotionMapOf(emotion, settings);
  return map.empty() || moodOf(emotion, settings) != nullptr || settings.moodMaps.contains(emotion) ||
         hasMap(packs, map);
}

std::vector<std::string> knownEmotions(const Packs& packs, const CharacterSettings& settings) {
  const std::vector<std::string> moods = settings.moods.names();
  std::set<std::string> names(moods.begin(), moods.end());
  names.insert("neutral");
  for (const auto& entry : settings.moodMaps) names.insert(entry.first);
  for (const auto& pack : packs) {
    for (const MapEntry& entry : pack->entries) {
      if (entry.map.size() > kDefaultMap.size() && nameKey(entry.map).starts_with(nameKey(kDefaultMap)))
        names.insert(nameKey(entry.map).substr(kDefaultMap.size()));
    }
  }
  return {names.begin(), names.end()};
}

std::string explainUnknown(const std::string& emotion, const std::vector<std::string>& known) {
  return fmt::format("unknown emotion \"{}\"{}", emotion, suggestion(emotion, known));
}

void findByName(std::string_view name, bool isPosture, const Packs& packs, Role& role) {
  for (const auto& pack : packs) {
    for (const Posture& known : pack->postures) {
      if (isPosture && sameIgnoringCase(known.name, name)) role.asset = known.loop.get();
    }
    if (role.asset == nullptr) role.asset = pack->findAsset(name).get();
    if (role.asset == nullptr) continue;
    role.pack = pack.get();
    return;
  }
  std::vector<std::string> names;
  for (const auto& pack : packs) {
    for (const Posture& known : pack->postures) names.push_back(known.name);
    for (const AssetPtr& asset : pack->assets) {
      if (!isPosture) names.push_back(asset->name);
    }
  }
  role.failure =
      fmt::format("unknown {} \"{}\"{}", isPosture ? "posture" : "clip", name, suggestion(name, names));
}

}  // namespace

Style ownStyle(Mood mood, const Block& block, const Behavior& behavior) {
  if (mood.style == nullptr) return combined(block.style, behavior.style);
  Style style = *mood.style;
  if (mood.inBearing) style[kTorso].shape = {};
  return combined(combined(style, block.style), behavior.style);
}

std::string_view nameIn(const Behavior& behavior) {
  return std::visit(
      [](const auto& action) -> std::string_view {
        if constexpr (requires { action.name; }) return action.name;
        return {};
      },
      behavior.action);
}

Role findRole(const Behavior& behavior, const Packs& packs, const CharacterSettings& settings,
              const std::string& posture) {
  Role role{.posture = posture};
  const auto* gesture = std::get_if<GestureBehavior>(&behavior.action);
  if (const std::string_view name = nameIn(behavior); !name.empty()) {
    findByName(name, std::holds_alternative<PostureBehavior>(behavior.action), packs, role);
  }
  if (gesture == nullptr) return role;

  const std::string emotion = nameKey(gesture->emotion.empty() ? settings.emotion : gesture->emotion);
  const std::string emotionMap = emotionMapOf(emotion, settings);
  if (!gesture->emotion.empty() && !isKnown(emotion, packs, settings))
    role.caveat = explainUnknown(emotion, knownEmotions(packs, settings));
  if (gesture->name.empty()) {
    const GestureQuery query{gesture->lexeme, gesture->type, gesture->hand,      gesture->style,
                             posture,         emotionMap,    settings.defaultMap};
    role.lookup = findGesture(packs, query);
    role.pack = role.lookup.pack;
    if (role.lookup.matches.empty()) role.failure = explainMiss(packs, query);
  }
  const Style* mood = moodOf(emotion, settings);
  if (mood != nullptr && role.pack != nullptr && !role.pack->hasMap(emotionMap))
    role.mood = {mood, sameIgnoringCase(emotion, settings.emotion)};
  return role;
}

void checkEmotion(const Packs& packs, const CharacterSettings& settings, const WarningHandler& warnings) {
  const std::string emotion = nameKey(settings.emotion);
  if (isKnown(emotion, packs, settings)) return;
  const std::vector<std::string> known = knownEmotions(packs, settings);
  for (const std::string& name : known) {
    if (isMisspelling(emotion, name)) fail({}, explainUnknown(emotion, {name}));
  }
  warn(warnings, {},
       fmt::format(
           "the emotion \"{}\" has no mood and no gesture map, so it changes nothing; those that do are {}",
           emotion, joined(known)));
}

Style startingStyle(const Packs& packs, const CharacterSettings& settings) {
  const std::string emotion = nameKey(settings.emotion);
  const std::string map = emotionMapOf(emotion, settings);
  const Style* mood = moodOf(emotion, settings);
  if (mood == nullptr || hasMap(packs, map)) return settings.style;
  Style bearing;
  bearing[kTorso].shape = (*mood)[kTorso].shape;
  return combined(settings.style, bearing);
}

}  // namespace gestura::impl
