#include "live/session/session.hpp"

#include <fmt/core.h>

#include <thread>

#include "live/session/protocol/requests.hpp"

namespace gestura::live {

Session::Session(SessionOptions options)
    : options_(std::move(options)), library_(options_), takes_(options_.ownPack.parent_path() / "takes") {
  const Json plain = Json::object();
  create(kDefaultName, requestOf(plain));
}

std::vector<std::shared_ptr<LiveCharacter>> Session::characters() const {
  const std::lock_guard lock(listing_);
  return characters_;
}

std::shared_ptr<LiveCharacter> Session::findIfAny(const std::string& name) const {
  const std::lock_guard lock(listing_);
  const auto found = std::ranges::find(characters_, name, &LiveCharacter::name);
  return found == characters_.end() ? nullptr : *found;
}

std::shared_ptr<LiveCharacter> Session::find(const std::string& name) const {
  if (std::shared_ptr<LiveCharacter> character = findIfAny(name)) return character;
  throw Refusal(HttpStatus::NotFound, fmt::format("there is no character \"{}\"; create it first", name));
}

Json Session::create(const std::string& name, const JsonField& request, const Peer* owner) {
  checkName(name, "a character");
  request.allowOnly(fmt::format("rig rules passedTags {}", settingKeys()));
  const Settings settings = changedSettings(options_.settings, request);
  const SpeechOptions speech = speechOptionsOf(request);
  const bool isDefault = name == kDefaultName;
  if (isDefault && owner != nullptr) throw Error("the character \"default\" cannot be temporary");

  const std::lock_guard lock(changing_);
  std::shared_ptr<LiveCharacter> character = findIfAny(name);
  const bool isNew = !character;
  if (isNew && characters().size() >= options_.capacity.characters)
    throw Refusal(HttpStatus::TooMany,
                  fmt::format("there are {} characters; remove some", options_.capacity.characters));
  if (isNew) {
    character = std::make_shared<LiveCharacter>(name, now_, subscriptions_, takes_,
                                                isDefault ? options_.sinks : std::vector<PoseSinkMaker>());
  }
  character->restart(++lastId_,
                     {library_.find(std::string(request["rig"].textOr(kDefaultName))), settings, speech});
  owners_[name] = owner;
  if (isNew) {
    const std::lock_guard listing(listing_);
    characters_.push_back(character);
  }
  library_.sweep(isInUse());
  return character->describe();
}

void Session::drop(const std::shared_ptr<LiveCharacter>& character) {
  owners_.erase(character->name());
  character->markRemoved();
  subscriptions_.forget(character->name());
  const std::lock_guard lock(listing_);
  std::erase(characters_, character);
}

void Session::remove(const std::string& name) {
  if (name == kDefaultName)
    throw Refusal(HttpStatus::Conflict, "the character \"default\" can be replaced, but not removed");
  const std::lock_guard lock(changing_);
  drop(find(name));
  library_.sweep(isInUse());
}

void Session::disconnect(const Peer& owner) {
  subscriptions_.leave(owner);
  scenes_.removeThoseOf(owner);
  const std::lock_guard lock(changing_);
  for (const std::shared_ptr<LiveCharacter>& character : characters()) {
    if (owners_.at(character->name()) == &owner) drop(character);
  }
  library_.sweep(isInUse());
}

RigLibrary::InUse Session::isInUse() const {
  return [this](const std::string& rig) {
    return std::ranges::any_of(characters(),
                               [&](const auto& character) { return character->loaded()->name == rig; });
  };
}

LoadedRigPtr Session::addRig(const std::string& name, const Rig& rig, std::size_t bytes) {
  const std::lock_guard lock(changing_);
  LoadedRigPtr added = library_.add(name, rig, bytes, isInUse());
  for (const std::shared_ptr<LiveCharacter>& character : characters()) {
    if (character->loaded()->name == name) character->changeRig(++lastId_, added);
  }
  return added;
}

void Session::removeRig(const std::string& name) {
  const std::lock_guard lock(changing_);
  library_.retire(name);
  library_.sweep(isInUse());
}

void Session::changePack(const std::function<void(const std::filesystem::path&)>& change,
                         const WarningHandler& onWarning) {
  change(options_.ownPack);
  const std::lock_guard lock(changing_);
  library_.reloadOwnPack(onWarning);
  for (const std::shared_ptr<LiveCharacter>& character : characters())
    character->changePacks(library_.find(character->loaded()->name));
}

void Session::step(std::uint32_t number, double now, std::chrono::nanoseconds patience) {
  now_ = now;
  poses_.clear();
  struct Posed {
    std::shared_ptr<LiveCharacter> character;
    std::size_t start;
    std::size_t size;
  };
  std::vector<Posed> posed;
  const auto takesStep = [&](const std::shared_ptr<LiveCharacter>& character) {
    const std::size_t start = poses_.size();
    try {
      if (!character->tryStep(now, poses_)) return false;
    } catch (const std::exception& error) {
      options_.onWarning(fmt::format("{}: {}", character->name(), error.what()));
    }
    if (poses_.size() > start) posed.push_back({character, start, poses_.size() - start});
    return true;
  };

  std::vector<std::shared_ptr<LiveCharacter>> waiting = characters();
  std::erase_if(waiting, takesStep);
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!waiting.empty() && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    std::erase_if(waiting, takesStep);
  }

  scenes_.update(options_.onWarning);

  std::vector<FramePart> parts;
  parts.reserve(posed.size());
  for (const auto& [character, start, size] : posed)
    parts.push_back({&character->name(), std::string_view(poses_).substr(start, size)});
  subscriptions_.publishFrame(number, parts);
}

}  // namespace gestura::live
