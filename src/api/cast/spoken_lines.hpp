#pragma once

#include "formats/speech/write_subtitles.hpp"
#include "gestura/animation.hpp"
#include "schedule/plan.hpp"

namespace gestura::impl {

struct CastFootage;

/// One for each speech that was begun, in order, with as much of its text as was said.
std::vector<SpokenLine> spokenLinesOf(const Plan& plan, const std::string& speaker = "");

/// In order of their starts.
std::vector<Word> wordsSaid(const Plan& plan);

/// Of one line, each for just as long as it is said. `words` are all of its speaker's.
std::vector<Subtitle> subtitlesOf(const SpokenLine& line, std::span<const Word> words);

/// Of all lines, in order, and timed to be read.
std::vector<Subtitle> subtitlesOf(const Plan& plan);
std::vector<Subtitle> subtitlesOf(const CastFootage& cast);

/// An .srt or a .vtt. Throws Error, naming `file`, if there are none.
std::string subtitleFile(std::span<const Subtitle> subtitles, const std::filesystem::path& file);

}  // namespace gestura::impl
