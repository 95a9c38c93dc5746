#include "fuzz/performing.hpp"
#include "gestura/speech.hpp"

namespace gestura::fuzz {
namespace {

/// Cut into pieces that split characters and tags, with a stall in each sentence.
void streamText(std::string_view text, const SpeechOptions& options, Character& character) {
  constexpr std::size_t kPiece = 7;
  SpeechStream stream(character, options);
  const auto speak = [&](const std::vector<Sentence>& sentences) {
    for (const Sentence& sentence : sentences) {
      stream.audioStarted(sentence.id);
      character.advance(0.5);
      stream.audioPaused();
      character.advance(0.2);
      stream.audioResumed();
      character.advance(0.6);
      requireFinitePose(character);
    }
  };
  for (std::size_t at = 0; at < text.size(); at += kPiece) speak(stream.push(text.substr(at, kPiece)));
  speak(stream.finish());
}

}  // namespace

/// A text, and then perhaps the rules for it.
void tags(std::string_view bytes) {
  static const SpeechRules kEnglish = SpeechRules::builtin();
  const std::vector<std::string_view> parts = partsOf(bytes);
  const SpeechOptions options{parts.size() > 1 ? SpeechRules::parse(parts[1]) : kEnglish, {"laughs"}};
  Character character = mutePerformer();
  if (bytes.starts_with('>')) {
    streamText(parts[0], options, character);
  } else {
    character.perform(Speech(std::string(parts[0])).script(character, options));
  }
  playOut(character);
}

}  // namespace gestura::fuzz
