#include "stage/role.hpp"

#include <fmt/core.h>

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

  const std::string emotion = lowered(gesture->emotion.empty() ? settings.emotion : gesture->emotion);
  const std::string emotionMap = emotionMapOf(emotion, settings);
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

Style startingStyle(const Packs& packs, const CharacterSettings& settings) {
  const std::string emotion = lowered(settings.emotion);
  const std::string map = emotionMapOf(emotion, settings);
  const Style* mood = moodOf(emotion, settings);
  if (mood == nullptr || std::ranges::any_of(packs, [&](const auto& pack) { return pack->hasMap(map); }))
    return settings.style;
  Style bearing;
  bearing[kTorso].shape = (*mood)[kTorso].shape;
  return combined(settings.style, bearing);
}

}  // namespace gestura::impl
