#include "formats/speech/read_timings.hpp"

#include <fmt/core.h>

#include <ranges>
#include <utility>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "speech/visemes.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr double kMillisecond = 1e-3;
constexpr double kTick = 1e-7;

/// Each SDK spells a key in its own way: AudioOffset, audio_offset, privAudioOffset.
bool isSpeltLike(std::string_view key, std::string_view wanted) {
  if (key.starts_with("priv")) key.remove_prefix(4);
  const auto isLetter = [](char c) { return c != '_'; };
  const auto inLowerCase = [](char c) { return c | 0x20; };
  return std::ranges::equal(key | std::views::filter(isLetter), wanted | std::views::filter(isLetter), {},
                            inLowerCase, inLowerCase);
}

JsonField find(const JsonField& object, std::string_view wanted) {
  for (const auto& [key, value] : object.value().get_ref<const Json::object_t&>()) {
    if (isSpeltLike(key, wanted) && !value.is_null()) return object[key];
  }
  return object[wanted];
}

/// Recognisers put a first word a little before zero now and then.
Seconds timeOf(const JsonField& field, double unit) {
  if (field.value().is_number() && !kTimeLimit.allows(field.value().get<double>() * unit))
    kTimeLimit.refuse(field.where());
  return std::max(0.0, field.number(-1 / unit, kLatestTime / unit) * unit);
}

class TimingsReader {
 public:
  TimingsReader(Timings& timings, const WarningHandler& warnings) : timings_(timings), warnings_(warnings) {}

  void read(const JsonField& field) {
    if (field.isObject()) readObject(field);
    if (!field.isList()) return;
    for (const JsonField& item : field.items()) read(item);
  }

 private:
  void readObject(const JsonField& object) {
    if (const JsonField times = find(object, "wtimes"))
      return readColumns(find(object, "words"), times, find(object, "wdurations"));
    if (const JsonField times = find(object, "charStartTimesMs")) return readChunk(object, times);
    if (const JsonField times = find(object, "character_start_times_seconds"))
      return readChunk(object, times);
    if (const JsonField offset = find(object, "AudioOffset")) return readAzure(object, offset);
    if (find(object, "time") && find(object, "type")) return readPolly(object);
    for (const char* key : {"alignment", "normalizedAlignment", "words", "segments"}) {
      const std::size_t before = timings_.size();
      if (const JsonField inner = find(object, key)) read(inner);
      if (timings_.size() > before) return;
    }
    readWord(object);
  }

  /// Whisper and OpenAI. WhisperX gives no times to a word that it could not place.
  void readWord(const JsonField& object) {
    const JsonField word = find(object, "word");
    const JsonField text = word ? word : find(object, "text");
    if (!text || !find(object, "start")) return;
    if (!word && find(object, "tokens") && !std::exchange(warnedOfSegments_, true)) {
      warn(warnings_, object.where(),
           "only whole segments are timed, so their words are estimated; ask for word timestamps");
    }
    add(object, text.text(), timeOf(find(object, "start"), 1), timeOf(find(object, "end"), 1));
  }

  /// The batch service counts milliseconds, and the SDKs' events ticks of 100 ns.
  void readAzure(const JsonField& object, const JsonField& offset) {
    const JsonField text = find(object, "text");
    const JsonField type = find(object, "boundaryType");
    if (!text || (type.isText() && lowered(type.text()).find("sentence") != std::string::npos)) return;
    const JsonField duration = find(object, "Duration");
    const double unit = type || timeOf(duration, kTick) >= 1e5 * kTick ? kTick : kMillisecond;
    const Seconds start = timeOf(offset, unit);
    add(object, text.text(), start, start + timeOf(duration, unit));
  }

  /// A word has no duration: it ends with the next word or silence, or when it must long have been said.
  void readPolly(const JsonField& mark) {
    const std::string type = lowered(trimmed(find(mark, "type").text()));
    if (type != "word" && type != "viseme") return;
    const std::string value = find(mark, "value").text();
    if (!kTimedTextLimit.allows(value.size())) kTimedTextLimit.refuse(mark.where());
    const Seconds time = timeOf(find(mark, "time"), kMillisecond);
    if (type == "viseme" && value != "sil") return;
    if (!timings_.empty() && time > timings_.back().start)
      timings_.back().end = std::min(timings_.back().end, time);
    if (type == "word" && !value.starts_with('<'))
      add(mark, value, time, time + 1.25 * spokenLength(value) + 0.1);
  }

  /// ElevenLabs. A chunk whose clock starts again carries on from the end of the one before.
  void readChunk(const JsonField& object, const JsonField& times) {
    const bool socket = static_cast<bool>(find(object, "chars"));
    const std::vector<JsonField> starts = times.items();
    if (starts.empty()) return;
    const Seconds first = timeOf(starts[0], socket ? kMillisecond : 1);
    const bool restarts = !timings_.empty() && (first == 0 || first < timings_.back().start - 0.05);
    const Seconds origin = restarts ? timings_.back().end : 0;
    if (socket) return readColumns(find(object, "chars"), times, find(object, "charDurationsMs"), origin);
    readColumns(find(object, "characters"), times, find(object, "character_end_times_seconds"), origin, true);
  }

  /// Starts and durations in milliseconds, or else starts and ends in seconds.
  void readColumns(const JsonField& textColumn, const JsonField& startColumn, const JsonField& lastColumn,
                   Seconds origin = 0, bool inSeconds = false) {
    const std::vector<JsonField> texts = textColumn.required().items();
    const std::vector<JsonField> starts = startColumn.required().items();
    const std::vector<JsonField> lasts = lastColumn.required().items();
    if (starts.size() != texts.size() || lasts.size() != texts.size()) {
      textColumn.reject(fmt::format("it has {} entries and its times have {} and {}; each needs one of both",
                                    texts.size(), starts.size(), lasts.size()));
    }
    const double unit = inSeconds ? 1 : kMillisecond;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const Seconds start = origin + timeOf(starts[i], unit);
      add(starts[i], texts[i].text(), start, (inSeconds ? origin : start) + timeOf(lasts[i], unit));
    }
  }

  void add(const JsonField& source, std::string text, Seconds start, Seconds end) {
    constexpr Seconds kJitter = 1;
    if (!kTimeLimit.allows(std::max(start, end))) kTimeLimit.refuse(source.where());
    bytes_ += std::max<std::size_t>(text.size(), 1);
    if (!kTimedTextLimit.allows(bytes_)) kTimedTextLimit.refuse(source.where());
    if (!timings_.empty() && start < timings_.back().start - kJitter) {
      source.reject(
          fmt::format("\"{}\" starts at {:.3f} s, before the word ahead of it at {:.3f} s; times must count "
                      "from the start of the audio",
                      text, start, timings_.back().start));
    }
    timings_.push_back({std::move(text), start, std::max(start, end)});
  }

  Timings& timings_;
  const WarningHandler& warnings_;
  std::size_t bytes_ = 0;
  bool warnedOfSegments_ = false;
};

Json parseFrom(int line, std::string_view value, const std::string& file) {
  try {
    return parseJson(value, file, kJsonValueLimit);
  } catch (const Error&) {
    if (line == 1) throw;
    // Blank lines stand in for what came before, so that the error is reported on its own line.
    return parseJson(std::string(line - 1, '\n').append(value), file, kJsonValueLimit);
  }
}

}  // namespace

void readTimings(std::string_view bytes, const std::string& file, Timings& timings,
                 const WarningHandler& warnings) {
  kReportSizeLimit.check(bytes.size(), {file});
  const std::string_view text = asText(bytes, file);
  Timings more = timings;
  TimingsReader reader(more, warnings);
  int line = 1;
  std::size_t messages = 0;
  for (std::size_t done = 0, at = 0; (at = text.find_first_not_of(" \t\r\n,", at)) != text.npos;) {
    const std::string_view value = text.substr(at, valueLength(text.substr(at)));
    line += lineAt(text.substr(done), at - done) - 1;
    done = at;
    at += value.size();
    if (!kTimingMessageLimit.allows(++messages)) kTimingMessageLimit.refuse({file, line});
    const Json document = parseFrom(line, value, file);
    reader.read(JsonField(document, line > 1 ? fmt::format("{}:{}", file, line) : file));
  }
  timings = std::move(more);
}

}  // namespace gestura::impl::inline formats
