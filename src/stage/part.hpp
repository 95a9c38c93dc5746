#pragma once

#include <memory>

#include "behavior/solver.hpp"
#include "gesture/planner.hpp"
#include "stage/base_layer.hpp"
#include "stage/casting.hpp"
#include "stage/overlays.hpp"
#include "stage/plan.hpp"
#include "stage/recipe.hpp"

namespace gestura::impl {

/// What a character has to work with. It outlives everything that is planned in it.
struct Setting {
  const Repertoire& repertoire;
  const CharacterSettings& settings;
  const Targets& targets;

  SpeedLimits limits() const { return {settings.plan.gestureSpeedThreshold, repertoire.physique().size()}; }
};

/// All that a pose is computed from.
struct Layers {
  BaseLayer base;
  Planner planner;
  Overlays overlays;

  /// Takes a behaviour out, gracefully if it has begun. The planner has to plan again afterwards.
  void stop(int id, Seconds now);
};

/// What it would mean for the planner to choose one candidate.
struct Variant {
  Outcome outcome;
  Recipe recipe;
};

/// Gestures that are ready for the planner.
struct Offers {
  std::map<int, std::vector<Variant>> variants;  ///< By cue id.
  std::vector<GestureRequest> requests;
};

/// Where and when one behaviour goes.
struct Placement {
  int id;
  const SolvedBehavior& solved;
  const Outcome& outcome;
  Seconds now;     ///< Nothing before this may change.
  bool pinsStart;  ///< It opens a block that waited for others, and so may not set out sooner.
};

/// One behaviour of a block, on its way to the layers. The scheduler calls these in the order of declaration.
class BehaviorPart {
 public:
  virtual ~BehaviorPart() = default;

  /// As a Layout.
  virtual SyncTimes times(const FixedTimes& fixed, Seconds earliest) const = 0;

  /// Adds what other parts depend on: first to a draft, and in the end for good.
  virtual void shapeBase(int /*id*/, const SyncTimes& /*sync*/, Seconds /*now*/, BaseLayer& /*base*/) const {}

  /// Settles what it will play, in order of strokes. `before` is its outcome when it was last planned, if
  /// ever.
  virtual void cast(const SyncTimes& /*draft*/, const BaseLayer& /*base*/, Casting& /*casting*/,
                    const Outcome* /*before*/) {}

  /// Adds what is particular to it. It may prune itself.
  virtual void describe(Outcome& /*outcome*/) const {}

  /// Why it cannot play beside what the layers have, if so.
  virtual std::string conflict(const SyncTimes& /*sync*/, const Layers& /*layers*/) const { return {}; }

  virtual void place(const Placement& /*placement*/, Layers& /*layers*/, Offers& /*offers*/) const {}

  Trouble trouble = Trouble::CannotCreateBehavior;
  std::string failure;  ///< Why it cannot play, if so.
  std::string caveat;   ///< What it leaves out, if anything.
};

/// `base` is as it stands before the block, which starts at `start`.
std::unique_ptr<BehaviorPart> makePart(const Behavior& behavior, const Block& block, const Setting& setting,
                                       const BaseLayer& base, Seconds start);

inline constexpr std::string_view kFullyRestrained = "restraint is 1, which allows only breathing; lower it";

/// For a behaviour that has failed, so that others can still refer to it.
SyncTimes standInTimes(const FixedTimes& fixed, Seconds earliest);

}  // namespace gestura::impl
