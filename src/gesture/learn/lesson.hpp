#pragma once

#include "gesture/learn/learning.hpp"

namespace gestura::impl::inline gesture {

/// What to take from a motion. Times are on its clock.
struct Syllabus {
  Guidance guidance;
  Seconds from = 0;
  std::optional<Seconds> to;
  int pick = 0;  ///< From 1; 0 takes every gesture.
  bool whole = false;
  bool posture = false;
};

/// At least one motion, in order of time. Throws Error at `where`.
std::vector<LearnedMotion> learnFrom(HumanMotion motion, Syllabus syllabus, const Location& where,
                                     const WarningHandler& warnings);

}  // namespace gestura::impl::inline gesture
