#pragma once

#include "gesture/plan/playback.hpp"
#include "stage/base_layer.hpp"
#include "stage/settings.hpp"
#include "stage/targets.hpp"

namespace gestura::impl {

/// What a character has to work with. It outlives everything that is planned in it.
struct Setting {
  const Repertoire& repertoire;
  const CharacterSettings& settings;
  const Targets& targets;

  SpeedLimits limits() const { return {settings.plan.gestureSpeedThreshold, repertoire.physique().size()}; }
};

/// `own` on top of the character's style. The character's torso Shape is its bearing, not a behaviour's.
Style styleOver(Style character, const Style& own);

/// A motion of a pack, on the hand that plays it.
struct GestureForm {
  const Asset* asset = nullptr;
  bool mirror = false;

  bool operator==(const GestureForm&) const = default;
};

/// Lays one gesture out in time, in any of its forms.
class Recipe {
 public:
  enum class Finish : std::uint8_t { Plain, Restrained, Styled };

  /// A form, ready for this behaviour.
  struct Made {
    GestureForm form;
    Finish finish;
    std::shared_ptr<const FittedGesture> gesture;
    Durations durations;
    bool points;  ///< At the focus.
    bool endsRaised;
  };

  struct Timed {
    const Made& made;
    Timing timing;
  };

  Recipe(const Setting& setting, const GestureBehavior& gesture, const std::optional<Focus>& focus)
      : setting_(&setting), gesture_(&gesture), focus_(focus) {}

  void standIn(const Stance& stance);

  /// Finds the focus as it is at the `stroke`.
  void takeAim(const BaseLayer& base, Seconds stroke);

  /// Only once, before anything is made Styled.
  void setStyle(Style style) { style_ = std::move(style); }

  const Style& style() const { return style_; }
  const std::optional<Focus>& focus() const { return focus_; }

  /// Of the focus, in the chest's frame.
  const std::optional<Vec3>& target() const { return target_; }

  /// Both references last until the next call.
  const Made& made(GestureForm form, Finish finish, bool endsRaised = false) const;

  /// By its own marks; but a hold that `fixed` or the behaviour asks for is put where the hand is still up.
  Timed timed(GestureForm form, Finish finish, const FixedTimes& fixed, Seconds earliest) const;

  Playback playback(const Made& made, const Timing& timing, Seconds stroke, Seconds earliest) const;

 private:
  const Setting* setting_;
  const GestureBehavior* gesture_;
  std::optional<Focus> focus_;
  std::optional<Vec3> target_;
  const BodyMotion* posture_ = nullptr;
  PerSide<const BodyMotion*> armPostures_{};
  PerSide<ArmOutline> rest_;
  Style style_;
  mutable std::vector<Made> made_;
};

}  // namespace gestura::impl
