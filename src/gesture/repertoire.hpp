#pragma once

#include <memory>

#include "body/ik/limb_measures.hpp"
#include "body/rig/avatar.hpp"
#include "core/shared_cache.hpp"
#include "gesture/asset/fitted_gesture.hpp"
#include "gesture/asset/pack.hpp"
#include "gesture/style/styled_motion.hpp"

namespace gestura::impl::inline gesture {

/// A posture on one body.
struct Idle {
  std::shared_ptr<const BodyMotion> loop;
  std::shared_ptr<const BodyMotion> still;  ///< Its first pose, only breathing. Null without restraint.
  float restraint = 0;                      ///< How much of `still` shows.
  bool isWritten = false;                   ///< As its Asset.
  bool isSeated = false;
};

/// A motion of a pack, as it is to be played.
struct GestureForm {
  const Asset* asset = nullptr;
  bool mirror = false;
  bool endsRaised = false;  ///< See endingRaised.
  bool holdsReady = false;  ///< See withoutStroke.

  auto operator<=>(const GestureForm&) const = default;
};

/// Packs on one avatar. Each motion is fitted when it is first planned, and then shared by every character
/// and style. It is safe to use from several threads.
class Repertoire {
 public:
  Repertoire(std::shared_ptr<const Avatar> avatar, Packs packs);

  const Avatar& avatar() const { return *avatar_; }
  const std::shared_ptr<const Avatar>& sharedAvatar() const { return avatar_; }
  const Physique& physique() const { return *avatar_->physique; }
  const LimbMeasures& limbs() const { return limbs_; }
  const Packs& packs() const { return packs_; }

  /// The first that any pack names.
  const Posture& firstPosture() const { return firstPosture_; }

  /// Where `posture` raises the thighs into the hands' way, the gesture is fitted round them.
  const std::shared_ptr<const FittedGesture>& gesture(
      GestureForm form, const std::shared_ptr<const BodyMotion>& posture = {}) const;

  const std::shared_ptr<const StylableMotion>& animation(const Asset& asset) const;
  Idle idle(const Asset& asset, float restraint) const;

  /// Stands for any seated pose that a host gives.
  std::shared_ptr<const BodyMotion> seated() const { return idle(*seated_.loop, 0).loop; }

 private:
  std::shared_ptr<const Avatar> avatar_;
  LimbMeasures limbs_;
  Packs packs_;
  Posture firstPosture_;
  Posture seated_;
  mutable SharedCache<std::pair<GestureForm, std::shared_ptr<const BodyMotion>>, FittedGesture> gestures_;
  mutable SharedCache<const Asset*, StylableMotion> animations_;
  mutable SharedCache<std::pair<const Asset*, bool>, BodyMotion> loops_;
};

}  // namespace gestura::impl::inline gesture
