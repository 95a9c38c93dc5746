#pragma once

#include "stage/plan.hpp"

namespace gestura::impl {

/// Tells, a line at a time, what a block changed: each of `outcomes`, then what each arm does from `now` on.
void logDecisions(const std::string& block, Seconds now, const std::map<int, Outcome>& outcomes,
                  const Planner& planner, const WarningHandler& log);

}  // namespace gestura::impl
