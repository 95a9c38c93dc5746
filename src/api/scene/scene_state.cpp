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

SceneLine SceneState::write(const Participant& speaker, const Speech& speech, const LineOptions& line,
                            const std::string& mood, bool hasTime, const SpeechOptions& options) {
  if (line.pause && !(std::abs(*line.pause) <= kLatestTime))
    throw Error(fmt::format("{} is no pause; give seconds, below 0 for an overlap", *line.pause));
  std::vector<std::string> to = party.addressees(line.to, speaker);
  CharacterSettings settings = speaker.performer->settings();
  settings.emotion = sameIgnoringCase(mood, "neutral") ? "" : mood;
  checkEmotion(speaker.performer->repertoire().packs(), settings, {});
  settings.seed += scramble(linesSaid++);
  const Script script = Access::script(speech, speaker.performer->repertoire(), settings, hasTime, options);
  if (conversation.keepsPast) sources.push_back(Access::sources(script));
  return {&speaker,   Access::block(script), std::move(to), std::string(trimmed(line.mood)), line.pause,
          line.cutsIn};
}

void SceneState::play(const ScreenplayState& screenplay, const SpeechOptions& options) {
  const Dialogue& dialogue = screenplay.dialogue;
  std::vector<const Participant*> cast;
  std::vector<std::string> moods;
  for (const Dialogue::Role& role : dialogue.roles) {
    const Participant& member = *cast.emplace_back(&party.named(role.name));
    const std::string* mood = lines.moodOf(member);
    moods.push_back(mood != nullptr ? *mood : member.performer->settings().emotion);
  }
  for (const auto& [name, position] : dialogue.targets) party.setTarget(name, position);

  // Every line is voiced before any is queued, so that a fault in one leaves the scene as it was.
  std::vector<SceneLine> written;
  for (const Dialogue::Speech& line : dialogue.speeches) {
    const Location where{dialogue.file, line.line};
    Speech speech(line.text);
    if (!line.audio.empty()) speech.loadAudio(screenplay.pathOf(line.audio, line.line));
    if (!line.timings.empty()) speech.loadTimings(screenplay.pathOf(line.timings, line.line));
    if (!line.mood.empty()) moods[line.role] = line.mood;
    SpeechOptions own = options;
    std::vector<std::string> warnings;
    own.onWarning = [&](const std::string& message) { warnings.push_back(message); };
    try {
      written.push_back(write(*cast[line.role], speech, {line.to, line.mood, line.pause, line.cutsIn},
                              moods[line.role], true, own));
    } catch (const Error& error) {
      fail(where, error.what());
    }
    for (const std::string& message : warnings) warn(options.onWarning, where, message);
    written.back().block.file = dialogue.file;
    for (Behavior& behavior : written.back().block.behaviors) behavior.line = line.line;
  }
  takePlaces(dialogue, party);
  for (std::size_t i = 0; i < cast.size(); ++i) takePosture(dialogue.roles[i], dialogue.file, *cast[i]);
  for (SceneLine& line : written) lines.add(std::move(line), LineQueue::kPreparation);
  update();
}

}  // namespace gestura::impl
