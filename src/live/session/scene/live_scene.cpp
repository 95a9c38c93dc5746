#include "live/session/scene/live_scene.hpp"

#include <fmt/core.h>

#include "live/session/limits.hpp"
#include "live/session/protocol/requests.hpp"

namespace gestura::live {
namespace {

[[noreturn]] void refuseAbsent(const std::string& name) {
  throw Refusal(
      HttpStatus::NotFound,
      fmt::format("there is no character \"{}\"; create it first, or name one as \"character\"", name));
}

[[noreturn]] void refuseEngaged(const LiveCharacter& character) {
  throw Refusal(
      HttpStatus::Conflict,
      fmt::format("the character \"{}\" is in a scene already; take it out first", character.name()));
}

}  // namespace

class LiveScene::Turn {
 public:
  explicit Turn(LiveScene& scene, Json* warnings = nullptr) : scene_(scene), lock_(scene.mutex_) {
    if (!scene.scene_)
      throw Refusal(HttpStatus::NotFound, fmt::format("the scene \"{}\" has been removed", scene.name_));
    scene.followCast();
    for (const Member& member : scene.members_) member.character->warnings_ = warnings;
  }

  ~Turn() {
    for (const Member& member : scene_.members_) member.character->warnings_ = nullptr;
  }

  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

 private:
  LiveScene& scene_;
  std::lock_guard<std::mutex> lock_;
};

LiveScene::LiveScene(std::string name, std::mutex& mutex, const Subscriptions& subscriptions)
    : name_(std::move(name)), topic_("/" + name_), mutex_(mutex), subscriptions_(subscriptions) {}

// Not inlined, so that a page fetches scenes only when it has one.
[[gnu::noinline, gnu::used]] LiveScene::~LiveScene() { release(); }

Json LiveScene::describe() {
  const Turn turn(*this);
  return state();
}

void LiveScene::sendDescription(Peer& peer) {
  const Turn turn(*this);
  peer.sendText(std::make_shared<const std::string>(stateEvent()), false);
}

void LiveScene::checkNewCast(const SceneChanges& changes, LiveScene* replaced) {
  std::optional<Turn> turn;
  if (replaced != nullptr) turn.emplace(*replaced);
  for (const SceneChanges::Part& part : changes.cast) {
    if (part.leaves) continue;
    if (!part.character) refuseAbsent(part.name);
    if (part.character->mutex_.isShared() && (replaced == nullptr || !replaced->has(*part.character)))
      refuseEngaged(*part.character);
  }
}

Json LiveScene::change(const SceneChanges& changes) {
  const Turn turn(*this);
  for (const SceneChanges::Part& part : changes.cast) apply(part);
  for (const auto& [name, position] : changes.targets) {
    if (targets_.size() >= limits::kTargets && !targets_.contains(name))
      throw Refusal(HttpStatus::TooMany, fmt::format("a scene has at most {} targets", limits::kTargets));
    scene_->setTarget(name, position);
    targets_.insert(name);
  }
  for (const SceneChanges::Part& part : changes.cast) {
    if (!part.to) continue;
    scene_->address(part.name, *part.to);
    member(part.name).to = *part.to;
  }
  publishChanges();
  return state();
}

void LiveScene::apply(const SceneChanges::Part& part) {
  const Member* known = findMember(part.name);
  if (known != nullptr && (part.leaves || (part.namesCharacter && part.character != known->character))) {
    if (!part.leaves && part.character->mutex_.isShared()) refuseEngaged(*part.character);
    leave(*known);
  }
  if (part.leaves) return;
  if (findMember(part.name) == nullptr) join(part);
  if (!part.position && !part.heading) return;
  const Placement before = scene_->placement(part.name);
  const Placement placement{part.position.value_or(before.position), part.heading.value_or(before.heading)};
  scene_->place(part.name, placement);
  member(part.name).placement = placement;
}

void LiveScene::join(const SceneChanges::Part& part) {
  if (!part.character) refuseAbsent(part.name);
  LiveCharacter& character = *part.character;
  if (character.mutex_.isShared()) refuseEngaged(character);
  character.mutex_.share(mutex_);
  try {
    const auto placement =
        part.position ? std::optional(Placement{*part.position, part.heading.value_or(0)}) : std::nullopt;
    scene_->add(part.name, character.performance_->character, placement);
  } catch (...) {
    character.mutex_.stopSharing();
    throw;
  }
  members_.push_back({part.name, part.character, character.performance_->id});
}

void LiveScene::leave(const Member& member) {
  scene_->remove(member.name);
  member.character->warnings_ = nullptr;
  member.character->mutex_.stopSharing();
  members_.erase(members_.begin() + (&member - members_.data()));
}

void LiveScene::followCast() {
  for (std::size_t i = members_.size(); i-- > 0;) {
    Member& member = members_[i];
    LiveCharacter& character = *member.character;
    if (character.isRemoved_) {
      leave(member);
    } else if (member.id != character.performance_->id) {
      scene_->remove(member.name);
      scene_->add(member.name, character.performance_->character, member.placement);
      member.id = character.performance_->id;
      try {
        scene_->address(member.name, member.to);
      } catch (const Error&) {
        member.to.clear();  // They have left.
      }
    }
  }
}

SpeechOptions LiveScene::speechOptionsFor(const Member& speaker, Json& warnings) {
  SpeechOptions options = speaker.character->setup_.speech;
  options.onWarning = collectInto(warnings);
  options.deferSound = true;
  options.longestAudio = limits::kRecordingSeconds;
  return options;
}

double LiveScene::say(const std::string& name, const Speech& speech, const LineOptions& line,
                      Json& warnings) {
  std::optional<Turn> turn(std::in_place, *this);
  Draft draft = scene_->draft(name, speech, line, speechOptionsFor(member(name), warnings));
  const bool isHeard = member(name).character->events_.isWanted(kSound);
  turn.reset();
  return queue(std::move(draft), isHeard, warnings).first;
}

double LiveScene::play(const Screenplay& screenplay, Json& warnings) {
  std::optional<Turn> turn(std::in_place, *this);
  bool isHeard = false;
  for (const Role& role : screenplay.roles())
    isHeard |= member(role.name).character->events_.isWanted(kSound);
  Draft draft =
      scene_->draft(screenplay, speechOptionsFor(member(screenplay.roles().front().name), warnings));
  turn.reset();
  return queue(std::move(draft), isHeard, warnings).second;
}

std::pair<double, double> LiveScene::queue(Draft draft, bool isHeard, Json& warnings) {
  draft.rehearse(isHeard);
  const Turn turn(*this, &warnings);
  const std::size_t count = draft.lineCount();
  std::erase_if(lineEnds_, [&](double end) { return end <= scene_->time(); });
  if (lineEnds_.size() + count > limits::kQueuedLines) {
    throw Refusal(
        HttpStatus::TooMany,
        fmt::format("at most {} lines may be queued; let some end, or interrupt", limits::kQueuedLines));
  }
  const double start = scene_->queue(std::move(draft));
  lineEnds_.insert(lineEnds_.end(), count, scene_->busyUntil());
  publishCommand();
  return {start, scene_->busyUntil()};
}

void LiveScene::perform(const JsonField& request, Json& warnings) {
  const std::string source = documentOf(request["script"]);
  checkLength("script", source, limits::kScriptBytes);
  if (!scriptFormatOf(source)) request["script"].reject("must be BML or JSON; for text, use say");
  const Script block = Script::parse(source, collectInto(warnings));

  std::optional<Turn> turn(std::in_place, *this);
  const std::shared_ptr<const LiveCharacter> actor = member(scene_->performerOf(block)).character;
  actor->checkRoom();
  const CharacterSetup setup{actor->setup_.loaded, actor->settings_};
  turn.reset();
  const Script timed = block.timed(setup.settings);
  // Alone, the actor knows neither the others nor their blocks, and the scene tells of what is wrong.
  try {
    actor->rehearse(timed, setup);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
  }

  turn.emplace(*this, &warnings);
  scene_->perform(timed);
  publishCommand();
}

void LiveScene::interrupt() {
  const Turn turn(*this);
  scene_->interrupt();
  for (const Member& member : members_) member.character->stop();
  lineEnds_.clear();
  scene_->update();
  publishCommand();
}

// Not inlined, as the destructor.
[[gnu::noinline, gnu::used]] void LiveScene::tryUpdate() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || !scene_) return;
  followCast();
  scene_->update();
  publishChanges();
}

void LiveScene::close() {
  release();
  subscriptions_.publish(topic_, kPresence, jsonText({{"type", "sceneRemoved"}, {"scene", name_}}));
}

void LiveScene::release() {
  const std::lock_guard lock(mutex_);
  scene_.reset();
  for (const Member& member : std::exchange(members_, {})) member.character->mutex_.stopSharing();
}

LiveScene::Member* LiveScene::findMember(std::string_view name) {
  const auto found = std::ranges::find(members_, name, &Member::name);
  return found == members_.end() ? nullptr : &*found;
}

LiveScene::Member& LiveScene::member(std::string_view name) {
  if (Member* found = findMember(name)) return *found;
  throw Refusal(HttpStatus::NotFound,
                fmt::format("the scene has no character \"{}\"; add it to the cast", name));
}

bool LiveScene::has(const LiveCharacter& character) const {
  return std::ranges::any_of(members_, [&](const Member& one) { return one.character.get() == &character; });
}

Json LiveScene::state() const {
  Json cast = Json::array();
  for (const Member& member : members_) {
    const auto [position, heading] = scene_->placement(member.name);
    cast.push_back({{"name", member.name},
                    {"character", member.character->name()},
                    {"position", position},
                    {"heading", heading}});
  }
  const std::string& speaking = scene_->speaking();
  return {{"scene", name_},
          {"cast", std::move(cast)},
          {"speaking", speaking.empty() ? Json() : Json(speaking)},
          {"busy", isBusy()},
          {"time", scene_->time()}};
}

std::string LiveScene::stateEvent() const {
  Json event = state();
  event["type"] = "scene";
  return jsonText(event);
}

void LiveScene::publishCommand() {
  for (const Member& member : members_) {
    LiveCharacter& character = *member.character;
    character.events_.publishSounds(character.performance_->character);
  }
  publishChanges();
}

void LiveScene::publishChanges() {
  bool hasNews =
      members_.size() != toldCount_ || isBusy() != toldBusy_ || scene_->speaking() != toldSpeaking_;
  for (Member& member : members_) {
    const Placement now = scene_->placement(member.name);
    hasNews |= !member.told || member.told->position != now.position || member.told->heading != now.heading;
    member.told = now;
  }
  if (!hasNews) return;
  toldCount_ = members_.size();
  toldBusy_ = isBusy();
  toldSpeaking_ = scene_->speaking();
  if (subscriptions_.wants(topic_, kPresence)) subscriptions_.publish(topic_, kPresence, stateEvent());
}

}  // namespace gestura::live
