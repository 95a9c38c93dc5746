#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gesture/asset/pack.hpp"

namespace gestura::impl::inline gesture {

/// An empty field matches anything.
struct GestureQuery {
  std::string_view lexeme;
  std::string_view type;
  std::optional<Hands> hand;
  std::string_view style;
  std::string_view posture;
  std::string_view emotionMap;  ///< Searched before the default map.
  std::string_view defaultMap = kDefaultMap;
};

struct Match {
  const MapEntry* entry;
  bool flipped;  ///< Played with the other hand than the entry's.
  bool secondChoice = entry->secondChoice;

  bool mirror() const { return entry->mirror != flipped; }
  Hands hands() const { return flipped ? mirrored(entry->hands()) : entry->hands(); }
};

/// What was given up to find or to keep a gesture.
struct Relaxations {
  bool defaultMap : 1 = false;
  bool mirrored : 1 = false;
  bool anyStyle : 1 = false;
  bool anyPosture : 1 = false;
  bool unstyled : 1 = false;
  bool freeHand : 1 = false;

  /// As the plan gives them.
  std::vector<std::string> names() const;
};

/// All equally good answers, in map order.
struct Lookup {
  std::vector<Match> matches;
  const Pack* pack = nullptr;
  Relaxations relaxations;
};

/// Tries each pack in turn; in it the emotion's map, then the default; in each map an exact match, then
/// mirrored, any style, any posture.
Lookup findGesture(const Packs& packs, const GestureQuery& query);

/// Why findGesture found nothing, with the nearest names.
std::string explainMiss(const Packs& packs, const GestureQuery& query);

}  // namespace gestura::impl::inline gesture
