#include "speech/visemes.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "speech/text/spelling.hpp"

namespace gestura::impl::inline speech {
namespace {

using enum Viseme;

/// Some letters, or a phoneme, and the shapes they make. Sil is none.
struct Sound {
  std::string_view written;
  Viseme first = Sil;
  Viseme second = Sil;
};

// clang-format off
constexpr auto kPhonemes = std::to_array<Sound>({
    {"p", PP}, {"b", PP}, {"m", PP}, {"em", PP}, {"f", FF}, {"v", FF}, {"th", TH}, {"dh", TH},
    {"t", DD}, {"d", DD}, {"dx", DD}, {"k", Kk}, {"g", Kk}, {"ng", Kk}, {"hh", Kk}, {"hv", Kk},
    {"ch", CH}, {"jh", CH}, {"sh", CH}, {"zh", CH}, {"s", SS}, {"z", SS},
    {"n", Nn}, {"en", Nn}, {"nx", Nn}, {"l", Nn}, {"el", Nn}, {"r", RR}, {"er", RR}, {"axr", RR},
    {"aa", Aa}, {"ae", Aa}, {"ah", Aa}, {"ax", E}, {"eh", E}, {"ih", I}, {"iy", I}, {"y", I},
    {"ao", O}, {"uh", U}, {"uw", U}, {"w", U},
    {"ay", Aa, I}, {"aw", Aa, U}, {"ey", E, I}, {"ow", O, U}, {"oy", O, I}});

/// Longest first.
constexpr auto kSpellings = std::to_array<Sound>({
    {"tion", CH, Nn}, {"ough", O}, {"eigh", E, I}, {"igh", Aa, I}, {"sch", CH}, {"tch", CH}, {"eau", O},
    {"th", TH}, {"sh", CH}, {"ch", CH}, {"zh", CH}, {"ph", FF}, {"wh", U}, {"wr", RR}, {"kn", Nn},
    {"ck", Kk}, {"ng", Kk}, {"qu", Kk, U}, {"ce", SS, E}, {"ci", SS, I},
    {"ee", I}, {"ea", I}, {"ie", I}, {"oo", U}, {"ou", U}, {"oa", O},
    {"a", Aa}, {"b", PP}, {"c", Kk}, {"d", DD}, {"e", E}, {"f", FF}, {"g", Kk}, {"h", Kk}, {"i", I},
    {"j", CH}, {"k", Kk}, {"l", Nn}, {"m", PP}, {"n", Nn}, {"o", O}, {"p", PP}, {"q", Kk}, {"r", RR},
    {"s", SS}, {"t", DD}, {"u", U}, {"v", FF}, {"w", U}, {"x", Kk, SS}, {"y", I}, {"z", SS}});
// clang-format on

bool isVowel(char letter) { return std::string_view("aeiou").find(letter) != std::string_view::npos; }

Seconds lengthOf(Viseme shape) { return shape >= Aa ? 0.088 : 0.068; }

Seconds lengthOf(std::span<const Viseme> shapes) {
  Seconds length = 0;
  for (const Viseme shape : shapes) length += lengthOf(shape);
  return length;
}

}  // namespace

std::vector<Viseme> spelledShapes(std::string_view word) {
  const std::string sound = romanised(word);
  std::string_view rest = sound;
  const std::size_t n = rest.size();
  const bool silentE = n > 3 && rest[n - 1] == 'e' && !isVowel(rest[n - 2]) && isVowel(rest[n - 3]);
  if (silentE && isAscii(word.back())) rest.remove_suffix(1);
  std::vector<Viseme> shapes;
  while (!rest.empty()) {
    const Sound& next =
        *std::ranges::find_if(kSpellings, [&](const Sound& s) { return rest.starts_with(s.written); });
    for (const Viseme shape : {next.first, next.second}) {
      if (shape != Sil && (shapes.empty() || shapes.back() != shape)) shapes.push_back(shape);
    }
    rest.remove_prefix(next.written.size());
  }
  return shapes;
}

void addPhoneme(std::string_view phoneme, Seconds start, Seconds end, std::vector<VisemeSpan>& visemes) {
  const auto sound = std::ranges::find(kPhonemes, phoneme, &Sound::written);
  if (sound == kPhonemes.end()) return;
  const Seconds glide = sound->second == Sil ? end : start + 0.65 * (end - start);
  visemes.push_back({sound->first, start, glide});
  if (sound->second != Sil) visemes.push_back({sound->second, glide, end});
}

Seconds spokenLength(std::string_view word) { return std::max(lengthOf(spelledShapes(word)), 0.1); }

Seconds longestLength(std::string_view word) { return 1.25 * spokenLength(word) + 0.1; }

std::vector<VisemeSpan> spellVisemes(std::span<const Word> words) {
  // A word that is timed as far longer than it can be said has swallowed the pause after it.
  constexpr double kMostStretch = 3;
  std::vector<VisemeSpan> visemes;
  for (const Word& word : words) {
    if (word.end <= word.start) continue;
    const std::vector<Viseme> shapes = spelledShapes(word.text);
    const double stretch = std::min((word.end - word.start) / lengthOf(shapes), kMostStretch);
    Seconds time = word.start;
    for (const Viseme shape : shapes) {
      visemes.push_back({shape, time, std::min(time + stretch * lengthOf(shape), word.end)});
      time = visemes.back().end;
    }
  }
  return visemes;
}

}  // namespace gestura::impl::inline speech
