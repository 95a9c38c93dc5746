#include "stage/scheduler.hpp"

#include <fmt/core.h>

#include <numeric>

#include "core/text.hpp"
#include "stage/lock.hpp"
#include "stage/role.hpp"

namespace gestura::impl {
namespace {

constexpr SyncTimes kChange{0, 1, 1, 1, 1, 1, 1};  ///< Of posture, or of Effort and Shape.
constexpr SyncTimes kUnknownMotion{0, 0.5, 0.6, 0.9, 1.0, 1.2, 2.0};
constexpr std::size_t kMostStyledCandidates = 3;  ///< Styling is costly, and further ones are seldom needed.

class Scheduler {
 public:
  Scheduler(const Block& block, const ScheduleContext& context)
      : block_(block),
        context_(context),
        repertoire_(context.repertoire),
        settings_(context.settings),
        limits_(settings_.plan.gestureSpeedThreshold, repertoire_.physique().size()),
        roles_(block.behaviors.size()),
        styles_(block.behaviors.size()),
        animations_(block.behaviors.size()) {}

  Schedule run() {
    // What plays, and how, depends on the posture, the phrasing and the gesture before, and so on times that
    // depend on what plays. A draft with unstyled first matches breaks the circle.
    for (std::size_t i = 0; i < roles_.size(); ++i) resolve(i, context_.base.postureAt(context_.now));
    solved_ = solve({});
    Phrasing phrasing = context_.base.phrasing();
    addPhrases(phrasing);
    for (const std::size_t i : inStrokeOrder()) cast(i, phrasing.at(solved_[i].sync[kStroke]));
    solved_ = solve(context_.warnings);
    addPhrases(context_.base.phrasing());

    Schedule schedule;
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (as<PhraseBehavior>(i) == nullptr) schedule.outcomes[idOf(i)] = outcomeOf(i);
    }
    for (const std::size_t i : inStrokeOrder()) {
      if (as<PhraseBehavior>(i) != nullptr || schedule.outcomes[idOf(i)].status != Status::Played) continue;
      const SyncTimes& sync = solved_[i].sync;
      if (as<GestureBehavior>(i) != nullptr) {
        request(i, schedule);
      } else if (as<AnimationBehavior>(i) != nullptr) {
        context_.base.addAnimation(animations_[i], marksOf(i), sync);
      } else {
        context_.base.addPosture(roles_[i].asset->name,
                                 repertoire_.idle(*roles_[i].asset, settings_.restraint),
                                 {sync[kStart], sync[kReady]});
      }
    }
    return schedule;
  }

 private:
  template <typename Action>
  const Action* as(std::size_t i) const {
    return std::get_if<Action>(&block_.behaviors[i].action);
  }
  int idOf(std::size_t i) const { return context_.firstId + static_cast<int>(i); }
  std::string labelOf(std::size_t i) const { return block_.id + ":" + block_.behaviors[i].id; }
  Location whereIs(std::size_t i) const { return {block_.file, block_.behaviors[i].line}; }

  void resolve(std::size_t i, const std::string& posture) {
    roles_[i] = findRole(block_.behaviors[i], repertoire_.packs(), settings_, posture);
    if (as<PostureBehavior>(i) != nullptr && roles_[i].asset != nullptr) postures_.push_back(i);
  }

  void cast(std::size_t i, Style character) {
    Role& role = roles_[i];
    if (as<GestureBehavior>(i) != nullptr) {
      if (const std::string posture = postureAt(solved_[i].sync[kStroke]); posture != role.posture)
        resolve(i, posture);
      if (settings_.lock) keepLockedMatch(*settings_.lock, labelOf(i), whereIs(i), role.lookup.matches);
      if (!role.lookup.matches.empty()) context_.casting.choose(role.lookup.matches, solved_[i].sync);
    }
    character[kTorso].shape = {};
    styles_[i] = combined(character, ownStyle(i));
    if (as<AnimationBehavior>(i) != nullptr && role.asset != nullptr)
      animations_[i] = repertoire_.animation(*role.asset, *styles_[i]);
  }

  Style ownStyle(std::size_t i) const {
    return combined(combined(roles_[i].mood, block_.style), block_.behaviors[i].style);
  }

  void addPhrases(Phrasing& phrasing) const {
    for (const std::size_t i : inStrokeOrder()) {
      if (const auto* phrase = as<PhraseBehavior>(i))
        phrasing.add(phrase->change, solved_[i].sync[kStart], solved_[i].sync[kEnd]);
    }
  }

  /// The block's own latest change of posture before `time`, else the character's.
  std::string postureAt(Seconds time) const {
    std::optional<std::size_t> latest;
    for (const std::size_t i : postures_) {
      const Seconds start = solved_[i].sync[kStart];
      if (start <= time && (!latest || start > solved_[*latest].sync[kStart])) latest = i;
    }
    return latest ? roles_[*latest].asset->name : context_.base.postureAt(time);
  }

  const BodyMotion& loopOf(const std::string& posture) const {
    for (const std::size_t i : postures_) {
      if (roles_[i].asset->name == posture) return *repertoire_.idle(*roles_[i].asset, 0).loop;
    }
    return context_.base.loopAt(context_.now);
  }

  std::vector<SolvedBehavior> solve(const WarningHandler& warnings) const {
    const Layout layout = [&](std::size_t i, const FixedTimes& fixed, Seconds earliest) {
      return timingOf(i, fixed, earliest).sync;
    };
    return solveTimes(block_, context_.now, layout, context_.earlier, warnings);
  }

  /// Ties are settled by what the behaviours say, never by where they stand in the document.
  std::vector<std::size_t> inStrokeOrder() const {
    std::vector<std::size_t> order(roles_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
      const auto* gesture = as<GestureBehavior>(i);
      const std::string_view lexeme =
          gesture != nullptr ? std::string_view(gesture->lexeme) : std::string_view();
      return std::tuple(solved_[i].sync[kStroke], lexeme, std::string_view(block_.behaviors[i].id));
    });
    return order;
  }

  Recipe recipeOf(std::size_t i, std::size_t match, const FixedTimes& fixed) const {
    const Role& role = roles_[i];
    const GestureBehavior& gesture = *as<GestureBehavior>(i);
    const FittedGesture& plain = role.asset != nullptr
                                     ? repertoire_.gesture(*role.asset, false)
                                     : repertoire_.gesture(*role.lookup.matches[match].entry->asset,
                                                           role.lookup.matches[match].mirror());
    const std::uint64_t stream = scramble(settings_.seed) +
                                 static_cast<std::uint64_t>(std::llround(fixed[kStroke].value_or(0) * 1000));
    const BodyMotion& posture = loopOf(role.posture);
    return {repertoire_.inPosture(plain, posture),
            ownStyle(i),
            &posture,
            gesture.preStrokeHold,
            gesture.postStrokeHold,
            gesture.noise,
            stream,
            fixed};
  }

  /// An animation's sync points, on the clock of its styled motion.
  SyncTimes marksOf(std::size_t i) const {
    SyncTimes marks = roles_[i].asset->gesture.get().sync;
    const Seconds scale = animations_[i] && marks[kEnd] > 0 ? animations_[i]->duration() / marks[kEnd] : 1;
    for (Seconds& time : marks) time *= styles_[i] == Style{} ? 1 : scale;
    return marks;
  }

  Timing timingOf(std::size_t i, const FixedTimes& fixed, Seconds earliest) const {
    if (as<PostureBehavior>(i) != nullptr)
      return stretchTiming(kChange, {fixed[kStart], fixed[kReady]}, earliest);
    if (as<PhraseBehavior>(i) != nullptr)
      return stretchTiming(kChange, {fixed[kStart], fixed[kEnd]}, earliest);
    if (!roles_[i].failure.empty()) return stretchTiming(kUnknownMotion, fixed, earliest);
    if (const auto* animation = as<AnimationBehavior>(i)) {
      SyncTimes natural = marksOf(i);
      for (Seconds& time : natural) time /= animation->speed;
      return stretchTiming(natural, fixed, earliest);
    }
    const Recipe recipe = recipeOf(i, 0, fixed);
    const Body& body = repertoire_.physique().body;
    Timing plain = recipe.timing(*recipe.plain, body, limits_, earliest);
    if (!styles_[i]) return plain;
    Timing styled = recipe.timing(*repertoire_.styled(*recipe.plain, *styles_[i], settings_.restraint), body,
                                  limits_, earliest);
    return styled.released.size() > plain.released.size() ? std::move(plain) : std::move(styled);
  }

  void warnOfReleases(std::size_t i) const {
    const SolvedBehavior& solved = solved_[i];
    std::vector<std::string> moves;
    for (const SyncPoint point : kSyncPoints) {
      if (!solved.misses(point)) continue;
      moves.push_back(fmt::format("{} from {:.2f} s to {:.2f} s", kSyncNames[point], *solved.asked[point],
                                  solved.sync[point]));
    }
    if (moves.empty()) return;
    warn(context_.warnings, whereIs(i),
         fmt::format("{}: its sync points leave too little time; released {}", labelOf(i), joined(moves)));
  }

  Outcome outcomeOf(std::size_t i) const {
    using Kind = Outcome::Kind;
    const Role& role = roles_[i];
    const auto* gesture = as<GestureBehavior>(i);
    Outcome outcome{.kind = gesture != nullptr                  ? Kind::Gesture
                            : as<PostureBehavior>(i) != nullptr ? Kind::Posture
                                                                : Kind::Animation,
                    .id = labelOf(i),
                    .where = whereIs(i),
                    .animation = role.asset != nullptr ? role.asset->name : nameIn(block_.behaviors[i]),
                    .pack = role.pack != nullptr ? role.pack->name : "",
                    .relaxations = role.lookup.relaxations,
                    .sync = solved_[i].sync};
    if (gesture != nullptr)
      std::tie(outcome.lexeme, outcome.type, outcome.hand) =
          std::tie(gesture->lexeme, gesture->type, gesture->hand);
    if (!role.failure.empty()) {
      std::tie(outcome.status, outcome.reason) = std::pair(Status::Failed, role.failure);
      warn(context_.warnings, outcome.where, outcome.id + ": " + role.failure);
    } else if (gesture != nullptr && settings_.restraint >= 1) {
      std::tie(outcome.status, outcome.reason) =
          std::pair(Status::Pruned, "restraint is 1, which allows only breathing; lower it");
    } else if (gesture != nullptr && settings_.lock && !settings_.lock->gestures.at(outcome.id).played) {
      std::tie(outcome.status, outcome.reason) =
          std::pair(Status::Pruned, "it is not played in the locked plan");
    } else {
      warnOfReleases(i);
    }
    return outcome;
  }

  /// Styled candidates come first. Style yields, to the plain ones after them, before a gesture is pruned.
  void request(std::size_t i, Schedule& schedule) const {
    // Every candidate keeps the stroke, and the points that other behaviours rely on.
    FixedTimes fixed;
    for (const SyncPoint point : kSyncPoints) {
      if (solved_[i].fixed[point] || point == kStroke) fixed[point] = solved_[i].sync[point];
    }
    const std::vector<Match>& matches = roles_[i].lookup.matches;
    const std::size_t count =
        settings_.plan.autoGestureTransition ? std::max<std::size_t>(matches.size(), 1) : 1;
    const bool hasStyle = styles_[i] != Style{};
    GestureRequest request{idOf(i), labelOf(i), as<GestureBehavior>(i)->priority};

    for (const bool yields : {false, true}) {
      if (yields && (!hasStyle || settings_.lock)) break;
      const Style style = yields ? Style{} : *styles_[i];
      const std::size_t offered =
          style != Style{} || settings_.restraint > 0 ? std::min(count, kMostStyledCandidates) : count;
      for (std::size_t match = 0; match < offered; ++match) {
        const Recipe recipe = recipeOf(i, match, fixed);
        const std::shared_ptr<const FittedGesture> gesture =
            repertoire_.styled(*recipe.plain, style, settings_.restraint);
        const Timing timing = recipe.timing(*gesture, repertoire_.physique().body, limits_, context_.now);
        const bool lastResort =
            match == 0 && request.candidates.empty() && (yields || !hasStyle || settings_.lock);
        if (!timing.released.empty() && !lastResort) continue;
        request.candidates.push_back(recipe.playback(gesture, timing, context_.now));

        Outcome outcome = schedule.outcomes[idOf(i)];
        outcome.sync = timing.sync;
        outcome.hand = matches.empty() ? handsMoved(gesture->moves) : matches[match].hands();
        outcome.style = style;
        if (yields) outcome.relaxations.emplace_back("no Effort or Shape");
        if (!matches.empty()) {
          const MapEntry& entry = *matches[match].entry;
          std::tie(outcome.lexeme, outcome.type, outcome.animation) =
              std::tie(entry.lexeme, entry.type, entry.asset->name);
          outcome.mirrored = matches[match].mirror();
        }
        schedule.variants[idOf(i)].push_back({std::move(outcome), recipe});
      }
    }
    schedule.requests.push_back(std::move(request));
  }

  const Block& block_;
  const ScheduleContext& context_;
  const Repertoire& repertoire_;
  const CharacterSettings& settings_;
  SpeedLimits limits_;
  std::vector<Role> roles_;
  std::vector<std::optional<Style>> styles_;  ///< Unset in the draft.
  std::vector<std::shared_ptr<const BodyMotion>> animations_;
  std::vector<std::size_t> postures_;
  std::vector<SolvedBehavior> solved_;
};

}  // namespace

Schedule scheduleBlock(const Block& block, const ScheduleContext& context) {
  return Scheduler(block, context).run();
}

}  // namespace gestura::impl
