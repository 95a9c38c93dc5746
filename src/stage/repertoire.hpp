#pragma once

#include <memory>

#include "body/rig/avatar.hpp"
#include "body/retarget/retarget.hpp"
#include "gesture/asset/fitted_gesture.hpp"
#include "gesture/asset/pack.hpp"
#include "laban/style.hpp"
#include "stage/poser.hpp"
#include "stage/shared_cache.hpp"

namespace gestura::impl {

/// A posture on one body.
struct Idle {
  const BodyMotion* loop = nullptr;
  const BodyMotion* still = nullptr;  ///< Its first pose, only breathing. Null without restraint.
  float restraint = 0;                ///< How much of `still` shows.
};

/// Packs on one avatar. Each motion is fitted when it is first planned, and then shared by every character.
/// It is safe to use from several threads, and must outlive what it returns.
class Repertoire {
 public:
  Repertoire(std::shared_ptr<const Avatar> avatar, Packs packs, PoserMaker makePoser = poserMakers().front());

  const Avatar& avatar() const { return *avatar_; }
  const Physique& physique() const { return *avatar_->physique; }
  const Poser& poser() const { return *poser_; }
  const Packs& packs() const { return packs_; }

  /// The first that any pack names.
  const Posture& firstPosture() const { return firstPosture_; }

  const FittedGesture& gesture(const Asset& asset, bool mirror) const;

  /// `plain` itself, unless `posture` raises the thighs into the hands' way.
  const FittedGesture& inPosture(const FittedGesture& plain, const BodyMotion& posture) const;

  /// `plain` itself, if there is nothing to change.
  std::shared_ptr<const FittedGesture> styled(const FittedGesture& plain, const Style& style,
                                              float restraint) const;

  std::shared_ptr<const BodyMotion> animation(const Asset& asset, const Style& style) const;
  Idle idle(const Asset& asset, float restraint) const;

 private:
  enum class Use : std::uint8_t { Once, Loop, Still };

  /// What a result is made from.
  struct Key {
    const void* source;
    const void* posture = nullptr;
    int variant = 0;

    std::uint64_t hash() const;
    bool operator==(const Key&) const = default;
  };
  struct StyleKey {
    const void* source;
    Style style;
    float restraint = 0;

    std::uint64_t hash() const;
    bool operator==(const StyleKey&) const = default;
  };

  const BodyMotion& motion(const Asset& asset, Use use) const;

  std::shared_ptr<const Avatar> avatar_;
  std::unique_ptr<const Poser> poser_;
  Packs packs_;
  Posture firstPosture_;
  mutable SharedCache<Key, FittedGesture> gestures_;
  mutable SharedCache<Key, BodyMotion> motions_;
  // Dials can take any value, so these two have to forget.
  mutable SharedCache<StyleKey, FittedGesture> styledGestures_{512};
  mutable SharedCache<StyleKey, BodyMotion> styledMotions_{16};
};

}  // namespace gestura::impl
