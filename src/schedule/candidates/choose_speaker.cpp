#include "schedule/candidates/choose_speaker.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gestura::impl::inline schedule {
namespace {

std::shared_ptr<const Speaker> speakerNamed(const Packs& packs, std::string_view name) {
  std::vector<std::string> names;
  for (const auto& pack : packs) {
    for (const Speaker& speaker : pack->speakers) {
      if (sameIgnoringCase(speaker.name, name)) return {pack, &speaker};
      names.push_back(speaker.name);
    }
  }
  static const auto kUsual = std::make_shared<const Speaker>();
  if (sameIgnoringCase(name, kUsual->name)) return kUsual;
  names.emplace_back(kNoSpeaker);
  throw Error(fmt::format("no pack has the speaker \"{}\"; there are {}", name, joined(names)));
}

}  // namespace

std::shared_ptr<const Speaker> chooseSpeaker(const Packs& packs, const CharacterSettings& settings) {
  if (sameIgnoringCase(settings.speaker, kNoSpeaker)) return nullptr;
  std::shared_ptr<const Speaker> named = speakerNamed(packs, settings.speaker);
  if (settings.speakerDials.empty()) return named;
  auto tuned = std::make_shared<Speaker>(*named);
  for (const auto& [dial, value] : settings.speakerDials) (*tuned).*dial = value;
  return tuned;
}

std::optional<Side> dominantHandOf(const Speaker* speaker, const CharacterSettings& settings) {
  if (!settings.dominantHand && speaker != nullptr && speaker->handedness < 0) return kLeft;
  return settings.dominantHand;
}

void checkPosture(const Packs& packs, const Speaker& speaker, const WarningHandler& warnings) {
  if (speaker.posture.empty()) return;
  for (const auto& pack : packs) {
    for (const Posture& posture : pack->postures) {
      if (sameIgnoringCase(posture.name, speaker.posture)) return;
    }
  }
  warn(warnings, {},
       fmt::format("no pack has the posture \"{}\" of the speaker {}", speaker.posture, speaker.name));
}

bool speakerMakesBeats(const Packs& packs, const CharacterSettings& settings) {
  const auto first = std::ranges::find_if(packs, [](const auto& pack) { return !pack->postures.empty(); });
  return chooseSpeaker(packs, settings) &&
         (settings.over || first == packs.end() || (*first)->postures.front().loop->isWritten);
}

PlanSettings planSettingsOf(const Packs& packs, const CharacterSettings& settings) {
  PlanSettings plan = settings.plan;
  plan.trunkFollows = !settings.over && speakerMakesBeats(packs, settings);
  return plan;
}

}  // namespace gestura::impl::inline schedule
