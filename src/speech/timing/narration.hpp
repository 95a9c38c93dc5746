#pragma once

#include <memory>
#include <optional>

#include "core/diagnostics.hpp"
#include "speech/timing/align.hpp"

namespace gestura::impl::inline speech {

/// The user's own audio of a text, its timings, or both.
struct Narration {
  std::shared_ptr<const Audio> audio;
  Location audioFile;
  std::optional<Timings> timings;
  Location timingsFile;
};

/// Takes the words' times from the timings if they suit the text, or else from where the audio has speech.
Utterance timeNarration(std::string_view text, const Narration& narration, const WarningHandler& warnings);

}  // namespace gestura::impl::inline speech
