#include "live/session/character/live_character.hpp"

#include <algorithm>

#include "gestura/style.hpp"

namespace gestura::live {

LiveCharacter::LiveCharacter(std::string name, double born, const Subscriptions& subscriptions,
                             TakeFolder& takes, std::vector<PoseSinkMaker> sinkMakers)
    : name_(std::move(name)),
      born_(born),
      sinkMakers_(std::move(sinkMakers)),
      events_(name_, subscriptions),
      tracking_(takes) {}

void LiveCharacter::restart(std::uint32_t id, const CharacterSetup& setup) {
  const Character trial(setup.loaded->repertoire, {setup.settings});  // Fits the posture outside the lock.
  locked([&] {
    begin(id, setup.loaded, setup.settings);
    setup_.settings = setup.settings;
    setup_.speech = setup.speech;
    targets_.clear();
  });
}

void LiveCharacter::changeRig(std::uint32_t id, const LoadedRigPtr& loaded) {
  const Character trial(loaded->repertoire, {setup().settings});
  locked([&] {
    begin(id, loaded, settings_);
    for (const auto& [name, position] : targets_) performance_->character.setTarget(name, position);
  });
}

void LiveCharacter::changePacks(const LoadedRigPtr& loaded) {
  const Character trial(loaded->repertoire, {setup().settings});
  locked([&] {
    performance_->character.setRepertoire(loaded->repertoire);
    setup_.loaded = loaded;
    events_.publish(kPresence, "character", description(), rigMember_);
  });
}

void LiveCharacter::begin(std::uint32_t id, const LoadedRigPtr& loaded, const Settings& settings) {
  const CharacterOptions options{
      .settings = settings, .onWarning = toCommand(), .onFeedback = [this](const std::string& xml) {
        events_.publishFeedback(xml);
      }};
  auto next = std::make_unique<Performance>(
      Performance{id, Character(loaded->repertoire, options), {}, PosePacker(loaded->rig)});
  for (const PoseSinkMaker& make : sinkMakers_) next->sinks.push_back(make(loaded->rig));
  if (performance_) {
    performance_->character.interrupt();  // Whoever waits for a block hears that it has ended.
    next->character.advance(performance_->character.time());
  }
  performance_ = std::move(next);
  settings_ = settings;
  setup_.loaded = loaded;
  tracking_.drive(performance_->character);
  events_.forgetBlocks();
  rigMember_ = R"("rig":)" + jsonText(loaded->description);
  events_.publish(kPresence, "character", description(), rigMember_);
}

std::uint32_t LiveCharacter::id() const {
  const std::lock_guard lock(mutex_);
  return performance_->id;
}

LoadedRigPtr LiveCharacter::loaded() const {
  const std::lock_guard lock(mutex_);
  return setup_.loaded;
}

CharacterSetup LiveCharacter::setup() const {
  const std::lock_guard lock(mutex_);
  CharacterSetup setup = setup_;
  for (const auto& [name, position] : targets_) setup.settings.setTarget(name, position);
  return setup;
}

Json LiveCharacter::description() const {
  Json described = style();
  described.update({{"name", name_}, {"id", performance_->id}, {"time", performance_->character.time()}});
  return described;
}

Json LiveCharacter::style() const {
  const auto [effort, shape, busyHand, dominantHand] = styleOf(settings_);
  return {{"effort", effort}, {"shape", shape}, {"busyHand", busyHand}, {"dominantHand", dominantHand}};
}

void LiveCharacter::publishPlan() const {
  if (!events_.isWanted(kFeedback)) return;
  Json plan = parseJson(performance_->character.plan(), "");
  plan["time"] = performance_->character.time();
  events_.publish(kFeedback, "plan", {{"plan", std::move(plan)}});
}

Json LiveCharacter::describe() const {
  std::unique_lock lock(mutex_);
  Json described = description();
  const LoadedRigPtr loaded = setup_.loaded;
  lock.unlock();
  described["rig"] = loaded->description;
  return described;
}

void LiveCharacter::sendDescription(Peer& peer) const {
  const std::lock_guard inOrder(commanding_);
  std::unique_lock lock(mutex_);
  Json event = description();
  lock.unlock();
  peer.sendText(
      std::make_shared<const std::string>(events_.eventText("character", std::move(event), rigMember_)),
      false);
}

std::optional<UnvoicedSound> LiveCharacter::nextUnvoiced() const {
  // Far enough ahead for a busy voice, and near enough that an interrupt wastes little.
  constexpr double kLookAhead = 30;
  if (!events_.isWanted(kSound)) return std::nullopt;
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

void LiveCharacter::publishVoiced() {
  locked([&] { events_.noteVoiced(); });
}

bool LiveCharacter::tryStep(double now, std::string& frame) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return false;
  performance_->character.advance(std::max(0.0, now - born_ - performance_->character.time()));
  publishPose(frame);
  return true;
}

void LiveCharacter::stepBy(double seconds, std::span<const JointPose> base, std::string& frame) {
  const std::lock_guard lock(mutex_);
  performance_->character.advance(seconds);
  performance_->character.setBase(base);
  publishPose(frame);
}

void LiveCharacter::publishPose(std::string& frame) {
  auto& [id, character, stream, packer, sinks, voices] = *performance_;
  events_.publishSounds(character);
  const bool isWatched = events_.isWanted(kPoses);
  if (isWatched || !sinks.empty()) packer.take(character);
  if (isWatched) packer.append(frame, id, character.time());
  for (const PoseSink& sink : sinks) sink(character.time(), packer.local(), packer.face());
}

void LiveCharacter::locked(const std::function<void()>& work, Json* warnings) {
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
  events_.publishSounds(performance_->character);
}

WarningHandler LiveCharacter::toCommand() {
  return [this](const std::string& message) {
    if (warnings_ != nullptr) warnings_->push_back(problemOf(message));
  };
}

}  // namespace gestura::live
