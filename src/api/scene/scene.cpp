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
  return queue(draft(name, speech, line, options));
}

void Scene::play(const Screenplay& screenplay, const SpeechOptions& options) {
  queue(draft(screenplay, options));
}

Draft Scene::draft(std::string_view name, const Speech& speech, const LineOptions& line,
                   const SpeechOptions& options) {
  impl::SceneState& scene = *state_;
  scene.update();
  const impl::Participant& speaker = scene.party.named(name);
  const std::string* queued = scene.lines.moodOf(speaker);
  const std::string mood = !impl::trimmed(line.mood).empty() ? std::string(impl::trimmed(line.mood))
                           : queued != nullptr               ? *queued
                                                             : speaker.performer->settings().emotion;
  auto draft = std::make_unique<impl::DraftState>(impl::DraftState{options});
  draft->hasTime = scene.lines.nextStart({.speaker = &speaker, .pause = line.pause, .cutsIn = line.cutsIn}) >=
                       scene.party.now + impl::LineQueue::kPreparation ||
                   speaker.performer->settings().delaySpeech.value_or(false);
  scene.write(speaker, speech, line, mood, *draft);
  return Draft(std::move(draft));
}

Draft Scene::draft(const Screenplay& screenplay, const SpeechOptions& options) {
  state_->update();
  return Draft(std::make_unique<impl::DraftState>(state_->draft(impl::Access::state(screenplay), options)));
}

double Scene::queue(Draft draft) { return state_->queue(*draft.state_); }

const std::string& Scene::performerOf(const Script& script) const {
  const impl::Block& block = impl::Access::block(script);
  const impl::Party& party = state_->party;
  if (block.character.empty() && party.members().size() != 1)
    impl::fail({block.file}, "the block needs a characterId, which is one of " + impl::joined(party.names()));
  return block.character.empty() ? party.members().front()->name : party.named(block.character).name;
}

void Scene::perform(const Script& script) {
  const impl::Block& block = impl::Access::block(script);
  impl::Party& party = state_->party;
  const impl::Participant& actor = party.named(performerOf(script));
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

const std::string& Scene::speaking() const {
  static const std::string kNobody;
  const impl::Participant* speaker = state_->conversation.speaking();
  return speaker != nullptr ? speaker->name : kNobody;
}

}  // namespace gestura
