#include "behavior/solver.hpp"

#include <fmt/core.h>

#include <map>

#include "behavior/equations.hpp"
#include "behavior/vocabulary.hpp"
#include "core/text.hpp"

namespace gestura::impl {
namespace {

constexpr Seconds kTolerance = 1e-4;

std::string nameOf(const TimeRef& ref) {
  if (ref.behavior.empty()) return fmt::format("{:g} s", ref.offset);
  return fmt::format("{}:{}", ref.behavior, ref.mark.empty() ? kSyncNames[ref.point] : ref.mark);
}

/// The end of an inequality that must not come before the other, and that other.
std::pair<Offset, Offset> laterAndEarlier(const Tie& bound) {
  return bound.source->relation == Relation::NoEarlier ? std::pair(bound.subject, bound.reference)
                                                       : std::pair(bound.reference, bound.subject);
}

Seconds violationOf(const Tie& tie, const Settlement& settled) {
  const auto [later, earlier] = laterAndEarlier(tie);
  const Seconds lead = settled.timeOf(earlier) - settled.timeOf(later);
  return tie.source->relation == Relation::Same ? std::abs(lead) : lead;
}

/// Delays floating groups as little as the bounds ask. Bounds that chase each other in a circle delay none.
void slideGroups(std::span<const Tie> bounds, Settlement& settled) {
  const auto groupOf = [&](Offset time) {
    return time.variable == kClock ? Settlement::kAnchored : settled.groups[behaviorOf(time.variable)];
  };
  std::map<int, Seconds> delays;
  bool moved = true;
  for (std::size_t round = 0; moved && round <= bounds.size(); ++round) {
    moved = false;
    for (const Tie& bound : bounds) {
      const auto [later, earlier] = laterAndEarlier(bound);
      if (groupOf(later) == Settlement::kAnchored || groupOf(later) == groupOf(earlier)) continue;
      const Seconds needed = violationOf(bound, settled) + delays[groupOf(earlier)];
      if (needed <= delays[groupOf(later)] + 1e-9) continue;
      delays[groupOf(later)] = needed;
      moved = true;
    }
  }
  if (moved || delays.empty()) return;
  for (std::size_t i = 0; i < settled.behaviors.size(); ++i) settled.delay(i, delays[settled.groups[i]]);
}

class Solver {
 public:
  Solver(const Block& block, Seconds start, const Layout& layout, const EarlierTime& earlier)
      : block_(block), start_(start), layout_(layout), earlier_(earlier) {
    for (std::size_t i = 0; i < block.behaviors.size(); ++i) {
      byId_.emplace(block.behaviors[i].id, i);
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

  void drop(const Equation& equation, std::string message) {
    const auto owner = byId_.find(equation.subject.behavior);
    const bool owned = owner != byId_.end() && equation.subject.block.empty();
    problems_.push_back({Trouble::ImpossibleToSchedule, owned ? equation.subject.behavior : "", equation.line,
                         std::move(message),
                         equation.required || (owned && block_.behaviors[owner->second].required)});
  }

  std::optional<Offset> resolve(const TimeRef& ref, const Equation& equation) {
    const bool here = ref.block.empty() || ref.block == block_.id;
    if (here && ref.behavior.empty()) return Offset{kClock, start_ + ref.offset};
    if (const auto found = byId_.find(ref.behavior); here && found != byId_.end())
      return resolveHere(found->second, ref, equation);
    // "b1:end" may be the end of another block.
    const TimeRef outside = here ? TimeRef{ref.behavior, "", ref.point, 0, ref.mark} : ref;
    if (const std::optional<Seconds> time = earlier_(outside)) return Offset{kClock, *time + ref.offset};
    std::vector<std::string> ids;
    ids.reserve(byId_.size());
    for (const auto& entry : byId_) ids.emplace_back(entry.first);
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
    for (const auto& [key, time] : marks_) {
      if (key.first == behavior) names.emplace_back(key.second);
    }
    drop(equation, fmt::format("ignored a reference to the unknown sync point \"{}\"{}", nameOf(ref),
                               suggestion(ref.mark, names, 1)));
    return std::nullopt;
  }

  Settlement settle() const {
    Settlement settled = settleEquations(block_, ties_, start_, layout_);
    slideGroups(bounds_, settled);
    return settled;
  }

  /// A bound that no delay meets is tried as an equation, which stretches or hurries a behaviour.
  void meetBounds(Settlement& settled) {
    while (true) {
      const auto broken = std::ranges::find_if(
          bounds_, [&](const Tie& bound) { return violationOf(bound, settled) > kTolerance; });
      if (broken == bounds_.end()) return;
      const Tie bound = *broken;
      bounds_.erase(broken);
      ties_.push_back(bound);
      Settlement tried = settle();
      if (violationOf(bound, tried) <= kTolerance && tried.missCount() <= settled.missCount() &&
          tried.contradictions.size() == settled.contradictions.size()) {
        settled = std::move(tried);
        continue;
      }
      ties_.pop_back();
      const Equation& equation = *bound.source;
      drop(equation, fmt::format("{} cannot come {} {}, and misses by {:.3g} s", nameOf(equation.subject),
                                 equation.relation == Relation::NoLater ? "before" : "after",
                                 nameOf(equation.reference), violationOf(bound, settled)));
      settled = settle();
    }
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
      std::erase_if(ties_, [source = tie.source](const Tie& other) { return other.source == source; });
    }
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
  Seconds start_;
  const Layout& layout_;
  const EarlierTime& earlier_;
  std::map<std::string_view, std::size_t> byId_;
  std::map<std::pair<std::size_t, std::string_view>, Seconds> marks_;  ///< From the start of their speech.
  std::vector<Tie> ties_;
  std::vector<Tie> bounds_;
  std::vector<Problem> problems_;
};

}  // namespace

Solution solveTimes(const Block& block, Seconds start, const Layout& layout, const EarlierTime& earlier) {
  return Solver(block, start, layout, earlier).solve();
}

}  // namespace gestura::impl
