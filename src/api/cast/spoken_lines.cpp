#include "api/cast/spoken_lines.hpp"

#include "api/cast/cast_footage.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"

namespace gestura::impl {
namespace {

/// A dash ends what was cut off.
std::string textSaid(const Outcome& speech) {
  const std::vector<Word> words = speech.words();
  if (words.size() == speech.utterance->words.size()) return std::string(trimmed(speech.text));
  if (words.empty()) return "";
  return std::string(trimmed(speech.text.substr(0, words.back().offset + words.back().text.size()))) + "—";
}

}  // namespace

std::vector<Word> wordsSaid(const Plan& plan) {
  std::vector<Word> words;
  for (const Outcome& outcome : plan.others) std::ranges::move(outcome.words(), std::back_inserter(words));
  std::ranges::stable_sort(words, {}, &Word::start);
  return words;
}

std::vector<Subtitle> subtitlesOf(const SpokenLine& line, std::span<const Word> words) {
  constexpr Seconds kRounding = 1e-3;
  const std::span during(std::ranges::lower_bound(words, line.start - kRounding, {}, &Word::start),
                         std::ranges::lower_bound(words, line.end, {}, &Word::start));
  return splitSubtitle({line.start, line.end, line.speaker, line.text}, during);
}

std::vector<SpokenLine> spokenLinesOf(const Plan& plan, const std::string& speaker) {
  std::vector<SpokenLine> lines;
  for (const Outcome& outcome : plan.others) {
    if (outcome.utterance && outcome.wasSeen())
      lines.push_back({speaker, {}, outcome.sync[kStart], outcome.sync[kEnd], textSaid(outcome)});
  }
  std::ranges::stable_sort(lines, {}, &SpokenLine::start);
  return lines;
}

std::vector<Subtitle> subtitlesOf(const Plan& plan) {
  const std::vector<Word> words = wordsSaid(plan);
  std::vector<Subtitle> subtitles;
  for (const SpokenLine& line : spokenLinesOf(plan))
    std::ranges::move(subtitlesOf(line, words), std::back_inserter(subtitles));
  settleSubtitles(subtitles);
  return subtitles;
}

std::vector<Subtitle> subtitlesOf(const CastFootage& cast) {
  std::vector<Subtitle> subtitles;
  for (const CastFootage::Member& member : cast.members) {
    const std::vector<Word> words = wordsSaid(member.footage->plan);
    for (const SpokenLine& line : cast.lines) {
      if (line.speaker == member.name)
        std::ranges::move(subtitlesOf(line, words), std::back_inserter(subtitles));
    }
  }
  settleSubtitles(subtitles);
  return subtitles;
}

std::string subtitleFile(std::span<const Subtitle> subtitles, const std::filesystem::path& file) {
  if (subtitles.empty()) fail({toUtf8(file)}, "there are no subtitles to write, since no text is spoken");
  return extensionOf(file) == ".srt" ? srtText(subtitles) : vttText(subtitles);
}

}  // namespace gestura::impl
