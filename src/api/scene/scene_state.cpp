#include "api/scene/scene_state.hpp"

#include <fmt/core.h>

#include "api/access.hpp"
#include "body/ik/bearing.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "schedule/candidates/pack_lookup.hpp"

namespace gestura::impl {
namespace {

void takePosture(const Dialogue::Role& role, const std::string& file, const Participant& member) {
  if (role.posture.empty()) return;
  const std::string name = uppered(role.posture);
  PostureBehavior posture;
  if (name == "SITTING" || name == "STANDING" || name == "CROUCHING") {
    posture.stance = name;
  } else {
    posture.name = role.posture;
  }
  member.performer->perform(
      Block{.id = "header", .file = file, .behaviors = {{"posture", role.line, posture}}}, *member.clock);
}

}  // namespace

/// Somebody who is placed with no `facing` turns to the others, and a little to the front.
void takePlaces(const Dialogue& dialogue, Party& party) {
  std::vector<Vec3> soles;
  Vec3 middle(0);
  for (const Dialogue::Role& role : dialogue.roles) {
    soles.push_back(role.place.value_or(party.named(role.name).footing().position));
    middle += soles.back() / static_cast<float>(dialogue.roles.size());
  }
  for (std::size_t i = 0; i < soles.size(); ++i) {
    const Dialogue::Role& role = dialogue.roles[i];
    const Vec3 way = unitOr(across(middle - soles[i], kY), kZ) + 0.4F * kZ;
    if (role.place || role.facing)
      party.stand(party.named(role.name), soles[i], role.facing.value_or(bearingOf(way).x));
  }
}

std::filesystem::path ScreenplayState::pathOf(const std::string& name, int line) const {
  if (!folder)
    fail({dialogue.file, line},
         fmt::format("\"{}\" is a file, and only a screenplay that is loaded from one may name any", name));
  std::string portable = name;
  std::ranges::replace(portable, '\\', '/');
  return *folder / toPath(portable);
}

void SceneState::update() {
  if (std::exchange(isUpdating, true)) return;
  try {
    party.followClocks();
    party.followEyes();
    conversation.update();
    lines.update();
  } catch (...) {
    isUpdating = false;
    throw;
  }
  isUpdating = false;
}

void SceneState::advanceTo(Seconds time) {
  if (isUpdating) throw Error("a scene cannot be advanced from a handler of one of its characters");
  update();
  while (party.now < time) {
    party.moveClocks(std::max(party.now, std::min({time, conversation.nextDue(), lines.nextDue()})));
    // Feedback may add and remove characters.
    for (std::size_t i = 0; i < party.members().size(); ++i) {  // NOLINT(modernize-loop-convert)
      const std::shared_ptr<Participant> member = party.members()[i];
      member->performer->advance(*member->clock);
    }
    update();
  }
}

void SceneState::write(const Participant& speaker, Speech speech, const LineOptions& line,
                       const std::string& mood, DraftState& draft) {
  if (line.pause && !(std::abs(*line.pause) <= kLatestTime))
    throw Error(fmt::format("{} is no pause; give seconds, below 0 for an overlap", *line.pause));
  std::vector<std::string> to = party.addressees(line.to, speaker);
  const Context& context = speaker.performer->context();
  CharacterSettings settings = context.settings;
  settings.emotion = sameIgnoringCase(mood, "neutral") ? "" : mood;
  checkEmotion(context.repertoire->packs(), settings, {});
  settings.seed += scramble(linesSaid++);
  if (!draft.speakers.contains(speaker.name))
    draft.speakers.emplace(speaker.name, DraftState::Speaker{context.repertoire, context.targets});
  draft.lines.push_back(
      {speaker.name,
       std::move(speech),
       std::move(settings),
       {nullptr, {}, std::move(to), std::string(trimmed(line.mood)), line.pause, line.cutsIn}});
}

DraftState SceneState::draft(const std::shared_ptr<const ScreenplayState>& screenplay,
                             const SpeechOptions& options) {
  const Dialogue& dialogue = screenplay->dialogue;
  std::vector<const Participant*> cast;
  std::vector<std::string> moods;
  for (const Dialogue::Role& role : dialogue.roles) {
    const Participant& member = *cast.emplace_back(&party.named(role.name));
    const std::string* mood = lines.moodOf(member);
    moods.push_back(mood != nullptr ? *mood : member.performer->settings().emotion);
  }
  for (const auto& [name, position] : dialogue.targets) party.setTarget(name, position);

  DraftState draft{options, screenplay};
  for (const Dialogue::Speech& line : dialogue.speeches) {
    Speech speech(line.text);
    if (!line.audio.empty()) speech.loadAudio(screenplay->pathOf(line.audio, line.line));
    if (!line.timings.empty()) speech.loadTimings(screenplay->pathOf(line.timings, line.line));
    if (!line.mood.empty()) moods[line.role] = line.mood;
    try {
      write(*cast[line.role], std::move(speech), {line.to, line.mood, line.pause, line.cutsIn},
            moods[line.role], draft);
    } catch (const Error& error) {
      fail({dialogue.file, line.line}, error.what());
    }
  }
  return draft;
}

Seconds SceneState::queue(DraftState& draft) {
  // Every line is voiced before any is queued, so that a fault in one leaves the scene as it was.
  draft.voice();
  update();
  for (DraftState::Line& line : draft.lines) {
    const Participant& speaker = party.named(line.speaker);
    if (&speaker.performer->repertoire().avatar() != &draft.speakers.at(line.speaker).repertoire->avatar())
      throw Error(fmt::format("{} has changed rigs since the line was drafted; send it again", line.speaker));
    line.written.speaker = &speaker;
  }
  if (conversation.keepsPast) sources.insert(sources.end(), draft.sources.begin(), draft.sources.end());
  if (draft.screenplay) {
    const Dialogue& dialogue = draft.screenplay->dialogue;
    takePlaces(dialogue, party);
    for (const Dialogue::Role& role : dialogue.roles)
      takePosture(role, dialogue.file, party.named(role.name));
  }
  Seconds start = kNever;
  for (DraftState::Line& line : draft.lines)
    start = std::min(start, lines.add(std::move(line.written), draft.hasTime ? LineQueue::kPreparation : 0));
  update();
  return start;
}

}  // namespace gestura::impl
