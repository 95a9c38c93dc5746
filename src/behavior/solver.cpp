#include "behavior/solver.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "behavior/bounds.hpp"
#include "behavior/order.hpp"
#include "behavior/vocabulary.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline behavior {
namespace {

constexpr Seconds kTolerance = 1e-4;

std::string nameOf(const TimeRef& ref) {
  if (ref.behavior.empty()) return fmt::format("{:g} s", ref.offset);
  return fmt::format("{}:{}", ref.behavior,
                     ref.mark.empty() ? kSyncNames[ref.point] : std::string_view(ref.mark));
}

int missesOf(const Settlement& settled, Offset time) {
  if (time.variable == kClock) return 0;
  const SolvedBehavior& solved = settled.behaviors[behaviorOf(time.variable)];
  return static_cast<int>(
      std::ranges::count_if(kSyncPoints, [&](SyncPoint point) { return solved.misses(point); }));
}

std::set<const Equation*> contradictory(const Settlement& settled) {
  std::set<const Equation*> equations;
  for (const auto& [tie, error] : settled.contradictions) equations.insert(tie.source);
  return equations;
}

class Solver {
 public:
  Solver(const Block& block, Seconds start, const Layout& layout, const EarlierTime& earlier,
         std::string_view id)
      : block_(block),
        id_(block.id.empty() ? id : std::string_view(block.id)),
        start_(start),
        layout_(layout),
        earlier_(earlier),
        byId_(orderOf(block.behaviors.size(),
                      [&](auto a, auto b) { return block.behaviors[a].id < block.behaviors[b].id; })) {
    ties_.reserve(block.equations.size());
    for (std::size_t i = 0; i < block.behaviors.size(); ++i) {
      const SpeechBehavior* speech = speechAt(i);
      if (speech == nullptr) continue;
      for (const SpeechBehavior::Mark& mark : speech->marks)
        marks_.emplace(std::pair(i, std::string_view(mark.id)), timeOfMark(*speech, mark));
    }
  }

  Solution solve() && {
    for (const Equation& equation : block_.equations) {
      const std::optional<Offset> subject = resolve(equation.subject, equation);
      const std::optional<Offset> reference = subject ? resolve(equation.reference, equation) : std::nullopt;
      if (reference)
        (equation.relation == Relation::Same ? ties_ : bounds_).push_back({*subject, *reference, &equation});
    }
    Settlement settled = settle();
    meetBounds(settled);
    explainContradictions(settled);
    findImpossible(settled);
    requireTheRequired(settled);
    return {std::move(settled.behaviors), std::move(problems_)};
  }

 private:
  const SpeechBehavior* speechAt(std::size_t behavior) const {
    return std::get_if<SpeechBehavior>(&block_.behaviors[behavior].action);
  }

  std::optional<std::size_t> find(std::string_view id) const {
    const auto found =
        std::ranges::partition_point(byId_, [&](std::size_t i) { return block_.behaviors[i].id < id; });
    return found != byId_.end() && block_.behaviors[*found].id == id ? std::optional(*found) : std::nullopt;
  }

  /// Each takes a look at every name, so only the first few problems get one.
  bool givesHints() const {
    constexpr std::size_t kMostHints = 20;
    return problems_.size() < kMostHints;
  }

  void drop(const Equation& equation, std::string message) {
    const std::optional<std::size_t> owner = find(equation.subject.behavior);
    const bool owned = owner && equation.subject.block.empty();
    problems_.push_back({Trouble::ImpossibleToSchedule, owned ? equation.subject.behavior : Name(),
                         equation.line, std::move(message),
                         equation.required || (owned && block_.behaviors[*owner].required)});
  }

  std::optional<Offset> resolve(const TimeRef& ref, const Equation& equation) {
    const bool here = ref.block.empty() || ref.block == id_;
    if (here && ref.behavior.empty()) return Offset{kClock, start_ + ref.offset};
    if (const std::optional<std::size_t> found = here ? find(ref.behavior) : std::nullopt)
      return resolveHere(*found, ref, equation);
    // "b1:end" may be the end of another block.
    const TimeRef outside = here ? TimeRef{ref.behavior, "", ref.point, 0, ref.mark} : ref;
    if (const std::optional<Seconds> time = earlier_(outside)) return Offset{kClock, *time + ref.offset};
    std::vector<std::string> ids;
    for (std::size_t i = 0; i < byId_.size() && here && givesHints(); ++i)
      ids.push_back(block_.behaviors[byId_[i]].id);
    drop(equation, here ? fmt::format("ignored a reference to the unknown behaviour \"{}\"{}", ref.behavior,
                                      suggestion(ref.behavior, ids, 1))
                        : fmt::format("ignored a reference to \"{}:{}\", which no earlier block has",
                                      ref.block, nameOf(ref)));
    return std::nullopt;
  }

  /// Every point of a speech is its start plus a constant, which is what makes it rigid.
  std::optional<Offset> resolveHere(std::size_t behavior, const TimeRef& ref, const Equation& equation) {
    const SpeechBehavior* speech = speechAt(behavior);
    const std::size_t start = variableOf(behavior, kStart);
    if (ref.mark.empty() && speech == nullptr) return Offset{variableOf(behavior, ref.point), ref.offset};
    if (ref.mark.empty()) return Offset{start, ref.offset + (ref.point > kStroke ? durationOf(*speech) : 0)};
    if (const auto mark = marks_.find({behavior, ref.mark}); mark != marks_.end())
      return Offset{start, ref.offset + mark->second};
    std::vector<std::string> names{"start", "end"};
    for (auto mark = marks_.lower_bound({behavior, ""});
         mark != marks_.end() && mark->first.first == behavior && givesHints(); ++mark)
      names.emplace_back(mark->first.second);
    drop(equation, fmt::format("ignored a reference to the unknown sync point \"{}\"{}", nameOf(ref),
                               givesHints() ? suggestion(ref.mark, names, 1) : ""));
    return std::nullopt;
  }

  Settlement settle() const {
    Settlement settled = settleEquations(byId_, ties_, start_, layout_);
    slideGroups(bounds_, settled);
    return settled;
  }

  /// A bound that no delay meets is tried as an equation, which stretches or hurries a behaviour. Each try
  /// solves the whole block, so after the first few all that are left are tried together.
  void meetBounds(Settlement& settled) {
    constexpr int kRoundsOneByOne = 16;
    constexpr int kRounds = 24;
    for (int round = 0; round <= kRounds; ++round) {
      std::vector<Tie> broken;
      std::erase_if(bounds_, [&](const Tie& bound) {
        if ((round < kRoundsOneByOne && !broken.empty()) || violationOf(bound, settled) <= kTolerance)
          return false;
        broken.push_back(bound);
        return true;
      });
      if (broken.empty()) return;
      if (round == kRounds) {
        for (const Tie& bound : broken) giveUp(bound, settled);
      } else if (!tryAsEquations(broken, settled) && !tryAsEquations(broken, settled)) {
        for (const Tie& bound : broken) giveUp(bound, settled);
        settled = settle();
      }
    }
  }

  /// On failure, gives up those of the `bounds` that are plainly to blame.
  bool tryAsEquations(std::vector<Tie>& bounds, Settlement& settled) {
    if (bounds.empty()) return false;
    ties_.insert(ties_.end(), bounds.begin(), bounds.end());
    Settlement tried = settle();
    const auto isMet = [&](const Tie& bound) { return violationOf(bound, tried) <= kTolerance; };
    if (std::ranges::all_of(bounds, isMet) && tried.missCount() <= settled.missCount() &&
        tried.contradictions.size() == settled.contradictions.size()) {
      settled = std::move(tried);
      return true;
    }
    ties_.resize(ties_.size() - bounds.size());
    const std::set<const Equation*> contradicting = contradictory(tried);
    const bool alone = bounds.size() == 1;
    std::erase_if(bounds, [&](const Tie& bound) {
      const auto strains = [&](Offset end) { return missesOf(tried, end) > missesOf(settled, end); };
      if (!alone && isMet(bound) && !contradicting.contains(bound.source) && !strains(bound.subject) &&
          !strains(bound.reference))
        return false;
      giveUp(bound, settled);
      return true;
    });
    return false;
  }

  void giveUp(const Tie& bound, const Settlement& settled) {
    const Equation& equation = *bound.source;
    drop(equation, fmt::format("{} cannot come {} {}, and misses by {:.3g} s", nameOf(equation.subject),
                               equation.relation == Relation::NoLater ? "before" : "after",
                               nameOf(equation.reference), violationOf(bound, settled)));
  }

  /// The speech that a tie sets against the clock or against itself, if any.
  std::optional<std::size_t> strainedSpeech(const Tie& tie) const {
    const auto [low, high] = std::minmax(tie.subject.variable, tie.reference.variable);
    if (high == kClock || (low != kClock && low != high) || speechAt(behaviorOf(high)) == nullptr)
      return std::nullopt;
    return behaviorOf(high);
  }

  void explainContradictions(Settlement& settled) {
    for (const auto& [tie, error] : settled.contradictions) {
      if (const std::optional<std::size_t> speech = strainedSpeech(tie)) {
        settled.behaviors[*speech].impossible = fmt::format(
            "speech cannot stretch or hurry, and its times are {:.3g} s from what it takes to say; fix only "
            "one of its points",
            error);
      } else {
        drop(*tie.source, fmt::format("the time of {} contradicts the others by {:.3g} s and is ignored",
                                      nameOf(tie.source->subject), error));
      }
    }
    const std::set<const Equation*> dropped = contradictory(settled);
    std::erase_if(ties_, [&](const Tie& tie) { return dropped.contains(tie.source); });
  }

  void findImpossible(Settlement& settled) const {
    for (std::size_t i = 0; i < settled.behaviors.size(); ++i) {
      SolvedBehavior& solved = settled.behaviors[i];
      const FixedTimes& asked = solved.asked;
      if (asked[kStart] && asked[kEnd] && *asked[kEnd] < *asked[kStart] - kTolerance) {
        solved.impossible = fmt::format("its end at {:.2f} s comes before its start at {:.2f} s",
                                        *asked[kEnd] - start_, *asked[kStart] - start_);
      } else if (speechAt(i) != nullptr && solved.sync[kStart] < start_ - kTolerance) {
        solved.impossible = fmt::format("it would have to begin {:.2f} s before its block; move it later",
                                        start_ - solved.sync[kStart]);
      }
    }
  }

  void requireTheRequired(const Settlement& settled) {
    for (const Tie& tie : ties_) {
      if (!tie.source->required || violationOf(tie, settled) <= kTolerance) continue;
      drop(*tie.source, fmt::format("{} misses {} by {:.3g} s", nameOf(tie.source->subject),
                                    nameOf(tie.source->reference), violationOf(tie, settled)));
    }
  }

  const Block& block_;
  std::string_view id_;
  Seconds start_;
  const Layout& layout_;
  const EarlierTime& earlier_;
  std::vector<std::size_t> byId_;  ///< The behaviours, in order of their ids.
  std::map<std::pair<std::size_t, std::string_view>, Seconds> marks_;  ///< From the start of their speech.
  std::vector<Tie> ties_;
  std::vector<Tie> bounds_;
  std::vector<Problem> problems_;
};

}  // namespace

Solution solveTimes(const Block& block, Seconds start, const Layout& layout, const EarlierTime& earlier,
                    std::string_view id) {
  return Solver(block, start, layout, earlier, id).solve();
}

}  // namespace gestura::impl::inline behavior
