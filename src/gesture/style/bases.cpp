#include "gesture/style/bases.hpp"

#include "body/ik/avoidance.hpp"
#include "gesture/style/path_keys.hpp"
#include "laban/flourish.hpp"
#include "laban/shape.hpp"

namespace gestura::impl::inline gesture {
namespace {

constexpr float kRounding = 0.03F;  ///< Seconds, over which corners are rounded.
constexpr float kFullMove = 0.6F;   ///< Seconds. A shorter move has no time for a whole flourish.

class BasisFinder {
 public:
  BasisFinder(const Physique& physique, Side side, const ArmToStyle& arm)
      : physique_(physique),
        side_(side),
        arm_(arm),
        lengths_(physique.body, side),
        fps_(arm.track.fps),
        count_(static_cast<int>(arm.track.frames.size())),
        keys_(findPathKeys(arm.track, arm.stroke ? std::optional((*arm.stroke)[1]) : std::nullopt,
                           physique.size())) {
    for (std::vector<Vec3>& shifts : wrist_) shifts.assign(count_, Vec3(0));
    for (std::vector<float>& turns : angles_) turns.assign(count_, 0);
  }

  StyleBases find() && {
    for (std::size_t key = 0; key + 1 < keys_.all.size(); ++key) addPath(keys_.all[key], keys_.all[key + 1]);
    for (int move = 0; move + 1 < std::ssize(keys_.goals); ++move) addFlourishes(move);
    if (arm_.stroke) addRestraint((*arm_.stroke)[0], (*arm_.stroke)[2]);
    angles_[kRaisedBasis].assign(arm_.freedom.begin(), arm_.freedom.end());
    std::ranges::copy(arm_.raised, angles_[kLiftBasis].begin());

    StyleBases bases{{fps_, std::vector<StyleBasis>(count_)}};
    for (int basis = 0; basis < kTorsoPitchBasis; ++basis) {
      wrist_[basis] = smoothed(wrist_[basis], kRounding * fps_);
      angles_[basis] = smoothed(angles_[basis], 1.5F * kRounding * fps_);
    }
    for (int frame = 0; frame < count_; ++frame) {
      // Rounding has spread a little onto a gesture's ends, where the arm must be at rest.
      const float share = arm_.stroke ? easeBetween(0, 0.15 * fps_, std::min(frame, count_ - 1 - frame)) : 1;
      StyleBasis& basis = bases.track.frames[frame];
      for (int i = 0; i < kTorsoPitchBasis; ++i) {
        for (int axis = 0; axis < 3; ++axis) basis.wrist[axis][i] = wrist_[i][frame][axis] * share;
        basis.angles[i] = angles_[i][frame] * share;
      }
    }
    constexpr float kLever = 0.7F;  // Metres from the middle of the spine to a wrist.
    for (std::size_t frame = 0; frame < arm_.torsoShare.size(); ++frame)
      wrist_[kTorsoPitchBasis][frame].z = kLever * physique_.size() * arm_.torsoShare[frame];
    bases.moves = measureMoves();
    return bases;
  }

 private:
  const ArmPose& source(int frame) const { return arm_.track.frames[frame]; }

  std::array<Vec3, kTensionBasis> shapeShifts(int key) const {
    const Body& body = physique_.body;
    const Vec3 centreOfMass = asSide(side_, body.joint[kSpine] - body.joint[onSide(side_, kLeftUpperArm)]);
    std::array<Vec3, kTensionBasis> shifts;
    for (std::size_t dial = 0; dial < kShapeDials.size(); ++dial) {
      const auto shiftAt = [&](float pole) {
        Shape shape;
        shape.*kShapeDials[dial] = pole;
        return (shapedKeypoint(shape, source(key).wrist, centreOfMass, lengths_.reach()) -
                source(key).wrist) *
               arm_.freedom[key];
      };
      const Vec3 high = shiftAt(1);
      const Vec3 low = shiftAt(-1);
      shifts[kShapeBases + dial] = (high - low) / 2.0F;
      shifts[kSquaredShapeBases + dial] = (high + low) / 2.0F;
    }
    return shifts;
  }

  /// Shape moves the keypoints. Between them, tension scales the path's bow, and interpolating joint angles
  /// or the elbow's position adds a bow of its own.
  void addPath(int from, int to) {
    const SolvedArm a = solveArm(lengths_, source(from));
    const SolvedArm b = solveArm(lengths_, source(to));
    const auto shiftsBefore = shapeShifts(from);
    const auto shiftsAfter = shapeShifts(to);
    std::vector<float> travelled{0};
    for (int frame = from; frame < to; ++frame)
      travelled.push_back(travelled.back() + 1e-4F +
                          glm::distance(source(frame).wrist, source(frame + 1).wrist));

    for (int frame = from; frame <= to; ++frame) {
      const float along = travelled[frame - from] / std::max(travelled.back(), 1e-9F);
      for (int basis = 0; basis < kTensionBasis; ++basis)
        wrist_[basis][frame] = glm::mix(shiftsBefore[basis], shiftsAfter[basis], along);
      const Vec3 straight = glm::mix(a.wrist, b.wrist, along);
      const Quat upper = blend(a.upper, b.upper, along);
      const Quat hinge = blend(glm::conjugate(a.upper) * a.lower, glm::conjugate(b.upper) * b.lower, along);
      const Vec3 forearm = upper * hinge * kX * lengths_.lower;
      constexpr float kAddedBow = 0.75F;  // The source has a natural bow already.
      wrist_[kTensionBasis][frame] = straight - source(frame).wrist;
      wrist_[kAngleSpaceBasis][frame] = (upper * kX * lengths_.upper + forearm - straight) * kAddedBow;
      wrist_[kElbowSpaceBasis][frame] = (glm::mix(a.elbow, b.elbow, along) + forearm - straight) * kAddedBow;
    }
  }

  void addFlourishes(int move) {
    const int from = keys_.goals[move];
    const int to = keys_.goals[move + 1];
    const Vec3 chord = source(to).wrist - source(from).wrist;
    const float time = std::min(1.0F, static_cast<float>(to - from) / fps_ / kFullMove);
    const float room =
        time * easeBetween(0, 0.15 * physique_.size(), glm::length(chord));  // A pause is no move.
    for (int frame = from; frame < to; ++frame) {
      const float t = static_cast<float>(frame - from) / static_cast<float>(to - from);
      const float size = room * arm_.freedom[frame];
      const auto unit = [&](float frequency) {
        return flourishAt(
            {.wristBend = size, .wristTwist = size, .wristFrequency = frequency, .elbowDisplacement = size},
            static_cast<float>(move) + t);
      };
      for (int i = 0; i < 4; ++i)
        angles_[kElbowTwistBases + i][frame] = angles_[kWristTwistBases + i][frame] =
            unit(static_cast<float>(i + 1)).wristTwist;
      const Flourish flourish = unit(1);
      angles_[kWristBendBasis][frame] = -flourish.wristBend;
      angles_[kWristExtensionBasis][frame] = size;

      const Vec3 wrist = source(frame).wrist;
      const float half = std::acos(std::min(1.0F, glm::length(wrist) / lengths_.reach()));
      wrist_[kElbowScaleBasis][frame] =
          unitOr(wrist, -kY) * (-lengths_.reach() * half * std::sin(half) * flourish.elbowScale * room / 2);

      constexpr float kBeyondEnds = 0.3F;  // Of the move's time.
      const auto beyond = [&](float fromEnd, int goal) {
        const float u = saturate(fromEnd / kBeyondEnds);
        return chord * (16 * u * u * (1 - u) * (1 - u) * time * time * arm_.freedom[goal]);
      };
      wrist_[kAnticipationBasis][frame] = -beyond(t, from);
      wrist_[kOvershootBasis][frame] = beyond(1 - t, to);
    }
  }

  /// The stroke shrinks about its centre, and the hand keeps its aim.
  void addRestraint(int first, int last) {
    Vec3 centre(0);
    float weights = 0;
    for (int frame = first; frame <= last; ++frame) {
      const float weight =
          1 + 50 * (1 - arm_.freedom[frame]);  // One that touches something shrinks to the touch.
      centre += source(frame).wrist * weight;
      weights += weight;
    }
    for (int frame = 0; frame < count_; ++frame) {
      const int nearest = std::clamp(frame, first, last);
      const float fade = frame == nearest ? 1 : easeBetween(frame < nearest ? 0 : count_ - 1, nearest, frame);
      const Vec3 shift = (centre / weights - source(nearest).wrist) * (fade * arm_.freedom[nearest]);
      wrist_[kRestraintBasis][frame] = shift;
      const ArmPose& plain = source(frame);
      ArmPose halfway = plain;
      halfway.wrist =
          shortOfFullReach(plain.wrist + shift / 2.0F, glm::length(plain.wrist), lengths_.reach());
      orientHand(lengths_, solveArm(lengths_, plain).hand, halfway);
      int basis = kRestrainedAimBases;
      for (float ArmPose::* angle : {&ArmPose::twist, &ArmPose::deviation, &ArmPose::extension})
        angles_[basis++][frame] = 2 * (halfway.*angle - plain.*angle);
    }
  }

  std::vector<ArmMove> measureMoves() const {
    std::vector<Vec3> path;
    path.reserve(count_);
    for (int frame = 0; frame < count_; ++frame) {
      const ArmSpace space(physique_.body, {physique_.body, arm_.trunks[frame]}, side_,
                           source(frame).clavicle);
      path.push_back(space.pointToWorld(source(frame).wrist));
    }
    const float scale = fps_ / physique_.size();
    std::vector<ArmMove> moves;
    for (std::size_t goal = 0; goal + 1 < keys_.goals.size(); ++goal) {
      const int from = keys_.goals[goal];
      const int to = keys_.goals[goal + 1];
      ArmMove move{static_cast<float>(from) / fps_, static_cast<float>(to) / fps_};
      for (int frame = from; frame < to; ++frame) {
        const Vec3 step = path[frame + 1] - path[frame];
        move.speed = std::max(move.speed, glm::length(step) * scale);
        if (frame > 0)
          move.acceleration =
              std::max(move.acceleration, glm::distance(step, path[frame] - path[frame - 1]) * scale * fps_);
        for (int basis = 0; basis < kBasisCount; ++basis) {
          move.basisSpeeds[basis] = std::max(
              move.basisSpeeds[basis], glm::distance(wrist_[basis][frame], wrist_[basis][frame + 1]) * scale);
        }
      }
      if (to > from) moves.push_back(move);
    }
    return moves;
  }

  const Physique& physique_;
  Side side_;
  const ArmToStyle& arm_;
  ArmLengths lengths_;
  float fps_;
  int count_;
  PathKeys keys_;
  std::array<std::vector<Vec3>, kBasisCount> wrist_;  ///< By basis, and then by frame.
  std::array<std::vector<float>, kBasisCount> angles_;
};

}  // namespace

StyleBases findStyleBases(const Physique& physique, Side side, const ArmToStyle& arm) {
  return BasisFinder(physique, side, arm).find();
}

}  // namespace gestura::impl::inline gesture
