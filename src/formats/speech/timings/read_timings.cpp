#include "formats/speech/timings/read_timings.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/speech/timings/readers.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl::inline formats {

TimedText* TimingsWriter::last(bool isViseme) {
  std::size_t& searched = searched_[isViseme ? 1 : 0];
  std::size_t& found = found_[isViseme ? 1 : 0];
  if (searched > timings.size()) std::tie(searched, found) = std::pair(0, SIZE_MAX);
  for (; searched < timings.size(); ++searched) {
    if (timings[searched].viseme.has_value() == isViseme) found = searched;
  }
  return found < timings.size() ? &timings[found] : nullptr;
}

std::string TimingsWriter::add(TimedText timed) {
  constexpr Seconds kJitter = 1;
  try {
    kTimeLimit.check(std::max(timed.start, timed.end), {});
    kTimedTextLimit.check(bytes_ += std::max<std::size_t>(timed.text.size(), 1), {});
  } catch (const Error& error) {
    return error.what();
  }
  if (const TimedText* before = last(timed.viseme.has_value());
      before != nullptr && timed.start < before->start - kJitter) {
    return fmt::format(
        "\"{}\" starts at {:.3f} s, before the word ahead of it at {:.3f} s; times must count from the start "
        "of "
        "the audio",
        timed.text, timed.start, before->start);
  }
  timed.end = std::max(timed.start, timed.end);
  timings.push_back(std::move(timed));
  return {};
}

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] void readTimings(std::string_view bytes, const std::string& file,
                                              Timings& timings, const WarningHandler& warnings) {
  kReportSizeLimit.check(bytes.size(), {file});
  const std::string_view text = asText(bytes, file);
  const std::string_view start = trimmed(text);
  Timings more = timings;
  TimingsWriter out(more);
  if (start.starts_with("File type")) {
    readTextGrid(asUtf8(text, file), file, out);
  } else if (start.starts_with("WEBVTT") ||
             (!start.empty() && isDigit(start[0]) && start.find("-->") != std::string_view::npos)) {
    readSubtitles(asUtf8(text, file), file, out);
  } else {
    readServiceMessages(text, file, out, warnings);
  }
  timings = std::move(more);
}

}  // namespace gestura::impl::inline formats
