#pragma once

#include "core/counted.hpp"
#include "gesture/asset/phrasebook.hpp"
#include "speaker/habits.hpp"

namespace gestura::impl::inline speaker {

/// A part of a mixture: `sum` has been multiplied by `weight`.
template <Linear Value>
struct Weighted {
  using IsLinear = void;

  Value sum;
  float weight = 0;

  Value mean() const { return weightedSum(Term{1 / weight, sum}); }
};

/// Recorded motion, cut and timed to one speech. Times are seconds from the start of its audio. Sampling
/// allocates nothing.
struct Recital {
  /// It fades in over all those before it.
  struct Piece {
    float start = 0;
    float fade = 0;
    bool isRecorded = false;  ///< Otherwise the made-up motion shows.
    float from = 0;           ///< The phrasebook's time at `start`.
    float rate = 1;
    float last = 0;  ///< Of its stretch.
    float size = 1;  ///< Of its strokes.

    float positionAt(float time) const { return from + (time - start) * rate; }
  };

  /// What takes the motion to this body and this delivery. Lengths are arm lengths.
  struct Fitting {
    bool isMirrored = false;
    PerSide<bool> isFree{};
    Vec3 shift{0};  ///< Of a raised hand, as are the next four.
    float twist = 0;
    float opening = 0;
    float lowest = -9;
    float widest = 9;
    float midline = 0;
    float head = 1;  ///< Factors.
    float sway = 1;
    float oneLeg = 1;
    float turn = 1;  ///< Of every yaw.
  };

  std::shared_ptr<const Phrasebook> book;
  Fitting fitting;
  std::vector<Piece> pieces;  ///< By their starts.

  Weighted<RecordedArm> armAt(Side side, float time) const;
  Weighted<RecordedTrunk> trunkAt(float time) const;
};

struct PlacedRecital {
  Counted<Recital> recital;
  Seconds origin;
};

/// Takes `arm`, which has the made-up beats, to the `recorded` one. `rest` is the posture's.
void addRecordedArm(const Weighted<RecordedArm>& recorded, const Body& body, Side side, const ArmPose& rest,
                    ArmPose& arm);

}  // namespace gestura::impl::inline speaker
