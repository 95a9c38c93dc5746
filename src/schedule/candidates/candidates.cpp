#include "schedule/candidates/candidates.hpp"

#include "behavior/order.hpp"
#include "body/ik/avoidance.hpp"
#include "body/ik/bearing.hpp"
#include "gesture/plan/pointing.hpp"

namespace gestura::impl::inline schedule {
namespace {

constexpr float kWidestPlace = 25 * kDegree;

/// The tempo below which a gesture would have to hurry some of its phases between its fixed points.
float slowestTempoFor(const SyncTimes& own, const FixedTimes& fixed, Seconds earliest) {
  float tempo = 0;
  Seconds before = earliest;
  Seconds ownBefore = 0;
  for (const SyncPoint point : kSyncPoints) {
    if (!fixed[point]) continue;
    tempo = std::max(tempo,
                     static_cast<float>((own[point] - ownBefore) / std::max(*fixed[point] - before, 1e-3)));
    before = *fixed[point];
    ownBefore = own[point];
  }
  return tempo;
}

}  // namespace

const Counted<Styling>& StylingCache::get(const Sparse<Style>& character, const Sparse<Style>& own,
                                          float restraint, bool isPlain) {
  Counted<Styling>& latest = latest_[isPlain ? 1 : 0];
  if (!latest || !latest->character.isCopyOf(character) ||
      !(latest->own.isCopyOf(own) || *latest->own == *own))
    latest = Counted(Styling(character, own, restraint, isPlain));
  return latest;
}

Candidates::Candidates(const Context& context, const PlannedBlock& source, const Behavior& behavior,
                       const std::optional<Focus>& focus, StylingCache& stylings)
    : context_(&context),
      repertoire_(source.repertoire.get()),
      gesture_(&std::get<GestureBehavior>(behavior.action)),
      stylings_(&stylings),
      luck_(scramble(context.settings.seed) + static_cast<std::uint64_t>(std::llround(source.start * 1000))),
      focus_(focus) {
  for (const char letter : std::string_view(behavior.id))
    luck_ = scramble(luck_) + static_cast<unsigned char>(letter);
}

void Candidates::standIn(const BaseLayer& base, Seconds time) {
  const std::shared_ptr<const BodyMotion> posture = base.postureAt(time, *repertoire_);
  if (posture != posture_) fitted_.clear();
  posture_ = posture;
  for (const Side side : kSides)
    rest_[side] = outlineOf(context_->physique().body, side, base.restAt(side, time));
  if (!context_->settings.view) return;
  StackSlot<std::optional<TorsoOffset>> room;
  const TorsoOffset* bearing = base.bearingAt(time, room);
  lean_ = base.speaker().habits().bearing.lean + (bearing != nullptr ? pitchOf(*bearing) : 0);
}

void Candidates::address(const PlannedBlock& source, const Behavior& behavior, GestureForm form) {
  if (focus_ || context_->partners() == nullptr || !form.asset->isAddressed || gesture_->holdsReady) return;
  partner_ = context_->partners()->addressOf(source.id, *source.block, behavior);
  if (partner_ && isPointing(*repertoire_->gesture(form, posture_))) focus_ = partner_->toward;
}

void Candidates::takeAim(const BaseLayer& base, Seconds stroke) {
  if (!focus_ && !partner_ && !context_->addressee) return;
  HumanPose pose;
  base.trunkAt(stroke, pose);
  const BoneFrame chest = Trunk(context_->physique().body, pose)[kUpperChest];
  const auto placeOf = [&](const Focus& focus) { return chest.toLocal(context_->targets.at(focus, stroke)); };
  if (focus_) {
    target_ = placeOf(*focus_);
    fitted_.clear();
    return;
  }
  // The chest turns the rest of the way, with the gaze.
  const float swing = partner_ ? bearingOf(placeOf(partner_->toward)).x -
                                     kTurnToAddressee * bearingOf(placeOf(partner_->facing)).x
                               : 0.65F * bearingOf(placeOf(*context_->addressee)).x;
  addressee_ = std::clamp(swing, -45 * kDegree, 45 * kDegree);
}

const Candidates::Fitted& Candidates::fitted(GestureForm form) const {
  if (const auto known = std::ranges::find(fitted_, form, &Fitted::form); known != fitted_.end())
    return *known;
  Fitted made{form, repertoire_->gesture(form, posture_)};
  for (const Side side : kSides)
    made.moves[side] = made.gesture->moves[side] && !context_->settings.isBusy(side);
  made.points = target_ && isPointing(*made.gesture);
  if (made.points)
    made.gesture = std::make_shared<const FittedGesture>(
        aimedGesture(*made.gesture, made.moves, context_->physique().body, *target_, partner_.has_value()));
  return fitted_.emplace_back(std::move(made));
}

Candidates::Layout Candidates::layOut(GestureForm form, bool isPlain, const FixedTimes& fixed,
                                      Seconds earliest) const {
  const Fitted& made = fitted(form);
  const FittedGesture& gesture = *made.gesture;
  const float restraint = context_->settings.restraint;
  StyledGesture styled{made.gesture,
                       !styling_ ? stylings_->get({}, {}, restraint, true)
                       : isPlain ? stylings_->get(styling_->character, styling_->own, restraint, true)
                                 : styling_,
                       1, made.moves};
  styled.tempo = tempoOf(gesture, styled.styling->planned, made.moves);
  const Occasion occasion{form.asset->isVaried ? context_->speaker.get() : nullptr,
                          (form.asset->isAddressed ? addressee_ : 0) + kWidestPlace * gesture_->place,
                          context_->settings.view,
                          &styled.styling->planned,
                          lean_ + pitchOf(styled.styling->planned.shape),
                          form.asset->hasDegrees ? 0 : kPlainAmount - gesture_->amount};
  if (!made.points &&
      (occasion.speaker != nullptr || occasion.addressee != 0 || occasion.view || occasion.shrink != 0))
    styled.variation = variationFor(gesture, made.moves, context_->physique().body, occasion, Random(luck_));
  if (occasion.speaker != nullptr && !isPlain)
    styled.tempo *= std::sqrt(std::min(occasion.speaker->tempo, 1.0F));
  if (styled.tempo < 1)
    styled.tempo = std::min(
        1.0F, std::max({styled.tempo, slowestTempo_, slowestTempoFor(gesture.sync, fixed, earliest)}));
  Durations durations = durationsOf(styled, rest_, context_->limits());
  durations.natural[kReady] += gesture_->preStrokeHold;
  durations.natural[kStrokeEnd] += gesture_->postStrokeHold;
  const Timing timing = fitTiming(durations, fixed, earliest);
  const auto hold = [](const SyncTimes& sync) { return sync[kRelax] - sync[kStrokeEnd]; };
  if (form.endsRaised || gesture.raisedShare == 1 ||
      hold(timing.sync) - hold(gesture.sync) / styled.tempo < Warp::kShortestHold)
    return {std::move(styled), timing, made.points};
  return layOut({form.asset, form.mirror, true}, isPlain, fixed, earliest);
}

void Candidates::offer(std::vector<Way> ways, const FixedTimes& fixed, Seconds earliest, CuePtr former) {
  ways_ = std::move(ways);
  fixed_ = fixed;
  earliest_ = earliest;
  former_ = std::move(former);
}

void Candidates::extend(std::vector<Playback>& playbacks, std::size_t most) {
  while (playbacks.size() < most && tried_ < ways_.size()) {
    const Way& way = ways_[tried_++];
    FixedTimes fixed = fixed_;
    *fixed[kStroke] += way.delay;
    const std::uint64_t stream =
        scramble(context_->settings.seed) + static_cast<std::uint64_t>(std::llround(*fixed[kStroke] * 1000));
    auto [styled, timing, points] = layOut(way.form, way.isPlain, fixed, earliest_);
    if (timing.released > 0 && !(way.lastResort && playbacks.empty())) continue;
    if (former_ && timing.shortfall > 0) continue;
    const Hands moved = handsMoved(styled.moves);
    offered_.push_back({&way, timing.sync, styled.styling,
                        context_->settings.busyHand ? moved : way.hands.value_or(moved), points});
    const HoldNoise noise = gesture_->noise->over(styled.gesture->noise.over({}));
    playbacks.emplace_back(std::move(styled), timing, noise, stream, earliest_);
  }
  if (playbacks.size() >= most || !former_) return;
  offered_.push_back({.points = fitted(ways_.front().form).points});
  playbacks.push_back(std::exchange(former_, nullptr)->playback);
}

void Candidates::adopt(std::size_t playback, Record& record) const {
  const Offered& offered = offered_[playback];
  if (offered.way == nullptr) return;
  record.sync = offered.sync;
  record.hand = offered.hands;
  record.asset = offered.way->form.asset;
  record.mirrored = offered.way->form.mirror;
  record.entry = offered.way->entry;
  record.relaxations.unstyled = offered.way->isPlain;
  record.styling = offered.styling;
}

void Candidates::leaveRoomBetween(std::span<Candidates> gestures, const Planner& planner) {
  const auto isSlow = [](const Candidates& gesture) {
    const Speaker* speaker = gesture.context_->speaker.get();
    return (speaker != nullptr && speaker->tempo < 1) ||
           std::ranges::any_of(gesture.styling_->planned.arms,
                               [](const ArmWeights& arm) { return arm.tempo < 1; });
  };
  if (std::ranges::none_of(gestures, isSlow) || gestures.front().context_->settings.lock) return;
  struct Stroke {
    Seconds time;
    Seconds lead;  ///< With no style, as is the next.
    Seconds tail;
    PerSide<bool> moves;
    Candidates* gesture;  ///< Null for one that is planned already.
  };
  std::vector<Stroke> strokes;
  const auto add = [&](Seconds time, const SyncTimes& own, PerSide<bool> moves, Candidates* gesture) {
    strokes.push_back(
        {time, own[kStroke] - own[kStrokeStart], own[kStrokeEnd] - own[kStroke], moves, gesture});
  };
  Seconds first = kNever;
  for (Candidates& gesture : gestures) {
    const Fitted& made = gesture.fitted(gesture.ways_.front().form);
    add(*gesture.fixed_[kStroke], made.gesture->sync, made.moves, &gesture);
    first = std::min(first, *gesture.fixed_[kStroke]);
  }
  planner.playing().forEachOutlasting(first - 2, planner.playing().size(), [&](std::size_t i) {
    const Playback& planned = planner.playing()[i].cue->playback;
    if (!planner.playing()[i].abandoned)
      add(planned.sync()[kStroke], planned.sync(), planned.moves(), nullptr);
  });
  PerSide<const Stroke*> last{};
  for (const std::size_t i :
       orderOf(strokes.size(), [&](auto a, auto b) { return strokes[a].time < strokes[b].time; })) {
    const Stroke& next = strokes[i];
    for (const Side side : kSides) {
      const Stroke* before = next.moves[side] ? std::exchange(last[side], &next) : nullptr;
      if (before == nullptr) continue;
      constexpr Seconds kUnhurriedMove = 0.8;
      const auto tempo = static_cast<float>((before->tail + next.lead) /
                                            std::max(next.time - before->time - kUnhurriedMove, 1e-3));
      for (Candidates* gesture : {before->gesture, next.gesture}) {
        if (gesture != nullptr) gesture->slowestTempo_ = std::max(gesture->slowestTempo_, tempo);
      }
    }
  }
}

}  // namespace gestura::impl::inline schedule
