#include "fuzz/performing.hpp"
#include "gestura/speech.hpp"

namespace gestura::fuzz {

/// A WAV file; or word timings, and then perhaps their text.
void timings(std::string_view bytes) {
  static const SpeechOptions kOptions{SpeechRules::none()};
  const bool isAudio = bytes.starts_with('R');
  const std::vector<std::string_view> parts = partsOf(bytes);
  Speech speech(std::string(parts.size() > 1 && !isAudio ? parts[1] : "Go [BIG] on, it is [NOD] $42."));
  if (isAudio) {
    speech.setAudio(std::string(bytes));
  } else {
    speech.setTimings(std::string(parts[0]));
  }
  Character character = mutePerformer();
  character.perform(speech.script(character, kOptions));
  playOut(character);
}

}  // namespace gestura::fuzz
