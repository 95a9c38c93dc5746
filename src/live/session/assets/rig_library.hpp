#pragma once

#include <functional>
#include <mutex>
#include <set>

#include "gestura/pack.hpp"
#include "live/session/options.hpp"
#include "live/session/protocol/message.hpp"

namespace gestura::live {

inline constexpr const char* kDefaultName = "default";

/// A rig with the packs on it. It is constant: a change to either makes another.
struct LoadedRig {
  std::string name;
  Json description;
  std::size_t bytes = 0;  ///< Of its upload.
  Rig rig;
  Repertoire repertoire;
};
using LoadedRigPtr = std::shared_ptr<const LoadedRig>;

/// A session's rigs and packs. Any thread may read it, and one at a time may change it.
class RigLibrary {
 public:
  /// `options` outlive it.
  explicit RigLibrary(const SessionOptions& options);

  /// Throws Refusal if there is none.
  LoadedRigPtr find(const std::string& name) const;
  std::vector<std::string> names() const;
  std::vector<Pack> packs() const;

  using InUse = std::function<bool(const std::string& name)>;

  /// Replaces any of that name. For room it drops the oldest that are not in use. Throws Refusal.
  LoadedRigPtr add(const std::string& name, const Rig& rig, std::size_t bytes, const InUse& inUse);

  /// Marks it for `sweep`, which drops those that are no longer in use. Throws Refusal.
  void retire(const std::string& name);
  void sweep(const InUse& inUse);

  void reloadOwnPack(const WarningHandler& onWarning);

 private:
  std::vector<LoadedRigPtr> rigs() const;
  void replaceRigs(std::vector<LoadedRigPtr> rigs);

  const SessionOptions& options_;
  std::vector<Pack> packs_;
  int lastRevision_ = 1;
  std::set<std::string> retired_;

  mutable std::mutex mutex_;
  std::vector<LoadedRigPtr> rigs_;  ///< The default, and then the oldest first.
};

}  // namespace gestura::live
