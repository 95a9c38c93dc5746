#pragma once

#include "core/diagnostics.hpp"
#include "speech/timing/align.hpp"

namespace gestura::impl::inline formats {

/// Appends the timings of Whisper, OpenAI, Azure, ElevenLabs, Polly or TalkingHead, which it tells by their
/// shape. `bytes` holds one JSON value or several in a row, such as the messages of a stream; those that are
/// not about words are passed over. Throws Error, and then leaves `timings` as they were.
void readTimings(std::string_view bytes, const std::string& file, Timings& timings,
                 const WarningHandler& warnings);

}  // namespace gestura::impl::inline formats
