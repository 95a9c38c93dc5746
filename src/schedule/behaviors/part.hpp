#pragma once

#include <memory>

#include "behavior/solver.hpp"
#include "schedule/candidates/candidates.hpp"
#include "schedule/candidates/picker.hpp"
#include "schedule/tracks/tracks.hpp"

namespace gestura::impl::inline schedule {

/// Where and when one behaviour goes.
struct Placement {
  int id;
  const SolvedBehavior& solved;
  Seconds now;     ///< Nothing before this may change.
  bool pinsStart;  ///< It opens a block that waited for others, and so may not set out sooner.
};

/// One behaviour of a block, on its way to the tracks. The scheduler calls these in the order of declaration.
class BehaviorPart {
 public:
  virtual ~BehaviorPart() = default;

  /// As a Layout.
  virtual SyncTimes times(const FixedTimes& fixed, Seconds earliest) const = 0;

  /// Adds what other parts depend on: first to a draft, and in the end for good.
  virtual void shapeBase(int /*id*/, const SyncTimes& /*sync*/, Seconds /*now*/, BaseLayer& /*base*/) const {}

  /// Settles what it will play, in order of strokes. `before` is its record when it was last planned, if
  /// ever.
  virtual void choose(const SyncTimes& /*draft*/, const BaseLayer& /*base*/, Picker& /*picker*/,
                      const Record* /*before*/) {}

  /// Adds what is particular to it. It may prune itself.
  virtual void describe(Record& /*record*/) const {}

  /// Why it cannot play beside what the tracks have, if so.
  virtual std::string conflict(const SyncTimes& /*sync*/, const Tracks& /*tracks*/) const { return {}; }

  virtual void place(const Placement& /*placement*/, Tracks& /*tracks*/, Requests& /*requests*/) {}

  Trouble trouble = Trouble::CannotCreateBehavior;
  std::string failure;  ///< Why it cannot play, if so.
  std::string caveat;   ///< What it leaves out, if anything.
};

/// `base` is as it stands before the block.
std::unique_ptr<BehaviorPart> makePart(const Behavior& behavior, const PlannedBlock& source,
                                       const Context& context, const BaseLayer& base, StylingCache& stylings);

inline constexpr std::string_view kFullyRestrained = "restraint is 1, which allows only breathing; lower it";

/// For a behaviour that has failed, so that others can still refer to it.
SyncTimes standInTimes(const FixedTimes& fixed, Seconds earliest);

}  // namespace gestura::impl::inline schedule
