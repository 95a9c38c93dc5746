#pragma once

#include <map>
#include <span>

#include "behavior/block.hpp"
#include "gesture/plan/linker.hpp"
#include "gesture/repertoire.hpp"

namespace gestura::impl::inline speech {

/// When a stroke may come and still be on its word.
struct StrokeWindow {
  Seconds earliest = 0;
  Seconds best = 0;
  Seconds latest = 0;
  std::shared_ptr<const FittedGesture> gesture;  ///< Null if no pack has it.
  int priority = 0;
  std::optional<Seconds>
      limit;  ///< Unless it is automatic, it follows its word until then rather than be lost.
};

/// No stroke is possible before `notBefore`, which may leave a window that ends before it begins.
StrokeWindow windowOn(const Word& word, Seconds notBefore);

/// How speech begins: once its first behaviours are prepared, or at once, with the hands at rest or up.
enum class Onset : std::uint8_t { Delayed, FromRest, FromReady };

/// Whether one arm plays every stroke whole, or neighbours may take a hand each or be joined part way.
enum class Join : std::uint8_t { Whole, Partial };

/// Fits strokes to words, by asking the planner's Linker how soon each can follow another. It asks about
/// first matches in a neutral style, and its base pose is the first posture, standing still.
class Spacing : BaseMotion {
 public:
  /// `repertoire` outlives it. Speech that is not delayed begins `wait` after the body may.
  Spacing(const Repertoire& repertoire, const PlanSettings& settings, Onset onset, Seconds wait = 0);

  Onset onset() const { return onset_; }
  Seconds wait() const { return wait_; }

  /// The soonest that a head or a face peaks without looking hurried.
  Seconds firstPeak() const { return onset_ == Onset::Delayed ? -1 : 0.42 - wait_; }

  StrokeWindow windowOf(const GestureBehavior& gesture, const Word& word) const;
  bool fit(std::span<const StrokeWindow> windows, Join join) const;

  /// A time in each window: its best, moved as little as gives its neighbours room. Only one with a
  /// limit may come after its window.
  std::vector<Seconds> strokeTimes(std::span<const StrokeWindow> onWords) const;

 private:
  ArmPose armAt(Side side, Seconds /*time*/) const override { return posture_->arms[side].frames.front(); }
  void trunkAt(Seconds /*time*/, HumanPose& pose) const override { pose = posture_->poses.front(); }
  HumanPose standingAt(Seconds time) const override {
    HumanPose pose;
    trunkAt(time, pose);
    return pose;
  }

  Playback playbackOf(const StrokeWindow& window) const;

  /// The least time from an arm's leaving `from` to the stroke of `next`.
  Seconds timeToStroke(const Moving<ArmOutline>& from, const Playback& next, Side side, Join join) const;

  /// The least time from the onset to the stroke.
  Seconds timeToReach(const StrokeWindow& window) const;

  /// Moves the windows with a limit that others of no lower priority crowd off their words.
  std::vector<StrokeWindow> uncrowded(std::span<const StrokeWindow> onWords) const;

  /// The least time from one stroke to the next on the same arm.
  Seconds onOneArm(const StrokeWindow& first, const StrokeWindow& second, Join join) const;

  /// The same for stroke `from` and stroke `to`, which is one or two later, on whichever arms.
  Seconds gapBetween(std::span<const StrokeWindow> windows, std::size_t from, std::size_t to,
                     Join join) const;
  Seconds soonest(std::span<const StrokeWindow> windows, std::span<const Seconds> times, std::size_t i,
                  Join join) const;

  const Repertoire& repertoire_;
  PlanSettings settings_;
  Onset onset_;
  Seconds wait_;
  std::shared_ptr<const BodyMotion> posture_;
  Counted<Styling> plain_{Styling({}, {}, 0, true)};
  mutable std::map<std::tuple<const FittedGesture*, const FittedGesture*, Join>, Seconds> gaps_;
};

}  // namespace gestura::impl::inline speech
