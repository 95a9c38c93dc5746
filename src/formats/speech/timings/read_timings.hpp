#pragma once

#include "core/diagnostics.hpp"
#include "speech/timing/align.hpp"

namespace gestura::impl::inline formats {

/// Appends the timings of a speech service or a recogniser, or of a TextGrid, SRT or VTT, which it tells by
/// their shape. JSON may be several values in a row, such as the messages of a stream; those that time
/// nothing are passed over. Throws Error, also for times in an unknown shape, and then leaves `timings` as
/// they were.
void readTimings(std::string_view bytes, const std::string& file, Timings& timings,
                 const WarningHandler& warnings);

}  // namespace gestura::impl::inline formats
