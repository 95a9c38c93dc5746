#pragma once

#include <optional>

#include "behavior/block.hpp"

namespace gestura::impl::inline schedule {

/// Nods, shakes or tilts, the first of which peaks at the stroke.
class HeadMovement {
 public:
  /// Nothing for an unknown lexeme.
  static std::optional<HeadMovement> named(const HeadBehavior& head);
  static std::vector<std::string> lexemes() { return {"NOD", "SHAKE", "TILT"}; }

  /// At its own pace, from 0.
  SyncTimes natural() const;

  void layOut(const SyncTimes& sync, float size);

  /// When it turns round for the last time. Its envelope rises until the stroke, and falls from here.
  Seconds lastPeak() const { return stroke_ + swings_ * swing_; }

  /// The head's rotation vector, before the envelope.
  Vec3 at(Seconds time) const;

 private:
  Vec3 peak_{0};
  float middle_ = 0;  ///< What it swings about, as a share of the peak.
  int swings_ = 0;    ///< After the stroke, each from one turning point to the next.
  Seconds swing_ = 0.25;
  Seconds start_ = 0;
  Seconds stroke_ = 0;
};

}  // namespace gestura::impl::inline schedule
