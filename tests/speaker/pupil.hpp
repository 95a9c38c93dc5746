#pragma once

#include "talker.hpp"

namespace gestura::test {

/// A clip in which the mannequin says `text` with those settings.
inline SpeakerTake takeOf(const std::string& text, const Choices& choices, std::uint64_t seed = 0) {
  const Settings settings = Talker::chosen(Settings().setSeed(seed), choices);
  const Script script = Speech(text).script(Talker::mannequins(), settings);
  return {.file = "talk.vrma",
          .clipBytes = Animation::render(Talker::mannequins(), {{script}}, {{settings}, 30}).encode(".vrma")};
}

inline std::string allParagraphs() {
  std::string text;
  for (const std::string_view paragraph : kParagraphs) text.append(paragraph) += ' ';
  return text;
}

/// The speaker "pupil", learned into a pack of its own.
struct Pupil {
  Scratch scratch;
  Warnings warnings;
  LearnedSpeaker learned;
  gestura::Pack pack;

  explicit Pupil(const std::vector<SpeakerTake>& takes)
      : learned(learnSpeaker(takes, scratch.path(),
                             {.name = "pupil", .source = {.onWarning = warnings.handler()}})),
        pack(gestura::Pack::load(scratch.path())) {}

  gestura::Repertoire on(const gestura::Rig& rig = gestura::Rig::mannequin()) const {
    return gestura::Repertoire(rig, {pack, gestura::Pack::builtin()});
  }

  Talker talker(Choices choices = {}, Settings settings = {}) const {
    choices.emplace_back("speaker", "pupil");
    return Talker(choices, std::move(settings), on());
  }
};

}  // namespace gestura::test
