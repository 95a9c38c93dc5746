#include "stage/scheduler.hpp"

#include <fmt/core.h>

#include <numeric>

#include "core/text.hpp"

namespace gestura::impl {
namespace {

constexpr SyncTimes kPostureChange{0, 1, 1, 1, 1, 1, 1};
constexpr SyncTimes kUnknownMotion{0, 0.5, 0.6, 0.9, 1.0, 1.2, 2.0};

/// What a behaviour will play.
struct Role {
  const Asset* asset = nullptr;  ///< When it is asked for by name.
  const Pack* pack = nullptr;
  Lookup lookup;
  std::string posture;
  std::string failure;
};

class Scheduler {
 public:
  Scheduler(const Block& block, const ScheduleContext& context)
      : block_(block),
        context_(context),
        packs_(context.repertoire.packs()),
        limits_(context.settings.plan.gestureSpeedThreshold, context.repertoire.physique().size()),
        roles_(block.behaviors.size()) {}

  Schedule run() {
    // Which gesture plays depends on the posture and the gesture before it, and so on times that depend on
    // which gesture plays. A draft with first matches breaks the circle.
    for (std::size_t i = 0; i < roles_.size(); ++i) resolve(i, context_.base.postureAt(context_.now));
    solved_ = solve({});
    for (const std::size_t i : inStrokeOrder()) {
      if (gestureAt(i) == nullptr) continue;
      const std::string posture = postureAt(solved_[i].sync[kStroke]);
      if (posture != roles_[i].posture) resolve(i, posture);
      if (!roles_[i].lookup.matches.empty())
        context_.casting.choose(roles_[i].lookup.matches, solved_[i].sync);
    }
    solved_ = solve(context_.warnings);

    Schedule schedule;
    for (std::size_t i = 0; i < roles_.size(); ++i) schedule.outcomes.push_back(outcomeOf(i));
    for (const std::size_t i : inStrokeOrder()) {
      const Outcome& outcome = schedule.outcomes[i];
      if (outcome.status == Status::Failed) continue;
      if (outcome.kind == Outcome::Kind::Gesture) {
        request(i, schedule);
      } else if (outcome.kind == Outcome::Kind::Animation) {
        context_.base.addAnimation(context_.repertoire.animation(*roles_[i].asset),
                                   roles_[i].asset->gesture.get().sync, outcome.sync);
      } else {
        context_.base.addPosture(outcome.animation, context_.repertoire.loop(*roles_[i].asset),
                                 {outcome.sync[kStart], outcome.sync[kReady]});
      }
    }
    return schedule;
  }

 private:
  const GestureBehavior* gestureAt(std::size_t i) const {
    return std::get_if<GestureBehavior>(&block_.behaviors[i].action);
  }
  bool isPosture(std::size_t i) const {
    return std::holds_alternative<PostureBehavior>(block_.behaviors[i].action);
  }
  std::string labelOf(std::size_t i) const { return block_.id + ":" + block_.behaviors[i].id; }

  std::string nameAt(std::size_t i) const {
    return std::visit([](const auto& action) { return action.name; }, block_.behaviors[i].action);
  }

  void resolve(std::size_t i, const std::string& posture) {
    Role& role = roles_[i] = {.posture = posture};
    const std::string name = nameAt(i);
    if (gestureAt(i) != nullptr && name.empty()) {
      const GestureQuery query = queryFor(*gestureAt(i), context_.settings, posture);
      role.lookup = findGesture(packs_, query);
      role.pack = role.lookup.pack;
      if (role.lookup.matches.empty()) role.failure = explainMiss(packs_, query);
      return;
    }
    std::vector<std::string> names;
    for (const auto& pack : packs_) {
      role.pack = pack.get();
      for (const Posture& known : pack->postures) {
        if (isPosture(i) && sameIgnoringCase(known.name, name)) role.asset = known.loop.get();
        names.push_back(known.name);
      }
      if (role.asset == nullptr) role.asset = pack->findAsset(name).get();
      if (role.asset != nullptr) return;
      for (const AssetPtr& asset : pack->assets) {
        if (!isPosture(i)) names.push_back(asset->name);
      }
    }
    role.pack = nullptr;
    role.failure =
        fmt::format("unknown {} \"{}\"{}", isPosture(i) ? "posture" : "clip", name, suggestion(name, names));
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

  std::vector<SolvedBehavior> solve(const WarningHandler& warnings) {
    postures_.clear();
    for (std::size_t i = 0; i < roles_.size(); ++i) {
      if (isPosture(i) && roles_[i].asset != nullptr) postures_.push_back(i);
    }
    const Layout layout = [&](std::size_t i, const FixedTimes& fixed, Seconds earliest) {
      return timingOf(i, 0, fixed, earliest).sync;
    };
    return solveTimes(block_, context_.now, layout, context_.earlier, warnings);
  }

  /// Ties are settled by what the behaviours say, never by where they stand in the document.
  std::vector<std::size_t> inStrokeOrder() const {
    std::vector<std::size_t> order(roles_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
      const GestureBehavior* gesture = gestureAt(i);
      const std::string_view lexeme =
          gesture != nullptr ? std::string_view(gesture->lexeme) : std::string_view();
      return std::tuple(solved_[i].sync[kStroke], lexeme, std::string_view(block_.behaviors[i].id));
    });
    return order;
  }

  const FittedGesture& candidate(std::size_t i, std::size_t index) const {
    const Role& role = roles_[i];
    if (role.asset != nullptr) return context_.repertoire.gesture(*role.asset, false);
    const Match& match = role.lookup.matches[index];
    return context_.repertoire.gesture(*match.entry->asset, match.mirror());
  }

  Timing timingOf(std::size_t i, std::size_t index, const FixedTimes& fixed, Seconds earliest) const {
    if (isPosture(i)) return stretchTiming(kPostureChange, {fixed[kStart], fixed[kReady]}, earliest);
    if (!roles_[i].failure.empty()) return stretchTiming(kUnknownMotion, fixed, earliest);
    if (const auto* animation = std::get_if<AnimationBehavior>(&block_.behaviors[i].action)) {
      SyncTimes natural = roles_[i].asset->gesture.get().sync;
      for (Seconds& time : natural) time /= animation->speed;
      return stretchTiming(natural, fixed, earliest);
    }
    const BodyMotion& loop = loopOf(roles_[i].posture);
    const Body& body = context_.repertoire.physique().body;
    const PerSide<ArmOutline> rest{outlineOf(body, kLeft, loop.arms[kLeft].frames[0]),
                                   outlineOf(body, kRight, loop.arms[kRight].frames[0])};
    Durations durations = durationsOf(candidate(i, index), rest, limits_);
    durations.natural[kReady] += gestureAt(i)->preStrokeHold;
    durations.natural[kStrokeEnd] += gestureAt(i)->postStrokeHold;
    return fitTiming(durations, fixed, earliest);
  }

  const BodyMotion& loopOf(const std::string& posture) const {
    for (const std::size_t i : postures_) {
      if (roles_[i].asset->name == posture) return context_.repertoire.loop(*roles_[i].asset);
    }
    return context_.base.loopAt(context_.now);
  }

  void warnOfReleases(std::size_t i, const Location& where) const {
    const SolvedBehavior& solved = solved_[i];
    std::vector<std::string> moves;
    for (const SyncPoint point : kSyncPoints) {
      if (!solved.misses(point)) continue;
      moves.push_back(fmt::format("{} from {:.2f} s to {:.2f} s", kSyncNames[point], *solved.asked[point],
                                  solved.sync[point]));
    }
    if (moves.empty()) return;
    warn(context_.warnings, where,
         fmt::format("{}: its sync points leave too little time; released {}", labelOf(i), joined(moves)));
  }

  Outcome outcomeOf(std::size_t i) const {
    const Role& role = roles_[i];
    const GestureBehavior* gesture = gestureAt(i);
    Outcome outcome{.kind = gesture != nullptr ? Outcome::Kind::Gesture
                            : isPosture(i)     ? Outcome::Kind::Posture
                                               : Outcome::Kind::Animation,
                    .id = labelOf(i),
                    .where = {block_.file, block_.behaviors[i].line},
                    .animation = role.asset != nullptr ? role.asset->name : nameAt(i),
                    .pack = role.pack != nullptr ? role.pack->name : "",
                    .relaxations = role.lookup.relaxations,
                    .sync = solved_[i].sync};
    if (gesture != nullptr)
      std::tie(outcome.lexeme, outcome.type, outcome.hand) =
          std::tie(gesture->lexeme, gesture->type, gesture->hand);
    if (role.failure.empty()) {
      warnOfReleases(i, outcome.where);
      return outcome;
    }
    outcome.status = Status::Failed;
    outcome.reason = role.failure;
    warn(context_.warnings, outcome.where, outcome.id + ": " + role.failure);
    return outcome;
  }

  void request(std::size_t i, Schedule& schedule) const {
    const GestureBehavior& gesture = *gestureAt(i);
    const std::vector<Match>& matches = roles_[i].lookup.matches;
    GestureRequest request{context_.firstId + static_cast<int>(i), labelOf(i), gesture.priority};
    std::vector<Outcome>& variants = schedule.variants.emplace_back();

    // Every candidate keeps the stroke, and the points that other behaviours rely on.
    FixedTimes fixed;
    for (const SyncPoint point : kSyncPoints) {
      if (solved_[i].fixed[point] || point == kStroke) fixed[point] = solved_[i].sync[point];
    }
    const std::uint64_t stream =
        scramble(context_.settings.seed) + static_cast<std::uint64_t>(std::llround(*fixed[kStroke] * 1000));
    const bool alternatives = context_.settings.plan.autoGestureTransition && !matches.empty();
    for (std::size_t index = 0; index < (alternatives ? matches.size() : 1); ++index) {
      const FittedGesture& fitted = candidate(i, index);
      const Timing timing = timingOf(i, index, fixed, context_.now);
      if (index > 0 && !timing.released.empty()) continue;
      request.candidates.emplace_back(fitted, timing, gesture.noise.over(fitted.noise.over({})), stream,
                                      context_.now);

      Outcome& variant = variants.emplace_back(schedule.outcomes[i]);
      variant.sync = timing.sync;
      variant.hand = matches.empty() ? handsMoved(fitted.moves) : matches[index].hands();
      if (matches.empty()) continue;
      const MapEntry& entry = *matches[index].entry;
      std::tie(variant.lexeme, variant.type, variant.animation) =
          std::tie(entry.lexeme, entry.type, entry.asset->name);
      variant.mirrored = matches[index].mirror();
    }
    schedule.requests.push_back(std::move(request));
  }

  const Block& block_;
  const ScheduleContext& context_;
  const Packs& packs_;
  SpeedLimits limits_;
  std::vector<Role> roles_;
  std::vector<std::size_t> postures_;
  std::vector<SolvedBehavior> solved_;
};

}  // namespace

Schedule scheduleBlock(const Block& block, const ScheduleContext& context) {
  return Scheduler(block, context).run();
}

}  // namespace gestura::impl
