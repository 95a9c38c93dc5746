#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "body/face/face.hpp"

namespace gestura::impl::inline behavior {

/// One channel.
struct Audio {
  int rate = 16000;
  std::vector<std::int16_t> samples;

  Seconds duration() const { return static_cast<double>(samples.size()) / rate; }
};

class DeferredAudio;

struct Word {
  std::string text;        ///< As the script has it, without the punctuation around it.
  std::size_t offset = 0;  ///< Of its first byte in the script.
  Seconds start = 0;
  Seconds end = 0;
};

struct VisemeSpan {
  Viseme viseme = Viseme::Sil;
  Seconds start = 0;
  Seconds end = 0;
};

/// A text as it is spoken. Times count from the start of its audio, and never decrease.
struct Utterance {
  Seconds duration = 0;
  std::vector<Word> words;
  std::vector<VisemeSpan> visemes;     ///< The gaps between them are silence.
  std::shared_ptr<const Audio> audio;  ///< Null if there is none, or the host plays it.
  std::vector<std::shared_ptr<const DeferredAudio>> deferred;  ///< In place of `audio`, end to end.
};

}  // namespace gestura::impl::inline behavior
