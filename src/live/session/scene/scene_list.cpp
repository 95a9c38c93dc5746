#include "live/session/scene/scene_list.hpp"

#include <fmt/core.h>

#include "live/session/limits.hpp"

namespace gestura::live {

std::vector<std::shared_ptr<LiveScene>> SceneList::all() const {
  const std::lock_guard lock(listing_);
  std::vector<std::shared_ptr<LiveScene>> scenes;
  for (const Slot& slot : slots_) {
    if (slot.scene) scenes.push_back(slot.scene);
  }
  return scenes;
}

std::shared_ptr<LiveScene> SceneList::findIfAny(const std::string& name) const {
  const std::lock_guard lock(listing_);
  for (const Slot& slot : slots_) {
    if (slot.scene && slot.scene->name() == name) return slot.scene;
  }
  return nullptr;
}

std::shared_ptr<LiveScene> SceneList::find(const std::string& name) const {
  if (std::shared_ptr<LiveScene> scene = findIfAny(name)) return scene;
  throw Refusal(HttpStatus::NotFound, fmt::format("there is no scene \"{}\"; create it first", name));
}

Json SceneList::create(const std::string& name, const SceneChanges& changes, const Peer* owner) {
  checkName(name, "a scene");
  const std::lock_guard lock(changing_);
  const std::shared_ptr<LiveScene> old = findIfAny(name);
  if (!old && all().size() >= limits::kScenes)
    throw Refusal(HttpStatus::TooMany, fmt::format("there are {} scenes; remove some", limits::kScenes));
  LiveScene::checkNewCast(changes, old.get());
  if (old) drop(*std::ranges::find(slots_, old, &Slot::scene));

  std::unique_lock listing(listing_);
  const auto vacant = std::ranges::find(slots_, nullptr, [](const Slot& slot) { return slot.scene.get(); });
  if (vacant == slots_.end()) {
    slots_.emplace_back();
  } else {
    slots_.splice(slots_.end(), slots_, vacant);
  }
  Slot& slot = slots_.back();
  listing.unlock();

  const auto scene = std::make_shared<LiveScene>(name, slot.mutex, subscriptions_);
  Json state = scene->change(changes);
  listing.lock();
  slot.scene = scene;
  slot.owner = owner;
  return state;
}

Json SceneList::change(const std::string& name, const SceneChanges& changes) {
  const std::lock_guard lock(changing_);
  return find(name)->change(changes);
}

void SceneList::remove(const std::string& name) {
  const std::lock_guard lock(changing_);
  drop(*std::ranges::find(slots_, find(name), &Slot::scene));
}

void SceneList::removeThoseOf(const Peer& owner) {
  const std::lock_guard lock(changing_);
  for (Slot& slot : slots_) {
    if (slot.scene && slot.owner == &owner) drop(slot);
  }
}

void SceneList::drop(Slot& slot) {
  slot.scene->close();
  subscriptions_.forget(slot.scene->topic());
  std::shared_ptr<LiveScene> closed;
  const std::lock_guard lock(listing_);
  closed.swap(slot.scene);
}

void SceneList::update(const WarningHandler& onWarning) const {
  for (const std::shared_ptr<LiveScene>& scene : all()) {
    try {
      scene->tryUpdate();
    } catch (const std::exception& error) {
      onWarning(fmt::format("{}: {}", scene->name(), error.what()));
    }
  }
}

}  // namespace gestura::live
