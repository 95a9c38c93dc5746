#pragma once

#include "speech/text/passage_reader.hpp"

namespace gestura::impl::inline speech {

/// Takes a stream of text apart as splitTags() does a whole one, a sentence at a time. What has no words,
/// such as a stage direction on a line of its own, waits for the next sentence.
class TextReader {
 public:
  explicit TextReader(ReadingOptions options = {}) : options_(std::move(options)) {}

  std::vector<TaggedText> push(std::string_view text);

  /// What is sure of the sentence that is still being written. It gives no warnings.
  TaggedText peek() const;

  /// Whatever is left, the last of which may have no words. The reader is then as new.
  std::vector<TaggedText> finish();

  /// Forgets what is left.
  void clear() { *this = TextReader(std::move(options_)); }

 private:
  std::vector<TaggedText> read(const std::vector<TextPassage>& passages);

  ReadingOptions options_;
  SentenceSplitter splitter_;
  Reading reading_;
};

}  // namespace gestura::impl::inline speech
