#include "gestura/scene.hpp"

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/scene/scene_state.hpp"
#include "body/ik/bearing.hpp"
#include "core/text.hpp"

namespace gestura {
namespace {

impl::BoneFrame frameOf(std::string_view name, const Placement& placement) {
  if (!std::isfinite(placement.heading)) throw Error("a heading must be a number of radians");
  return {impl::checkedTarget(name, placement.position), glm::angleAxis(placement.heading, impl::kY)};
}

}  // namespace

Scene::Scene() : state_(std::make_shared<impl::SceneState>()) {}
Scene::~Scene() = default;
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;

void Scene::add(const std::string& name, Character& character, const std::optional<Placement>& placement) {
  const std::shared_ptr<impl::CharacterState>& own = impl::Access::state(character);
  const auto place = placement ? std::optional(frameOf(name, *placement)) : std::nullopt;
  state_->conversation.join(state_->party.add(name, {own, &own->performer}, &own->now, place));
  state_->update();
}

void Scene::remove(std::string_view name) {
  const impl::Participant& member = state_->party.named(name);
  state_->lines.clear(&member);
  state_->conversation.leave(member);
  state_->party.remove(member);
}

std::vector<std::string> Scene::names() const { return state_->party.names(); }

void Scene::place(std::string_view name, const Placement& placement) {
  state_->party.place(state_->party.named(name), frameOf(name, placement));
}

Placement Scene::placement(std::string_view name) const {
  const auto& [position, turn] = state_->party.named(name).place;
  return {{position.x, position.y, position.z},
          std::remainder(2 * std::atan2(turn.y, turn.w), 2 * impl::kPi)};
}

void Scene::setTarget(std::string_view name, const Position& position) {
  state_->party.setTarget(name, impl::checkedTarget(name, position));
}

double Scene::say(std::string_view name, const Speech& speech, const LineOptions& line,
                  const SpeechOptions& options) {
  impl::SceneState& scene = *state_;
  scene.update();
  const impl::Participant& speaker = scene.party.named(name);
  const std::string* queued = scene.lines.moodOf(speaker);
  const std::string mood = !impl::trimmed(line.mood).empty() ? std::string(impl::trimmed(line.mood))
                           : queued != nullptr               ? *queued
                                                             : speaker.performer->settings().emotion;
  const bool hasTime =
      scene.lines.nextStart({.speaker = &speaker, .pause = line.pause, .cutsIn = line.cutsIn}) >=
          scene.party.now + impl::LineQueue::kPreparation ||
      speaker.performer->settings().delaySpeech.value_or(false);
  const double start = scene.lines.add(scene.write(speaker, speech, line, mood, hasTime, options),
                                       hasTime ? impl::LineQueue::kPreparation : 0);
  scene.update();
  return start;
}

void Scene::play(const Screenplay& screenplay, const SpeechOptions& options) {
  state_->update();
  state_->play(*impl::Access::state(screenplay), options);
}

void Scene::perform(const Script& script) {
  const impl::Block& block = impl::Access::block(script);
  impl::Party& party = state_->party;
  if (block.character.empty() && party.members().size() != 1)
    impl::fail({block.file}, "the block needs a characterId, which is one of " + impl::joined(party.names()));
  const impl::Participant& actor =
      block.character.empty() ? *party.members().front() : party.named(block.character);
  const std::vector members = party.members();  // Feedback may change them.
  actor.performer->expire(*actor.clock);
  actor.performer->perform(impl::Access::sharedBlock(script), *actor.clock);
  for (const auto& other : members) {
    const auto isTheirs = [&](const std::string& id) {
      return other->performer->timeOf({.block = id}).has_value();
    };
    if (other.get() != &actor && std::ranges::any_of(block.interrupt, isTheirs))
      other->performer->perform(impl::Block{.interrupt = block.interrupt}, *other->clock);
  }
  state_->update();
}

void Scene::address(std::string_view name, std::string_view to) {
  const impl::Participant& speaker = state_->party.named(name);
  state_->conversation.address(speaker, state_->party.addressees(to, speaker));
}

void Scene::interrupt() {
  state_->lines.clear();
  for (const auto& member : std::vector(state_->party.members()))
    member->performer->interrupt(*member->clock);
  state_->update();
}

void Scene::advance(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) throw Error("a scene's clock only runs forwards");
  state_->party.followClocks();
  state_->advanceTo(state_->party.now + seconds);
}

void Scene::update() { state_->update(); }

double Scene::time() const { return state_->party.now; }

double Scene::busyUntil() const { return state_->lines.end(); }

std::string Scene::speaking() const {
  const impl::Participant* speaker = state_->conversation.speaking();
  return speaker != nullptr ? speaker->name : "";
}

}  // namespace gestura
