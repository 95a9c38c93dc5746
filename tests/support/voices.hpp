#pragma once

#include <fstream>
#include <iomanip>
#include <map>
#include <set>

#include "formats/file.hpp"
#include "formats/speech/read_audio.hpp"
#include "speech/visemes.hpp"
#include "support/files.hpp"

/// The corpus's human voices, with their reference times. Nothing was fitted to them.
namespace gestura::test {

struct Timed {
  std::string name;
  double start = 0;
  double end = 0;
};

struct HumanVoice {
  std::string text;
  impl::Audio audio;
  std::vector<Timed> words;
  std::vector<Timed> phones;  ///< ARPAbet, with a vowel's stress. A pause is none of them.
};

inline impl::Audio audioIn(const std::filesystem::path& file) {
  return impl::readAudio(impl::readFile(file), file.string());
}

inline std::vector<HumanVoice> englishVoices(const std::filesystem::path& speech) {
  std::set<std::filesystem::path> grids;
  for (const auto& entry : std::filesystem::directory_iterator(speech / "english")) {
    if (entry.path().extension() == ".TextGrid") grids.insert(entry.path());
  }
  std::vector<HumanVoice> voices;
  for (std::filesystem::path file : grids) {
    std::ifstream grid(file);
    HumanVoice& voice = voices.emplace_back(HumanVoice{.audio = audioIn(file.replace_extension(".wav"))});
    std::vector<Timed>* tier = nullptr;
    Timed timed;
    for (std::string word; grid >> word;) {
      if (word == "xmin") grid >> word >> timed.start;
      if (word == "xmax") grid >> word >> timed.end;
      if (word == "name") tier = tier == nullptr ? &voice.words : &voice.phones;
      if (word == "text" && grid >> word >> std::quoted(timed.name) && !timed.name.empty() &&
          timed.name != "sp" && timed.name != "sil")
        tier->push_back(timed);
    }
    for (const Timed& word : voice.words)
      voice.text += (word.name == "<unk>" ? "something" : word.name) + ' ';
  }
  return voices;
}

/// Without words. Each phone is the nearest in English.
inline std::vector<HumanVoice> russianVoices(const std::filesystem::path& speech) {
  const std::map<std::string, std::string> nearest{
      {"aa", "AA1"}, {"ee", "EH1"}, {"ii", "IY1"}, {"oo", "AO1"}, {"uu", "UW1"}, {"yy", "IH1"},
      {"a", "AH0"},  {"ay", "AX0"}, {"ae", "AX0"}, {"e", "EH0"},  {"i", "IY0"},  {"y", "IH0"},
      {"u", "UW0"},  {"ur", "UW0"}, {"c", "S"},    {"ch", "CH"},  {"sch", "SH"}, {"sh", "SH"},
      {"zh", "ZH"},  {"j", "Y"},    {"h", "HH"},   {"hh", "HH"}};
  std::vector<HumanVoice> voices;
  for (int i = 1; i <= 6; ++i) {
    const std::string stem = (speech / "russian" / "ru_000").string() + std::to_string(i);
    HumanVoice& voice = voices.emplace_back(HumanVoice{.audio = audioIn(stem + ".wav")});
    std::ifstream labels(stem + ".lab");
    std::string name;
    labels >> name;
    for (double start = 0, end = 0, colour = 0; labels >> end >> colour >> name; start = end) {
      const std::string own(1, static_cast<char>(std::toupper(name[0])));
      if (name != "pau")
        voice.phones.push_back({nearest.contains(name) ? nearest.at(name) : own, start, end});
    }
  }
  return voices;
}

class WithHumanVoices : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_CORPUS();
    english = englishVoices(corpus() / "speech");
  }

  std::vector<HumanVoice> english;
};

inline bool isStressed(const Timed& phone) { return phone.name.back() == '1' || phone.name.back() == '2'; }
inline bool closesLips(const Timed& phone) {
  return phone.name == "P" || phone.name == "B" || phone.name == "M";
}

/// A moment belongs to the syllable of the nearest vowel.
inline bool isInStressedSyllable(const HumanVoice& voice, double time) {
  return isStressed(*std::ranges::min_element(voice.phones, {}, [&](const Timed& phone) {
    return std::isdigit(phone.name.back()) != 0 ? std::max(phone.start - time, time - phone.end) : 1e9;
  }));
}

/// Of at least a quarter of a second, between two phones.
inline std::vector<Timed> pausesOf(const HumanVoice& voice) {
  std::vector<Timed> pauses;
  for (std::size_t i = 1; i < voice.phones.size(); ++i) {
    if (voice.phones[i].start > voice.phones[i - 1].end + 0.25)
      pauses.push_back({"", voice.phones[i - 1].end, voice.phones[i].start});
  }
  return pauses;
}

/// The share of cases that pass.
struct Tally {
  int passed = 0;
  int count = 0;

  void add(bool passes) {
    passed += passes ? 1 : 0;
    ++count;
  }

  double share(const std::string& what) const {
    std::cout << what << ": " << passed << " of " << count << ", " << 100.0 * passed / count << "%\n";
    return static_cast<double>(passed) / count;
  }
};

}  // namespace gestura::test
