#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gestura::impl::inline speech {

/// Cuts a stream of tagged text into sentences, each as soon as its end is certain. The result does not
/// depend on how the stream is divided, and no byte is lost. A very long sentence is cut at a clause.
class SentenceSplitter {
 public:
  std::vector<std::string> push(std::string_view text);

  /// The sentence that is still open.
  const std::string& pending() const { return pending_; }

  /// Whatever is left. The splitter is then as new.
  std::string finish();

 private:
  bool endsBefore(char32_t next) const;
  void take(std::string_view character, char32_t code);

  std::string pending_;
  std::size_t scanned_ = 0;  ///< Of `pending_`.
  std::size_t tagStart_ = 0;
  int depth_ = 0;      ///< Of brackets.
  std::string word_;   ///< The last one outside a tag,
  std::string gap_;    ///< and what has come since.
  bool first_ = true;  ///< It is the first of its sentence or line.
};

}  // namespace gestura::impl::inline speech
