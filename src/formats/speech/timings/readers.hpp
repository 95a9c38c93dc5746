#pragma once

#include "core/diagnostics.hpp"
#include "speech/timing/align.hpp"

/// The parts of readTimings.
namespace gestura::impl::inline formats {

/// Adds to timings within their limits, and in order.
class TimingsWriter {
 public:
  explicit TimingsWriter(Timings& timings) : timings(timings) {}

  /// Gives what is wrong with it, or else nothing.
  [[nodiscard]] std::string add(TimedText timed);

  /// The latest that is text, or that is a viseme. Null if there is none.
  TimedText* last(bool isViseme = false);

  Timings& timings;

 private:
  std::size_t bytes_ = 0;
  std::array<std::size_t, 2> searched_{};  ///< By `isViseme`, as `found_` is.
  std::array<std::size_t, 2> found_{SIZE_MAX, SIZE_MAX};
};

void readServiceMessages(std::string_view text, const std::string& file, TimingsWriter& out,
                         const WarningHandler& warnings);
void readSubtitles(std::string_view text, const std::string& file, TimingsWriter& out);
void readTextGrid(std::string_view text, const std::string& file, TimingsWriter& out);

/// "1:02:03.5", "02:03,500" or the like, in seconds.
std::optional<Seconds> parseClockTime(std::string_view text);

}  // namespace gestura::impl::inline formats
