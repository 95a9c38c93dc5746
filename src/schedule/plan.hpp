#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "behavior/vocabulary.hpp"
#include "gesture/plan/phase_report.hpp"

namespace gestura::impl::inline schedule {

enum class Status : std::uint8_t { Played, Pruned, Failed };

/// What became of one behaviour, spelt out for reports.
struct Outcome {
  enum class Kind : std::uint8_t { Gesture, Animation, Posture, Other };

  Kind kind = Kind::Gesture;
  std::string block;
  std::string id;  ///< "block:behaviour".
  std::string_view element;
  std::span<const NamedPoint> points;
  std::string lexeme;
  std::string type;
  std::string target;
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
  std::vector<NamedTime> marks;                ///< Of speech, in order.
  std::shared_ptr<const Utterance> utterance;  ///< It begins at the start, and is heard until the end.
  std::string text;                            ///< Of speech, without its tags.
  bool cancelled = false;                      ///< It was interrupted, before it began or after.
  bool interrupted = false;                    ///< After, so all its later points fall on that moment.

  std::string name() const { return id.substr(block.size() + 1); }
  bool wasSeen() const { return status == Status::Played || interrupted; }

  /// Those of its utterance that were begun, on the character's clock.
  std::vector<Word> words() const;
};

/// What a character decided. Times are on its clock.
struct Plan {
  Seconds duration = 0;
  /// Gestures, animations and postures by cue id, which counts up through the blocks in document order.
  std::map<int, Outcome> outcomes;
  std::vector<Outcome> others;  ///< Every other behaviour, in the same order.
  PerSide<std::vector<ArmPhase>> arms;
  std::vector<Feedback> feedback;  ///< Of a performance that is baked.
};

}  // namespace gestura::impl::inline schedule
