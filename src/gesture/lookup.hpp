#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gesture/pack.hpp"

namespace gestura::impl {

/// An empty field matches anything.
struct GestureQuery {
  std::string lexeme;
  std::string type;
  std::optional<Hands> hand;
  std::string style;
  std::string posture;
  std::string emotionMap;  ///< Searched before the default map.
  std::string defaultMap{kDefaultMap};
};

struct Match {
  const MapEntry* entry;
  bool flipped;  ///< Played with the other hand than the entry's.

  bool mirror() const { return entry->mirror != flipped; }
  Hands hands() const { return flipped ? mirrored(entry->hands()) : entry->hands(); }
};

/// All equally good answers, in map order.
struct Lookup {
  std::vector<Match> matches;
  const Pack* pack = nullptr;
  std::vector<std::string> relaxations;  ///< "default map", "mirrored", "any style", "any posture".
};

/// Tries each pack in turn; in it the emotion's map, then the default; in each map an exact match, then
/// mirrored, any style, any posture.
Lookup findGesture(const Packs& packs, const GestureQuery& query);

/// Why findGesture found nothing, with the nearest names.
std::string explainMiss(const Packs& packs, const GestureQuery& query);

}  // namespace gestura::impl
