#pragma once

#include "capture/calibrate/footing.hpp"

namespace gestura::impl::inline capture {

/// Filters cues as they come: strongly at rest, and lightly in fast movement (a One Euro filter).
class LiveFilter {
 public:
  const Cues& next(const Cues& measured, float seconds);

 private:
  struct Channel {
    bool started = false;
    Vec3 velocity{0};
    float missing = 0;   ///< Seconds without a value.
    float doubting = 0;  ///< Seconds for which a jump has been held back.
    float guessed = 0;   ///< 1 while it is inferred, and fading afterwards.
    float share = 0;     ///< Of the recent frames that were tracked.
  };

  static void follow(const CueTraits& traits, const Estimate& measured, float seconds, Channel& channel,
                     Vec3& value);

  PerCue<Channel> channels_{};
  Cues cues_;
  bool first_ = true;
};

/// Pins one end of a foot while it stays near one place on the floor.
class LivePin {
 public:
  /// Moves `point`, which is at the height `floor` when it stands, and returns how firmly it is held.
  float hold(Vec3& point, float floor, float leeway, float seconds);

 private:
  std::optional<Vec3> last_;
  std::optional<Vec3> place_;
  Vec3 velocity_{0};
  Vec3 offset_{0};
  float held_ = 0;
};

}  // namespace gestura::impl::inline capture
