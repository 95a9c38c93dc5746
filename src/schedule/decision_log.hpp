#pragma once

#include <set>

#include "schedule/record.hpp"

namespace gestura::impl::inline schedule {

/// Appends a line for each of the `changed` records, and for each move that the arms make for them after
/// `now`.
void logDecisions(const std::string& cause, Seconds now, const std::set<int>& changed, const Records& records,
                  const Planner& planner, std::vector<std::string>& log);

}  // namespace gestura::impl::inline schedule
