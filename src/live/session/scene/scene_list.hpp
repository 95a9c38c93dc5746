#pragma once

#include <list>

#include "live/session/scene/live_scene.hpp"

namespace gestura::live {

/// A session's scenes. Any thread may use it.
class SceneList {
 public:
  explicit SceneList(Subscriptions& subscriptions) : subscriptions_(subscriptions) {}

  /// In the order of their making.
  std::vector<std::shared_ptr<LiveScene>> all() const;

  /// The first gives null, and the second throws Refusal.
  std::shared_ptr<LiveScene> findIfAny(const std::string& name) const;
  std::shared_ptr<LiveScene> find(const std::string& name) const;

  /// Makes or replaces a scene. With an `owner`, it goes when that leaves.
  Json create(const std::string& name, const SceneChanges& changes, const Peer* owner);
  Json change(const std::string& name, const SceneChanges& changes);
  void remove(const std::string& name);
  void removeThoseOf(const Peer& owner);

  /// Once a frame. A scene that is busy with a command is left out.
  void update(const WarningHandler& onWarning) const;

 private:
  /// It is never freed, since a character that has left may still be waiting for its mutex.
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<LiveScene> scene;
    const Peer* owner = nullptr;
  };

  void drop(Slot& slot);

  Subscriptions& subscriptions_;
  std::mutex changing_;         ///< Held throughout any change of who is in which scene.
  mutable std::mutex listing_;  ///< Held only to read or write the slots, so that no frame waits.
  std::list<Slot> slots_;
};

}  // namespace gestura::live
