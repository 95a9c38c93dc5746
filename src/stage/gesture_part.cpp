#include "stage/gesture_part.hpp"

#include "stage/lock.hpp"
#include "stage/role.hpp"

namespace gestura::impl {
namespace {

constexpr std::size_t kMostStyledCandidates = 3;  ///< Styling is costly, and further ones are seldom needed.

/// A part that a pack supplies.
class PackPart : public BehaviorPart {
 protected:
  PackPart(const Behavior& behavior, const Billing& billing, const Setting& setting)
      : behavior_(behavior), billing_(billing), setting_(setting) {}

  void findIn(const std::string& posture) {
    role_ = findRole(behavior_, setting_.repertoire.packs(), setting_.settings, posture);
    failure = role_.failure;
    if (caveat.empty()) caveat = role_.caveat;
  }

  Style styleAt(const BaseLayer& base, Seconds stroke) const {
    return styleOver(base.phrasing().at(stroke), ownStyle(role_.mood, *billing_.block, behavior_));
  }

  void describeRole(Record& record) const {
    record.asset = role_.asset;
    record.pack = role_.pack;
    record.relaxations = role_.lookup.relaxations;
    record.mood = role_.mood.style;
    record.moodInBearing = role_.mood.inBearing;
  }

  const Behavior& behavior_;
  const Billing& billing_;
  const Setting& setting_;
  Role role_;
};

class AnimationPart final : public PackPart {
 public:
  AnimationPart(const Behavior& behavior, const Billing& billing, const Setting& setting)
      : PackPart(behavior, billing, setting) {
    findIn("");
  }

  SyncTimes times(const FixedTimes& fixed, Seconds earliest) const override {
    if (!failure.empty()) return standInTimes(fixed, earliest);
    SyncTimes natural = marks();
    for (Seconds& time : natural) time /= std::get<AnimationBehavior>(behavior_.action).speed;
    return stretchTiming(natural, fixed, earliest).sync;
  }

  void cast(const SyncTimes& draft, const BaseLayer& base, Casting& /*casting*/,
            const Record* /*before*/) override {
    const Style style = styleAt(base, draft[kStroke]);
    styled_ = style != Style{};
    if (failure.empty()) motion_ = setting_.repertoire.animation(*role_.asset, style);
  }

  void describe(Record& record) const override { describeRole(record); }

  void place(const Placement& placement, Layers& layers, Offers& /*offers*/) override {
    layers.base.addAnimation(placement.id, motion_, marks(), placement.solved.sync, placement.now);
  }

 private:
  /// On the clock of its styled motion.
  SyncTimes marks() const {
    SyncTimes marks = role_.asset->gesture.get().sync;
    const bool retimed = motion_ && marks[kEnd] > 0 && styled_;
    const Seconds scale = retimed ? motion_->duration() / marks[kEnd] : 1;
    for (Seconds& time : marks) time *= scale;
    return marks;
  }

  std::shared_ptr<const BodyMotion> motion_;
  bool styled_ = false;
};

class GesturePart final : public PackPart {
 public:
  GesturePart(const Behavior& behavior, const Billing& billing, const Setting& setting, const Stance& stance)
      : PackPart(behavior, billing, setting),
        gesture_(std::get<GestureBehavior>(behavior.action)),
        recipe_(setting, gesture_,
                gesture_.target.empty() ? std::nullopt : setting.targets.find(gesture_.target)) {
    findIn(stance.name);
    recipe_.standIn(stance);
    if (recipe_.focus() || !failure.empty() || gesture_.target.empty()) return;
    trouble = Trouble::NoSuchTarget;
    // Any other gesture means something without its target.
    (gesture_.lexeme == kPointingLexeme ? failure : caveat) = setting.targets.explainMiss(gesture_.target);
  }

  SyncTimes times(const FixedTimes& fixed, Seconds earliest) const override {
    if (!failure.empty()) return standInTimes(fixed, earliest);
    const auto timingIn = [&](Recipe::Finish finish) {
      return recipe_.timed(formOf(0), finish, fixed, earliest).timing;
    };
    if (!isCast_) return timingIn(Recipe::Finish::Plain).sync;
    const Timing styled = timingIn(Recipe::Finish::Styled);
    if (styled.released == 0) return styled.sync;
    const Timing plain = timingIn(Recipe::Finish::Plain);
    return (styled.released > plain.released ? plain : styled).sync;
  }

  void cast(const SyncTimes& draft, const BaseLayer& base, Casting& casting, const Record* before) override {
    if (trouble == Trouble::NoSuchTarget && gesture_.lexeme == kPointingLexeme) return;
    const Stance& stance = base.stanceAt(draft[kStroke]);
    if (stance.name != role_.posture) findIn(stance.name);
    recipe_.standIn(stance);
    recipe_.takeAim(base, draft[kStroke]);
    choose(draft, casting, before);
    recipe_.setStyle(styleAt(base, draft[kStroke]));
    isCast_ = true;
  }

  void describe(Record& record) const override {
    describeRole(record);
    record.hand = gesture_.hand;
    record.aimed = recipe_.focus().has_value();
    const CharacterSettings& settings = setting_.settings;
    if (settings.restraint >= 1) {
      record.drop(Status::Pruned, std::string(kFullyRestrained));
    } else if (settings.lock && !settings.lock->gestures.at(label()).played) {
      record.drop(Status::Pruned, "it is not played in the locked plan");
    }
  }

  void place(const Placement& placement, Layers& /*layers*/, Offers& offers) override {
    // Every candidate keeps the stroke, and the points that other behaviours rely on.
    const SolvedBehavior& solved = placement.solved;
    FixedTimes fixed;
    for (const SyncPoint point : kSyncPoints) {
      if (solved.fixed[point] || point == kStroke || (point == kStart && placement.pinsStart))
        fixed[point] = solved.sync[point];
    }
    if (const auto& lock = setting_.settings.lock; lock && gesture_.slack > 0)
      fixed[kStroke] = lock->gestures.at(label()).stroke;

    std::vector<Offer::Way> all = ways();
    offers.requests.push_back({placement.id, gesture_.priority, behavior_.required});
    offers.offers.emplace_back(std::move(recipe_), std::move(all), fixed, placement.now)
        .extend(offers.requests.back().candidates, 1);
  }

 private:
  std::string label() const { return billing_.id + ":" + behavior_.id; }

  GestureForm formOf(std::size_t match) const {
    if (role_.asset != nullptr) return {role_.asset, false};
    return {role_.lookup.matches[match].entry->asset.get(), role_.lookup.matches[match].mirror()};
  }

  /// Styled ones come first, then late ones. Style yields, to the plain ones after them, before a gesture is
  /// pruned.
  std::vector<Offer::Way> ways() const {
    const CharacterSettings& settings = setting_.settings;
    const std::vector<Match>& matches = role_.lookup.matches;
    const std::size_t count =
        settings.plan.autoGestureTransition ? std::max<std::size_t>(matches.size(), 1) : 1;
    const bool styled = recipe_.style() != Style{};
    const bool mayYield = styled && !settings.lock;
    std::vector<Offer::Way> ways;
    ways.reserve(2 * count);
    for (const bool yields : {false, true}) {
      if (yields && !mayYield) break;
      const auto add = [&](std::size_t match, Seconds delay) {
        ways.push_back({formOf(match), matches.empty() ? nullptr : matches[match].entry,
                        matches.empty() ? std::nullopt : std::optional(matches[match].hands()), delay, yields,
                        match == 0 && delay == 0 && yields == mayYield});
      };
      const bool costly = (styled && !yields) || settings.restraint > 0;
      for (std::size_t match = 0; match < (costly ? std::min(count, kMostStyledCandidates) : count); ++match)
        add(match, 0);
      if (gesture_.slack <= 0 || settings.lock) continue;
      for (const double share : {0.35, 0.7, 1.0}) add(0, share * gesture_.slack);
    }
    return ways;
  }

  /// Moves the pick to the front of the matches.
  void choose(const SyncTimes& draft, Casting& casting, const Record* before) {
    std::vector<Match>& matches = role_.lookup.matches;
    if (const auto& lock = setting_.settings.lock)
      keepLockedMatch(*lock, label(), {billing_.block->file, behavior_.line}, matches);
    if (matches.empty()) return;
    const auto favour = [&](auto test) {
      return std::ranges::stable_partition(matches, test).begin() != matches.begin();
    };
    // An arm may be on its way to the earlier pick.
    if (before != nullptr && favour([&](const Match& match) {
          return match.entry->asset.get() == before->asset && match.hands() == before->hand;
        }))
      return;
    const std::optional<Vec3>& target = recipe_.target();
    if (target && std::abs(bearingOf(*target).x) > 8 * kDegree && favour([&](const Match& match) {
          return match.hands() == (target->x > 0 ? Hands::Left : Hands::Right);
        }))
      return;
    casting.choose(matches, draft);
  }

  const GestureBehavior& gesture_;
  Recipe recipe_;
  bool isCast_ = false;
};

}  // namespace

std::unique_ptr<BehaviorPart> makeGesturePart(const Behavior& behavior, const Billing& billing,
                                              const Setting& setting, const Stance& stance) {
  return std::make_unique<GesturePart>(behavior, billing, setting, stance);
}

std::unique_ptr<BehaviorPart> makeAnimationPart(const Behavior& behavior, const Billing& billing,
                                                const Setting& setting) {
  return std::make_unique<AnimationPart>(behavior, billing, setting);
}

void offerAgain(const Cue& cue, const Record& record, const Setting& setting, const BaseLayer& base,
                Seconds now, Offers& offers) {
  const auto& gesture = std::get<GestureBehavior>(record.behavior->action);
  const Timing& timing = cue.playback.timing();
  const Seconds stroke = timing.sync[kStroke];
  Recipe recipe(setting, gesture, record.aimed ? setting.targets.find(gesture.target) : std::nullopt);
  recipe.standIn(base.stanceAt(stroke));
  recipe.takeAim(base, stroke);
  recipe.setStyle(styleOver(base.phrasing().at(stroke), ownStyle({record.mood, record.moodInBearing},
                                                                 *record.billing->block, *record.behavior)));
  FixedTimes fixed;
  for (const SyncPoint point : kSyncPoints) {
    if (timing.fixed[point] || point == kStroke) fixed[point] = timing.sync[point];
  }
  const Offer::Way way{{record.asset, record.mirrored}, record.entry, record.hand};
  offers.requests.push_back({cue.id, cue.priority, cue.required});
  // It was possible as it stood, so no turn of a dial prunes it.
  offers.offers.emplace_back(std::move(recipe), std::vector{way}, fixed, std::max(now, record.billing->start))
      .fallBackOn(cue.playback, offers.requests.back().candidates);
}

}  // namespace gestura::impl
