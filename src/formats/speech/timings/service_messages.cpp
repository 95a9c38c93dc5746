#include <fmt/core.h>

#include <ranges>
#include <utility>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "formats/speech/timings/readers.hpp"
#include "speech/visemes.hpp"

namespace gestura::impl::inline formats {
namespace {

using enum Viseme;

constexpr double kMillisecond = 1e-3;
constexpr double kTick = 1e-7;

constexpr std::array kAzureVisemes{Sil, Aa, Aa, O,  E,  RR, I,  U,  O,  Aa, O,
                                   Aa,  Kk, RR, Nn, SS, CH, TH, FF, DD, Kk, PP};

/// Polly's symbols and Inworld's, in the order of Viseme.
constexpr std::string_view kVisemeSymbols =
    "sil|p bmp|f fv|T th|t cdgknstxyz|k|S J chjsh|s|l|r|a aei|@ e E|i ee|o O|u qw";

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

JsonField findEither(const JsonField& object, std::string_view wanted, std::string_view other) {
  const JsonField second = find(object, other);
  const JsonField first = find(object, wanted);
  return first || !second ? first : second;
}

/// Recognisers put a first word a little before zero now and then.
Seconds timeOf(const JsonField& field, double unit) {
  if (field.value().is_number() && !kTimeLimit.allows(field.value().get<double>() * unit))
    kTimeLimit.refuse(field.where());
  return std::max(0.0, field.number(-1 / unit, kLatestTime / unit) * unit);
}

/// Whether it has a list of numbers, or of objects with a number, or a time beside a text.
bool looksTimed(const Json& value, bool inList = false) {
  if (value.is_number()) return inList;
  bool hasTime = false;
  bool hasText = false;
  for (auto item = value.begin(); value.is_structured() && item != value.end(); ++item) {
    if (looksTimed(*item, inList || value.is_array())) return true;
    if (value.is_array()) continue;
    const auto isAbout = [key = lowered(item.key())](std::string_view parts) {
      return std::ranges::any_of(split(parts), [&](auto part) { return key.find(part) != key.npos; });
    };
    hasTime = hasTime || isAbout("start begin offset time");
    hasText = hasText || (item->is_string() && isAbout("word token char value")) || item.key() == "text";
  }
  return hasTime && hasText;
}

/// Some count seconds and some milliseconds under the same keys. No letter takes five seconds to say.
double unitOf(std::span<const JsonField> words) {
  double length = 0;
  double letters = 0;
  for (const JsonField& word : words) {
    if (!word.isObject()) continue;
    const JsonField text = findEither(word, "word", "text");
    const JsonField start = findEither(word, "start", "startTime");
    const JsonField end = findEither(word, "end", "endTime");
    if (!text.isText() || !start || !end || !start.value().is_number() || !end.value().is_number()) continue;
    length += end.value().get<double>() - start.value().get<double>();
    letters += static_cast<double>(text.text().size());
  }
  return length > 5 * letters && length < 1000 * letters ? kMillisecond : 1;
}

class MessageReader {
 public:
  MessageReader(TimingsWriter& out, const WarningHandler& warnings) : out_(out), warnings_(warnings) {}

  void readMessage(const JsonField& message) {
    if (!read(message, unitOf({&message, 1})) && message && looksTimed(message.value()))
      message.reject("these timings have a shape that is not known; docs/speech.md lists those that are");
  }

 private:
  /// Whether it has a known shape.
  bool read(const JsonField& field, double unit) {
    if (field.isObject()) return readObject(field, unit);
    if (!field.isList()) return false;
    const std::vector<JsonField> items = field.items();
    const double own = unitOf(items);
    bool isKnown = items.empty();
    for (const JsonField& item : items) isKnown = read(item, own) || isKnown;
    untimed_.clear();
    return isKnown;
  }

  bool readObject(const JsonField& object, double unit) {
    const auto at = [&](std::string_view key) { return find(object, key); };
    if (at("wtimes")) return readColumns(at("words"), at("wtimes"), at("wdurations"), kMillisecond);
    if (at("charStartTimesMs"))
      return readChunk(at("chars"), at("charStartTimesMs"), at("charDurationsMs"), kMillisecond);
    if (const JsonField starts = at("characterStartTimesSeconds"))
      return readChunk(at("characters"), starts, at("character_end_times_seconds"), 1);
    if (const JsonField starts = at("characterStartTimeSeconds"))
      return readColumns(at("characters"), starts, at("characterEndTimeSeconds"), 1);
    if (at("wordStartTimeSeconds")) return readInworld(object);
    if (at("start").isList() && at("phonemes")) return true;
    if (at("start").isList()) return readColumns(at("words"), at("start"), at("end"), 1);
    if (at("AudioOffset")) return readAzure(object, at("AudioOffset"), at("boundaryType"));
    const std::string type = lowered(trimmed(at("type").isText() ? at("type").text() : ""));
    if (type.ends_with("boundary")) return readAzure(object, at("offset"), at("type"));
    if (!type.empty() && (at("time") || (at("value") && (type == "word" || type == "viseme"))))
      return readPolly(object, type);
    if (at("markName")) return readGoogle(object);
    for (const char* key : {"channels", "alternatives"}) {  // Deepgram's others repeat the first.
      if (at(key).isList() && at(key).size() > 0) return read(at(key).at(0), 1);
    }
    bool isKnown = false;
    for (const std::string_view key :
         split("alignment normalizedAlignment words segments chunks transcription timestamps wordTimestamps "
               "timepoints timestampInfo wordAlignment characterAlignment audioChunk results result channel "
               "data")) {
      const std::size_t before = added_;
      isKnown = read(at(key), 1) || isKnown;
      if (added_ > before) return true;
    }
    return readWord(object, unit) || isKnown;
  }

  /// Whisper in its many forms, OpenAI, AssemblyAI, Deepgram and Kokoro.
  bool readWord(const JsonField& object, double unit) {
    const JsonField text = findEither(object, "word", "text");
    if (!text) return false;
    JsonField start = findEither(object, "start", "startTime");
    JsonField end = findEither(object, "end", "endTime");
    if (const JsonField pair = find(object, "timestamp"); pair.isList() && pair.size() == 2) {
      // The end of the last word may be unknown.
      if (!pair.at(1)) return addOpen(object, text.text(), timeOf(pair.at(0), 1));
      std::tie(start, end, unit) = std::tuple(pair.at(0), pair.at(1), 1);
    } else if (const JsonField offsets = find(object, "offsets")) {
      std::tie(start, end, unit) = std::tuple(offsets["from"], offsets["to"], kMillisecond);
    } else if (!start) {
      // WhisperX gives no times to a word that it could not place.
      if (find(object, "word")) untimed_ += text.text() + ' ';
      return find(object, "word") && !looksTimed(object.value(), true);
    }
    const Seconds time = timeOf(start, unit);
    if (!untimed_.empty()) {
      const Seconds from = out_.last() != nullptr ? out_.last()->end : time - spokenLength(untimed_);
      add(object, {std::exchange(untimed_, {}), std::clamp(from, 0.0, time), time});
    }
    if (split(text.text()).size() > 1 && !std::exchange(warnedOfSegments_, true)) {
      warn(warnings_, object.where(),
           "only whole segments are timed, so their words are estimated, or found in the audio; ask for word "
           "timestamps");
    }
    return add(object, {text.text(), time, timeOf(end, unit)});
  }

  /// The batch service counts milliseconds. The SDKs and edge-tts count an offset in ticks of 100 ns, and a
  /// duration in ticks, milliseconds, seconds or as a clock time, by their language.
  bool readAzure(const JsonField& object, const JsonField& offset, const JsonField& type) {
    if (const JsonField id = find(object, "visemeId")) {
      if (id.whole() >= kAzureVisemes.size()) id.reject("must be from 0 to 21");
      return addViseme(object, kAzureVisemes[id.whole()], timeOf(offset, kTick));
    }
    const JsonField text = find(object, "text");
    const bool isSentence =
        type.isText() ? lowered(type.text()).find("sentence") != std::string::npos : type.wholeOr(0) == 2;
    // edge-tts sends sentences alone, unless it is asked for words.
    if (!text || (isSentence && !find(object, "offset"))) return true;
    const JsonField duration = find(object, "Duration");
    Seconds length = duration.isText() ? parseClockTime(duration.text()).value_or(-1) : -1;
    bool isOfSdk = type || length >= 0;
    if (length < 0) {
      const double number = duration.number(0, kLatestTime / kTick);
      const bool inSeconds = duration.value().is_number_float() && number < 10;
      length = number * (inSeconds ? 1 : number >= 1e5 ? kTick : kMillisecond);
      isOfSdk = isOfSdk || inSeconds || number >= 1e5;
    }
    const Seconds start = timeOf(offset, isOfSdk ? kTick : kMillisecond);
    return add(object, {text.text(), start, start + length});
  }

  bool readPolly(const JsonField& mark, std::string_view type) {
    if (type != "word" && type != "viseme") return true;
    const std::string value = find(mark, "value").text();
    if (!kTimedTextLimit.allows(value.size())) kTimedTextLimit.refuse(mark.where());
    const Seconds time = timeOf(find(mark, "time"), kMillisecond);
    if (type == "word") return value.starts_with('<') ? endLast(time) : addOpen(mark, value, time);
    if (value == "sil") endLast(time);
    return addViseme(mark, visemeOf(value), time);
  }

  /// A mark's name ends with the number of the word that follows it.
  bool readGoogle(const JsonField& point) {
    const std::string& name = find(point, "markName").text();
    const std::optional<double> number = parseNumber(name.substr(name.find_last_not_of("0123456789") + 1));
    const JsonField seconds = find(point, "timeSeconds");  // Protocol buffers leave a zero out.
    const Seconds time = seconds ? timeOf(seconds, 1) : 0;
    if (!number || !kWordLimit.allows(*number))
      point.reject("a mark's name must end with the number of the word after it, as \"0\" or \"w12\" do");
    return add(point, {.start = time, .wordNumber = static_cast<int>(*number)});
  }

  bool readInworld(const JsonField& object) {
    readColumns(find(object, "words"), find(object, "wordStartTimeSeconds"),
                find(object, "wordEndTimeSeconds"), 1);
    for (const JsonField& word : find(object, "phoneticDetails").items()) {
      for (const JsonField& phone : word["phones"].items()) {
        const auto seconds = [&](std::string_view key) { return phone[key] ? timeOf(phone[key], 1) : 0; };
        const Seconds start = seconds("startTimeSeconds");
        const bool isSilent = phone["phoneSymbol"].textOr().starts_with('[');
        add(phone, {"", start, start + seconds("durationSeconds"),
                    isSilent ? Sil : visemeOf(phone["visemeSymbol"].textOr())});
      }
    }
    return true;
  }

  /// A symbol of some other language is a consonant that shows little.
  static Viseme visemeOf(std::string_view symbol) {
    const std::vector<std::string_view> groups = split(kVisemeSymbols, "|");
    const auto has = [&](std::string_view group) { return std::ranges::count(split(group), symbol) > 0; };
    const auto found = std::ranges::find_if(groups, has);
    return found == groups.end() ? DD : static_cast<Viseme>(found - groups.begin());
  }

  /// ElevenLabs. A chunk whose clock starts again carries on from the end of the one before, unless it sends
  /// that again with more.
  bool readChunk(const JsonField& texts, const JsonField& starts, const JsonField& lasts, double unit) {
    if (starts.size() == 0) return true;
    Timings& known = out_.timings;
    const Seconds first = timeOf(starts.at(0), unit);
    if (known.empty() || (first > 0 && first >= known.back().start - 0.05))
      return readColumns(texts, starts, lasts, unit);
    const std::size_t count = std::min(texts.size(), starts.size());
    for (std::size_t again = std::min(known.size(), count); again-- > 0;) {
      const std::span before = std::span(known).last(again + 1);
      const Seconds origin = before[0].start - first;
      std::size_t same = 0;
      while (same < before.size() && before[same].text == texts.at(same).text() &&
             std::abs(before[same].start - origin - timeOf(starts.at(same), unit)) < kMillisecond / 2)
        ++same;
      if (same < before.size() || same == count || (same < 8 && same < known.size())) continue;
      known.resize(known.size() - same);
      return readColumns(texts, starts, lasts, unit, origin);
    }
    return readColumns(texts, starts, lasts, unit, known.back().end);
  }

  /// Starts and durations in milliseconds, or else starts and ends in seconds.
  bool readColumns(const JsonField& textColumn, const JsonField& startColumn, const JsonField& lastColumn,
                   double unit, Seconds origin = 0) {
    const std::vector<JsonField> texts = textColumn.required().items();
    const std::vector<JsonField> starts = startColumn.required().items();
    const std::vector<JsonField> lasts = lastColumn.required().items();
    if (starts.size() != texts.size() || lasts.size() != texts.size()) {
      textColumn.reject(fmt::format("it has {} entries and its times have {} and {}; each needs one of both",
                                    texts.size(), starts.size(), lasts.size()));
    }
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const Seconds start = origin + timeOf(starts[i], unit);
      add(starts[i], {texts[i].text(), start, (unit == 1 ? origin : start) + timeOf(lasts[i], unit)});
    }
    return true;
  }

  bool endLast(Seconds time, bool isViseme = false) {
    if (TimedText* last = out_.last(isViseme); last != nullptr && (isViseme || time > last->start))
      last->end = std::clamp(time, last->start, last->end);
    return true;
  }

  /// A word with no duration ends with the next, or when it must long have been said.
  bool addOpen(const JsonField& source, const std::string& text, Seconds time) {
    endLast(time);
    return add(source, {text, time, time + longestLength(text)});
  }

  bool addViseme(const JsonField& source, Viseme viseme, Seconds time) {
    constexpr Seconds kLongest = 0.4;
    endLast(time, true);
    return add(source, {"", time, time + kLongest, viseme});
  }

  bool add(const JsonField& source, TimedText timed) {
    if (const std::string fault = out_.add(std::move(timed)); !fault.empty()) source.reject(fault);
    ++added_;
    return true;
  }

  TimingsWriter& out_;
  const WarningHandler& warnings_;
  std::size_t added_ = 0;
  std::string untimed_;
  bool warnedOfSegments_ = false;
};

/// Python writes NaN, which JSON lacks.
std::string withoutNan(std::string_view json) {
  std::string result;
  bool inText = false;
  for (std::size_t i = 0; i < json.size();) {
    const bool isNan = !inText && json.substr(i).starts_with("NaN");
    const std::size_t length = isNan ? 3 : inText && json[i] == '\\' ? 2 : 1;
    inText = inText != (json[i] == '"');
    result += isNan ? "null" : json.substr(i, length);
    i += length;
  }
  return result;
}

Json parseFrom(int line, std::string_view value, const std::string& file) {
  const std::string mended = value.find("NaN") != value.npos ? withoutNan(value) : "";
  if (!mended.empty()) value = mended;
  try {
    return parseJson(value, file, kJsonValueLimit);
  } catch (const Error&) {
    if (line == 1) throw;
    // Blank lines stand in for what came before, so that the error is reported on its own line.
    return parseJson(std::string(line - 1, '\n').append(value), file, kJsonValueLimit);
  }
}

}  // namespace

void readServiceMessages(std::string_view text, const std::string& file, TimingsWriter& out,
                         const WarningHandler& warnings) {
  MessageReader reader(out, warnings);
  int line = 1;
  std::size_t messages = 0;
  for (std::size_t done = 0, at = 0; (at = text.find_first_not_of(" \t\r\n,", at)) != text.npos;) {
    const std::string_view value = text.substr(at, valueLength(text.substr(at)));
    line += lineAt(text.substr(done), at - done) - 1;
    done = at;
    at += value.size();
    if (!kTimingMessageLimit.allows(++messages)) kTimingMessageLimit.refuse({file, line});
    const Json document = parseFrom(line, value, file);
    reader.readMessage(JsonField(document, line > 1 ? fmt::format("{}:{}", file, line) : file));
  }
}

}  // namespace gestura::impl::inline formats
