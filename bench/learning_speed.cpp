// gestura_learning_speed [TAKE...] prints the processor time that it takes to learn a speaker from those
// takes, or from an hour of the presenter's talk, and to plan a sentence with that speaker and with its dials
// alone.
#include <fmt/core.h>

#include <ctime>

#include "formats/temporary_folder.hpp"
#include "gestura/gestura.hpp"

namespace {
using namespace gestura;

constexpr const char* kSentence =
    "The river carries sand down from the hills, and the tide pushes it straight back in. ";

double secondsFor(const auto& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

Settings talkingAs(const char* speaker) {
  return Settings().set("speech.voice", "false").set("speaker", speaker);
}

std::vector<SpeakerTake> anHourOfTalk() {
  const Repertoire repertoire(Rig::mannequin());
  std::string text;
  for (int i = 0; i < 60; ++i) text += kSentence;
  std::vector<SpeakerTake> takes;
  for (double seconds = 0; seconds < 3600;) {
    const Settings settings = talkingAs("presenter").setSeed(takes.size());
    const Animation talk =
        Animation::render(repertoire, {{Speech(text).script(repertoire, settings)}}, {{settings}, 30});
    takes.push_back({.file = "talk.vrma", .clipBytes = talk.encode(".vrma")});
    seconds += static_cast<double>(talk.frameCount()) / talk.fps();
  }
  return takes;
}

/// Each sentence comes when the last is over, so that the speaker has a past to avoid.
double millisecondsToPlan(const Repertoire& repertoire, const Settings& settings) {
  constexpr int kRounds = 500;
  const Script script = Speech(kSentence).script(repertoire, settings);
  Character character(repertoire, {settings});
  character.perform(script);
  return 1000.0 / kRounds * secondsFor([&] {
           for (int round = 0; round < kRounds; ++round) {
             character.advance(8);
             character.perform(script);
           }
         });
}

}  // namespace

int main(int count, char** arguments) try {
  std::vector<SpeakerTake> takes;
  for (const char* file : std::span(arguments, count).subspan(1)) takes.push_back({file});
  if (takes.empty()) takes = anHourOfTalk();
  const impl::TemporaryFolder pack;
  LearnedSpeaker learned;
  const double learning = secondsFor([&] { learned = learnSpeaker(takes, pack.path(), {"pupil"}); });
  fmt::print("{:8.1f} s to learn {:.1f} minutes\n", learning, learned.seconds / 60);
  std::vector<Pack> packs{Pack::builtin()};
  fmt::print("{:8.1f} ms to load the pack\n",
             1000 * secondsFor([&] { packs.push_back(Pack::load(pack.path())); }));
  const Repertoire repertoire(Rig::mannequin(), packs);
  Settings dialsAlone = talkingAs("default");
  for (const auto& [dial, value] : learned.dials) dialsAlone.set("speaker." + dial, fmt::format("{}", value));
  fmt::print("{:8.3f} ms to plan a sentence with its {} strokes\n",
             millisecondsToPlan(repertoire, talkingAs("pupil")), learned.strokes);
  fmt::print("{:8.3f} ms with its dials alone\n", millisecondsToPlan(repertoire, dialsAlone));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
