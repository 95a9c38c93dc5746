#pragma once

#include "behavior/solver.hpp"
#include "stage/base_layer.hpp"
#include "stage/casting.hpp"
#include "stage/plan.hpp"
#include "stage/recipe.hpp"

namespace gestura::impl {

/// What it would mean for the planner to choose one candidate.
struct Variant {
  Outcome outcome;
  Recipe recipe;
};

/// A block with its motions chosen and its times solved, before the planner has seen it. All by cue id.
struct Schedule {
  std::map<int, Outcome> outcomes;
  std::map<int, std::vector<Variant>> variants;
  std::vector<GestureRequest> requests;
};

struct ScheduleContext {
  const Repertoire& repertoire;
  const CharacterSettings& settings;
  Casting& casting;
  BaseLayer& base;  ///< Gains the block's postures, animations and phrases.
  EarlierTime earlier;
  const WarningHandler& warnings;
  Seconds now;
  int firstId;  ///< Of the block's first behaviour; the others count on.
};

Schedule scheduleBlock(const Block& block, const ScheduleContext& context);

}  // namespace gestura::impl
