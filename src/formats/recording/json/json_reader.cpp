#include <fmt/core.h>

#include "body/model/motion_limits.hpp"
#include "core/text.hpp"
#include "formats/recording/json/json_record.hpp"
#include "formats/recording/readers.hpp"
#include "formats/recording/table/numeric_table.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Python writes NaN and Infinity, which JSON does not have.
Json parseLeniently(std::string_view text, const std::string& file, const Limit& values) {
  std::string mended;
  for (const std::string_view word : {"-Infinity", "Infinity", "NaN"}) {
    if (text.find(word) == std::string_view::npos) continue;
    std::string next;
    for (std::size_t at = 0; (at = text.find(word)) != std::string_view::npos;
         text.remove_prefix(at + word.size()))
      next.append(text.substr(0, at)).append("null");
    mended = std::move(next.append(text));
    text = mended;
  }
  return parseJson(text, file, values);
}

std::string_view withoutComma(std::string_view line) {
  line = trimmed(line);
  return line.substr(0, line.size() - (line.ends_with(',') ? 1 : 0));
}

/// Whether the line closes all that it opens.
bool isWhole(std::string_view line) {
  const auto count = [&](char c) { return std::ranges::count(line, c); };
  return count('{') == count('}') && count('[') == count(']') && count('"') % 2 == 0;
}

Json parseLine(const TextLine& line, const std::string& file) {
  try {
    return parseLeniently(withoutComma(line.text), "", kLineValueLimit);
  } catch (const Error& error) {
    const std::string cause = error.what();
    const bool advises = cause.find("; ") != std::string::npos;
    fail({file, line.number}, advises ? cause : cause + "; mend or delete the line");
  }
}

/// Hands each record to the reader of takes or to that of trackers, as the first one decides.
class RecordReader {
 public:
  RecordReader(const std::string& file, const RecordingHints& hints)
      : hints_(&hints), tracker_(file, hints) {}

  void add(const JsonRecord& record) {
    if (isTakeHeader(record.value)) {
      if (record.index > 0) record.reject("a second take starts here; give it a file of its own");
      take_ = startTake(record, *hints_);
    } else if (take_) {
      addTakeFrame(record, *take_);
    } else {
      tracker_.add(record);
    }
  }

  Draft finish() { return take_ ? std::move(*take_) : tracker_.finish(); }

 private:
  const RecordingHints* hints_;
  TrackerJson tracker_;
  std::optional<Draft> take_;
};

std::optional<TextLine> nextRecord(FilledLines& lines) {
  std::optional<TextLine> line = lines.next();
  while (line && (line->text.starts_with("//") || line->text.starts_with('#'))) line = lines.next();
  return line;
}

Draft readLines(std::string_view text, const std::string& file, const RecordingHints& hints) {
  std::size_t count = 0;
  for (FilledLines lines(text); nextRecord(lines);) {
    if (!kFrameLimit.allows(++count)) kFrameLimit.refuse({file});
  }
  RecordReader reader(file, hints);
  FilledLines lines(text);
  for (std::size_t index = 0; index < count; ++index) {
    const TextLine line = *nextRecord(lines);
    if (index + 1 == count && !isWhole(line.text)) {
      warn(hints.onWarning, {file, line.number}, "the last frame is cut short, and was left out");
    } else {
      reader.add({parseLine(line, file), file, line.number, index});
    }
  }
  return reader.finish();
}

Draft readDocument(std::string_view text, const std::string& file, const RecordingHints& hints) {
  for (const char* list : {"", "frames", "data", "results"}) {
    if (text.size() > 3 * kFrameLimit.most) kFrameLimit.check(listLength(text, list), {file});
  }
  const Json document = parseLeniently(text, file, kRecordingValueLimit);
  const Json* frames = document.is_array() ? &document : member(document, {"frames", "data", "results"});
  RecordReader reader(file, hints);
  if (frames != nullptr && frames->is_array()) {
    for (std::size_t index = 0; index < frames->size(); ++index)
      reader.add({(*frames)[index], file, 0, index});
  } else {
    reader.add({document, file});
  }
  Draft draft = reader.finish();
  const Json* rate = member(document, {"fps"});
  if (draft.countsFrames && hints.rate == 0 && rate != nullptr && unwrapped(*rate).is_number()) {
    const double fps = unwrapped(*rate).get<double>();
    if (fps > 1 / kLatestTime) draft.secondsPerUnit = 1 / fps;
  }
  return draft;
}

}  // namespace

void JsonRecord::reject(std::string_view cause) const {
  fail({file, line}, line > 0 ? std::string(cause) : fmt::format("frame {}: {}", index, cause));
}

const Json& unwrapped(const Json& value) {
  const Json* inner = &value;
  while (inner->is_array() && inner->size() == 1) inner = &inner->front();
  return *inner;
}

double JsonRecord::number(const Json& wrapped, std::string_view what) const {
  const Json& item = unwrapped(wrapped);
  if (item.is_null()) return NAN;
  if (item.is_number()) return item.get<double>();
  const std::optional<double> quoted = item.is_string() ? parseNumber(item.get<std::string>()) : std::nullopt;
  if (!quoted) reject(fmt::format("{} must be a number, not {:.40}", what, jsonText(item)));
  return *quoted;
}

Vec4 JsonRecord::numbers(const Json& item, std::size_t count, std::string_view what) const {
  Vec4 values(0);
  int index = 0;
  for (const Json& part : list(item, count, what)) values[index++] = static_cast<float>(number(part, what));
  return values;
}

std::span<const Json> JsonRecord::list(const Json& item, std::size_t count, std::string_view what) const {
  if (const Json& inner = unwrapped(item); inner.is_array() && inner.size() == count)
    return inner.get_ref<const Json::array_t&>();
  if (!item.is_array() || item.size() != count)
    reject(fmt::format("{} must be a list of {}{}", what, count,
                       item.is_array() ? fmt::format(", not of {}", item.size()) : ""));
  return item.get_ref<const Json::array_t&>();
}

std::uint64_t JsonRecord::id(const Json& wrapped) const {
  const Json& item = unwrapped(wrapped);
  if (item.is_structured()) reject("a body's id must be a number or text");
  return bodyId(item.is_string() ? item.get<std::string>() : jsonText(item));
}

const Json* member(const Json& object, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    if (const auto found = object.find(key); found != object.end() && !found->is_null()) return &*found;
  }
  return nullptr;
}

Draft readJson(std::string_view text, const std::string& file, const RecordingHints& hints) {
  FilledLines lines(text);
  const std::optional<TextLine> first = nextRecord(lines);
  const bool oneEachLine = nextRecord(lines) && isWhole(first->text);
  return oneEachLine ? readLines(text, file, hints) : readDocument(text, file, hints);
}

}  // namespace gestura::impl::inline formats
