#include "gesture/style/arm_styling.hpp"

#include "gesture/style/path_keys.hpp"
#include "laban/flourish.hpp"
#include "laban/timing_curve.hpp"

namespace gestura::impl {
namespace {

// For the standard adult's wrist against the chest. The torso and the planner add to both.
constexpr float kFastest = 3.1F;
constexpr float kHardest = 70;

constexpr float kRounding = 0.03F;  ///< Seconds, over which corners are rounded.
constexpr float kFullMove = 0.6F;   ///< Seconds. A shorter move has no time for a whole flourish.

/// Rounds the corners of `values`, whose first and last are zero and stay so.
template <typename Value>
std::vector<Value> rounded(const std::vector<Value>& values, float sigma) {
  std::vector<Value> odd;
  odd.reserve(3 * values.size());
  for (std::size_t i = values.size() - 1; i > 0; --i) odd.push_back(-values[i]);
  odd.insert(odd.end(), values.begin(), values.end());
  for (std::size_t i = values.size() - 1; i > 0; --i) odd.push_back(-values[i - 1]);
  odd = smoothed(odd, sigma);
  const auto count = static_cast<std::ptrdiff_t>(values.size());
  return {odd.begin() + count - 1, odd.begin() + 2 * count - 1};
}

class ArmStyler {
 public:
  ArmStyler(const Physique& physique, Side side, const ArmToStyle& arm, const Manner& manner, float tempo)
      : arm_(arm),
        shape_(manner.shape),
        parameters_(parametersOf(manner.effort)),
        lengths_(physique.body, side),
        size_(physique.size()),
        rate_(arm.track.fps * tempo),
        keys_(findPathKeys(arm.track, arm.stroke, size_)),
        centreOfMass_(
            asSide(side, physique.body.joint[kSpine] - physique.body.joint[onSide(side, kLeftUpperArm)])),
        styled_(arm.track) {}

  Track<ArmPose> style(float restraint) && {
    reshapePath();
    restrain(restraint);
    const Track<ArmPose> reshaped = styled_;
    for (std::size_t move = 0; move + 1 < keys_.goals.size(); ++move)
      retime(reshaped, keys_.goals[move], keys_.goals[move + 1]);
    flourish();
    return std::move(styled_);
  }

 private:
  const ArmPose& source(int frame) const { return arm_.track.frames[frame]; }

  void moveWrist(ArmPose& pose, Vec3 shift) const {
    const float before = glm::length(pose.wrist);
    const Vec3 moved = shortOfFullReach(pose.wrist + shift, before, lengths_.reach());

    const float tightest = std::min(before, 0.32F * lengths_.reach());
    const float easy = std::min(before, 0.45F * lengths_.reach());
    pose.wrist = shortOfFullFold(moved, easy, tightest);
  }

  Vec3 shapeShift(int key) const {
    return (shapedKeypoint(shape_, source(key).wrist, centreOfMass_, lengths_.reach()) - source(key).wrist) *
           arm_.freedom[key];
  }

  /// Shape moves the keypoints. Between them, tension scales the path's bow, and interpolating joint angles
  /// or the elbow's position adds a bow of its own.
  void reshapePath() {
    std::vector<Vec3> shifts(styled_.frames.size(), Vec3(0));
    for (std::size_t key = 0; key + 1 < keys_.all.size(); ++key) {
      const int from = keys_.all[key];
      const int to = keys_.all[key + 1];
      const SolvedArm a = solveArm(lengths_, source(from));
      const SolvedArm b = solveArm(lengths_, source(to));
      std::vector<float> travelled{0};
      for (int frame = from; frame < to; ++frame)
        travelled.push_back(travelled.back() + 1e-4F +
                            glm::distance(source(frame).wrist, source(frame + 1).wrist));

      for (int frame = from; frame <= to; ++frame) {
        const float along = travelled[frame - from] / std::max(travelled.back(), 1e-9F);
        const Vec3 straight = a.wrist + (b.wrist - a.wrist) * along;
        const Quat upper = blend(a.upper, b.upper, along);
        const Quat hinge = blend(glm::conjugate(a.upper) * a.lower, glm::conjugate(b.upper) * b.lower, along);
        const Vec3 forearm = upper * hinge * kX * lengths_.lower;
        const Vec3 byAngles = upper * kX * lengths_.upper + forearm;
        const Vec3 byElbow = a.elbow + (b.elbow - a.elbow) * along + forearm;
        constexpr float kAddedBow = 0.6F;  // The source has a natural bow already.
        const Vec3 bow =
            (straight - source(frame).wrist) * parameters_.tension +
            ((byAngles - straight) * parameters_.angleSpace + (byElbow - straight) * parameters_.elbowSpace) *
                kAddedBow;
        shifts[frame] = shapeShift(from) * (1 - along) + shapeShift(to) * along + bow;
      }
    }
    shifts = smoothed(shifts, kRounding * arm_.track.fps);
    for (std::size_t frame = 0; frame < shifts.size(); ++frame)
      moveWrist(styled_.frames[frame], shifts[frame]);
  }

  void restrain(float restraint) {
    if (restraint == 0) return;
    Vec3 centre(0);
    float weights = 0;
    for (int frame = arm_.firstRestrained; frame <= arm_.lastRestrained; ++frame) {
      // A stroke that touches something shrinks towards the touch.
      const float weight = 1 + 50 * (1 - arm_.freedom[frame]);
      centre += styled_.frames[frame].wrist * weight;
      weights += weight;
    }
    const int last = static_cast<int>(styled_.frames.size()) - 1;
    std::vector<Vec3> shifts;
    for (int frame = 0; frame <= last; ++frame) {
      const int nearest = std::clamp(frame, arm_.firstRestrained, arm_.lastRestrained);
      const float fade = frame == nearest ? 1 : easeBetween(frame < nearest ? 0 : last, nearest, frame);
      shifts.push_back((centre / weights - styled_.frames[nearest].wrist) *
                       (restraint * fade * arm_.freedom[nearest]));
    }
    shifts = smoothed(shifts, kRounding * arm_.track.fps);
    for (int frame = 0; frame <= last; ++frame) {
      ArmPose& pose = styled_.frames[frame];
      const ArmPose before = pose;
      moveWrist(pose, shifts[frame]);
      orientHand(lengths_, solveArm(lengths_, before).hand, pose);  // It keeps its aim.
      limitWrist(pose, before);
    }
  }

  bool withinLimits(int from, int to) const {
    const std::vector<ArmPose>& frames = styled_.frames;
    for (int frame = from; frame < to; ++frame) {
      const Vec3 step = frames[frame + 1].wrist - frames[frame].wrist;
      // Against a standstill at both ends, since the neighbouring moves change too.
      const Vec3 change = step - (frame > from ? frames[frame].wrist - frames[frame - 1].wrist : Vec3(0));
      const float jolt = std::max(glm::length(change), frame + 1 == to ? glm::length(step) : 0) *
                         (frame > from && frame + 1 < to ? 1.0F : 1.5F);
      if (glm::length(step) * rate_ > kFastest * size_ || jolt * rate_ * rate_ > kHardest * size_)
        return false;
    }
    return true;
  }

  /// A move already has the timing of neutral Q, so it is warped by how the styled Q differs from that.
  void retime(const Track<ArmPose>& reshaped, int from, int to) {
    if (to - from < 3) return;
    const EffortParameters neutral;
    std::vector<Vec2> warp;  // The change of time, as a share of the move, and the way beyond its ends.
    for (int frame = from; frame <= to; ++frame) {
      const double t = static_cast<double>(frame - from) / (to - from);
      const double progress = progressAt(parameters_, t);
      warp.emplace_back(neutralTimeOf(progress) - neutralTimeOf(progressAt(neutral, t)),
                        progress - std::clamp(progress, 0.0, 1.0));
    }
    warp = rounded(warp, kRounding * rate_);
    // Q's own anticipation and overshoot are half a percent of the way, too little to be seen.
    constexpr float kVisibleOvershoot = 12;
    const Vec3 chord = reshaped.frames[to].wrist - reshaped.frames[from].wrist;
    for (const float strength : {1.0F, 0.8F, 0.6F, 0.45F, 0.3F, 0.2F, 0.1F, 0.0F}) {
      for (int frame = from + 1; frame < to; ++frame) {
        const Vec2 change = warp[frame - from] * strength;
        ArmPose& pose = styled_.frames[frame] = reshaped.at(
            (static_cast<float>(frame) + change.x * static_cast<float>(to - from)) / reshaped.fps);
        moveWrist(pose, chord * (change.y * kVisibleOvershoot * arm_.freedom[change.y < 0 ? from : to]));
      }
      if (withinLimits(from, to)) return;
    }
  }

  void flourish() {
    std::vector<Vec4> flourishes(styled_.frames.size(), Vec4(0));
    for (std::size_t move = 0; move + 1 < keys_.goals.size(); ++move) {
      const int from = keys_.goals[move];
      const int to = keys_.goals[move + 1];
      // A pause is no move.
      const float travel = easeBetween(0, 0.15 * size_, glm::distance(source(from).wrist, source(to).wrist));
      const float room = travel * std::min(1.0F, static_cast<float>(to - from) / rate_ / kFullMove);
      for (int frame = from; frame < to; ++frame) {
        const Flourish added =
            flourishAt(parameters_, static_cast<float>(move) +
                                        static_cast<float>(frame - from) / static_cast<float>(to - from));
        flourishes[frame] =
            Vec4(added.wristBend, added.wristTwist, added.elbowTwist, added.elbowScale * room / 2) * room *
            arm_.freedom[frame];
      }
    }
    flourishes = smoothed(flourishes, 1.5F * kRounding * rate_);
    for (std::size_t frame = 0; frame < flourishes.size(); ++frame) {
      ArmPose& pose = styled_.frames[frame];
      const ArmPose before = pose;
      pose.extension -= flourishes[frame].x;
      pose.twist += flourishes[frame].y;
      pose.swivel += flourishes[frame].z;
      const float half = std::acos(std::min(1.0F, glm::length(pose.wrist) / lengths_.reach()));
      moveWrist(pose, unitOr(pose.wrist, -kY) * lengths_.reach() *
                          (std::cos(half * (1 + flourishes[frame].w)) - std::cos(half)));
      limitWrist(pose, before);
    }
  }

  const ArmToStyle& arm_;
  Shape shape_;
  EffortParameters parameters_;
  ArmLengths lengths_;
  float size_;
  float rate_;  ///< Frames a second, as played.
  PathKeys keys_;
  Vec3 centreOfMass_;
  Track<ArmPose> styled_;
};

}  // namespace

float limitedTempo(float wanted, float peakSpeed, float peakAcceleration, float size) {
  constexpr float kRoomForShape = 0.85F;
  const float fastest =
      kRoomForShape * std::min(kFastest * size / std::max(peakSpeed, 0.01F),
                               std::sqrt(kHardest * size / std::max(peakAcceleration, 0.01F)));
  return std::min(wanted, std::max(1.0F, fastest));
}

Track<ArmPose> styleArm(const Physique& physique, Side side, const ArmToStyle& arm, const Manner& manner,
                        float restraint, float tempo) {
  if (arm.track.frames.size() < 2 || (manner == Manner{} && restraint == 0)) return arm.track;
  return ArmStyler(physique, side, arm, manner, tempo).style(restraint);
}

}  // namespace gestura::impl
