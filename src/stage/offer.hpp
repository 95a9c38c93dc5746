#pragma once

#include "gesture/plan/planner.hpp"
#include "stage/recipe.hpp"
#include "stage/record.hpp"

namespace gestura::impl {

/// The candidates that the planner is offered for one gesture. Each is made only when it is asked for, since
/// a style that is new takes long.
class Offer {
 public:
  /// One way to perform the gesture.
  struct Way {
    GestureForm form;
    const MapEntry* entry = nullptr;  ///< Null for a clip that is asked for by name.
    std::optional<Hands> hands;       ///< Unset: those that it moves.
    Seconds delay = 0;                ///< Of its stroke.
    bool yields = false;              ///< It does without Effort and Shape.
    bool lastResort = false;  ///< If there is no other yet, it is offered even if it releases a point.
  };

  /// `ways` are best first. `fixed` has the stroke.
  Offer(Recipe recipe, std::vector<Way> ways, const FixedTimes& fixed, Seconds earliest)
      : recipe_(std::move(recipe)), ways_(std::move(ways)), fixed_(fixed), earliest_(earliest) {}

  /// Adds to `candidates` until there are `most`, or no more ways.
  void extend(std::vector<Playback>& candidates, std::size_t most);

  /// Leaves only a way that is in time, and after it `playback`, which changes nothing in the record.
  void fallBackOn(const Playback& playback, std::vector<Playback>& candidates);

  /// Notes the choice of `candidate`. `lastStyle` lets records share their style.
  void adopt(std::size_t candidate, Record& record, Counted<Style>& lastStyle) const;

  const std::optional<Focus>& focus() const { return recipe_.focus(); }
  bool points(std::size_t candidate) const { return variants_[candidate].points; }

 private:
  struct Variant {
    const Way* way;  ///< Null for the one to fall back on.
    SyncTimes sync;
    Hands hands;
    bool points;
  };

  Recipe recipe_;
  std::vector<Way> ways_;
  FixedTimes fixed_;
  Seconds earliest_;
  std::size_t tried_ = 0;
  std::vector<Variant> variants_;  ///< By candidate.
};

/// Gestures that are ready for the planner: a request, with its first candidate, for each offer.
struct Offers {
  std::vector<Offer> offers;
  std::vector<GestureRequest> requests;
};

}  // namespace gestura::impl
