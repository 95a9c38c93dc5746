#include "schedule/candidates/pack_lookup.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "core/diagnostics.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline schedule {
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
  const Moods::Mood* mood = emotion.empty() ? nullptr : settings.moods.find(emotion);
  return mood != nullptr ? &mood->style : nullptr;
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

void findByName(std::string_view name, bool isPosture, const Packs& packs, PackLookup& found) {
  for (const auto& pack : packs) {
    for (const Posture& known : pack->postures) {
      if (isPosture && sameIgnoringCase(known.name, name)) found.asset = known.loop.get();
    }
    if (found.asset == nullptr) found.asset = pack->findAsset(name).get();
    if (found.asset == nullptr) continue;
    found.pack = pack.get();
    return;
  }
  std::vector<std::string> names;
  for (const auto& pack : packs) {
    for (const Posture& known : pack->postures) names.push_back(known.name);
    for (const AssetPtr& asset : pack->assets) {
      if (!isPosture) names.push_back(asset->name);
    }
  }
  found.failure =
      fmt::format("unknown {} \"{}\"{}", isPosture ? "posture" : "clip", name, suggestion(name, names));
}

/// Gives a motion that was found by name those hands: as the pack's maps offer it, or else by what it moves.
void fitToHands(Hands hands, PackLookup& found) {
  for (const bool flips : {false, true}) {
    for (const MapEntry& entry : found.pack->entries) {
      if (entry.asset->name != found.asset->name || entry.hands() != (flips ? mirrored(hands) : hands))
        continue;
      found.asset = entry.asset.get();
      found.mirrorsAsset = entry.mirror != flips;
      return;
    }
  }
  const Hands moved = handsMoved(found.asset->gesture.get().moves);
  if (moved == hands) return;
  found.mirrorsAsset = mirrored(moved) == hands;
  if (!found.mirrorsAsset)
    found.caveat =
        fmt::format("{} has no {} form, so it plays as it is", found.asset->name, handsName(hands));
}

/// Makes the `hand` the first choice of one-handed matches, and has it lead those of two hands.
void preferHand(Side hand, bool mayChange, std::vector<Match>& matches) {
  const Hands own = hand == kLeft ? Hands::Left : Hands::Right;
  const bool isOffered = std::ranges::count(matches, own, &Match::hands) > 0;
  const bool hasPair = std::ranges::any_of(
      matches, [](const Match& match) { return match.hands() == Hands::Both && !match.secondChoice; });
  std::vector<Match> added;
  for (Match& match : matches) {
    if (match.hands() == Hands::Both) {
      match.flipped = match.flipped != (hand == kLeft);
    } else if (mayChange) {
      if (!isOffered) added.push_back({match.entry, !match.flipped, match.secondChoice});
      match.secondChoice = match.hands() != own || (hasPair && match.secondChoice);
    }
  }
  matches.insert(matches.begin(), added.begin(), added.end());
}

/// Automatic gestures are written for a right-handed speaker.
Lookup findForHands(const Packs& packs, GestureQuery query, bool isAutomatic,
                    const CharacterSettings& settings) {
  if (query.hand && isAutomatic && settings.dominantHand == kLeft) query.hand = mirrored(*query.hand);
  if (settings.busyHand && settings.busyHand != Hands::Both) {
    const std::optional<Hands> asked = std::exchange(query.hand, mirrored(*settings.busyHand));
    const bool changes = asked && asked != query.hand;
    Lookup lookup = findGesture(packs, query);
    const bool needsBoth = lookup.matches.empty();
    query.hand.reset();
    if (needsBoth) lookup = findGesture(packs, query);
    lookup.relaxations.freeHand = changes || needsBoth;
    // Of two hands, the one that is left to play should be the one that leads.
    if (needsBoth && settings.isBusy(kRight)) preferHand(kLeft, false, lookup.matches);
    return lookup;
  }
  Lookup lookup = findGesture(packs, query);
  if (settings.dominantHand) preferHand(*settings.dominantHand, !query.hand, lookup.matches);
  return lookup;
}

}  // namespace

Sparse<Style> ownStyle(Mood mood, const Block& block, const Behavior& behavior) {
  if (mood.style == nullptr && block.style.isDefault()) return behavior.style;
  if (mood.style == nullptr) return combined(*block.style, *behavior.style);
  Style style = *mood.style;
  if (mood.inBearing) style[kTorso].shape = {};
  return combined(combined(style, *block.style), *behavior.style);
}

std::string_view nameIn(const Behavior& behavior) {
  return std::visit(
      [](const auto& action) -> std::string_view {
        if constexpr (requires { action.name; }) return action.name;
        return {};
      },
      behavior.action);
}

PackLookup lookUp(const Behavior& behavior, const Packs& packs, const CharacterSettings& settings,
                  const std::string& posture) {
  PackLookup found{.posture = posture};
  const auto* gesture = std::get_if<GestureBehavior>(&behavior.action);
  if (const std::string_view name = nameIn(behavior); !name.empty()) {
    findByName(name, std::holds_alternative<PostureBehavior>(behavior.action), packs, found);
  }
  if (gesture == nullptr) return found;
  if (found.asset != nullptr && gesture->hand) fitToHands(*gesture->hand, found);

  const std::string emotion = nameKey(gesture->emotion.empty() ? std::string_view(settings.emotion)
                                                               : std::string_view(gesture->emotion));
  const std::string emotionMap = emotionMapOf(emotion, settings);
  if (!gesture->emotion.empty() && !isKnown(emotion, packs, settings))
    found.caveat = explainUnknown(emotion, knownEmotions(packs, settings));
  if (gesture->name.empty()) {
    const GestureQuery query{gesture->lexeme, gesture->type, gesture->hand,      gesture->style,
                             posture,         emotionMap,    settings.defaultMap};
    found.lookup = findForHands(packs, query, gesture->automatic, settings);
    if (found.lookup.matches.empty() && !gesture->fallback.empty()) {
      GestureQuery other = query;
      other.lexeme = gesture->fallback;
      if (findGesture(packs, other).matches.empty()) other.hand.reset();
      found.lookup = findForHands(packs, other, gesture->automatic, settings);
    }
    found.pack = found.lookup.pack;
    if (found.lookup.matches.empty()) found.failure = explainMiss(packs, query);
  }
  const Style* mood = moodOf(emotion, settings);
  if (mood != nullptr && found.pack != nullptr && !found.pack->hasMap(emotionMap))
    found.mood = {mood, sameIgnoringCase(emotion, settings.emotion)};
  return found;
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

const Moods::Mood& moodOf(const CharacterSettings& settings) {
  static const Moods::Mood kNone{};
  const Moods::Mood* mood = settings.moods.find(nameKey(settings.emotion));
  return mood != nullptr ? *mood : kNone;
}

Sparse<Style> startingStyle(const Packs& packs, const CharacterSettings& settings) {
  const std::string emotion = nameKey(settings.emotion);
  const std::string map = emotionMapOf(emotion, settings);
  const Style* mood = moodOf(emotion, settings);
  if (mood == nullptr || hasMap(packs, map)) return settings.style;
  Style bearing;
  bearing[kTorso].shape = (*mood)[kTorso].shape;
  return combined(*settings.style, bearing);
}

}  // namespace gestura::impl::inline schedule
