#include "speech/text/passage_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "speech/text/html.hpp"
#include "speech/text/markdown.hpp"
#include "speech/text/stage_directions.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

/// Markdown would take tags for links and their values for emphasis. So it reads a copy of the same length in
/// which they are masked, and its offsets lead back to the text. The copy is ASCII, for which md4c needs no
/// tables.
class PassageReader {
 public:
  PassageReader(const TextPassage& passage, const ReadingOptions& options, Reading& reading)
      : options_(options),
        reading_(reading),
        writer_(reading.writer),
        linesBefore_(passage.linesBefore),
        // A word before the rest of a line keeps it from being a heading or an item.
        at_(passage.opensLine ? 0 : 2),
        text_(std::string("x ", at_) + passage.text),
        masked_(text_),
        roles_(text_.size(), Role::Text) {}

  void read(TextPassage::Ends ends) {
    const bool isRule = text_.find('|') != text_.npos && text_.find_first_not_of("|-: \n") == text_.npos;
    if (isRule) text_ = masked_ = "";
    mask();
    const std::vector<MarkdownEvent> events =
        hasMarkdown() ? parseMarkdown(masked_) : std::vector{MarkdownEvent{.size = text_.size()}};
    for (std::size_t i = 0; i < events.size(); ++i) {
      const std::size_t direction = takeDirection(std::span(events).subspan(i));
      if (direction == 0) take(events[i]);
      i += direction;
    }
    if (number_) startItem(*number_, false);
    // Markdown leaves out the white space at its end.
    if (!text_.empty() && isOneOf(text_.back(), " \n") && at_ < text_.size())
      writer_.add(text_.substr(text_.size() - 1));
    if (ends == TextPassage::Ends::Block) endBlock();
  }

 private:
  using Kind = MarkdownEvent::Kind;

  /// Of each byte.
  enum class Role : std::uint8_t { Text, Tag, OpenTag, Gap, Silent };

  Lookahead from(std::size_t at) const { return {std::string_view(text_).substr(at)}; }

  /// Whether the byte is a letter or a digit. There is none before the text or after it.
  bool isAlphanumeric(std::size_t at) const {
    return at < text_.size() && (isLetter(text_[at]) || isDigit(text_[at]));
  }

  void hide(std::size_t at, std::size_t size, Role role) {
    masked_.replace(at, size, size, ',');
    std::fill_n(roles_.begin() + static_cast<std::ptrdiff_t>(at), size, Role::Silent);
    roles_[at] = role;
  }

  void maskBracket(std::size_t at) {
    const Lookahead rest = from(at);
    const std::size_t label = enclosedLength(rest, '[', ']');
    if (label == 0) return hide(at, openTagLength(rest), Role::OpenTag);
    const std::size_t target = linkTargetLength(rest, label);
    if (target == 0) return hide(at, label, Role::Tag);
    if (at > 0 && text_[at - 1] == '!') return hide(at - 1, 1 + label + target, Role::Gap);
    if (isCitation(rest.text.substr(0, label))) return hide(at, label + target, Role::Gap);
    hide(at, 1, Role::Silent);
    hide(at + label - 1, 1 + target, Role::Silent);
  }

  /// Of a bare address, only the host is spoken.
  void maskAddress(std::size_t at) {
    const Lookahead rest = from(at);
    if (!rest.has("http://") && !rest.has("https://")) return;
    std::size_t end = 0;
    while (rest[end] > ' ' && isAscii(rest[end]) && !isOneOf(rest[end], "<>[]\"`|")) ++end;
    const std::size_t scheme = rest.text.find("//") + 2;
    while (end > scheme && isOneOf(rest[end - 1], ".,;:!?)*_'")) --end;
    const std::size_t path = rest.text.find_first_of("/?#", scheme);
    const std::size_t angle = at > 0 && text_[at - 1] == '<' && rest[end] == '>' ? 1 : 0;
    hide(at - angle, angle + scheme, Role::Silent);
    if (const std::size_t first = std::min(path, end); first < end + angle)
      hide(at + first, end + angle - first, Role::Silent);
  }

  void mask() {
    for (std::size_t at = 0; at < text_.size();) {
      const auto [code, size] = codePointAt(text_, at);
      if (roles_[at] != Role::Text) {
        ++at;
        continue;
      }
      if (code == '[') maskBracket(at);
      if (code == 'h') maskAddress(at);
      // To Markdown, \1 is a letter. Chinese stops must be too, for "**好。**的" to be emphasis.
      if (code >= 0x80 || code == 0)
        masked_.replace(at, size, size, isSpoken(code) || code > 0x2100 ? '\1' : ',');
      if (code == '*' && at > 0 && isDigit(text_[at - 1]) && isDigit(from(at)[1])) masked_[at] = ',';
      at += size;
    }
  }

  /// A page downloads md4c on demand, so web/client/local/local_transport.ts must foresee every such text.
  bool hasMarkdown() const {
    const auto isMarked = [](std::string_view line) {
      const Lookahead start{trimmed(line)};
      return isOneOf(start[0], "#>=+-") || itemNumberLength(start) > 0;
    };
    return masked_.find_first_of("*_`\\&<") != masked_.npos ||
           std::ranges::any_of(split(masked_, "\n"), isMarked);
  }

  Location locationOf(std::size_t at) const {
    Location where = options_.start;
    if (where.line > 0)
      where.line +=
          linesBefore_ + static_cast<int>(std::ranges::count(std::string_view(text_).substr(0, at), '\n'));
    return where;
  }

  void endBlock() {
    writer_.endBlock();
    reading_.opensBlock = true;
    reading_.isInItem = reading_.isInRow = endsCell_ = false;
  }

  /// A number that opens no list and follows none, as in "42. That is the answer", is spoken.
  void startItem(unsigned number, bool hasText) {
    number_.reset();
    if (hasText && number > 0 && number <= reading_.lastItem + 1) {
      reading_.lastItem = number;
      return writer_.addItem(static_cast<int>(number));
    }
    for (const char c : fmt::format("{}.", number)) writer_.add({&c, 1});
    writer_.add(" ");
    reading_.opensBlock = false;
  }

  /// Before whatever is written or performed.
  void startContent() {
    if (std::exchange(endsBlock_, false)) endBlock();
    reading_.isInItem |= std::exchange(opensItem_, false);
    if (number_) startItem(*number_, true);
    hasContent_ = true;
  }

  void write(std::string_view piece) {
    if (!isOneOf(piece[0], " \t\n")) {
      if (std::exchange(endsCell_, false)) {
        writer_.skip();
        writer_.add(",");
        writer_.add(" ");
      }
      reading_.opensBlock = false;
    }
    writer_.add(piece);
  }

  void imply(std::string_view tags, bool isBehind) {
    writer_.skipAction();
    for (const std::string_view name : split(tags)) {
      Tag tag{.written = std::string(name), .words = {std::string(name)}, .where = locationOf(at_)};
      tag.isOptional = tag.isImplied = true;
      kTagLimit.check(++reading_.tags, tag.where, "the text");
      isBehind ? writer_.addTagBehind(std::move(tag)) : writer_.addTag(std::move(tag));
    }
  }

  void takeTag(bool isCode) {
    const Lookahead rest = from(at_);
    const bool isClosed = roles_[at_] == Role::Tag;
    const std::string_view written =
        rest.text.substr(0, isClosed ? enclosedLength(rest, '[', ']') : openTagLength(rest));
    const Location where = locationOf(at_);
    const bool isOptional = isCode || isCitation(written) || (at_ > 0 && text_[at_ - 1] == '\\');
    kTagLimit.check(++reading_.tags, where, "the text");
    if (!isClosed) {
      writer_.skip();
      if (!isOptional)
        warn(options_.warnings, where, fmt::format("the tag \"{}\" is left out; close it with ]", written));
    } else if (isAmong(written, options_.passed)) {
      writer_.pass(written);
    } else {
      Tag tag = readTag(written);
      tag.where = where;
      tag.isOptional = isOptional;
      writer_.addTag(std::move(tag));
    }
  }

  /// Takes the bytes from `first` up to `last` as a stage direction, if they are one. The next are at
  /// `after`.
  bool takeAside(Aside::Marks marks, std::size_t first, std::size_t last, std::size_t after) {
    const std::string_view text = text_;
    if (options_.directions == nullptr ||
        std::any_of(&roles_[first], &roles_[last], [](Role role) { return role != Role::Text; }))
      return false;
    const std::optional<std::string> tags = options_.directions->tagsOf(
        {marks, writer_.sentence(), text.substr(first, last - first), text.substr(after), reading_.isInItem});
    if (!tags) return false;
    imply(*tags, false);
    at_ = after;
    // "*smiles*. Hello" must not start with a stop.
    if (trimmed(writer_.sentence()).empty()) at_ = from(0).skip(".,:", at_);
    return true;
  }

  /// How many more of the events belong to a direction in emphasis that the first one opens.
  std::size_t takeDirection(std::span<const MarkdownEvent> events) {
    if (events[0].kind != Kind::Emphasis && events[0].kind != Kind::Strong) return 0;
    std::size_t end = 1;
    while (events[end].kind == Kind::Text || events[end].kind == Kind::LineEnd) ++end;
    if (end == 1 || events[end].kind != Kind::EmphasisEnd || events[1].size == 0 || events[end - 1].size == 0)
      return 0;
    startContent();
    const std::size_t last = events[end - 1].offset + events[end - 1].size;
    const Aside::Marks marks = events[0].kind == Kind::Strong ? Aside::Marks::Strong : Aside::Marks::Emphasis;
    return takeAside(marks, events[1].offset, last, from(0).skip("*_", last)) ? end : 0;
  }

  bool takeParenthesis() {
    const Lookahead rest = from(at_);
    const std::size_t mark = rest[0] == '(' ? 1 : rest.has("（") ? 3 : 0;
    const std::size_t close = mark > 0 ? rest.text.find(mark == 1 ? ")" : "）") : text_.npos;
    return close < kLongestTag &&
           takeAside(Aside::Marks::Parentheses, at_ + mark, at_ + close, at_ + close + mark);
  }

  bool takeEmoji() {
    const Lookahead rest = from(at_);
    const auto [code, bytes] = codePointAt(rest.text, 0);
    std::size_t size = bytes;
    const bool isEmoticon = isOneOf(rest[0], ":;") && (at_ == 0 || isOneOf(text_[at_ - 1], " \n"));
    if (isEmoticon) size = std::min(rest.text.find_first_of(" \n.,!"), rest.text.size());
    if (!isEmoticon && !isEmoji(code)) return false;
    const std::string_view tags =
        options_.directions != nullptr ? options_.directions->tagsOfEmoji(rest.text.substr(0, size)) : "";
    if (isEmoticon && tags.empty()) return false;
    imply(tags, true);
    at_ += size;
    // Only the first of the pictures that are joined into one counts, as in "🤷‍♀️".
    while (from(at_).has("\u200D") && at_ + 3 < text_.size() && isEmoji(codePointAt(text_, at_ + 3).code))
      at_ += 3 + codePointAt(text_, at_ + 3).size;
    return true;
  }

  /// The bars of a table, a bullet, and an item's number within a heading or emphasis.
  bool takeLayout() {
    const Lookahead rest = from(at_);
    std::size_t size = 0;
    if (rest[0] == '|' && (reading_.opensBlock || reading_.isInRow)) {
      reading_.isInRow = reading_.isInItem = true;
      endsCell_ = !trimmed(writer_.sentence()).empty();
      size = 1;
    } else if (reading_.opensBlock && rest.has("•")) {
      reading_.isInItem = true;
      size = 3;
    } else if (reading_.opensBlock && itemNumberLength(rest) > 0) {
      size = itemNumberLength(rest);
      startItem(static_cast<unsigned>(parseNumber(rest.text.substr(0, size - 2)).value_or(0)), true);
    }
    at_ += size;
    return size > 0;
  }

  /// A mark that Markdown found no use for, as opposed to the "*" of "2 * 3".
  bool isStray() const {
    const char before = from(0)[at_ - 1];
    const char after = from(at_)[1];
    if (text_[at_] == '*')
      return !(before == ' ' && after == ' ') && !(isAlphanumeric(at_ - 1) && isAlphanumeric(at_ + 1));
    if (text_[at_] == '~') return before == '~' || after == '~';
    return text_[at_] == '`' || (text_[at_] == '\\' && after == '[');
  }

  void takeText(std::size_t end, bool isCode) {
    while (at_ < end) {
      const Role role = roles_[at_];
      if (role == Role::Tag || role == Role::OpenTag) takeTag(isCode);
      if (role == Role::Gap) writer_.skip();
      if (role != Role::Text || (!isCode && isStray())) {
        ++at_;
      } else if (isCode || !(takeLayout() || takeParenthesis() || takeEmoji())) {
        const auto [code, size] = codePointAt(text_, at_);
        write(code == 0xA0 ? " " : std::string_view(text_).substr(at_, size));
        at_ += size;
      }
    }
  }

  void takeElement(std::string_view tag) {
    const bool opens = !tag.starts_with("</");
    const Element element = tag.starts_with('<') ? elementOf(tag) : Element::Unknown;
    const bool isPassed = tag.starts_with('<') && isAmong(elementName(tag), options_.passed);
    if (isPassed) writer_.pass(tag);
    if (element == Element::Emphasis) opens ? writer_.startEmphasis() : writer_.endEmphasis();
    if (element == Element::Pause && opens) writer_.addPause(pauseOf(tag), isPassed);
    if (element == Element::Block) endBlock();
    if (element == Element::Unknown) writer_.skip();
  }

  void take(const MarkdownEvent& event) {
    if (event.kind == Kind::Block || event.kind == Kind::Item || event.kind == Kind::NumberedItem) {
      // The splitter says whether a block starts or ends with the passage.
      endsBlock_ = hasContent_;
      opensItem_ |= event.kind != Kind::Block;
      if (event.kind == Kind::NumberedItem && number_) startItem(*number_, false);
      if (event.kind == Kind::NumberedItem) number_ = event.number;
      return;
    }
    startContent();
    const std::size_t end = event.offset + event.size;
    const std::string_view text = std::string_view(text_).substr(event.offset, event.size);
    if (event.kind == Kind::Emphasis || event.kind == Kind::Strong) writer_.startEmphasis();
    if (event.kind == Kind::EmphasisEnd) writer_.endEmphasis();
    // A line in bold serves as a heading.
    if (event.kind == Kind::LineEnd) writer_.endsEmphasisedLine() ? endBlock() : writer_.add("\n");
    if (end <= at_) return;
    at_ = std::max(at_, event.offset);
    if (event.kind == Kind::Text || event.kind == Kind::Code) return takeText(end, event.kind == Kind::Code);
    if (event.kind == Kind::Html) takeElement(text);
    if (event.kind == Kind::Entity) write(entityText(text));
    at_ = end;
  }

  const ReadingOptions& options_;
  Reading& reading_;
  TextWriter& writer_;
  int linesBefore_;
  std::size_t at_;  ///< All before it has been read.
  std::string text_;
  std::string masked_;
  std::vector<Role> roles_;
  bool hasContent_ = false;

  /// These wait for something to be written.
  std::optional<unsigned> number_;
  bool endsBlock_ = false;
  bool opensItem_ = false;
  bool endsCell_ = false;
};

}  // namespace

void readPassage(const TextPassage& passage, const ReadingOptions& options, Reading& reading) {
  PassageReader(passage, options, reading).read(passage.ends);
}

}  // namespace gestura::impl::inline speech
