#pragma once

#include <set>

#include "schedule/record.hpp"

namespace gestura::impl::inline schedule {

/// One block in a character's hands.
struct QueuedBlock {
  int serial = 0;
  std::string id;  ///< The block's, or one that the character gave it.
  std::shared_ptr<const Block> block;
  std::shared_ptr<const Repertoire> repertoire;  ///< The character's, when the block arrived.
  /// The cue id of each behaviour, and then of any that a revision left out after they had begun.
  std::vector<int> cues;
  std::vector<int> follows;        ///< The serials of blocks that must end first. Those may follow others.
  std::vector<int> joins;          ///< Of those that must subside first.
  std::optional<Seconds> start;    ///< Unset while it waits to be activated, or for one that does.
  std::optional<Seconds> stopped;  ///< When it was interrupted as a whole.
  bool launched = false;   ///< It has been composed with the others, which a preplanned one waits for.
  bool revoked = false;    ///< It was stopped before it began.
  bool abandoned = false;  ///< It never plays, and has no progress to report.
  bool retired = false;    ///< It is over, and all of it has been reported.
  bool opened = false;     ///< Its onStart has happened.
  bool startReported = false;
  bool endReported = false;

  std::vector<std::size_t> controls;  ///< The interrupts and activations that have yet to happen.
  std::set<std::pair<std::string, Trouble>> told;  ///< So that planning it again repeats no warning.
  std::vector<std::uint32_t> reported;  ///< For each of `cues`, how many of its points. It may be shorter.

  std::span<const int> ids() const { return std::span(cues).first(block->behaviors.size()); }

  /// Takes a new version of its block, whose behaviours keep their cues or count on from `nextId`. Returns
  /// the cues of those that it leaves out.
  std::vector<int> revise(std::shared_ptr<const Block> revised, int& nextId);

  /// When its last behaviour has reached `point`. It must have a start.
  Seconds reaches(SyncPoint point, const Records& records) const;

  /// Of speech that was interrupted, else empty.
  std::string lastWord(const Records& records) const;
};

}  // namespace gestura::impl::inline schedule
