#pragma once

#include "behavior/solver.hpp"
#include "stage/base_layer.hpp"
#include "stage/casting.hpp"
#include "stage/plan.hpp"
#include "stage/repertoire.hpp"

namespace gestura::impl {

/// A block with its motions chosen and its times solved, before the planner has seen it.
struct Schedule {
  std::vector<Outcome> outcomes;               ///< One for each behaviour.
  std::vector<std::vector<Outcome>> variants;  ///< For each request, its outcome under each candidate.
  std::vector<GestureRequest> requests;        ///< Their ids count behaviours from `firstId`.
};

struct ScheduleContext {
  const Repertoire& repertoire;
  const CharacterSettings& settings;
  Casting& casting;
  BaseLayer& base;  ///< Gains the block's postures and animations.
  EarlierTime earlier;
  const WarningHandler& warnings;
  Seconds now;
  int firstId;
};

Schedule scheduleBlock(const Block& block, const ScheduleContext& context);

}  // namespace gestura::impl
