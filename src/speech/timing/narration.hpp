#pragma once

#include <memory>
#include <optional>

#include "core/diagnostics.hpp"
#include "speech/aligner.hpp"
#include "speech/timing/align.hpp"

namespace gestura::impl::inline speech {

/// The user's own audio of a text, its timings, or both.
struct Narration {
  std::shared_ptr<const Audio> audio;
  Location audioFile;
  std::optional<Timings> timings;
  Location timingsFile;
  const Aligner* aligner = nullptr;  ///< It is used only for its own language.
  std::string_view language;         ///< Empty: it is recognised from the text.
};

/// Takes the words' times from the timings if they suit the text, or else from the audio. With audio, the
/// text may be empty.
Utterance timeNarration(std::string_view text, const Narration& narration, const WarningHandler& warnings);

/// The part that listens to the audio, for words that are `timed` already or not.
Utterance hearNarration(std::string_view text, const Narration& narration, std::optional<Utterance> timed,
                        const WarningHandler& warnings);

}  // namespace gestura::impl::inline speech
