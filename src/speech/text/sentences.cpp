#include "speech/text/sentences.hpp"

#include <bit>
#include <utility>

#include "core/text.hpp"
#include "speech/text/tags.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr std::size_t kCutAtClause = 300;
constexpr std::size_t kCutAtWord = 600;
constexpr std::size_t kCutAnywhere = 2000;

bool isSpace(char32_t code) { return code == ' ' || code == '\n' || code == '\r' || code == '\t'; }

}  // namespace

bool SentenceSplitter::endsBefore(char32_t next) const {
  if (scanned_ >= kCutAnywhere) return true;
  // Closing quotes may still follow a stop, and a letter right after one makes "3.5" or "example.org".
  const bool wide = !gap_.empty() && !isAscii(gap_[0]);
  const bool between =
      isSpace(next) || next == '[' || isUnspaced(next) || next == U'「' || (wide && isSpoken(next));
  if (word_.empty() || !between) return false;
  const bool numbersItem = first_ && gap_.starts_with('.') && word_.size() <= 2 && word_[0] <= '9';
  const Break found = breakIn(std::string_view(gap_).substr(numbersItem ? 1 : 0), word_);
  return found == Break::Sentence || scanned_ >= (found == Break::Clause ? kCutAtClause : kCutAtWord);
}

void SentenceSplitter::take(std::string_view character, char32_t code) {
  if (code == '[' && depth_++ == 0) tagStart_ = scanned_;
  scanned_ += character.size();
  if (depth_ > 0) {
    if (code == ']') --depth_;
    if (code != '\n' && scanned_ - tagStart_ < kLongestTag) return;
    depth_ = 0;
  }
  if (!isSpoken(code)) {
    gap_ += character;
    return;
  }
  if (word_.empty() || gap_.find_first_of(" \t\n") != std::string::npos) {
    first_ = word_.empty() || gap_.find('\n') != std::string::npos;
    word_.clear();
  } else {
    word_ += gap_;
  }
  word_ += character;
  gap_.clear();
}

std::vector<std::string> SentenceSplitter::push(std::string_view text) {
  std::vector<std::string> sentences;
  for (const char byte : text) {
    pending_ += byte;
    while (scanned_ < pending_.size()) {
      const auto expected =
          static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(pending_[scanned_])));
      if (scanned_ + expected > pending_.size()) break;
      const auto [code, size] = codePointAt(pending_, scanned_);
      const bool blankLine = code == '\n' && !word_.empty() && gap_.find('\n') != std::string::npos;
      if (depth_ == 0 && (blankLine || endsBefore(code))) {
        const std::size_t length = scanned_;
        const std::string all = finish();
        sentences.push_back(all.substr(0, length));
        pending_ = all.substr(length);
      }
      take(std::string_view(pending_).substr(scanned_, size), code);
    }
  }
  return sentences;
}

std::string SentenceSplitter::finish() { return std::exchange(*this, {}).pending_; }

}  // namespace gestura::impl::inline speech
