#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "body/avatar.hpp"
#include "body/retarget.hpp"
#include "gesture/fitted_gesture.hpp"
#include "gesture/pack.hpp"

namespace gestura::impl {

/// Packs on one avatar. Each motion is fitted when it is first planned, and then shared by every character.
/// It is safe to use from several threads, and what it returns lives as long as it does.
class Repertoire {
 public:
  Repertoire(std::shared_ptr<const Avatar> avatar, Packs packs);

  const Avatar& avatar() const { return *avatar_; }
  const Physique& physique() const { return *avatar_->physique; }
  const Packs& packs() const { return packs_; }

  /// The first that any pack names.
  const Posture& firstPosture() const { return firstPosture_; }

  const FittedGesture& gesture(const Asset& asset, bool mirror) const;
  const BodyMotion& animation(const Asset& asset) const { return motion(asset, false); }
  const BodyMotion& loop(const Asset& asset) const { return motion(asset, true); }

 private:
  using Key = std::pair<const Asset*, bool>;

  const BodyMotion& motion(const Asset& asset, bool loops) const;

  std::shared_ptr<const Avatar> avatar_;
  Packs packs_;
  Posture firstPosture_;
  mutable std::mutex mutex_;
  mutable std::map<Key, FittedGesture> gestures_;
  mutable std::map<Key, BodyMotion> motions_;
};

}  // namespace gestura::impl
