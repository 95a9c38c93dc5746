#include "live/session/actor.hpp"

#include <algorithm>

#include "gestura/style.hpp"

namespace gestura::live {

Actor::Actor(std::string name, double born, const Audience& audience, TakeFolder& takes,
             std::vector<PoseSinkMaker> sinkMakers)
    : name_(std::move(name)),
      born_(born),
      sinkMakers_(std::move(sinkMakers)),
      herald_(name_, audience),
      tracking_(takes) {}

void Actor::become(std::uint32_t id, const Role& role) {
  const Character rehearsal(role.outfit->repertoire, {role.settings});  // Fits the posture outside the lock.
  act([&] {
    begin(id, role.outfit, role.settings);
    role_.settings = role.settings;
    targets_.clear();
  });
}

void Actor::changeOutfit(std::uint32_t id, const OutfitPtr& outfit) {
  const Character rehearsal(outfit->repertoire, {role().settings});
  act([&] {
    begin(id, outfit, dialled_);
    for (const auto& [name, position] : targets_) performance_->character.setTarget(name, position);
  });
}

void Actor::begin(std::uint32_t id, const OutfitPtr& outfit, const Settings& settings) {
  const CharacterOptions options{.settings = settings,
                                 .onWarning = toCommand(),
                                 .onFeedback = [this](const std::string& xml) { herald_.tellFeedback(xml); }};
  auto next = std::make_unique<Performance>(
      Performance{id, Character(outfit->repertoire, options), {}, PosePacker(outfit->rig)});
  for (const PoseSinkMaker& make : sinkMakers_) next->sinks.push_back(make(outfit->rig));
  if (performance_) {
    performance_->character.interrupt();  // Whoever waits for a block hears that it has ended.
    next->character.advance(performance_->character.time());
  }
  performance_ = std::move(next);
  dialled_ = settings;
  role_.outfit = outfit;
  tracking_.drive(performance_->character);
  herald_.forgetBlocks();
  rigMember_ = R"("rig":)" + messageText(outfit->description);
  herald_.tell(kPresence, "character", description(), rigMember_);
}

std::uint32_t Actor::id() const {
  const std::lock_guard lock(mutex_);
  return performance_->id;
}

OutfitPtr Actor::outfit() const {
  const std::lock_guard lock(mutex_);
  return role_.outfit;
}

Role Actor::role() const {
  const std::lock_guard lock(mutex_);
  Role role = role_;
  for (const auto& [name, position] : targets_) role.settings.setTarget(name, position);
  return role;
}

Json Actor::description() const {
  const StyleText style = styleOf(dialled_);
  return {{"name", name_},
          {"effort", style.effort},
          {"shape", style.shape},
          {"id", performance_->id},
          {"time", performance_->character.time()}};
}

void Actor::tellPlan() const {
  if (!herald_.isWanted(kFeedback)) return;
  Json plan = Json::parse(performance_->character.plan());
  plan["time"] = performance_->character.time();
  herald_.tell(kFeedback, "plan", {{"plan", std::move(plan)}});
}

Json Actor::describe() const {
  std::unique_lock lock(mutex_);
  Json described = description();
  const OutfitPtr outfit = role_.outfit;
  lock.unlock();
  described["rig"] = outfit->description;
  return described;
}

void Actor::introduceTo(Peer& peer) const {
  const std::lock_guard inOrder(commanding_);
  std::unique_lock lock(mutex_);
  Json event = description();
  lock.unlock();
  peer.sendText(
      std::make_shared<const std::string>(herald_.eventText("character", std::move(event), rigMember_)),
      false);
}

std::optional<UnvoicedSound> Actor::nextUnvoiced() const {
  // Far enough ahead for a busy voice, and near enough that an interrupt wastes little.
  constexpr double kLookAhead = 30;
  if (!herald_.isWanted(kSound)) return std::nullopt;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return std::nullopt;
  const Character& character = performance_->character;
  std::optional<UnvoicedSound> next;
  for (auto& [sound, voice] : character.deferredSounds(character.time() + kLookAhead)) {
    const double dueIn = sound.start - character.time();
    if (!sound.samples && (!next || dueIn < next->dueIn)) next = {dueIn, std::move(voice)};
  }
  return next;
}

void Actor::tellVoiced() {
  act([&] { herald_.noteVoiced(); });
}

bool Actor::tryStep(double now, std::string& frame) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return false;
  step(std::max(0.0, now - born_ - performance_->character.time()), frame);
  return true;
}

void Actor::stepBy(double seconds, std::string& frame) {
  const std::lock_guard lock(mutex_);
  step(seconds, frame);
}

void Actor::step(double seconds, std::string& frame) {
  auto& [id, character, stream, packer, sinks] = *performance_;
  character.advance(seconds);
  herald_.tellSounds(character);
  const bool isWatched = herald_.isWanted(kPoses);
  if (isWatched || !sinks.empty()) packer.take(character);
  if (isWatched) packer.append(frame, id, character.time());
  for (const PoseSink& sink : sinks) sink(character.time(), packer.local(), packer.face());
}

void Actor::act(const std::function<void()>& work, Json* warnings) {
  const std::lock_guard inOrder(commanding_);
  const std::lock_guard lock(mutex_);
  warnings_ = warnings;
  try {
    work();
  } catch (...) {
    warnings_ = nullptr;
    throw;
  }
  warnings_ = nullptr;
  herald_.tellSounds(performance_->character);
}

WarningHandler Actor::toCommand() {
  return [this](const std::string& message) {
    if (warnings_ != nullptr) warnings_->push_back(problemOf(message));
  };
}

}  // namespace gestura::live
