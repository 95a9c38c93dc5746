#pragma once

#include <atomic>

#include "live/session/actor.hpp"

namespace gestura::live {

/// A session's characters, and all that they are made from. Any thread may use it.
class Cast {
 public:
  /// With the default character.
  explicit Cast(SessionOptions options);

  const SessionOptions& options() const { return options_; }
  Audience& audience() { return audience_; }
  const Library& library() const { return library_; }
  TakeFolder& takes() { return takes_; }

  /// Throws Refusal if there is none.
  std::shared_ptr<Actor> find(const std::string& name) const;

  /// In the order of their making.
  std::vector<std::shared_ptr<Actor>> actors() const;

  /// Makes or replaces a character. With an `owner`, it goes when that leaves.
  Json create(const std::string& name, const Value& request, const Peer* owner = nullptr);
  void remove(const std::string& name);
  void dismiss(const Peer& owner);

  /// Characters that wear a rig of that name change to it.
  OutfitPtr addRig(const std::string& name, const Rig& rig, std::size_t bytes);

  /// It goes when the last character that wears it does.
  void removeRig(const std::string& name);

  /// Lets `change` write to the user's pack, and then gives that to every character.
  void changePack(const std::function<void(const std::filesystem::path& pack)>& change,
                  const WarningHandler& onWarning);

  /// Brings every character to `now`, and sends their poses. One that is busy is waited for until `patience`
  /// is over, and then left out. For one thread only.
  void step(std::uint32_t number, double now, std::chrono::nanoseconds patience);

 private:
  std::shared_ptr<Actor> findIfAny(const std::string& name) const;
  void drop(const std::shared_ptr<Actor>& actor);
  Library::InUse isWorn() const;
  void refreshOutfits();

  const SessionOptions options_;
  Audience audience_;
  Library library_;
  TakeFolder takes_;
  std::atomic<double> now_ = 0;
  std::string poses_;

  std::mutex changing_;  ///< Held throughout any change to the cast or the library.
  std::uint32_t lastId_ = 0;
  std::map<std::string, const Peer*> owners_;

  mutable std::mutex listing_;  ///< Held only to read or write the list, so that no frame waits.
  std::vector<std::shared_ptr<Actor>> actors_;
};

}  // namespace gestura::live
