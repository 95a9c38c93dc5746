#pragma once

#include "gestura/speech.hpp"

namespace gestura {

/// Whose voice a VoiceStream hears. A character speaks its own, and attends and nods to a partner's.
enum class VoiceOf : std::uint8_t { Self, Partner };

/// How far a turn had got.
struct Interruption {
  std::string heardText;  ///< Of the transcript, up to the last word that was begun, without its tags.
  double audioSeconds = 0;
};

/// Moves a character by sound that the host plays, in any language, in chunks of any size. Everything happens
/// at the present moment of the character's clock, on the thread that uses the character. A line that is
/// performed while the voice speaks waits for it. Everything throws Error.
class VoiceStream {
 public:
  /// The sound has one channel, at `rate` hertz.
  VoiceStream(Character& character, int rate, VoiceOf whose = VoiceOf::Self,
              const SpeechOptions& options = {});
  ~VoiceStream();
  VoiceStream(VoiceStream&&) noexcept;
  VoiceStream& operator=(VoiceStream&&) noexcept;

  /// The chunk sounds in `startsIn` seconds: give 0 for one from a microphone or a call. Without that it
  /// follows the chunk before, or if that is over, starts now. Whatever comes early is used as look-ahead.
  void push(std::span<const float> samples, std::optional<double> startsIn = {});
  void push(std::span<const std::int16_t> samples, std::optional<double> startsIn = {});

  /// Adds to the turn's text, which may have tags, be cut anywhere, and come before its sound or after.
  /// Before it, even an empty text says that the voice is about to speak, so that lines wait a second for it.
  void transcript(std::string_view text);

  /// Times the turn's words, from JSON as for Speech::setTimings, in seconds from the start of its sound.
  /// They also give the text of a turn that has no transcript.
  void addTimings(std::string_view json);

  /// Ends the turn. What has been pushed plays on, and the next turn follows it.
  void finish();

  /// The words that have begun since the last call, in seconds from the start of their turn's sound.
  std::vector<TimedText> takeWords();

  /// Stops gracefully, and forgets the turn's sound and text.
  Interruption interrupt();

 private:
  std::unique_ptr<impl::VoiceStreamState> state_;
};

}  // namespace gestura
