#pragma once

#include <chrono>

#include "live/session/session.hpp"

namespace gestura::live {

/// Voices the next sound of each character that has listeners, the soonest first, and sends it to them. It
/// begins no sound after `patience` is over.
void voiceAhead(const Session& session, std::chrono::duration<double> patience);

}  // namespace gestura::live
