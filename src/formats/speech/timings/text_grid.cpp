#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/speech/timings/readers.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Praat's long and short forms are the same quoted texts and free-standing numbers. All else is comment.
class Values {
 public:
  Values(std::string_view text, const std::string& file) : rest_(text), where_{file, 1} {}

  const Location& where() const { return where_; }

  std::string text() {
    if (!next().starts_with('"')) fail(where_, "the TextGrid has a number where a text in quotes belongs");
    std::string text;
    do {  // A quote within it is doubled.
      const std::size_t end = rest_.find('"', 1);
      if (end == rest_.npos) fail(where_, "the TextGrid has a text whose quote is not closed");
      text += rest_.substr(0, end);
      skip(end + 1);
    } while (rest_.starts_with('"'));
    return text.substr(1);
  }

  double number() {
    const std::string_view word = next();
    if (word.starts_with('"')) fail(where_, "the TextGrid has a text where a number belongs");
    skip(word.size());
    return parseNumber(word).value_or(0);
  }

 private:
  void skip(std::size_t count) {
    where_.line += static_cast<int>(std::ranges::count(rest_.substr(0, count), '\n'));
    rest_.remove_prefix(std::min(count, rest_.size()));
  }

  std::string_view next() {
    for (;;) {
      skip(rest_.find_first_not_of(" \t\r\n="));
      if (rest_.empty()) fail(where_, "the TextGrid is cut short");
      const std::string_view word =
          rest_.substr(0, rest_.find_first_of(rest_[0] == '!' ? "\r\n" : " \t\r\n="));
      if (word[0] == '"' || parseNumber(word)) return word;
      skip(word.size());
    }
  }

  std::string_view rest_;
  Location where_;
};

/// Aligners' marks for a pause or a noise.
bool isPause(std::string_view label) {
  return label.empty() || label == "sil" || label == "sp" || label == "spn" || label[0] == '[' ||
         (label[0] == '<' && label != "<unk>");
}

}  // namespace

void readTextGrid(std::string_view text, const std::string& file, TimingsWriter& out) {
  Values values(text, file);
  values.text();
  if (const std::string kind = values.text(); kind != "TextGrid")
    fail(values.where(), fmt::format("this is a {} of Praat's; save the TextGrid", kind));
  values.number();
  values.number();
  Timings chosen;
  std::string chosenName;
  int chosenRank = -1;
  for (double tiers = values.number(); tiers >= 1; --tiers) {
    const bool hasIntervals = values.text() == "IntervalTier";
    const std::string name = values.text();
    values.number();
    values.number();
    Timings own;
    TimingsWriter writer(own);
    for (double count = values.number(); count >= 1; --count) {
      const Seconds start = std::max(values.number(), 0.0);
      const Seconds end = hasIntervals ? values.number() : 0;
      const std::string label(trimmed(values.text()));
      if (!hasIntervals || isPause(label)) continue;
      if (const std::string fault = writer.add({label, start, end}); !fault.empty())
        fail(values.where(), fault);
    }
    const auto has = [key = lowered(name)](const char* part) { return key.find(part) != std::string::npos; };
    const int rank = own.empty() ? -1 : has("word") || has("ort") ? 2 : has("phon") ? 0 : 1;
    if (rank == 2 && chosenRank == 2 && has("word") && lowered(chosenName).find("word") != std::string::npos)
      fail({file},
           fmt::format(R"(the tiers "{}" and "{}" both have words; keep one speaker's)", chosenName, name));
    if (rank > chosenRank) std::tie(chosen, chosenName, chosenRank) = std::tuple(std::move(own), name, rank);
  }
  for (TimedText& timed : chosen) {
    if (const std::string fault = out.add(std::move(timed)); !fault.empty()) fail({file}, fault);
  }
}

}  // namespace gestura::impl::inline formats
