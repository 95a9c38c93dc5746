#pragma once

#include <map>
#include <set>

#include "stage/plan.hpp"

namespace gestura::impl {

using Outcomes = std::map<int, Outcome>;

/// One block in a character's hands.
struct Act {
  int serial = 0;
  std::shared_ptr<const Block> block;
  std::vector<int> ids;          ///< The cue id of each behaviour.
  std::vector<int> cues;         ///< Those, and any that a revision left out after they had begun.
  std::vector<int> follows;      ///< The serials of the acts that must end first.
  std::vector<int> joins;        ///< Of those that must subside first.
  bool launched = false;         ///< It has been composed with the others, which a preplanned one waits for.
  std::optional<Seconds> start;  ///< Unset while it waits to be activated, or for one that does.
  std::optional<Seconds> stopped;  ///< When it was interrupted as a whole.
  bool revoked = false;            ///< It was stopped before it began.
  bool abandoned = false;          ///< It never plays, and has no progress to report.

  std::vector<std::size_t> controls;  ///< The interrupts and activations that have yet to happen.
  bool opened = false;                ///< Its onStart has happened.
  std::set<std::pair<std::string, Trouble>> told;  ///< So that planning it again repeats no warning.

  bool startReported = false;
  bool endReported = false;
  std::map<int, std::size_t> reported;  ///< By cue id, how many of its points.

  /// When its last behaviour has reached `point`. It must have a start.
  Seconds reaches(SyncPoint point, const Outcomes& outcomes) const;

  /// Of speech that was interrupted, else empty.
  std::string lastWord(const Outcomes& outcomes) const;
};

}  // namespace gestura::impl
