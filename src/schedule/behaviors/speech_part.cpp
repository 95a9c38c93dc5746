#include "schedule/behaviors/speech_part.hpp"

#include "core/random.hpp"
#include "speech/lips.hpp"

namespace gestura::impl::inline schedule {
namespace {

class SpeechPart final : public BehaviorPart {
 public:
  SpeechPart(const Behavior& behavior, const PlannedBlock& source, const Context& context)
      : behavior_(behavior),
        speech_(std::get<SpeechBehavior>(behavior.action)),
        source_(source),
        context_(context),
        duration_(durationOf(speech_)) {}

  /// It has relaxed, for a chunk to follow, when its last word is over.
  SyncTimes times(const FixedTimes& fixed, Seconds earliest) const override {
    const Seconds start = fixed[kStart].value_or(earliest);
    const std::vector<Word>& words = speech_.utterance->words;
    const Prosody& heard = speech_.utterance->heard;
    const Seconds spoken = !words.empty() ? words.back().end : !heard.empty() ? heard.back().end : duration_;
    const Seconds relax = start + std::min(spoken, duration_);
    return {start, start, start, start, relax, relax, start + duration_};
  }

  void place(const Placement& placement, Tracks& tracks, Requests& /*requests*/) override {
    constexpr Seconds kSwayTime = 0.7;
    const SyncTimes& sync = placement.solved.sync;
    const Seconds start = std::max(sync[kStart] - kLipReach, placement.now);
    const Prosody& heard = speech_.utterance->heard;
    const Seconds relax = std::max(sync[kRelax], heard.empty() ? 0 : sync[kStart] + heard.back().end);
    tracks.overlays.speeches.add(placement.id, {start, start + kSwayTime, relax, relax + kSwayTime},
                                 {speech_.utterance, sync[kStart]});
    if (context_.speaker && context_.settings.restraint < 1) placeTalk(placement, tracks.base);
  }

 private:
  void placeTalk(const Placement& placement, BaseLayer& base) const {
    const SyncTimes& sync = placement.solved.sync;
    const Prosody prosody = prosodyOf(speech_.text, *speech_.utterance);
    if (prosody.empty()) return;
    const Delivery delivery =
        deliveryOf(context_, base, *ownStyle({&moodOf(context_.settings).style}, *source_.block, behavior_),
                   sync[kStart], static_cast<std::uint64_t>(placement.id), speech_.beats);
    base.speaker().add(placement.id, planTalk(prosody, delivery, context_.physique()), sync[kStart],
                       sync[kRelax] - sync[kStart], placement.now);
  }

  const Behavior& behavior_;
  const SpeechBehavior& speech_;
  const PlannedBlock& source_;
  const Context& context_;
  Seconds duration_;
};

}  // namespace

Delivery deliveryOf(const Context& context, const BaseLayer& base, const Style& own, Seconds start,
                    std::uint64_t key, bool beats) {
  const CharacterSettings& settings = context.settings;
  const BaseLayer::Shares shares = base.sharesAt(start);
  Delivery delivery{
      .seed = scramble(settings.seed) + key,
      .weight = base.speaker().weightAt(start),
      .leg = base.speaker().habits().leg,
      .hands = base.speaker().habits().hands,
      .dominant = settings.dominantHand.value_or(kRight),
      .isSeated = shares.standing < shares.written || (shares.hosted > 0 && base.host()->isSeated()),
      .view = settings.view,
      .isInScene = context.partners() != nullptr,
      .recited = base.speaker().recitedBefore(key, start)};
  delivery.speaker = inManner(*context.speaker, combined(base.phrasing().at(start), own)[delivery.dominant]);
  for (float Speaker::* dial : {&Speaker::gestures, &Speaker::size})
    delivery.speaker.*dial *= 1 - settings.restraint;
  for (const Side side : kSides) delivery.isFree[side] = beats && !settings.isBusy(side);
  // Someone who walks talks with one hand, and swings the other.
  if (shares.hosted > 0 && !delivery.isSeated && delivery.isFree[delivery.dominant])
    delivery.isFree[opposite(delivery.dominant)] = false;
  return delivery;
}

std::unique_ptr<BehaviorPart> makeSpeechPart(const Behavior& behavior, const PlannedBlock& source,
                                             const Context& context) {
  return std::make_unique<SpeechPart>(behavior, source, context);
}

}  // namespace gestura::impl::inline schedule
