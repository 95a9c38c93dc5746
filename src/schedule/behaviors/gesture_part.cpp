#include "schedule/behaviors/gesture_part.hpp"

#include "body/ik/bearing.hpp"
#include "schedule/candidates/pack_lookup.hpp"
#include "schedule/lock.hpp"

namespace gestura::impl::inline schedule {
namespace {

/// Whether it would use a busy hand and no other.
bool needsBusyHand(PerSide<bool> moves, const CharacterSettings& settings) {
  return std::ranges::none_of(kSides, [&](Side side) { return moves[side] && !settings.isBusy(side); });
}

/// A part that a pack supplies.
class PackPart : public BehaviorPart {
 protected:
  PackPart(const Behavior& behavior, const PlannedBlock& source, const Context& context)
      : behavior_(behavior), source_(source), context_(context) {}

  void findIn(const std::string& posture) {
    found_ = lookUp(behavior_, source_.repertoire->packs(), context_.settings, posture);
    failure = found_.failure;
    if (caveat.empty()) caveat = found_.caveat;
  }

  Sparse<Style> style() const { return ownStyle(found_.mood, *source_.block, behavior_); }

  void describeSource(Record& record) const {
    record.asset = found_.asset;
    record.pack = found_.pack;
    record.relaxations = found_.lookup.relaxations;
  }

  const Behavior& behavior_;
  const PlannedBlock& source_;
  const Context& context_;
  PackLookup found_;
};

class AnimationPart final : public PackPart {
 public:
  AnimationPart(const Behavior& behavior, const PlannedBlock& source, const Context& context)
      : PackPart(behavior, source, context) {
    findIn("");
  }

  SyncTimes times(const FixedTimes& fixed, Seconds earliest) const override {
    if (!failure.empty()) return standInTimes(fixed, earliest);
    SyncTimes natural = marks();
    for (Seconds& time : natural) time /= std::get<AnimationBehavior>(behavior_.action).speed * tempo_;
    return stretchTiming(natural, fixed, earliest).sync;
  }

  void choose(const SyncTimes& draft, const BaseLayer& base, Picker& /*picker*/,
              const Record* /*before*/) override {
    if (!failure.empty()) return;
    motion_ = source_.repertoire->animation(*found_.asset);
    styling_ = Counted(Styling(base.phrasing().sharedAt(draft[kStroke]), style(), 0));
    tempo_ = motion_->tempoWithin(styling_->planned, 0, motion_->motion.duration());
  }

  void describe(Record& record) const override { describeSource(record); }

  void place(const Placement& placement, Tracks& tracks, Requests& /*requests*/) override {
    tracks.base.addAnimation(placement.id, {motion_, styling_, marks(), placement.solved.sync},
                             placement.now);
  }

 private:
  const SyncTimes& marks() const { return found_.asset->gesture.get().sync; }

  std::shared_ptr<const StylableMotion> motion_;
  Counted<Styling> styling_;
  float tempo_ = 1;
};

class GesturePart final : public PackPart {
 public:
  GesturePart(const Behavior& behavior, const PlannedBlock& source, const Context& context,
              const BaseLayer& base, StylingCache& stylings)
      : PackPart(behavior, source, context),
        gesture_(std::get<GestureBehavior>(behavior.action)),
        candidates_(context, source, behavior,
                    gesture_.target.empty() ? std::nullopt : context.targets.find(gesture_.target),
                    stylings) {
    findIn(base.stanceAt(source.start).name);
    candidates_.standIn(base, source.start);
    if (failure.empty() && gesture_.target.empty()) candidates_.address(source, behavior, formOf(0));
    if (candidates_.focus() || !failure.empty() || gesture_.target.empty()) return;
    trouble = Trouble::NoSuchTarget;
    // Any other gesture means something without its target.
    (gesture_.lexeme == kPointingLexeme ? failure : caveat) = context.targets.explainMiss(gesture_.target);
  }

  SyncTimes times(const FixedTimes& asked, Seconds earliest) const override {
    if (!failure.empty()) return standInTimes(asked, earliest);
    FixedTimes fixed = asked;
    // The planner's stroke points close up on `relax`, so that an arm may join the hold as late as it must.
    if (gesture_.holdsReady) fixed[kStroke] = fixed[kRelax];
    const Timing styled = candidates_.timingOf(formOf(0), false, fixed, earliest);
    if (styled.released == 0 || !candidates_.isStyled()) return styled.sync;
    const Timing plain = candidates_.timingOf(formOf(0), true, fixed, earliest);
    return (styled.released > plain.released ? plain : styled).sync;
  }

  void choose(const SyncTimes& draft, const BaseLayer& base, Picker& picker, const Record* before) override {
    if (trouble == Trouble::NoSuchTarget && gesture_.lexeme == kPointingLexeme) return;
    const Stance& stance = base.stanceAt(draft[kStroke]);
    if (stance.name != found_.posture) findIn(stance.name);
    candidates_.standIn(base, draft[kStroke]);
    candidates_.takeAim(base, draft[kStroke]);
    pick(draft, picker, before);
    candidates_.setStyle(base.phrasing().sharedAt(draft[kStroke]), style());
  }

  void describe(Record& record) const override {
    describeSource(record);
    record.hand = gesture_.hand;
    record.aimed = candidates_.focus().has_value();
    const CharacterSettings& settings = context_.settings;
    if (settings.restraint >= 1) {
      record.drop(Status::Pruned, std::string(kFullyRestrained));
    } else if (settings.busyHand == Hands::Both) {
      record.drop(Status::Pruned, std::string(kBothHandsBusy));
    } else if (settings.lock && !settings.lock->gestures.at(label()).played) {
      record.drop(Status::Pruned, "it is not played in the locked plan");
    }
  }

  void place(const Placement& placement, Tracks& /*tracks*/, Requests& requests) override {
    // Every candidate keeps the stroke, and the points that other behaviours rely on.
    const SolvedBehavior& solved = placement.solved;
    FixedTimes fixed;
    for (const SyncPoint point : kSyncPoints) {
      if (solved.fixed[point] || point == kStroke || (point == kStart && placement.pinsStart))
        fixed[point] = solved.sync[point];
    }
    if (const auto& lock = context_.settings.lock; lock && gesture_.slack > 0)
      fixed[kStroke] = lock->gestures.at(label()).stroke;

    candidates_.offer(ways(), fixed, placement.now);
    requests.requests.push_back({placement.id, gesture_.priority, behavior_.required});
    requests.candidates.push_back(std::move(candidates_));
  }

 private:
  std::string label() const { return fmt::format("{}:{}", source_.id, behavior_.id); }

  GestureForm formOf(std::size_t match) const {
    if (found_.asset != nullptr) {
      PerSide<bool> moves = found_.asset->gesture.get().moves;
      if (found_.mirrorsAsset) std::swap(moves[kLeft], moves[kRight]);
      const bool isBusy = context_.settings.busyHand && needsBusyHand(moves, context_.settings);
      return {found_.asset->at(gesture_.amount), found_.mirrorsAsset != isBusy};
    }
    const Match& found = found_.lookup.matches[match];
    return {found.entry->asset->at(gesture_.amount), found.mirror(), false, gesture_.holdsReady};
  }

  /// Styled ones come first, then late ones. Style yields, to the plain ones after them, before a gesture is
  /// pruned.
  std::vector<Candidates::Way> ways() const {
    const CharacterSettings& settings = context_.settings;
    const std::vector<Match>& matches = found_.lookup.matches;
    const std::size_t count =
        settings.plan.autoGestureTransition ? std::max<std::size_t>(matches.size(), 1) : 1;
    const bool mayYield = candidates_.isStyled() && !settings.lock;
    std::vector<Candidates::Way> ways;
    ways.reserve(2 * count);
    for (const bool yields : {false, true}) {
      if (yields && !mayYield) break;
      const auto add = [&](std::size_t match, Seconds delay) {
        ways.push_back({formOf(match), matches.empty() ? nullptr : matches[match].entry,
                        matches.empty() ? std::nullopt : std::optional(matches[match].hands()), delay, yields,
                        match == 0 && delay == 0 && yields == mayYield});
      };
      for (std::size_t match = 0; match < count; ++match) add(match, 0);
      if (gesture_.slack <= 0 || settings.lock) continue;
      // Counted back from the end, so that one falls on the last moment of a word that may be followed.
      const Seconds step = std::clamp(0.1, gesture_.slack / 15, gesture_.slack / 3);
      for (int back = static_cast<int>(gesture_.slack / step - 0.1); back >= 0; --back)
        add(0, gesture_.slack - back * step);
    }
    return ways;
  }

  /// Moves the pick to the front of the matches.
  void pick(const SyncTimes& draft, Picker& picker, const Record* before) {
    std::vector<Match>& matches = found_.lookup.matches;
    if (const auto& lock = context_.settings.lock)
      keepLockedMatch(*lock, label(), {source_.block->file, behavior_.line}, matches);
    if (matches.empty()) return;
    const auto favour = [&](auto test) {
      return std::ranges::stable_partition(matches, test).begin() != matches.begin();
    };
    // An arm may be on its way to the earlier pick.
    const bool keepsPick = before != nullptr && before->aimed == candidates_.focus().has_value();
    if (keepsPick && favour([&](const Match& match) {
          return match.entry->asset->at(gesture_.amount) == before->asset && match.hands() == before->hand;
        }))
      return;
    const std::optional<Vec3>& target = candidates_.target();
    if (target && std::abs(bearingOf(*target).x) > 8 * kDegree && favour([&](const Match& match) {
          return match.hands() == (target->x > 0 ? Hands::Left : Hands::Right);
        }))
      return;
    if (gesture_.place != 0 && favour([&](const Match& match) {
          return match.hands() == (gesture_.place > 0 ? Hands::Left : Hands::Right);
        }))
      return;
    picker.choose(matches, draft);
  }

  const GestureBehavior& gesture_;
  Candidates candidates_;
};

}  // namespace

std::unique_ptr<BehaviorPart> makeGesturePart(const Behavior& behavior, const PlannedBlock& source,
                                              const Context& context, const BaseLayer& base,
                                              StylingCache& stylings) {
  return std::make_unique<GesturePart>(behavior, source, context, base, stylings);
}

std::unique_ptr<BehaviorPart> makeAnimationPart(const Behavior& behavior, const PlannedBlock& source,
                                                const Context& context) {
  return std::make_unique<AnimationPart>(behavior, source, context);
}

bool requestAgain(const CuePtr& cue, const Record& record, const Context& context, const BaseLayer& base,
                  StylingCache& stylings, Seconds now, Requests& requests) {
  const CharacterSettings& settings = context.settings;
  if (settings.busyHand == Hands::Both) return false;
  const auto& gesture = std::get<GestureBehavior>(record.behavior->action);
  const Playback& former = cue->playback;
  const Timing& timing = former.timing();
  const Seconds stroke = timing.sync[kStroke];
  Candidates& candidates = requests.candidates.emplace_back(
      context, *record.source, *record.behavior,
      record.aimed ? context.targets.find(gesture.target) : std::nullopt, stylings);
  candidates.standIn(base, stroke);
  if (gesture.target.empty())
    candidates.address(*record.source, *record.behavior, {record.asset, record.mirrored});
  candidates.takeAim(base, stroke);
  candidates.setStyle(base.phrasing().sharedAt(stroke), former.styled().styling->own);
  FixedTimes fixed;
  for (const SyncPoint point : kSyncPoints) {
    if (timing.fixed[point] || point == kStroke) fixed[point] = timing.sync[point];
  }
  // It was possible as it stood, so no turn of a dial prunes it.
  const bool mayStay =
      std::ranges::none_of(kSides, [&](Side side) { return former.moves()[side] && settings.isBusy(side); });
  const bool changesHand = needsBusyHand(former.gesture().moves, settings);
  candidates.offer({{.form = {record.asset, record.mirrored != changesHand, false, gesture.holdsReady},
                     .entry = record.entry,
                     .hands = former.moves() == former.gesture().moves ? record.hand : std::nullopt,
                     .lastResort = !mayStay}},
                   fixed, std::max(now, record.source->start), mayStay ? cue : nullptr);
  requests.requests.push_back({cue->id, cue->priority, cue->required});
  return true;
}

}  // namespace gestura::impl::inline schedule
