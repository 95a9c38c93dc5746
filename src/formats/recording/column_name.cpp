#include "formats/recording/column_name.hpp"

#include <algorithm>
#include <vector>

#include "core/text.hpp"

namespace gestura::impl::inline formats {
namespace {

using Words = std::vector<std::string>;

/// In lower case. A word ends at punctuation, before a capital, and between letters and digits.
Words wordsOf(std::string_view name) {
  enum Kind { kOther, kDigit, kLower, kUpper };
  Words words;
  Kind previous = kOther;
  for (const char c : name) {
    const auto within = [c](char low, char high) { return c >= low && c <= high; };
    const bool isLower = within('a', 'z') || static_cast<unsigned char>(c) > 127;
    const Kind kind = isLower ? kLower : within('A', 'Z') ? kUpper : within('0', '9') ? kDigit : kOther;
    if (kind != kOther) {
      if (kind != previous && !(kind == kLower && previous == kUpper)) words.emplace_back();
      words.back() += lowered({&c, 1});
    }
    previous = kind;
  }
  return words;
}

bool isAmong(std::string_view word, std::string_view list) {
  return std::ranges::count(split(list), word) > 0;
}

bool has(const Words& words, std::string_view list) {
  return std::ranges::any_of(words, [&](const std::string& word) { return isAmong(word, list); });
}

/// Whether there were any.
bool remove(Words& words, std::string_view list) {
  return std::erase_if(words, [&](const std::string& word) { return isAmong(word, list); }) > 0;
}

std::string keyOf(Words words) {
  if (has(words, "abt")) remove(words, "k 4 abt");
  remove(words, "joint joints type landmark landmarks pose skel skeleton xn nui");
  std::string side = remove(words, "l") ? "left " : remove(words, "r") ? "right " : "";
  std::string key = joined(words, "");
  for (const std::string_view name : {"left", "right"}) {
    if (const std::size_t at = key.find(name); at != std::string::npos) {
      key.erase(at, name.size());
      side = std::string(name) + " ";
    }
  }
  return side + key;
}

}  // namespace

ColumnName readColumnName(std::string_view name) {
  Words words = wordsOf(name);
  if (has(words, "depth color colour image img pixel screen px norm normalized vel velocity floor presence"))
    return {};
  if (has(words, "time timestamp stamp ts ticks datetime seconds millis usec") ||
      (!words.empty() && words[0] == "t" && words.size() <= 2 && !has(words, "x y z")))
    return {kFieldTime};
  if (has(words, "frame frames frameid")) return {kFieldFrame};
  if (has(words, "bodyid trackingid userid") || words == Words{"id"} ||
      (has(words, "body user person player skeleton tracking") &&
       (words.size() == 1 || has(words, "id idx index")) && words.size() <= 3))
    return {kFieldBody};

  bool turns = remove(words, "orient orientation ori rot rotation quat quaternion q");
  const bool places = remove(words, "pos position camera world");
  remove(words, "m cm mm");
  const auto axis = std::ranges::find_if(
      words, [](const std::string& word) { return isAmong(word, "x y z w qx qy qz qw"); });
  if (axis != words.end()) {
    const int index = axis->back() == 'w' ? 3 : axis->back() - 'x';
    turns = turns || axis->size() == 2;
    words.erase(axis);
    if (index == 3) return {places ? kFieldState : kFieldQw, keyOf(words)};
    return {static_cast<Field>((turns ? kFieldQx : kFieldX) + index), keyOf(words)};
  }
  if (remove(words, "state status confidence conf c visibility vis v score tracked trackingstate") &&
      !turns) {
    remove(words, "tracking level");
    return {kFieldState, keyOf(words)};
  }
  return {};
}

std::string jointKey(std::string_view name) { return keyOf(wordsOf(name)); }

double timeUnitIn(std::string_view name) {
  const Words words = wordsOf(name);
  if (has(words, "ns nsec nanos nanoseconds")) return has(words, "100") ? 1e-7 : 1e-9;
  if (has(words, "ticks tick")) return 1e-7;
  if (has(words, "us µs μs usec micros microseconds")) return 1e-6;
  if (has(words, "ms msec millis milliseconds")) return 1e-3;
  return has(words, "s sec secs seconds") ? 1 : 0;
}

}  // namespace gestura::impl::inline formats
