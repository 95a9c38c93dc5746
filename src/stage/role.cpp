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

Style moodOf(const std::string& emotion, const CharacterSettings& settings) {
  const auto mood = settings.moods.find(emotion == "emphatic" ? "angry"
                                        : emotion == "meek"   ? "sad"
                                                              : emotion);
  return mood == settings.moods.end() ? Style{} : mood->second;
}

void findByName(const std::string& name, bool isPosture, const Packs& packs, Role& role) {
  std::vector<std::string> names;
  for (const auto& pack : packs) {
    for (const Posture& known : pack->postures) {
      if (isPosture && sameIgnoringCase(known.name, name)) role.asset = known.loop.get();
      names.push_back(known.name);
    }
    if (role.asset == nullptr) role.asset = pack->findAsset(name).get();
    if (role.asset != nullptr) {
      role.pack = pack.get();
      return;
    }
    for (const AssetPtr& asset : pack->assets) {
      if (!isPosture) names.push_back(asset->name);
    }
  }
  role.failure =
      fmt::format("unknown {} \"{}\"{}", isPosture ? "posture" : "clip", name, suggestion(name, names));
}

}  // namespace

std::string nameIn(const Behavior& behavior) {
  return std::visit(
      [](const auto& action) -> std::string {
        if constexpr (requires { action.name; }) return action.name;
        return {};
      },
      behavior.action);
}

Role findRole(const Behavior& behavior, const Packs& packs, const CharacterSettings& settings,
              const std::string& posture) {
  Role role{.posture = posture};
  const auto* gesture = std::get_if<GestureBehavior>(&behavior.action);
  if (const std::string name = nameIn(behavior); !name.empty()) {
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
  if (role.pack != nullptr && !role.pack->hasMap(emotionMap)) role.mood = moodOf(emotion, settings);
  // The character's own emotion is in its bearing already.
  if (emotion == lowered(settings.emotion)) role.mood[kTorso].shape = {};
  return role;
}

Style startingStyle(const Packs& packs, const CharacterSettings& settings) {
  const std::string emotion = lowered(settings.emotion);
  const std::string map = emotionMapOf(emotion, settings);
  if (std::ranges::any_of(packs, [&](const auto& pack) { return pack->hasMap(map); })) return settings.style;
  Style bearing;
  bearing[kTorso].shape = moodOf(emotion, settings)[kTorso].shape;
  return combined(settings.style, bearing);
}

}  // namespace gestura::impl
