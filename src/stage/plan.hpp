#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"
#include "gesture/pack.hpp"
#include "gesture/phase_report.hpp"
#include "laban/style.hpp"

namespace gestura::impl {

enum class Status : std::uint8_t { Played, Pruned, Failed };

/// What became of one behaviour.
struct Outcome {
  enum class Kind : std::uint8_t { Gesture, Animation, Posture };

  Kind kind = Kind::Gesture;
  std::string id;  ///< "block:behaviour".
  Location where;
  std::string lexeme;
  std::string type;
  std::optional<Hands> hand;
  std::string animation;
  std::string pack;
  bool mirrored = false;
  std::vector<std::string> relaxations;
  Status status = Status::Played;
  std::string reason;
  Style style;
  float peakSpeed = 0;  ///< Of its wrists in the world, at 60 frames a second, in m/s.
  float peakJerk = 0;   ///< m/s³.
  SyncTimes sync{};     ///< One that is not played keeps the times it would have had, for others to refer to.
};

/// What a character decided. Times are on its clock.
struct Plan {
  Seconds duration = 0;
  std::map<int, Outcome> outcomes;  ///< By cue id, which counts up through the blocks in document order.
  PerSide<std::vector<ArmPhase>> arms;
};

}  // namespace gestura::impl
