#pragma once

#include "audio/align_shapes.hpp"
#include "speech/aligner.hpp"

namespace gestura::impl::inline speech {

/// From its pronunciation if it has one, or else from its spelling.
ShapedWord shapedWord(std::string_view word, const Pronunciation& pronunciation = {});

/// A recording that has been listened to, and the text that is said in it.
class HeardRecording {
 public:
  /// `text` and `aligner`, which may be null, outlive it.
  HeardRecording(std::string_view text, std::shared_ptr<const Audio> audio, const Aligner* aligner);

  bool hasSpeech() const { return !prosody_.empty(); }

  /// Finds the words in the sound. With `rough` times for them, it looks within about a second of those.
  std::vector<Word> findWords(std::span<const Word> rough = {}) const;

  /// Gives an utterance of the text the audio, and the lips and accents that are in it. Its words keep their
  /// times, and a service's visemes stay.
  void complete(Utterance& utterance) const;

 private:
  void refine(std::span<Word> words) const;
  std::vector<VisemeSpan> visemesOf(std::span<const Word> words) const;

  std::string_view text_;
  std::shared_ptr<const Audio> audio_;
  const Aligner* aligner_;
  std::vector<HeardFrame> frames_;
  Prosody prosody_;
  std::vector<Pronunciation> pronunciations_;
  std::vector<ShapedWord> shaped_;
};

}  // namespace gestura::impl::inline speech
