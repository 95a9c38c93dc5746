#include "body/retarget/fit_arms.hpp"

#include "body/ik/avoidance.hpp"

namespace gestura::impl::inline body {
namespace {

/// A correction of the wrist in XYZ and of the swivel in W.
using Nudge = Vec4;

/// A smooth curve that stays at or above `values`.
std::vector<float> smoothCeiling(const std::vector<float>& values, float fps) {
  const float sigma = 0.03F * fps;
  const auto radius = static_cast<std::size_t>(std::ceil(2.5F * sigma));
  std::vector<float> highest;
  highest.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t first = i - std::min(i, radius);
    highest.push_back(
        std::ranges::max(std::span(values).subspan(first, std::min(values.size(), i + radius + 1) - first)));
  }
  return smoothed(highest, sigma);
}

class ArmFitter {
 public:
  ArmFitter(const Physique& target, std::span<const ArmsSample> samples, std::span<const HumanPose> poses,
            const FitOptions& options)
      : target_(target),
        samples_(samples),
        options_(options),
        lengths_{{{target.body, kLeft}, {target.body, kRight}}} {
    trunks_.reserve(poses.size());
    for (const HumanPose& pose : poses) trunks_.emplace_back(target.body, pose);
    for (const Side side : kSides) {
      tracks_[side].fps = options.fps;
      for (const ArmsSample& sample : samples)
        tracks_[side].frames.push_back(scaled(sample.arms[side], side));
    }
  }

  PerSide<Track<ArmPose>> fit() && {
    if (!options_.native) adapt();
    recordClearances();
    return std::move(tracks_);
  }

 private:
  using Rule = PerSide<Nudge> (ArmFitter::*)(std::size_t frame) const;

  void adapt() {
    const PerSide<Track<ArmPose>> scaledOnly = tracks_;
    nudgeSmoothly(&ArmFitter::eachSide<&ArmFitter::towardsAnchors>, 0.05F);
    // A finger that misses the lips by a centimetre shows.
    for (int pass = 0; pass < 2; ++pass) {
      if (nudgeSmoothly(&ArmFitter::eachSide<&ArmFitter::towardsFace>, 0.05F) < 0.003F) break;
    }
    nudgeSmoothly(&ArmFitter::eachSide<&ArmFitter::towardsOtherHand>, 0.05F);
    // Wide passes route the hand round the body; narrow ones finish the job.
    for (const float blur : {0.12F, 0.12F, 0.10F, 0.10F, 0.08F, 0.08F, 0.06F, 0.06F, 0.05F, 0.05F}) {
      const float largest = nudgeSmoothly(&ArmFitter::outOfBody, blur);
      smoothChange(scaledOnly);
      if (largest < 0.001F) break;
    }
    for (const Side side : kSides) {
      for (std::size_t frame = 0; frame < samples_.size(); ++frame) {
        keepHandOrientation(samples_[frame].arms[side], side, tracks_[side].frames[frame]);
        shareTwist(target_.body, side, tracks_[side].frames[frame]);
      }
    }
  }

  /// Pushes that fight each other, or the end of the arm's reach, leave ripples in their sum.
  void smoothChange(const PerSide<Track<ArmPose>>& original) {
    for (const Side side : kSides) {
      std::vector<ArmPose>& frames = tracks_[side].frames;
      std::vector<Nudge> change;
      change.reserve(frames.size());
      for (std::size_t i = 0; i < frames.size(); ++i) {
        change.emplace_back(frames[i].wrist - original[side].frames[i].wrist,
                            frames[i].swivel - original[side].frames[i].swivel);
      }
      change = smoothed(change, 0.025F * options_.fps);
      for (std::size_t i = 0; i < frames.size(); ++i) {
        const ArmPose& from = original[side].frames[i];
        const float usual = std::max(glm::length(from.wrist), glm::length(frames[i].wrist));
        frames[i].wrist = shortOfFullReach(from.wrist + Vec3(change[i]), usual, lengths_[side].reach());
        frames[i].swivel = from.swivel + change[i].w;
      }
    }
  }

  /// From here on, avoidance leaves these poses alone, and cushions whatever comes nearer than they do.
  void recordClearances() {
    const float cushion = 0.044F * target_.size();
    const float slack = 0.0025F * target_.size();  // The posture is never quite the stance that was fitted.
    const auto record = [&](Side side, float ArmPose::* channel, auto measure) {
      std::vector<float> values(samples_.size());
      for (std::size_t frame = 0; frame < values.size(); ++frame) values[frame] = measure(frame);
      values = smoothCeiling(values, options_.fps);
      for (std::size_t frame = 0; frame < values.size(); ++frame)
        tracks_[side].frames[frame].*channel = values[frame];
    };
    std::vector<PerSide<HandProbes>> hands;
    hands.reserve(samples_.size());
    for (std::size_t frame = 0; frame < samples_.size(); ++frame)
      hands.push_back({probes(frame, kLeft), probes(frame, kRight)});
    record(kLeft, &ArmPose::handOverlap,
           [&](std::size_t frame) { return std::max(-cushion, handsIntrusion(hands[frame], 1).depth); });
    record(kLeft, &ArmPose::forearmOverlap, [&](std::size_t frame) {
      return std::max(-cushion, forearmsIntrusion(target_, hands[frame], 1).depth) + slack;
    });
    for (const Side side : kSides) {
      std::vector<ArmPose>& frames = tracks_[side].frames;
      record(side, &ArmPose::contact, [&](std::size_t frame) { return frames[frame].contact; });
      record(side, &ArmPose::bodyOverlap, [&](std::size_t frame) {
        return std::max(-cushion, handIntrusion(target_, trunks_[frame], hands[frame][side], 1).depth) +
               slack;
      });
      record(side, &ArmPose::elbowOverlap, [&](std::size_t frame) {
        const SolvedArm solved = solveArm(lengths_[side], frames[frame]);
        return std::max(0.0F, elbowIntrusion(target_, trunks_[frame], space(frame, side), solved, 1).depth) +
               slack;
      });
      for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        frames[frame].handOverlap = tracks_[kLeft].frames[frame].handOverlap;
        frames[frame].forearmOverlap = tracks_[kLeft].frames[frame].forearmOverlap;
      }
    }
  }

  HandProbes probes(std::size_t frame, Side side) const {
    const ArmPose& arm = tracks_[side].frames[frame];
    return {target_, side, space(frame, side), arm, solveArm(lengths_[side], arm)};
  }

  ArmPose scaled(const ArmSample& sample, Side side) const {
    const ArmLengths& lengths = lengths_[side];
    ArmPose arm = sample.pose;
    arm.wrist *= lengths.reach();
    arm.bodyOverlap *= lengths.reach();
    arm.handOverlap *= target_.body.armLength();
    arm.forearmOverlap *= target_.body.armLength();
    if (options_.native) return arm;
    for (const Anchor& anchor : sample.anchors) {
      if (anchor.place > Place::Chin) continue;
      // A face may lie within the outline that its hair, nose or brow gives the head.
      const float depth =
          -distanceTo(target_.volumes[kHeadVolume], target_.feature(anchor.place, side).local).distance;
      arm.bodyOverlap += anchor.weight * std::max(0.0F, depth);
    }
    keepPinches(target_.body, side, sample.pinch, arm.fingers);
    if (options_.keepRotations) {
      const Vec3 elbowSide = solveArm(lengths, arm).upper * -kZ + 0.5F * sample.upperArm;
      arm.wrist = sample.upperArm * lengths.upper + sample.forearm * lengths.lower;
      arm.swivel = nearestTurn(swivelTowards(arm.wrist, elbowSide), arm.swivel);
    }
    keepHandOrientation(sample, side, arm);
    return arm;
  }

  void keepHandOrientation(const ArmSample& sample, Side side, ArmPose& arm) const {
    orientHand(lengths_[side], sample.hand, arm);
    // A hand that hangs follows its forearm wherever that is pushed.
    const float hanging = easeBetween(0.75F, 0.92F, -sample.pose.wrist.y);
    for (float ArmPose::* angle : {&ArmPose::twist, &ArmPose::deviation, &ArmPose::extension}) {
      arm.*angle = std::lerp(arm.*angle, sample.pose.*angle, hanging);
    }
    limitWrist(arm, sample.pose);
  }

  ArmSpace space(std::size_t frame, Side side) const {
    return {target_.body, trunks_[frame], side, tracks_[side].frames[frame].clavicle};
  }

  /// In engine space.
  Vec3 middle(std::size_t frame, Side side) const {
    const Vec3 wrist = tracks_[side].frames[frame].wrist;
    return space(frame, side)
        .pointToWorld(wrist + samples_[frame].arms[side].hand * handMiddle(lengths_[side]));
  }

  Nudge towardsAnchors(std::size_t frame, Side side) const {
    const std::vector<Anchor>& anchors = samples_[frame].arms[side].anchors;
    if (anchors.empty()) return Nudge(0);
    const ArmSample& sample = samples_[frame].arms[side];
    const ArmPose& arm = tracks_[side].frames[frame];
    Vec3 from = middle(frame, side);
    if (const float share = headShare(sample); share > 0) {
      // The wrist may not have let the hand turn as the performer's did.
      const Quat hand = blend(sample.hand, solveArm(lengths_[side], arm).hand, share);
      from = space(frame, side)
                 .pointToWorld(arm.wrist + hand * touchingPart(target_, side, sample, arm.fingers));
    }
    Vec3 shift(0);
    for (const Anchor& anchor : anchors) {
      const Landmark landmark = target_.feature(anchor.place, anchor.otherSide ? opposite(side) : side);
      const Vec3 local =
          landmark.local + asSide(side, anchor.offset * lengths_[side].reach() +
                                            anchor.overHead * target_.volumes[kHeadVolume].top.radii);
      shift += (trunks_[frame][landmark.bone].toWorld(local) - from) * anchor.weight;
    }
    return {space(frame, side).directionFromWorld(shift), 0};
  }

  static float headShare(const ArmSample& sample) {
    float share = 0;
    for (const Anchor& anchor : sample.anchors) share += anchor.place <= Place::Nape ? anchor.weight : 0;
    return share;
  }

  Nudge towardsFace(std::size_t frame, Side side) const {
    const float share = headShare(samples_[frame].arms[side]);
    return share > 0 ? towardsAnchors(frame, side) * share : Nudge(0);
  }

  Nudge towardsOtherHand(std::size_t frame, Side side) const {
    const ArmsSample& sample = samples_[frame];
    if (sample.together <= 0) return Nudge(0);
    const Vec3 wanted = trunks_[frame][kUpperChest].rotation * sample.handsApart * lengths_[kLeft].hand;
    const Vec3 error = wanted - (middle(frame, kLeft) - middle(frame, kRight));
    return {space(frame, side).directionFromWorld(error * (outward(side) * sample.together / 2)), 0};
  }

  PerSide<Nudge> outOfBody(std::size_t frame) const {
    const auto armOf = [&](Side side) -> const ArmPose& { return tracks_[side].frames[frame]; };
    const PerSide<ArmSpace> spaces{space(frame, kLeft), space(frame, kRight)};
    const PerSide<SolvedArm> arms{solveArm(lengths_[kLeft], armOf(kLeft)),
                                  solveArm(lengths_[kRight], armOf(kRight))};
    const PerSide<HandProbes> hands{{{target_, kLeft, spaces[kLeft], armOf(kLeft), arms[kLeft]},
                                     {target_, kRight, spaces[kRight], armOf(kRight), arms[kRight]}}};
    const Vec3 apart = handsIntrusion(hands, armOf(kLeft).handOverlap).escape +
                       forearmsIntrusion(target_, hands, armOf(kLeft).forearmOverlap).escape;
    PerSide<Nudge> nudges;
    for (const Side side : kSides) {
      const float reach = lengths_[side].reach();
      const SolvedArm& solved = arms[side];
      const Vec3 hand = handIntrusion(target_, trunks_[frame], hands[side], armOf(side).bodyOverlap,
                                      outerJoints(target_, side, spaces[side], armOf(side), solved))
                            .escape +
                        apart * (outward(side) / 2);
      const float allowed = samples_[frame].arms[side].elbowOverlap * reach;
      Vec3 elbow = spaces[side].directionFromWorld(
          elbowIntrusion(target_, trunks_[frame], spaces[side], solved, allowed).escape);

      // A bent arm frees its elbow by swivelling; a straight one has to swing out whole.
      const float swivel = swivelFor(lengths_[side], solved, elbow);
      const float hanging = easeBetween(0.75F, 0.95F, glm::length(solved.wrist) / reach);
      nudges[side] = {spaces[side].directionFromWorld(hand) + elbow * hanging, swivel};
    }
    return nudges;
  }

  template <Nudge (ArmFitter::*kRule)(std::size_t, Side) const>
  PerSide<Nudge> eachSide(std::size_t frame) const {
    return {(this->*kRule)(frame, kLeft), (this->*kRule)(frame, kRight)};
  }

  /// `blur` is in seconds. Returns the largest nudge that the rule asked for.
  float nudgeSmoothly(Rule rule, float blur) {
    float largest = 0;
    PerSide<std::vector<Nudge>> nudges;
    for (std::size_t frame = 0; frame < samples_.size(); ++frame) {
      const PerSide<Nudge> asked = (this->*rule)(frame);
      for (const Side side : kSides) nudges[side].push_back(asked[side]);
    }
    for (const Side side : kSides) {
      const std::vector<Nudge> smooth = smoothed(nudges[side], blur * options_.fps);
      for (std::size_t frame = 0; frame < samples_.size(); ++frame) {
        largest = std::max(largest, glm::length(nudges[side][frame]));
        if (smooth[frame] == Nudge(0)) continue;
        ArmPose& arm = tracks_[side].frames[frame];
        shiftWrist(lengths_[side], Vec3(smooth[frame]), arm);
        arm.swivel += smooth[frame].w;
        keepHandOrientation(samples_[frame].arms[side], side, arm);
      }
    }
    return largest;
  }

  const Physique& target_;
  std::span<const ArmsSample> samples_;
  FitOptions options_;
  PerSide<ArmLengths> lengths_;
  std::vector<Trunk> trunks_;
  PerSide<Track<ArmPose>> tracks_;
};

}  // namespace

PerSide<Track<ArmPose>> fitArms(const Physique& target, std::span<const ArmsSample> samples,
                                std::span<const HumanPose> poses, const FitOptions& options) {
  return ArmFitter(target, samples, poses, options).fit();
}

PerSide<Track<ArmPose>> refitArms(const Physique& physique, const PerSide<Track<ArmPose>>& changed,
                                  const PerSide<Track<ArmPose>>& fitted, std::span<const HumanPose> poses) {
  std::vector<ArmsSample> samples(poses.size());
  for (std::size_t frame = 0; frame < poses.size(); ++frame) {
    const Trunk trunk(physique.body, poses[frame]);
    for (const Side side : kSides) {
      const ArmLengths lengths(physique.body, side);
      const ArmPose& before = fitted[side].frames[frame];
      const ArmSpace space(physique.body, trunk, side, before.clavicle);
      ArmSample& sample = samples[frame].arms[side];
      sample.pose = changed[side].frames[frame];
      sample.hand = solveArm(lengths, sample.pose).hand;
      sample.elbowOverlap =
          std::max(0.0F, elbowIntrusion(physique, trunk, space, solveArm(lengths, before), 1).depth) /
          lengths.reach();
      sample.pose.wrist /= lengths.reach();
      sample.pose.bodyOverlap = std::max(0.0F, sample.pose.bodyOverlap) / lengths.reach();
      for (float* overlap : {&sample.pose.handOverlap, &sample.pose.forearmOverlap})
        *overlap = std::max(0.0F, *overlap) / physique.body.armLength();
    }
  }
  return fitArms(physique, samples, poses, {.fps = fitted[kLeft].fps});
}

}  // namespace gestura::impl::inline body
