#include "schedule/behaviors/part.hpp"

#include <fmt/core.h>

#include "body/face/face_lexicon.hpp"
#include "core/text.hpp"
#include "schedule/behaviors/gesture_part.hpp"
#include "schedule/behaviors/speech_part.hpp"
#include "schedule/candidates/pack_lookup.hpp"

namespace gestura::impl::inline schedule {
namespace {

/// Sets in, holds and lets go; or, as a shift, only sets in.
struct Ramps {
  Seconds rise;
  Seconds hold;
  Seconds fall;
  bool shift;

  SyncTimes times(const FixedTimes& fixed, Seconds earliest) const {
    if (shift) {
      const FixedTimes ends{fixed[kStart], fixed[kEnd] ? fixed[kEnd] : fixed[kReady]};
      return stretchTiming({0, rise, rise, rise, rise, rise, rise}, ends, earliest).sync;
    }
    const Durations::Phases shortest{rise / 4, 0, 0, 0, 0, fall / 4};
    SyncTimes sync = fitTiming({{rise, 0, 0, 0, hold, fall}, shortest, shortest}, fixed, earliest).sync;
    // What is due at once is shown as soon as it can be.
    for (Seconds& time : sync) time = std::max(time, earliest);
    return sync;
  }

  Envelope envelope(const SyncTimes& sync, Seconds now) const {
    Envelope envelope{sync[kStart], std::max(sync[kReady], sync[kStart] + rise / 4)};
    if (!shift) std::tie(envelope.relax, envelope.end) = std::pair(sync[kRelax], sync[kEnd]);
    return envelope.plannedAt(now);
  }
};

class RampedPart : public BehaviorPart {
 public:
  explicit RampedPart(const Ramps& ramps) : ramps_(ramps) {}

  SyncTimes times(const FixedTimes& fixed, Seconds earliest) const final {
    return ramps_.times(fixed, earliest);
  }

 protected:
  Ramps ramps_;
};

class PhrasePart final : public RampedPart {
 public:
  explicit PhrasePart(const PhraseBehavior& phrase) : RampedPart({1, 0, 0, true}), phrase_(phrase) {}

  void shapeBase(int id, const SyncTimes& sync, Seconds now, BaseLayer& base) const override {
    base.rephrase().add(phrase_.change, std::max(sync[kStart], now), std::max(sync[kEnd], now), id);
  }

 private:
  const PhraseBehavior& phrase_;
};

class PosturePart final : public RampedPart {
 public:
  PosturePart(const Behavior& behavior, const Repertoire& repertoire, const CharacterSettings& settings)
      : RampedPart({1, 2, 1, std::get<PostureBehavior>(behavior.action).shift}),
        posture_(std::get<PostureBehavior>(behavior.action)),
        repertoire_(repertoire),
        restraint_(settings.restraint),
        found_(lookUp(behavior, repertoire.packs(), settings, "")) {
    failure = found_.failure;
    Stance trial = firstStance(repertoire, 0);
    const std::vector<std::string> lacking = applyPoses(posture_, repertoire, 0, trial);
    if (lacking.empty()) return;
    const std::size_t asked = posture_.poses.size() + (posture_.stance.empty() ? 0 : 1);
    (lacking.size() == asked && posture_.name.empty() ? failure : caveat) =
        fmt::format("no pack has a posture named {}", joined(lacking, " or "));
  }

  void shapeBase(int id, const SyncTimes& sync, Seconds now, BaseLayer& base) const override {
    Stance stance = found_.asset != nullptr
                        ? Stance{found_.asset->name, repertoire_.idle(*found_.asset, restraint_)}
                        : base.stanceAt(sync[kStart], posture_.shift);
    applyPoses(posture_, repertoire_, restraint_, stance);
    base.addPosture(id, stance, ramps_.envelope(sync, now));
  }

  void describe(Record& record) const override {
    record.asset = found_.asset;
    record.pack = found_.pack;
  }

 private:
  const PostureBehavior& posture_;
  const Repertoire& repertoire_;
  float restraint_;
  PackLookup found_;
};

class GazePart final : public RampedPart {
 public:
  GazePart(const GazeBehavior& gaze, const Context& context, Seconds start)
      : RampedPart({0.5, 1.5, 0.7, gaze.shift}),
        gaze_{context.targets.find(gaze.target), gaze.influence, gaze.offset, gaze.headOnly} {
    const Body& body = context.physique().body;
    if (gaze_.influence == Influence::Eyes && !body.present[kLeftEye]) gaze_.influence = Influence::Head;
    if (gaze_.focus) {
      const Vec3 way = context.targets.at(*gaze_.focus, start) - body.joint[kHead];
      ramps_.rise += 0.25 * angleBetween(way, kZ);
      ramps_.fall = ramps_.rise + 0.2;
    } else if (!gaze.target.empty()) {
      trouble = Trouble::NoSuchTarget;
      failure = context.targets.explainMiss(gaze.target);
    }
  }

  /// A later gaze takes over from an earlier, so only two that set out together compete.
  std::string conflict(const SyncTimes& sync, const Tracks& tracks) const override {
    const bool taken = tracks.overlays.gazes.anyStarting(
        ramps_.shift, sync[kStart] - 0.1, sync[kStart] + 0.1, [&](const EnvelopeTrack<Gaze>::Entry& other) {
          return other.envelope.cut == kNever && other.part.headOnly == gaze_.headOnly && !other.part.letsGo;
        });
    return taken ? "another gaze takes the same joints at the same time; start one of them later" : "";
  }

  void place(const Placement& placement, Tracks& tracks, Requests& /*requests*/) override {
    const SyncTimes& sync = placement.solved.sync;
    Gaze gaze = gaze_;
    if (const Gaze* before = gaze.headOnly ? tracks.overlays.gazes.inForce(sync[kStart], true) : nullptr)
      gaze.eyesStayOn = before->headOnly ? before->eyesStayOn : before->focus;
    tracks.overlays.gazes.add(placement.id, ramps_.envelope(sync, placement.now), gaze);
  }

 private:
  Gaze gaze_;
};

class FacePart final : public RampedPart {
 public:
  FacePart(const FaceBehavior& face, const Context& context) : RampedPart({0.35, 1, 0.5, face.shift}) {
    std::vector<std::string> unknown;
    for (const FaceBehavior::Unit& unit : face.units) {
      const bool coded = unit.lexeme.empty();
      const std::optional<FacePose> pose =
          coded ? actionUnit(unit.actionUnit, unit.side) : faceLexeme(unit.lexeme);
      if (pose) face_ = weightedSum(Term{1.0F, face_}, Term{unit.amount, *pose});
      if (pose) continue;
      unknown.push_back(coded ? fmt::format("no face shape shows action unit {}", unit.actionUnit)
                              : fmt::format("unknown face lexeme \"{}\"{}", unit.lexeme,
                                            suggestion(unit.lexeme, faceLexemeNames())));
    }
    (unknown.size() == face.units.size() ? failure : caveat) = joined(unknown, "; ");
    unseen_ = !face.shift && !context.repertoire->avatar().face.shows(face_);
  }

  void describe(Record& record) const override {
    if (unseen_) record.explain("the rig has no shape that shows it");
  }

  void place(const Placement& placement, Tracks& tracks, Requests& /*requests*/) override {
    tracks.overlays.faces.add(placement.id, ramps_.envelope(placement.solved.sync, placement.now), face_);
  }

 private:
  FacePose face_;
  bool unseen_ = false;
};

class HeadPart final : public BehaviorPart {
 public:
  HeadPart(const HeadBehavior& head, float restraint)
      : movement_(HeadMovement::named(head)), size_(1 - restraint) {
    if (!movement_)
      failure = fmt::format("unknown head lexeme \"{}\"{}", head.lexeme,
                            suggestion(head.lexeme, HeadMovement::lexemes()));
  }

  SyncTimes times(const FixedTimes& fixed, Seconds earliest) const override {
    return movement_ ? stretchTiming(movement_->natural(), fixed, earliest).sync
                     : standInTimes(fixed, earliest);
  }

  void describe(Record& record) const override {
    if (size_ <= 0) record.drop(Status::Pruned, std::string(kFullyRestrained));
  }

  void place(const Placement& placement, Tracks& tracks, Requests& /*requests*/) override {
    const SyncTimes& sync = placement.solved.sync;
    HeadMovement movement = *movement_;
    movement.layOut(sync, size_);
    const Envelope envelope{sync[kStart], sync[kStroke], movement.lastPeak(), sync[kEnd]};
    tracks.overlays.heads.add(placement.id, envelope.plannedAt(placement.now), movement);
  }

 private:
  std::optional<HeadMovement> movement_;
  float size_;
};

/// Takes time, and stretches or shrinks to any length. The queue sees to interrupts and activations.
class PausePart final : public BehaviorPart {
 public:
  explicit PausePart(Seconds duration) : duration_(duration) {}

  SyncTimes times(const FixedTimes& fixed, Seconds earliest) const override {
    const Seconds start =
        std::max(earliest, fixed[kStart].value_or(fixed[kEnd] ? *fixed[kEnd] - duration_ : earliest));
    const Seconds end = std::max(start, fixed[kEnd].value_or(start + duration_));
    return {start, start, start, start, end, end, end};
  }

 private:
  Seconds duration_;
};

}  // namespace

SyncTimes standInTimes(const FixedTimes& fixed, Seconds earliest) {
  return stretchTiming({0, 0.5, 0.6, 0.9, 1.0, 1.2, 2.0}, fixed, earliest).sync;
}

std::unique_ptr<BehaviorPart> makePart(const Behavior& behavior, const PlannedBlock& source,
                                       const Context& context, const BaseLayer& base,
                                       StylingCache& stylings) {
  using Made = std::unique_ptr<BehaviorPart>;
  return std::visit(
      Overloads{
          [&](const GestureBehavior&) { return makeGesturePart(behavior, source, context, base, stylings); },
          [&](const AnimationBehavior&) { return makeAnimationPart(behavior, source, context); },
          [&](const PostureBehavior&) -> Made {
            return std::make_unique<PosturePart>(behavior, *source.repertoire, context.settings);
          },
          [&](const PhraseBehavior& phrase) -> Made { return std::make_unique<PhrasePart>(phrase); },
          [&](const HeadBehavior& head) -> Made {
            return std::make_unique<HeadPart>(head, context.settings.restraint);
          },
          [&](const GazeBehavior& gaze) -> Made {
            return std::make_unique<GazePart>(gaze, context, source.start);
          },
          [&](const FaceBehavior& face) -> Made { return std::make_unique<FacePart>(face, context); },
          [&](const SpeechBehavior&) { return makeSpeechPart(behavior, source, context); },
          [&](const WaitBehavior& wait) -> Made { return std::make_unique<PausePart>(wait.duration); },
          [&](const OneOf<InterruptBehavior, ActivateBehavior> auto&) -> Made {
            return std::make_unique<PausePart>(0);
          }},
      behavior.action);
}

}  // namespace gestura::impl::inline schedule
