#include "stage/recipe.hpp"

#include "core/random.hpp"
#include "stage/pointing.hpp"

namespace gestura::impl {

Style styleOver(Style character, const Style& own) {
  character[kTorso].shape = {};
  return combined(character, own);
}

void Recipe::standIn(const Stance& stance) {
  const PerSide<const BodyMotion*> arms{stance.idleOf(kLeft).loop, stance.idleOf(kRight).loop};
  if (posture_ == stance.idle.loop && armPostures_ == arms) return;
  posture_ = stance.idle.loop;
  armPostures_ = arms;
  for (const Side side : kSides)
    rest_[side] = outlineOf(setting_->repertoire.physique().body, side, arms[side]->arms[side].frames[0]);
  made_.clear();
}

void Recipe::takeAim(const BaseLayer& base, Seconds stroke) {
  if (!focus_) return;
  HumanPose pose;
  base.trunkAt(stroke, pose);
  const Trunk trunk(setting_->repertoire.physique().body, pose);
  target_ = trunk[kUpperChest].toLocal(setting_->targets.at(*focus_, stroke));
  made_.clear();
}

const Recipe::Made& Recipe::made(GestureForm form, Finish finish, bool endsRaised) const {
  const float restraint = setting_->settings.restraint;
  if (finish == Finish::Styled && style_ == Style{}) finish = Finish::Restrained;
  if (finish == Finish::Restrained && restraint == 0) finish = Finish::Plain;
  for (const Made& known : made_) {
    if (known.form == form && known.finish == finish && known.endsRaised == endsRaised) return known;
  }
  const Repertoire& repertoire = setting_->repertoire;
  const FittedGesture& fitted = repertoire.gesture(*form.asset, form.mirror);
  std::shared_ptr<const FittedGesture> gesture =
      repertoire.styled(repertoire.inPosture(fitted, *posture_), finish == Finish::Styled ? style_ : Style{},
                        finish == Finish::Plain ? 0 : restraint);
  const bool points = target_ && isPointing(fitted);
  if (points)
    gesture =
        std::make_shared<const FittedGesture>(aimedGesture(*gesture, repertoire.physique().body, *target_));
  if (endsRaised)
    gesture = std::make_shared<const FittedGesture>(endingRaised(repertoire.physique().body, *gesture));
  Durations durations = durationsOf(*gesture, rest_, setting_->limits());
  durations.natural[kReady] += gesture_->preStrokeHold;
  durations.natural[kStrokeEnd] += gesture_->postStrokeHold;
  made_.reserve(2);
  return made_.emplace_back(Made{form, finish, std::move(gesture), durations, points, endsRaised});
}

Recipe::Timed Recipe::timed(GestureForm form, Finish finish, const FixedTimes& fixed,
                            Seconds earliest) const {
  const Made& own = made(form, finish);
  const Timing timing = fitTiming(own.durations, fixed, earliest);
  const auto hold = [](const SyncTimes& sync) { return sync[kRelax] - sync[kStrokeEnd]; };
  if (own.gesture->raisedShare == 1 || hold(timing.sync) - hold(own.gesture->sync) < Warp::kShortestHold)
    return {own, timing};
  const Made& raised = made(form, finish, true);
  return {raised, fitTiming(raised.durations, fixed, earliest)};
}

Playback Recipe::playback(const Made& made, const Timing& timing, Seconds stroke, Seconds earliest) const {
  const std::uint64_t stream =
      scramble(setting_->settings.seed) + static_cast<std::uint64_t>(std::llround(stroke * 1000));
  return {made.gesture, timing, gesture_->noise.over(made.gesture->noise.over({})), stream, earliest};
}

}  // namespace gestura::impl
