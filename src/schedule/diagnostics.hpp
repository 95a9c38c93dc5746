#pragma once

#include "behavior/feedback.hpp"

namespace gestura::impl::inline schedule {

/// A problem, and whose it is.
struct Notice {
  std::string block;
  std::string file;
  Problem problem;
};

/// What a character's handlers have yet to be told. The queue turns notices into warnings and feedback.
struct Diagnostics {
  std::vector<Notice> notices;
  std::vector<std::string> warnings;
  std::vector<std::string> log;
  std::vector<Feedback> feedback;
};

}  // namespace gestura::impl::inline schedule
