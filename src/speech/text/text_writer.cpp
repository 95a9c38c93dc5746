#include "speech/text/text_writer.hpp"

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "speech/text/syntax.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {

void TextWriter::Line::add(std::string_view piece) {
  const bool isAfterSpace = text.empty() || isOneOf(text.back(), " \n");
  if (piece[0] == '\n') {
    if (text.ends_with(' ')) text.pop_back();
    // A line with nothing to speak does not make a blank one.
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
  } else if (isOneOf(piece[0], " \t")) {
    if (!isAfterSpace) text += ' ';
  } else {
    if (std::exchange(isAfterGap, false)) {
      const char32_t code = codePointAt(piece, 0).code;
      if (isOneOf(piece[0], ",.;:!?") && text.ends_with(' ')) text.pop_back();
      if (isSpoken(code) && !isUnspaced(code) && !isAfterSpace && text.back() != '(') text += ' ';
    }
    text += piece;
  }
}

void TextWriter::Line::endBlock() {
  add("\n");
  if (!text.empty() && !text.ends_with("\n\n")) text += '\n';
}

void TextWriter::add(std::string_view piece) {
  spoken_.add(piece);
  forService_.add(piece);
  if (isSpoken(codePointAt(piece, 0).code)) lastSpoken_ = spoken_.text.size() - piece.size();
  sentenceStart_ = std::min(sentenceStart_, spoken_.text.size());
}

void TextWriter::skip() { spoken_.isAfterGap = forService_.isAfterGap = true; }

void TextWriter::skipAction() {
  skip();
  found_.acts = true;
}

void TextWriter::addTag(Tag tag) {
  skip();
  tag.offset = spoken_.text.size();
  found_.tags.push_back(std::move(tag));
}

void TextWriter::addTagBehind(Tag tag) {
  addTag(std::move(tag));
  if (lastSpoken_) found_.tags.back().offset = *lastSpoken_;
}

void TextWriter::pass(std::string_view written) {
  spoken_.isAfterGap = true;
  forService_.add(written);
}

void TextWriter::addPause(double seconds, bool isTold) {
  const std::string marks = pauseMarks(seconds);
  if (!marks.empty() && !spoken_.text.empty()) spoken_.text += marks;
  kTextSizeLimit.check(spoken_.text.size(), {}, "the speech");
  if (!marks.empty() && !isTold && lastSpoken_) {
    std::string& text = forService_.text;
    if (text.ends_with(' ')) text.pop_back();
    if (!isOneOf(text.back(), ",.;:!?\n")) text += "...";
  }
  add(" ");
}

void TextWriter::startEmphasis() {
  if (emphases_++ == 0) found_.emphasised.push_back({spoken_.text.size(), spoken_.text.size()});
}

void TextWriter::endEmphasis() {
  if (emphases_ == 0) return;
  if (--emphases_ == 0) found_.emphasised.back().last = spoken_.text.size();
}

void TextWriter::addItem(int number) { found_.items.push_back({spoken_.text.size(), number}); }

std::string_view TextWriter::sentence() const {
  constexpr std::size_t kEnough = 200;
  const std::string_view all = std::string_view(spoken_.text).substr(sentenceStart_);
  return all.substr(all.size() - std::min(all.size(), kEnough));
}

bool TextWriter::endSentence() {
  const std::optional<std::size_t> last = std::exchange(lastSpoken_, std::nullopt);
  if (!last) return false;
  for (auto tag = found_.tags.rbegin(); tag != found_.tags.rend() && tag->offset >= sentenceStart_; ++tag)
    tag->offset = std::min(tag->offset, *last);
  skip();  // Or "end.</b>1" would be one word, which in a stream it is not.
  sentenceStart_ = spoken_.text.size();
  return true;
}

void TextWriter::endBlock() {
  while (emphases_ > 0) endEmphasis();
  spoken_.endBlock();
  forService_.endBlock();
}

bool TextWriter::endsEmphasisedLine() const {
  if (emphases_ > 0 || found_.emphasised.empty()) return false;
  const auto [first, last] = found_.emphasised.back();
  const std::string& text = spoken_.text;
  return first < last && first < text.size() && (first == 0 || text[first - 1] == '\n') &&
         text.find_first_not_of(" :", last) == std::string::npos;
}

bool TextWriter::isOverfull() const {
  return forService_.text.size() +
             20 * (found_.tags.size() + found_.items.size() + found_.emphasised.size()) >
         4000;
}

TaggedText TextWriter::take() {
  const bool goesOn = emphases_ > 0;
  if (goesOn) found_.emphasised.back().last = spoken_.text.size();
  TaggedText text = std::exchange(found_, {});
  text.spoken = trimmed(std::exchange(spoken_, {}).text);
  text.forService = trimmed(std::exchange(forService_, {}).text);
  sentenceStart_ = 0;
  lastSpoken_.reset();
  if (goesOn) found_.emphasised.emplace_back();

  const std::string_view spoken = text.spoken;
  for (auto& [first, last] : text.emphasised) {
    first = spoken.find_first_not_of(" \n", first);
    for (last = std::min(last, spoken.size()); last > first && isOneOf(spoken[last - 1], " \n");) --last;
  }
  std::erase_if(text.emphasised, [](const TextRange& range) { return range.first >= range.last; });
  std::erase_if(text.items, [&](const ListItem& item) { return item.offset >= spoken.size(); });
  return text;
}

}  // namespace gestura::impl::inline speech
