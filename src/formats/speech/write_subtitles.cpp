#include "formats/speech/write_subtitles.hpp"

#include <fmt/core.h>

#include <limits>

#include "core/text.hpp"
#include "core/unicode.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr int kRowColumns = 42;
constexpr Seconds kLongestSubtitle = 7;

std::string onOneRow(std::string_view text) {
  const std::string clean = legible(text);
  std::string row;
  for (const std::string_view word : split(clean)) row.append(row.empty() ? "" : " ").append(word);
  return row;
}

/// Chinese and Japanese take two columns, and have no spaces to break at.
bool isFullWidth(char32_t code) { return code >= 0x2E80 && (code < 0xAC00 || code > 0xD7AF); }

/// What a row may end after.
struct Breakable {
  std::size_t from = 0, to = 0;  ///< Bytes of the text, with the space that follows.
  int columns = 0;
  double closure = 0;  ///< 1 at the end of a sentence, and less at a comma.
  Seconds start = 0, end = 0;
};

std::vector<Breakable> breakablesOf(std::string_view text) {
  constexpr std::u32string_view kStops = U".!?…。！？", kCommas = U",;:—、，；：",
                                kClosers = U" \"')]”’」』）ー";
  const auto isIn = [](std::u32string_view set, char32_t code) { return set.find(code) != set.npos; };
  std::vector<Breakable> pieces;
  char32_t previous = ' ';
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = codePointAt(text, at);
    const bool isMark = classOf(code) == CharacterClass::Mark;
    const bool clings = isMark || isIn(kStops, code) || isIn(kCommas, code) || isIn(kClosers, code);
    if (pieces.empty() || (previous == ' ' && !isIn(kStops, code) && !isIn(kCommas, code)) ||
        (isFullWidth(previous) && !clings) ||
        (pieces.back().columns >= kRowColumns - 1 && !isMark && code != ' '))
      pieces.push_back({.from = at});
    Breakable& piece = pieces.back();
    piece.to = at += size;
    piece.columns += isMark ? 0 : 1 + static_cast<int>(isFullWidth(code));
    if (!isIn(kClosers, code)) piece.closure = isIn(kStops, code) ? 1 : isIn(kCommas, code) ? 0.6 : 0;
    previous = code;
  }
  return pieces;
}

void timeBreakables(std::vector<Breakable>& pieces, const Subtitle& line, std::string_view text,
                    std::span<const Word> words) {
  constexpr std::size_t kFurthestWord = 64;  // Bytes from the one before, or it is another use of that word.
  std::vector<std::pair<std::size_t, Seconds>> known{{0, line.start}};
  const auto add = [&](std::size_t offset, Seconds time) {
    known.emplace_back(offset, std::clamp(time, known.back().second, line.end));
  };
  for (const Word& word : words) {
    const std::size_t from = known.back().first;
    const std::size_t gap = text.substr(from, kFurthestWord + word.text.size()).find(word.text);
    if (word.text.empty() || gap == std::string_view::npos) continue;
    add(from + gap, word.start);
    add(from + gap + word.text.size(), word.end);
  }
  if (known.size() <= words.size()) known.resize(1);  // Under half were found: it is another text.
  add(text.size() + 1, line.end);
  // `next` is the first that is known beyond the offset, or at it.
  const auto timeAt = [&](std::size_t offset, auto next) {
    const auto [from, start] = *(next - 1);
    return std::lerp(start, next->second,
                     static_cast<double>(offset - from) / static_cast<double>(next->first - from));
  };
  const auto offsetOf = [](const auto& entry) { return entry.first; };
  for (Breakable& piece : pieces) {
    piece.start = timeAt(piece.from, std::ranges::upper_bound(known, piece.from, {}, offsetOf));
    const auto next = std::ranges::lower_bound(known, piece.to, {}, offsetOf);
    const bool endsWord = (next - known.begin()) % 2 == 1 && (next - 1)->first > piece.from;
    piece.end = endsWord ? (next - 1)->second : timeAt(piece.to, next);
  }
}

/// How many of `pieces` go in the upper row: all if they fit, and none if two rows cannot hold them.
std::size_t upperRowOf(std::span<const Breakable> pieces) {
  int total = 0;
  for (const Breakable& piece : pieces) total += piece.columns;
  if (total <= kRowColumns || pieces.size() == 1) return pieces.size();
  std::size_t best = 0;
  double least = std::numeric_limits<double>::infinity();
  int upper = 0;
  for (std::size_t count = 1; count < pieces.size(); ++count) {
    upper += pieces[count - 1].columns;
    const double cost = std::abs(total - 2 * upper) - 30 * pieces[count - 1].closure;
    if (std::max(upper, total - upper) > kRowColumns || cost >= least) continue;
    best = count;
    least = cost;
  }
  return best;
}

/// For each piece, where a subtitle that starts with it is best ended: few subtitles, of like lengths, that
/// end at stops and pauses.
std::vector<std::size_t> bestEnds(std::span<const Breakable> pieces) {
  std::vector<std::size_t> ends(pieces.size());
  std::vector<double> costs(pieces.size() + 1);
  for (std::size_t first = pieces.size(); first-- > 0;) {
    costs[first] = std::numeric_limits<double>::infinity();
    double inside = 0, columns = 0;
    for (std::size_t end = first + 1; end <= pieces.size(); ++end) {
      const Breakable& last = pieces[end - 1];
      const bool isTooLong = end > first + 1 && last.end - pieces[first].start > kLongestSubtitle;
      if (isTooLong || upperRowOf(pieces.subspan(first, end - first)) == 0) break;
      const Seconds pause = end < pieces.size() ? pieces[end].start - last.end : 0;
      columns += last.columns;
      const double spare = 1 - columns / (2 * kRowColumns);
      const double cost =
          1 + spare * spare + 2 * std::max(0.0, 1 - last.closure - pause) + inside + costs[end];
      if (cost < costs[first]) {
        costs[first] = cost;
        ends[first] = end;
      }
      inside += (last.closure == 1 ? 0.5 : 0) + 2 * std::max(0.0, pause - 0.5);
    }
  }
  return ends;
}

std::string cueTimes(const Subtitle& subtitle, char point) {
  const auto stamp = [&](long long ms) {
    return fmt::format("{:02}:{:02}:{:02}{}{:03}", ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60, point,
                       ms % 1000);
  };
  const long long start = std::llround(1000 * subtitle.start);
  return stamp(start) + " --> " + stamp(std::max(start + 1, std::llround(1000 * subtitle.end)));
}

std::string vttEscaped(std::string_view text) {
  std::string escaped;
  for (const char& c : text) {
    escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string_view(&c, 1);
  }
  return escaped;
}

/// SRT has no escapes, so an invisible word joiner breaks up what players would take for a tag, a style or
/// the times of a cue.
std::string srtEscaped(std::string_view text) {
  std::string escaped;
  char previous = ' ';
  for (const char c : text) {
    const bool isOpened = (previous == '<' || previous == '{' || previous == '\\') && c != ' ' && c != '\n';
    if (isOpened || (c == '>' && escaped.ends_with("--"))) escaped += "\xE2\x81\xA0";
    escaped += previous = c;
  }
  return escaped;
}

}  // namespace

std::vector<Subtitle> splitSubtitle(const Subtitle& line, std::span<const Word> words) {
  const std::string text = onOneRow(line.text);
  std::vector<Breakable> pieces = breakablesOf(text);
  timeBreakables(pieces, line, text, words);
  const std::vector<std::size_t> ends = bestEnds(pieces);
  const auto rowOf = [&](std::size_t first, std::size_t end) {
    return std::string(
        trimmed(std::string_view(text).substr(pieces[first].from, pieces[end - 1].to - pieces[first].from)));
  };
  std::vector<Subtitle> subtitles;
  for (std::size_t first = 0; first < pieces.size(); first = ends[first]) {
    const std::size_t end = ends[first];
    const std::size_t middle = first + upperRowOf(std::span(pieces).subspan(first, end - first));
    subtitles.push_back({pieces[first].start, pieces[end - 1].end, onOneRow(line.speaker),
                         rowOf(first, middle) + (middle < end ? "\n" + rowOf(middle, end) : ""), first == 0});
  }
  return subtitles;
}

void settleSubtitles(std::vector<Subtitle>& subtitles) {
  constexpr Seconds kShortest = 1, kLinger = 0.4;
  std::ranges::stable_sort(subtitles, {}, &Subtitle::start);
  for (std::size_t i = 0; i < subtitles.size(); ++i) {
    Subtitle& subtitle = subtitles[i];
    const Seconds wanted = std::max(subtitle.start + kShortest, subtitle.end + kLinger);
    const auto next = std::find_if(subtitles.begin() + static_cast<std::ptrdiff_t>(i) + 1, subtitles.end(),
                                   [&](const Subtitle& other) { return other.end > subtitle.end; });
    subtitle.end = next == subtitles.end() ? wanted : std::max(subtitle.end, std::min(wanted, next->start));
  }
}

std::string srtText(std::span<const Subtitle> subtitles) {
  std::string text;
  int number = 0;
  const std::string* lastSpeaker = nullptr;
  for (const Subtitle& subtitle : subtitles) {
    const bool isNamed = !subtitle.speaker.empty() &&
                         (subtitle.opensLine || lastSpeaker == nullptr || *lastSpeaker != subtitle.speaker);
    text += fmt::format("{}\n{}\n{}\n\n", ++number, cueTimes(subtitle, ','),
                        srtEscaped((isNamed ? subtitle.speaker + ": " : "") + subtitle.text));
    lastSpeaker = &subtitle.speaker;
  }
  return text;
}

std::string vttText(std::span<const Subtitle> subtitles) {
  std::string text = "WEBVTT\n\n";
  for (const Subtitle& subtitle : subtitles) {
    const std::string voice = subtitle.speaker.empty() ? "" : "<v " + vttEscaped(subtitle.speaker) + ">";
    text += fmt::format("{}\n{}{}\n\n", cueTimes(subtitle, '.'), voice, vttEscaped(subtitle.text));
  }
  return text;
}

}  // namespace gestura::impl::inline formats
