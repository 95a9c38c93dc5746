#include "speech/text/sentences.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "speech/text/html.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr std::size_t kCutAtClause = 300;
constexpr std::size_t kCutAtWord = 600;
constexpr std::size_t kCutAnywhere = 2000;

/// Whether a line is a heading, an item or a row of a table.
bool opensBlock(const Lookahead& line) {
  if (line[0] == '#') return line[line.skip("#")] == ' ';
  if (isOneOf(line[0], "-+*")) return line[1] == ' ';
  return line[0] == '|' || line.has("•") || itemNumberLength(line) > 0;
}

/// Whether it is a footnote, or gives the address of a link.
bool isDefinition(const Lookahead& line) {
  const std::size_t label = enclosedLength(line, '[', ']');
  return label > 0 && line[label] == ':' &&
         (isCitation(line.text.substr(0, label)) || line.has(": http", label));
}

/// Within a line, only the name of a language may follow one.
std::size_t fenceLength(const Lookahead& text, bool opensLine) {
  if (text[0] != '`' && !(opensLine && text[0] == '~')) return 0;
  const std::size_t run = text.skip(text.text.substr(0, 1));
  if (run < 3) return 0;
  return opensLine || text[text.skip("abcdefghijklmnopqrstuvwxyz", run)] == '\n' ? run : 0;
}

/// What ends the comment, the citation or the element that starts here, if its contents are left out.
std::string closerOf(const Lookahead& text, bool opensSentence) {
  if (text.has("<!--")) return "-->";
  if ((text.has("<|") || text.has("<?")) && enclosedLength(text, '<', '>') > 0) return ">";
  if (text.has("【") && isDigit(text[3]) && text.has("†", text.skip("0123456789:", 3))) return "】";
  const std::string_view tag = text.text.substr(0, elementLength(text));
  if (tag.empty() || tag[1] == '/' || tag.ends_with("/>")) return "";
  const Element element = elementOf(tag);
  // "Use a <script> tag" must not silence the rest.
  const bool hides = element == Element::Reasoning || (element == Element::Unspoken && opensSentence);
  return hides ? "</" + elementName(tag) + ">" : "";
}

/// The first letters of the word that follows.
std::string_view nextWord(const Lookahead& text) {
  const std::size_t first = text.skip(" ");
  std::size_t end = first;
  while (end < first + 12 && (isLetter(text[end]) || isDigit(text[end]))) ++end;
  return text.text.substr(first, end - first);
}

}  // namespace

void SentenceSplitter::cut(TextPassage::Ends ends) {
  TextPassage passage{open_.text.substr(0, scanned_), open_.kind, open_.linesBefore, open_.opensLine, ends};
  open_.text.erase(0, scanned_);
  open_.linesBefore += static_cast<int>(std::ranges::count(passage.text, '\n'));
  open_.opensLine = atLineStart_;
  scanned_ = heldUntil_ = sure_ = 0;
  // So that a step which is taken again, once more text has come, adds nothing.
  const bool isNews = !passage.text.empty() || ends > lastEnd_;
  if (passage.kind != TextPassage::Kind::Unspoken && isNews) {
    lastEnd_ = ends;
    done_.push_back(std::move(passage));
  }
  if (ends == TextPassage::Ends::Nothing) return;
  length_ = 0;
  word_.clear();
  gap_.clear();
}

void SentenceSplitter::enclose(TextPassage::Kind kind, std::size_t opener, std::string closer) {
  cut(kind == TextPassage::Kind::Fenced ? TextPassage::Ends::Block : TextPassage::Ends::Nothing);
  open_.text.erase(0, opener);
  open_.kind = kind;
  closer_ = std::move(closer);
}

void SentenceSplitter::recall(std::size_t tag) {
  scanned_ += tag;
  atLineStart_ = true;
  lineMark_ = 0;
  cut(TextPassage::Ends::Block);
  done_.assign(1, {.kind = TextPassage::Kind::Recall});
}

bool SentenceSplitter::takeEnclosed(const Lookahead& rest) {
  const bool isFenced = open_.kind == TextPassage::Kind::Fenced;
  std::size_t closer = rest.has(closer_) ? closer_.size() : 0;
  if (closer > 0 && isFenced) {
    closer = rest.skip(closer_);
    if (isLetter(rest[closer]) || isOneOf(rest[closer], "\"'")) closer = 0;  // The code only mentions one.
  }
  if (mustWait(rest)) return false;
  if (closer == 0) {
    if (!kScriptSizeLimit.allows(++scanned_)) open_.kind = TextPassage::Kind::Unspoken;
    if (open_.kind == TextPassage::Kind::Unspoken) cut(TextPassage::Ends::Nothing);
    return true;
  }
  cut(TextPassage::Ends::Nothing);
  if (closer_ != "\n") open_.text.erase(0, closer);
  open_.kind = TextPassage::Kind::Prose;
  return true;
}

bool SentenceSplitter::startLine(const Lookahead& rest) {
  const char mark = opensBlock(rest) ? rest[0] : '\0';
  const bool defines = isDefinition(rest);
  if (mustWait(rest)) return false;
  // An item goes on only in a line that starts in lower case.
  if (mark != 0 || rest[0] == '\n' || (lineMark_ != 0 && !isLowerCase(rest[0]))) {
    cut(TextPassage::Ends::Block);
    lineMark_ = mark;
  }
  if (defines) enclose(TextPassage::Kind::Unspoken, 0, "\n");
  return true;
}

bool SentenceSplitter::endsBefore(const Lookahead& rest) const {
  if (scanned_ < heldUntil_) return false;
  if (length_ >= kCutAnywhere) return true;
  // Closing quotes may still follow a stop, and a letter right after one makes "3.5" or "example.org".
  const char32_t next = codePointAt(rest.text, 0).code;
  const bool wide = !gap_.empty() && !isAscii(gap_[0]);
  const bool between = isOneOf(rest[0], " \t\n[<") || isUnspaced(next) || next == U'「' ||
                       (wide && (isSpoken(next) || next == '*' || next == U'（'));
  if (word_.empty() || !between) return false;
  const bool numbersItem = first_ && gap_.starts_with('.') && word_.size() <= 2 && isDigit(word_[0]);
  const std::string_view gap = std::string_view(gap_).substr(numbersItem ? 1 : 0);
  const Break found =
      breakIn(gap, word_, gap.starts_with('.') && mayEndSentence(word_) ? nextWord(rest) : "");
  return found == Break::Sentence || length_ >= (found == Break::Clause ? kCutAtClause : kCutAtWord);
}

void SentenceSplitter::takeCharacter(std::string_view character) {
  if (!isSpoken(codePointAt(character, 0).code)) {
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

bool SentenceSplitter::takeProse(const Lookahead& rest) {
  const bool isHeld = scanned_ < heldUntil_;
  const bool isCode = isHeld && open_.text[heldUntil_ - 1] == '`';
  const std::size_t fence = isHeld ? 0 : fenceLength(rest, atLineStart_);
  std::string closer = isCode ? "" : closerOf(rest, atLineStart_ || word_.empty());
  if (mustWait(rest)) return false;
  if (const std::string_view tag = rest.text.substr(0, isCode || hasReasoned_ ? 0 : elementLength(rest));
      !tag.empty() && elementOf(tag) == Element::Reasoning) {
    hasReasoned_ = true;
    if (tag[1] == '/') {
      recall(tag.size());
      return true;
    }
  }
  if (fence > 0 || !closer.empty()) {
    if (fence > 0) closer.assign(fence, rest[0]);
    enclose(fence > 0 ? TextPassage::Kind::Fenced : TextPassage::Kind::Unspoken, fence, std::move(closer));
    return true;
  }

  // Nothing within these counts as a word or a stop.
  std::size_t whole = elementLength(rest);
  const std::size_t bang = rest[0] == '!' ? 1 : 0;
  bool isLink = false;
  if (const Lookahead bracket{rest.text.substr(bang)}; rest[bang] == '[') {
    const std::size_t label = enclosedLength(bracket, '[', ']');
    const std::size_t target = label > 0 ? linkTargetLength(bracket, label) : 0;
    isLink = target > 0;
    if (isLink || bang == 0) whole = bang + (label > 0 ? label + target : openTagLength(bracket));
    rest.ranOut |= bracket.ranOut;
  }
  const bool isWithinWord = gap_.empty() && !word_.empty() && isAscii(word_.back());
  const std::size_t span = isHeld || isWithinWord || gap_.ends_with(rest[0]) ? 0 : spanLength(rest);
  if (mustWait(rest)) return false;

  const std::size_t size = whole > 0 ? whole : codePointAt(rest.text, 0).size;
  if (whole == 0 || isLink) takeCharacter(isLink ? "x" : rest.text.substr(0, size));
  if (span > 0) heldUntil_ = scanned_ + span;
  scanned_ += size;
  length_ += size;
  if (scanned_ >= heldUntil_ && (isOneOf(rest[0], " \t\n,.!?") || rest.has("。") || rest.has("、")))
    sure_ = scanned_;
  if (!isOneOf(rest[0], " \t")) atLineStart_ = rest[0] == '\n';
  if (rest[0] == '\n' && isOneOf(lineMark_, "#|")) cut(TextPassage::Ends::Block);
  return true;
}

bool SentenceSplitter::step() {
  const auto rest = [&] { return Lookahead{std::string_view(open_.text).substr(scanned_)}; };
  const char first = open_.text[scanned_];
  const auto size = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(first)));
  if (size > rest().text.size() && !isOver_) return false;
  if (open_.kind != TextPassage::Kind::Prose) return takeEnclosed(rest());
  if (atLineStart_ && !isOneOf(first, " \t") && !startLine(rest())) return false;
  if (open_.kind != TextPassage::Kind::Prose) return true;
  const Lookahead ahead = rest();
  const bool ends = endsBefore(ahead);
  if (mustWait(ahead)) return false;
  if (ends) cut(TextPassage::Ends::Sentence);
  return takeProse(rest());
}

void SentenceSplitter::receive(char byte) {
  const char last = std::exchange(lastByte_, byte);
  // A model that runs in a terminal colours its text with codes such as ESC [1;32m.
  if (byte == '\x1B' || (inEscape_ && last == '\x1B' && byte == '[')) {
    inEscape_ = true;
  } else if (inEscape_ && byte > ' ' && isAscii(byte)) {
    inEscape_ = byte < '@';
  } else {
    inEscape_ = false;
    if (byte != '\n' || last != '\r') open_.text += byte == '\r' ? '\n' : byte;
  }
}

std::vector<TextPassage> SentenceSplitter::push(std::string_view text) {
  constexpr std::size_t kSlice = 128;  // Each cut moves all that is waiting.
  do {
    for (const char byte : text.substr(0, kSlice)) receive(byte);
    text.remove_prefix(std::min(kSlice, text.size()));
    while (scanned_ < open_.text.size() && step()) continue;
  } while (!text.empty());
  return std::exchange(done_, {});
}

TextPassage SentenceSplitter::surePart() const {
  return {open_.text.substr(0, sure_), TextPassage::Kind::Prose, open_.linesBefore, open_.opensLine};
}

std::vector<TextPassage> SentenceSplitter::finish() {
  isOver_ = true;
  done_ = push("");
  cut(TextPassage::Ends::Nothing);
  return std::exchange(*this, {}).done_;
}

std::vector<TextPassage> splitPassages(std::string_view text) {
  SentenceSplitter splitter;
  std::vector<TextPassage> passages = splitter.push(text);
  std::ranges::move(splitter.finish(), std::back_inserter(passages));
  const auto recall = std::ranges::find(passages, TextPassage::Kind::Recall, &TextPassage::kind);
  if (recall != passages.end()) passages.erase(passages.begin(), recall + 1);
  return passages;
}

}  // namespace gestura::impl::inline speech
