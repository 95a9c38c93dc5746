#include "speech/text/text_reader.hpp"

#include "speech/text/fenced_script.hpp"

namespace gestura::impl::inline speech {

std::vector<TaggedText> TextReader::read(const std::vector<TextPassage>& passages) {
  std::vector<TaggedText> sentences;
  for (const TextPassage& passage : passages) {
    if (passage.kind == TextPassage::Kind::Recall) {
      reading_ = {};
      continue;
    }
    if (passage.kind == TextPassage::Kind::Fenced) {
      if (std::string code = codeOf(passage); isScript(code))
        sentences.push_back({.script = std::move(code)});
      continue;
    }
    readPassage(passage, options_, reading_);
    if (passage.ends != TextPassage::Ends::Nothing &&
        (reading_.writer.endSentence() || reading_.writer.isOverfull())) {
      sentences.push_back(reading_.writer.take());
      reading_.tags = 0;
    }
  }
  return sentences;
}

std::vector<TaggedText> TextReader::push(std::string_view text) { return read(splitter_.push(text)); }

TaggedText TextReader::peek() const {
  Reading reading = reading_;
  readPassage(splitter_.surePart(), {.passed = options_.passed, .directions = options_.directions}, reading);
  return reading.writer.take();
}

std::vector<TaggedText> TextReader::finish() {
  std::vector<TaggedText> sentences = read(splitter_.finish());
  sentences.push_back(reading_.writer.take());
  clear();
  return sentences;
}

TaggedText splitTags(std::string_view text, std::span<const std::string> passed, const Location& start,
                     const WarningHandler& warnings, const StageDirections* directions) {
  const ReadingOptions options{{passed.begin(), passed.end()}, start, warnings, directions};
  Reading reading;
  for (const TextPassage& passage : splitPassages(text)) {
    if (passage.kind != TextPassage::Kind::Prose) continue;
    readPassage(passage, options, reading);
    if (passage.ends != TextPassage::Ends::Nothing) reading.writer.endSentence();
  }
  return reading.writer.take();
}

}  // namespace gestura::impl::inline speech
