#include "gesture/asset/lookup.hpp"

#include <fmt/core.h>

#include <functional>
#include <set>

#include "core/text.hpp"

namespace gestura::impl::inline gesture {
namespace {

bool accepts(std::string_view wanted, std::string_view offered) {
  return wanted.empty() || sameIgnoringCase(wanted, offered);
}

bool meansTheSame(const GestureQuery& query, const MapEntry& entry) {
  if (query.lexeme.empty() && sameIgnoringCase(query.type, entry.lexeme)) return !entry.alias;

  return accepts(query.lexeme, entry.lexeme) && accepts(query.type, entry.type);
}

/// A pack that lacks the chosen default map offers its own.
std::string_view defaultMapOf(const Pack& pack, const GestureQuery& query) {
  if (pack.hasMap(query.defaultMap)) return query.defaultMap;
  return pack.hasMap(kDefaultMap) || pack.entries.empty() ? kDefaultMap : pack.entries.front().map;
}

Lookup searchMap(const Pack& pack, std::string_view map, const GestureQuery& query) {
  std::vector<const MapEntry*> entries;
  const char hash = lexemeHash(query.lexeme);
  const auto from = [&](std::size_t i) { return query.lexeme.empty() ? i : pack.lexemeHashes.find(hash, i); };
  for (std::size_t i = from(0); i < pack.entries.size(); i = from(i + 1)) {
    const MapEntry& entry = pack.entries[i];
    if (meansTheSame(query, entry) && sameIgnoringCase(entry.map, map)) entries.push_back(&entry);
  }
  if (!std::ranges::all_of(entries, &MapEntry::alias)) std::erase_if(entries, std::mem_fn(&MapEntry::alias));
  Lookup found{.pack = &pack};
  // Counting in binary tries the mildest relaxation first, and in every combination with the harsher ones.
  for (int relaxed = 0; relaxed < 8 && found.matches.empty() && !entries.empty(); ++relaxed) {
    const bool flipped = (relaxed & 1) != 0;
    const bool anyStyle = (relaxed & 2) != 0;
    const bool anyPosture = (relaxed & 4) != 0;
    for (const MapEntry* entry : entries) {
      const Match match{entry, flipped};
      if ((!query.hand || match.hands() == query.hand) && (anyStyle || accepts(query.style, entry->style)) &&
          (anyPosture || accepts(entry->posture, query.posture))) {
        found.matches.push_back(match);
      }
    }
    if (found.matches.empty()) continue;
    found.relaxations = {.mirrored = flipped, .anyStyle = anyStyle, .anyPosture = anyPosture};
  }
  return found;
}

}  // namespace

std::vector<std::string> Relaxations::names() const {
  std::vector<std::string> names;
  if (defaultMap) names.emplace_back("default map");
  if (mirrored) names.emplace_back("mirrored");
  if (anyStyle) names.emplace_back("any style");
  if (anyPosture) names.emplace_back("any posture");
  if (unstyled) names.emplace_back("no Effort or Shape");
  if (freeHand) names.emplace_back("the free hand");
  return names;
}

Lookup findGesture(const Packs& packs, const GestureQuery& query) {
  for (const auto& pack : packs) {
    const bool emotional = !query.emotionMap.empty() && pack->hasMap(query.emotionMap);
    Lookup found = emotional ? searchMap(*pack, query.emotionMap, query) : Lookup{};
    if (!found.matches.empty()) return found;
    found = searchMap(*pack, defaultMapOf(*pack, query), query);
    if (found.matches.empty()) continue;
    found.relaxations.defaultMap = emotional;
    return found;
  }
  return {};
}

std::string explainMiss(const Packs& packs, const GestureQuery& query) {
  std::vector<std::string> lexemes;
  std::vector<std::string> types;
  std::set<std::string> hands;
  std::set<std::string> maps;
  bool lexemeKnown = false;
  for (const auto& pack : packs) {
    for (const MapEntry& entry : pack->entries) {
      if (lexemes.empty() || lexemes.back() != entry.lexeme) lexemes.push_back(entry.lexeme);
      const bool sameLexeme = accepts(query.lexeme, entry.lexeme);
      lexemeKnown = lexemeKnown || sameLexeme;
      if (sameLexeme && !entry.type.empty()) types.push_back(entry.type);
      if (!meansTheSame(query, entry)) continue;
      maps.insert(entry.map);
      if (!sameIgnoringCase(entry.map, defaultMapOf(*pack, query)) &&
          !sameIgnoringCase(entry.map, query.emotionMap))
        continue;
      for (const Hands offered : {entry.hands(), mirrored(entry.hands())}) hands.emplace(handsName(offered));
    }
  }
  const std::string asked = std::string(trimmed(fmt::format("{} {}", query.lexeme, query.type)));
  const auto listOf = [](const std::set<std::string>& names) {
    return joined(std::vector(names.begin(), names.end()), " or ");
  };
  if (!hands.empty())
    return fmt::format("{} has no {} form; use {}", asked, handsName(query.hand.value_or(Hands::Both)),
                       listOf(hands));
  if (!maps.empty())
    return fmt::format("{} is only in the map {}; choose it with an emotion", asked, listOf(maps));
  if (!lexemeKnown)
    return fmt::format("unknown lexeme \"{}\"{}", query.lexeme, suggestion(query.lexeme, lexemes));
  if (query.lexeme.empty()) types.insert(types.end(), lexemes.begin(), lexemes.end());
  if (types.empty()) return fmt::format("{} has no types; leave out type=\"{}\"", query.lexeme, query.type);
  return fmt::format("unknown type \"{}\"{}{}", query.type,
                     query.lexeme.empty() ? "" : " of " + std::string(query.lexeme),
                     suggestion(query.type, types));
}

}  // namespace gestura::impl::inline gesture
