#include "core/text.hpp"
#include "formats/speech/timings/readers.hpp"

// SubRip, and WebVTT with the times that it may have within a cue.

namespace gestura::impl::inline formats {
namespace {

/// Without markup, and without the sounds that captions describe in square brackets.
void addCue(std::string_view text, Seconds start, Seconds end, const Location& where, TimingsWriter& out) {
  std::string spoken;
  const auto close = [&](Seconds time) {
    if (trimmed(spoken).empty()) return;
    if (const std::string fault = out.add({std::string(trimmed(spoken)), start, time}); !fault.empty())
      fail(where, fault);
    spoken.clear();
  };
  constexpr std::string_view kOpening = "<{[&";
  constexpr std::size_t kLongestMarkup = 200;
  while (!text.empty()) {
    const std::size_t kind = kOpening.find(text[0]);
    const std::size_t length =
        kind == kOpening.npos ? kind : text.substr(0, kind == 3 ? 7 : kLongestMarkup).find(">}];"[kind]);
    if (length == text.npos) {
      spoken += text[0];
    } else if (const std::optional<Seconds> time = parseClockTime(text.substr(1, length - 1))) {
      close(*time);
      start = *time;
    } else if (kind == 3) {
      spoken += text.starts_with("&amp;") ? '&' : ' ';
    }
    text.remove_prefix(length == text.npos ? 1 : length + 1);
  }
  close(end);
}

}  // namespace

std::optional<Seconds> parseClockTime(std::string_view text) {
  std::string plain(trimmed(text));
  std::ranges::replace(plain, ',', '.');
  const std::vector<std::string_view> parts = split(plain, ":");
  if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
  Seconds time = 0;
  for (const std::string_view part : parts) {
    const std::optional<double> number = parseNumber(part);
    if (!number || *number < 0) return std::nullopt;
    time = 60 * time + *number;
  }
  return time;
}

void readSubtitles(std::string_view text, const std::string& file, TimingsWriter& out) {
  std::optional<Location> cue;
  Seconds start = 0;
  Seconds end = 0;
  std::string payload;
  std::size_t lastLine = 0;  // In `payload`.
  const auto close = [&] {
    if (cue) addCue(payload, start, end, *cue, out);
    cue.reset();
    payload.clear();
  };
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trimmed(text.substr(0, length));
    text.remove_prefix(std::min(length + (text.substr(length).starts_with("\r\n") ? 2 : 1), text.size()));
    if (const std::size_t arrow = line.find("-->"); arrow != line.npos) {
      // With no blank line before it, the cue's number has been taken for text.
      if (cue && parseNumber(std::string_view(payload).substr(std::min(lastLine, payload.size()))))
        payload.resize(lastLine);
      close();
      const std::string_view rest = trimmed(line.substr(arrow + 3));
      const std::optional<Seconds> from = parseClockTime(line.substr(0, arrow));
      const std::optional<Seconds> to = parseClockTime(rest.substr(0, rest.find_first_of(" \t")));
      cue = Location{file, number};
      if (!from || !to) fail(*cue, "a cue's times are written as in 00:00:01,500 --> 00:00:03,000");
      std::tie(start, end) = std::pair(*from, *to);
    } else if (line.empty() && !payload.empty()) {
      close();
    } else if (cue && !line.empty()) {
      lastLine = payload.size();
      payload.append(line) += ' ';
    }
  }
  close();
}

}  // namespace gestura::impl::inline formats
