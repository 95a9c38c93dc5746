#include "stage/gesture_part.hpp"

#include "stage/lock.hpp"
#include "stage/role.hpp"

namespace gestura::impl {
namespace {

constexpr std::size_t kMostStyledCandidates = 3;  ///< Styling is costly, and further ones are seldom needed.

/// A part that a pack supplies.
class PackPart : public BehaviorPart {
 protected:
  PackPart(const Behavior& behavior, const Block& block, const Setting& setting)
      : behavior_(behavior), block_(block), setting_(setting) {}

  void findIn(const std::string& posture) {
    role_ = findRole(behavior_, setting_.repertoire.packs(), setting_.settings, posture);
    failure = role_.failure;
  }

  Style ownStyle() const { return combined(combined(role_.mood, block_.style), behavior_.style); }

  void describeRole(Outcome& outcome) const {
    outcome.animation = role_.asset != nullptr ? role_.asset->name : nameIn(behavior_);
    outcome.pack = role_.pack != nullptr ? role_.pack->name : "";
    outcome.relaxations = role_.lookup.relaxations;
  }

  const Behavior& behavior_;
  const Block& block_;
  const Setting& setting_;
  Role role_;
  std::optional<Style> style_;  ///< Unset in the draft.
};

class AnimationPart final : public PackPart {
 public:
  AnimationPart(const Behavior& behavior, const Block& block, const Setting& setting)
      : PackPart(behavior, block, setting) {
    findIn("");
  }

  SyncTimes times(const FixedTimes& fixed, Seconds earliest) const override {
    if (!failure.empty()) return standInTimes(fixed, earliest);
    SyncTimes natural = marks();
    for (Seconds& time : natural) time /= std::get<AnimationBehavior>(behavior_.action).speed;
    return stretchTiming(natural, fixed, earliest).sync;
  }

  void cast(const SyncTimes& draft, const BaseLayer& base, Casting& /*casting*/,
            const Outcome* /*before*/) override {
    style_ = styleOver(base.phrasing().at(draft[kStroke]), ownStyle());
    if (failure.empty()) motion_ = setting_.repertoire.animation(*role_.asset, *style_);
  }

  void describe(Outcome& outcome) const override {
    outcome.kind = Outcome::Kind::Animation;
    describeRole(outcome);
  }

  void place(const Placement& placement, Layers& layers, Offers& /*offers*/) const override {
    layers.base.addAnimation(placement.id, motion_, marks(), placement.solved.sync, placement.now);
  }

 private:
  /// On the clock of its styled motion.
  SyncTimes marks() const {
    SyncTimes marks = role_.asset->gesture.get().sync;
    const bool retimed = motion_ && marks[kEnd] > 0 && style_ != Style{};
    const Seconds scale = retimed ? motion_->duration() / marks[kEnd] : 1;
    for (Seconds& time : marks) time *= scale;
    return marks;
  }

  std::shared_ptr<const BodyMotion> motion_;
};

class GesturePart final : public PackPart {
 public:
  GesturePart(const Behavior& behavior, const Block& block, const Setting& setting, const Stance& stance)
      : PackPart(behavior, block, setting), gesture_(std::get<GestureBehavior>(behavior.action)) {
    findIn(stance.name);
    standIn(stance);
    focus_ = setting.targets.find(gesture_.target);
    if (focus_ || !failure.empty() || gesture_.target.empty()) return;
    trouble = Trouble::NoSuchTarget;
    // Any other gesture means something without its target.
    (gesture_.lexeme == kPointingLexeme ? failure : caveat) = setting.targets.explainMiss(gesture_.target);
  }

  SyncTimes times(const FixedTimes& fixed, Seconds earliest) const override {
    if (!failure.empty()) return standInTimes(fixed, earliest);
    const Recipe recipe = recipeOf(0, fixed);
    const auto timingIn = [&](const Style& style, float restraint) {
      return recipe.timing(*recipe.gesture(setting_.repertoire, style, restraint), setting_.limits(),
                           earliest);
    };
    const Timing plain = timingIn({}, 0);
    if (!style_) return plain.sync;
    const Timing styled = timingIn(*style_, setting_.settings.restraint);
    return (styled.released.size() > plain.released.size() ? plain : styled).sync;
  }

  void cast(const SyncTimes& draft, const BaseLayer& base, Casting& casting, const Outcome* before) override {
    if (trouble == Trouble::NoSuchTarget && caveat.empty()) return;
    const Stance& stance = base.stanceAt(draft[kStroke]);
    if (stance.name != role_.posture) findIn(stance.name);
    standIn(stance);
    if (focus_) {
      HumanPose pose;
      base.trunkAt(draft[kStroke], pose);
      target_ = Trunk(body(), pose)[kUpperChest].toLocal(setting_.targets.at(*focus_, draft[kStroke]));
    }
    choose(draft, casting, before);
    style_ = styleOver(base.phrasing().at(draft[kStroke]), ownStyle());
  }

  void describe(Outcome& outcome) const override {
    outcome.kind = Outcome::Kind::Gesture;
    describeRole(outcome);
    std::tie(outcome.lexeme, outcome.type, outcome.hand, outcome.target, outcome.automatic) =
        std::tie(gesture_.lexeme, gesture_.type, gesture_.hand, gesture_.target, gesture_.automatic);
    const CharacterSettings& settings = setting_.settings;
    if (settings.restraint >= 1) {
      std::tie(outcome.status, outcome.reason) = std::pair(Status::Pruned, kFullyRestrained);
    } else if (settings.lock && !settings.lock->gestures.at(label()).played) {
      std::tie(outcome.status, outcome.reason) =
          std::pair(Status::Pruned, "it is not played in the locked plan");
    }
  }

  /// Styled candidates come first, then late ones. Style yields, to the plain ones after them, before a
  /// gesture is pruned.
  void place(const Placement& placement, Layers& /*layers*/, Offers& offers) const override {
    const CharacterSettings& settings = setting_.settings;
    // Every candidate keeps the stroke, and the points that other behaviours rely on.
    const SolvedBehavior& solved = placement.solved;
    FixedTimes fixed;
    for (const SyncPoint point : kSyncPoints) {
      if (solved.fixed[point] || point == kStroke || (point == kStart && placement.pinsStart))
        fixed[point] = solved.sync[point];
    }
    if (settings.lock && gesture_.slack > 0) fixed[kStroke] = settings.lock->gestures.at(label()).stroke;

    const std::size_t count =
        settings.plan.autoGestureTransition ? std::max<std::size_t>(role_.lookup.matches.size(), 1) : 1;
    const bool mayYield = style_ != Style{} && !settings.lock;
    offers.requests.push_back({placement.id, label(), gesture_.priority, {}, behavior_.required});
    for (const bool yields : {false, true}) {
      if (yields && !mayYield) break;
      const bool costly = (!yields && style_ != Style{}) || settings.restraint > 0;
      for (std::size_t match = 0; match < (costly ? std::min(count, kMostStyledCandidates) : count);
           ++match) {
        const bool lastResort = match == 0 && offers.requests.back().candidates.empty() && yields == mayYield;
        offer(placement, {match, fixed, yields, lastResort}, offers);
      }
      if (gesture_.slack <= 0 || settings.lock) continue;
      for (const double share : {0.35, 0.7, 1.0}) {
        FixedTimes late = fixed;
        *late[kStroke] += share * gesture_.slack;
        offer(placement, {0, late, yields, false}, offers);
      }
    }
  }

 private:
  struct Candidate {
    std::size_t match;
    FixedTimes fixed;
    bool yields;      ///< It does without Effort and Shape.
    bool lastResort;  ///< It is offered even if it has to release a point.
  };

  const Body& body() const { return setting_.repertoire.physique().body; }
  std::string label() const { return block_.id + ":" + behavior_.id; }

  void standIn(const Stance& stance) {
    posture_ = stance.idle.loop;
    for (const Side side : kSides)
      rest_[side] = outlineOf(body(), side, stance.idleOf(side).loop->arms[side].frames[0]);
  }

  /// Moves the pick to the front of the matches.
  void choose(const SyncTimes& draft, Casting& casting, const Outcome* before) {
    std::vector<Match>& matches = role_.lookup.matches;
    if (const auto& lock = setting_.settings.lock)
      keepLockedMatch(*lock, label(), {block_.file, behavior_.line}, matches);
    if (matches.empty()) return;
    const auto favour = [&](auto test) {
      return std::ranges::stable_partition(matches, test).begin() != matches.begin();
    };
    // An arm may be on its way to the earlier pick.
    if (before != nullptr && favour([&](const Match& match) {
          return match.entry->asset->name == before->animation && match.hands() == before->hand;
        }))
      return;
    if (target_ && std::abs(bearingOf(*target_).x) > 8 * kDegree && favour([&](const Match& match) {
          return match.hands() == (target_->x > 0 ? Hands::Left : Hands::Right);
        }))
      return;
    casting.choose(matches, draft);
  }

  Recipe recipeOf(std::size_t match, const FixedTimes& fixed) const {
    const Repertoire& repertoire = setting_.repertoire;
    const std::vector<Match>& matches = role_.lookup.matches;
    const FittedGesture& plain =
        role_.asset != nullptr ? repertoire.gesture(*role_.asset, false)
                               : repertoire.gesture(*matches[match].entry->asset, matches[match].mirror());
    const std::uint64_t stream = scramble(setting_.settings.seed) +
                                 static_cast<std::uint64_t>(std::llround(fixed[kStroke].value_or(0) * 1000));
    return {.plain = repertoire.inPosture(plain, *posture_),
            .own = ownStyle(),
            .rest = rest_,
            .preStrokeHold = gesture_.preStrokeHold,
            .postStrokeHold = gesture_.postStrokeHold,
            .noise = gesture_.noise,
            .noiseStream = stream,
            .fixed = fixed,
            .focus = focus_,
            .aim = target_ && isPointing(plain) ? target_ : std::nullopt};
  }

  void offer(const Placement& placement, const Candidate& candidate, Offers& offers) const {
    Recipe recipe = recipeOf(candidate.match, candidate.fixed);
    recipe.notBefore = placement.now;
    const Style style = candidate.yields ? Style{} : *style_;
    const std::shared_ptr<const FittedGesture> gesture =
        recipe.gesture(setting_.repertoire, style, setting_.settings.restraint);
    const Timing timing = recipe.timing(*gesture, setting_.limits(), placement.now);
    if (!timing.released.empty() && !candidate.lastResort) return;
    offers.requests.back().candidates.push_back(recipe.playback(gesture, timing, placement.now));

    const std::vector<Match>& matches = role_.lookup.matches;
    Outcome outcome = placement.outcome;
    outcome.sync = timing.sync;
    outcome.hand = matches.empty() ? handsMoved(gesture->moves) : matches[candidate.match].hands();
    outcome.style = style;
    if (candidate.yields) outcome.relaxations.emplace_back("no Effort or Shape");
    if (!matches.empty()) {
      const MapEntry& entry = *matches[candidate.match].entry;
      std::tie(outcome.lexeme, outcome.type, outcome.animation) =
          std::tie(entry.lexeme, entry.type, entry.asset->name);
      outcome.mirrored = matches[candidate.match].mirror();
    }
    offers.variants[placement.id].push_back({std::move(outcome), recipe});
  }

  const GestureBehavior& gesture_;
  const BodyMotion* posture_ = nullptr;
  PerSide<ArmOutline> rest_;
  std::optional<Focus> focus_;
  std::optional<Vec3> target_;  ///< Of the focus at the stroke, in the chest's frame.
};

}  // namespace

std::unique_ptr<BehaviorPart> makeGesturePart(const Behavior& behavior, const Block& block,
                                              const Setting& setting, const Stance& stance) {
  return std::make_unique<GesturePart>(behavior, block, setting, stance);
}

std::unique_ptr<BehaviorPart> makeAnimationPart(const Behavior& behavior, const Block& block,
                                                const Setting& setting) {
  return std::make_unique<AnimationPart>(behavior, block, setting);
}

}  // namespace gestura::impl
