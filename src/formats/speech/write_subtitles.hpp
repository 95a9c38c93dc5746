#pragma once

#include <span>
#include <string>
#include <vector>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline formats {

/// What is on the screen at once, of one speaker.
struct Subtitle {
  Seconds start = 0;
  Seconds end = 0;
  std::string speaker;  ///< May be empty.
  std::string text;     ///< One row, or two with a line feed between.
  bool opensLine = true;
};

/// Breaks a whole line into pieces that can be read: at most two rows of 42 letters and 7 s. `words` time it
/// where they are found in its text, and the rest is timed by its length.
std::vector<Subtitle> splitSubtitle(const Subtitle& line, std::span<const Word> words);

/// Puts them in order, and keeps each on the screen long enough to be read, while nobody else speaks.
void settleSubtitles(std::vector<Subtitle>& subtitles);

/// A speaker's name opens each line in SRT, and is each cue's voice in VTT.
std::string srtText(std::span<const Subtitle> subtitles);
std::string vttText(std::span<const Subtitle> subtitles);

}  // namespace gestura::impl::inline formats
