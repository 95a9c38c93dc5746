#pragma once

#include "gesture/plan/planner.hpp"
#include "schedule/context.hpp"
#include "schedule/record.hpp"
#include "schedule/tracks/base_layer.hpp"

namespace gestura::impl::inline schedule {

/// Lets gestures of one style share their weights.
class StylingCache {
 public:
  const Counted<Styling>& get(const Sparse<Style>& character, const Sparse<Style>& own, float restraint,
                              bool isPlain = false);

 private:
  std::array<Counted<Styling>, 2> latest_;  ///< By `isPlain`.
};

/// The ways in which one gesture can be performed. Each is laid out only when the planner asks for it.
class Candidates {
 public:
  struct Way {
    GestureForm form;
    const MapEntry* entry = nullptr;  ///< Null for a clip that is asked for by name.
    std::optional<Hands> hands;       ///< Unset: those that it moves.
    Seconds delay = 0;                ///< Of its stroke.
    bool isPlain = false;             ///< It does without Effort and Shape.
    bool lastResort = false;  ///< If there is no other yet, it is offered even if it releases a point.
  };

  Candidates(const Context& context, const PlannedBlock& source, const Behavior& behavior,
             const std::optional<Focus>& focus, StylingCache& stylings);

  /// Takes the base pose as it is at `time`.
  void standIn(const BaseLayer& base, Seconds time);

  /// In a scene, and without a focus: a gesture that is addressed goes to a partner, and one that also points
  /// is aimed at them.
  void address(const PlannedBlock& source, const Behavior& behavior, GestureForm form);

  /// Likewise the focus, or else the addressee.
  void takeAim(const BaseLayer& base, Seconds stroke);

  /// Until then it is plain.
  void setStyle(const Sparse<Style>& character, const Sparse<Style>& own) {
    styling_ = stylings_->get(character, own, context_->settings.restraint);
  }
  bool isStyled() const { return styling_ && !styling_->isNeutral; }

  const std::optional<Focus>& focus() const { return focus_; }

  /// Of the focus, in the chest's frame.
  const std::optional<Vec3>& target() const { return target_; }

  Timing timingOf(GestureForm form, bool isPlain, const FixedTimes& fixed, Seconds earliest) const {
    return layOut(form, isPlain, fixed, earliest).timing;
  }

  /// `ways` are best first, and `fixed` has the stroke. `former` comes last, and then only a way that is in
  /// time is offered before it.
  void offer(std::vector<Way> ways, const FixedTimes& fixed, Seconds earliest, CuePtr former = nullptr);

  /// Adds to `playbacks` until there are `most`, or no more ways.
  void extend(std::vector<Playback>& playbacks, std::size_t most);

  /// Notes the choice of that one of them.
  void adopt(std::size_t playback, Record& record) const;
  bool points(std::size_t playback) const { return offered_[playback].points; }

  /// Speeds slow gestures up, as far as no style, where they would squeeze the moves between them.
  static void leaveRoomBetween(std::span<Candidates> gestures, const Planner& planner);

 private:
  struct Fitted {
    GestureForm form;
    std::shared_ptr<const FittedGesture> gesture;
    PerSide<bool> moves;
    bool points;  ///< At the focus.
  };
  struct Layout {
    StyledGesture styled;
    Timing timing;
    bool points;
  };
  struct Offered {
    const Way* way;  ///< Null for the former one.
    SyncTimes sync;
    Counted<Styling> styling;
    Hands hands;
    bool points;
  };

  /// The reference lasts until the next call.
  const Fitted& fitted(GestureForm form) const;

  /// By its own marks; but a hold that `fixed` or the behaviour asks for is put where the hand is still up.

  Layout layOut(GestureForm form, bool isPlain, const FixedTimes& fixed, Seconds earliest) const;

  const Context* context_;
  const Repertoire* repertoire_;
  const GestureBehavior* gesture_;
  StylingCache* stylings_;
  std::uint64_t luck_;  ///< For its variation. It stays the same when the gesture is planned again.
  std::optional<Focus> focus_;
  std::optional<Partners::Address> partner_;
  std::optional<Vec3> target_;
  float lean_ = 0;       ///< Of the chest, where strokes keep to a view.
  float addressee_ = 0;  ///< Radians to the left of where the chest will face.
  std::shared_ptr<const BodyMotion> posture_;
  PerSide<ArmOutline> rest_;
  Counted<Styling> styling_;
  float slowestTempo_ = 0;
  mutable std::vector<Fitted> fitted_;

  std::vector<Way> ways_;
  FixedTimes fixed_;
  Seconds earliest_ = 0;
  CuePtr former_;
  std::size_t tried_ = 0;
  std::vector<Offered> offered_;
};

/// Gestures that are ready for the planner: a request for each.
struct Requests {
  std::vector<Candidates> candidates;
  std::vector<GestureRequest> requests;
};

}  // namespace gestura::impl::inline schedule
