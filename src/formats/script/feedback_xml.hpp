#pragma once

#include "behavior/feedback.hpp"

namespace gestura::impl::inline formats {

/// One element of BML feedback, on one line.
std::string feedbackXml(const Feedback& feedback);

}  // namespace gestura::impl::inline formats
