#pragma once

#include "stage/plan.hpp"

namespace gestura::impl {

/// Tells, a line at a time, what `cause` changed: each of `outcomes`, then what each arm does from `now` on.
void logDecisions(const std::string& cause, Seconds now, const std::map<int, Outcome>& outcomes,
                  const Planner& planner, const WarningHandler& log);

}  // namespace gestura::impl
