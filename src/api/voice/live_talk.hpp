#pragma once

#include "api/voice/heard_turn.hpp"
#include "frame/performer.hpp"

namespace gestura::impl {

/// Plans a speaker's stance, head and beats for a turn, as its sound comes. What it has planned stays. A beat
/// is on its accent if that is heard a third of a second ahead, and otherwise follows it at once.
class LiveTalk {
 public:
  explicit LiveTalk(bool beats) : beats_(beats) {}

  void follow(const HeardTurn& turn, Performer& performer, Seconds now);
  void stop(Performer& performer, Seconds now);

  /// It will not look at sound before this position again.
  Seconds needsFrom() const { return done_ - kContext; }

 private:
  static constexpr Seconds kContext = 4;

  /// One entry of the speaker's track. A long turn has several, so that none grows without end.
  struct Run {
    int id = 0;
    Seconds origin = 0;  ///< Of its parts' clock.
    Seconds relax = 0;
    std::vector<std::unique_ptr<PartPlanner>> parts;
    bool hasChanged = false;
  };

  /// Gives `change` each part, and what to add to a position for the part's clock.
  template <typename Change>
  void plan(const HeardTurn& turn, Seconds now, Change change);

  void begin(Phrase phrase, const HeardTurn& turn, Performer& performer, Seconds now);
  void end(Seconds position, bool isQuestion, const HeardTurn& turn, Seconds now);
  void publish(Performer& performer, Seconds now);

  bool beats_;
  std::vector<Run> runs_;  ///< Only the last has parts.
  /// All positions.
  std::optional<Seconds> open_;  ///< The start of the phrase under way.
  Seconds lastAccent_ = -1;
  Seconds lastEnd_ = -1;
  Seconds done_ = 0;
  bool isResting_ = true;
  std::uint64_t phrases_ = 0;
};

}  // namespace gestura::impl
