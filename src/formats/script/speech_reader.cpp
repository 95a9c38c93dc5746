#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/script/behavior_reader.hpp"
#include "speech/text/html.hpp"
#include "speech/text/words.hpp"
#include "speech/visemes.hpp"

namespace gestura::impl::inline formats {
namespace {

/// SSML's elements give their text, and their marks count as BML's own.
void gatherText(const Markup& parent, SpeechBehavior& speech) {
  for (const Markup& child : parent.children) {
    if (child.name.empty()) {
      speech.text += child.text;
    } else if (child.is("sync") || child.is("tm") || child.is("mark")) {
      Attributes attributes(child);
      speech.marks.push_back({attributes.text("id name"), speech.text.size(), attributes.seconds("time")});
      if (speech.marks.back().id.empty()) fail(child.where, fmt::format("<{}> needs an id", child.name));
    } else if (!child.is("description")) {
      gatherText(child, speech);
      if (child.is("break")) {
        Attributes attributes(child);
        speech.text += pauseMarks(pauseOf(attributes.text("time"), attributes.text("strength")));
        kTextSizeLimit.check(speech.text.size(), child.where, "the speech");
      }
      if (child.is("break") || child.is("s") || child.is("p")) speech.text += ' ';
    }
  }
}

/// Nothing unless `times` has a start and an end, in order, for each word of `text`.
std::optional<Utterance> timedWords(const std::string& text, std::span<const std::string_view> times,
                                    const Location& where) {
  Utterance utterance{.words = splitWords(text)};
  if (times.size() != 2 * utterance.words.size()) return std::nullopt;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const std::optional<double> time = parseNumber(times[i]);
    if (!time || *time < utterance.duration) return std::nullopt;
    kTimeLimit.check(*time, where, "a word's time");
    Word& word = utterance.words[i / 2];
    utterance.duration = (i % 2 == 0 ? word.start : word.end) = *time;
  }
  utterance.visemes = spellVisemes(utterance.words);
  return utterance;
}

void takeVisemes(std::span<const std::string_view> items, const Location& where, Utterance& utterance) {
  utterance.visemes.clear();
  utterance.hasGivenVisemes = true;
  for (Seconds last = 0; !items.empty(); items = items.subspan(3)) {
    int viseme = 0;
    while (viseme < kVisemeCount && !sameIgnoringCase(visemeName(static_cast<Viseme>(viseme)), items[0]))
      ++viseme;
    const Seconds start = items.size() < 3 ? -1 : parseNumber(items[1]).value_or(-1);
    const Seconds end = items.size() < 3 ? -1 : parseNumber(items[2]).value_or(-1);
    if (viseme == kVisemeCount || start < last || end < start)
      fail(where,
           "visemes must give each one's name, its start and its end, in order, as in \"PP 0 0.1 aa 0.1 "
           "0.3\"");
    utterance.visemes.push_back({static_cast<Viseme>(viseme), start, last = end});
  }
}

}  // namespace

SpeechBehavior readSpeech(const Markup& element, Attributes& attributes, const ReadingContext& context) {
  SpeechBehavior speech;
  const Markup* richer = bestDescription(element, "ssml");
  const auto plain =
      std::ranges::find_if(element.children, [](const Markup& child) { return child.is("text"); });
  gatherText(richer != nullptr ? *richer : plain != element.children.end() ? *plain : element, speech);
  if (const std::string_view text = attributes.longText("text"); trimmed(speech.text).empty())
    speech.text += text;
  kTextSizeLimit.check(speech.text.size(), element.where, "the speech");
  speech.beats = attributes.flag("beats");
  attributes.text("type ref policy language voice");

  const std::vector<std::string_view> times = split(attributes.longText("wordTimes"), " ,\t\r\n");
  const Seconds duration = attributes.seconds("duration").value_or(0);
  const std::string recording = attributes.text("audio");
  const std::vector<std::string_view> visemes = split(attributes.longText("visemes"), " ,\t\r\n");
  std::optional<Utterance> utterance;
  if (!times.empty()) {
    utterance = timedWords(speech.text, times, attributes.where("wordTimes"));
    if (!utterance) {
      context.complain(
          Trouble::CustomAttributeNotSupported, attributes.where("wordTimes audio"),
          "ignored the word times and the recording: wordTimes must give each word of the text its "
          "start and its end, in order");
      return speech;
    }
    if (!visemes.empty()) takeVisemes(visemes, attributes.where("visemes"), *utterance);
  }
  if (!recording.empty() && !context.audio) {
    context.complain(Trouble::CustomAttributeNotSupported, attributes.where("audio"),
                     "ignored the recording: only a script that is read from a file can name one");
  } else if (!recording.empty()) {
    utterance = context.audio(recording, speech.text, std::move(utterance));
  }
  if (!utterance) return speech;
  utterance->duration = std::max(utterance->duration, duration);
  speech.utterance = std::make_shared<const Utterance>(std::move(*utterance));
  return speech;
}

}  // namespace gestura::impl::inline formats
