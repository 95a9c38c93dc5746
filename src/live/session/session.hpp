#pragma once

#include <atomic>

#include "live/session/character/live_character.hpp"
#include "live/session/scene/scene_list.hpp"

namespace gestura::live {

/// A session's characters and scenes, and all that they are made from. Any thread may use it.
class Session {
 public:
  /// With the default character.
  explicit Session(SessionOptions options);

  const SessionOptions& options() const { return options_; }
  Subscriptions& subscriptions() { return subscriptions_; }
  const RigLibrary& library() const { return library_; }
  SceneList& scenes() { return scenes_; }
  TakeFolder& takes() { return takes_; }

  /// If there is none, the first gives null and the second throws Refusal.
  std::shared_ptr<LiveCharacter> findIfAny(const std::string& name) const;
  std::shared_ptr<LiveCharacter> find(const std::string& name) const;

  /// In the order of their making.
  std::vector<std::shared_ptr<LiveCharacter>> characters() const;

  /// Makes or replaces a character. With an `owner`, it goes when that leaves.
  Json create(const std::string& name, const JsonField& request, const Peer* owner = nullptr);
  void remove(const std::string& name);
  void disconnect(const Peer& owner);

  /// Characters that use a rig of that name change to it.
  LoadedRigPtr addRig(const std::string& name, const Rig& rig, std::size_t bytes);

  /// It goes when the last character that uses it does.
  void removeRig(const std::string& name);

  /// Lets `change` write to the user's pack, and then gives that to every character.
  void changePack(const std::function<void(const std::filesystem::path& pack)>& change,
                  const WarningHandler& onWarning);

  /// Brings every character to `now`, and sends their poses. One that is busy is waited for until `patience`
  /// is over, and then left out. For one thread only.
  void step(std::uint32_t number, double now, std::chrono::nanoseconds patience);

 private:
  void drop(const std::shared_ptr<LiveCharacter>& character);
  RigLibrary::InUse isInUse() const;

  const SessionOptions options_;
  Subscriptions subscriptions_;
  RigLibrary library_;
  TakeFolder takes_;
  std::atomic<double> now_ = 0;
  std::string poses_;

  std::mutex changing_;  ///< Held throughout any change to the characters or the library.
  std::uint32_t lastId_ = 0;
  std::map<std::string, const Peer*> owners_;

  mutable std::mutex listing_;  ///< Held only to read or write the list, so that no frame waits.
  std::vector<std::shared_ptr<LiveCharacter>> characters_;
  SceneList scenes_{subscriptions_};
};

}  // namespace gestura::live
