#include "gesture/plan/replan.hpp"

#include <fmt/core.h>

#include <set>
#include <span>

#include "gesture/plan/selection.hpp"

namespace gestura::impl::inline gesture {
namespace {

/// Beside this, the seconds of stroke that a late arrival loses are small: the chosen candidate stays.
constexpr float kSubstitutionCost = 10;

/// A stroke that is noticeably late costs more than the part of it which that saves.
float costOfDelay(Seconds delay) {
  constexpr Seconds kUnnoticed = 0.15;
  return static_cast<float>(4 * std::max(0.0, delay - kUnnoticed));
}

/// A new request, or a cue from an earlier block.
struct Entry {
  GestureRequest* request = nullptr;
  CuePtr cue;
  bool started = false;

  /// On each arm: the gesture before it if all take their first candidates, and the route from there.
  PerSide<Pick> usualFrom;
  PerSide<std::optional<Route>> usualRoute;
  PerSide<bool> routed{};

  std::span<const Playback> candidates() const {
    return request != nullptr ? std::span<const Playback>(request->candidates) : std::span(&cue->playback, 1);
  }
  int id() const { return cue ? cue->id : request->id; }
  int priority() const { return cue ? cue->priority : request->priority; }
  bool required() const { return cue ? cue->required : request->required; }
  Seconds stroke() const { return candidates().front().sync()[kStroke]; }

  /// Of equal priority, what was promised first stays.
  using Standing = std::tuple<bool, bool, int, bool>;
  Standing standing() const {
    return {started, !started && required(), started ? 0 : priority(), request == nullptr};
  }
};

class Replanner {
 public:
  Replanner(const Situation& situation, const PerSide<Linker>& linkers, const Planner& planner,
            PerSide<ArmTimeline>& timelines)
      : situation_(situation),
        now_(situation.now),
        linkers_(linkers),
        timelines_(timelines),
        origins_{findOrigin(kLeft, situation, planner, linkers[kLeft]),
                 findOrigin(kRight, situation, planner, linkers[kRight])} {}

  Choice run(std::vector<GestureRequest>& requests) && {
    gather(requests);
    choices_.assign(entries_.size(), 0);
    if (!firstCandidatesFit()) {
      situation_.requester.addOtherCandidates(requests);
      choices_ = selectGestures(contenders(), {origins_[kLeft].end(), origins_[kRight].end()},
                                [&](Side side, Pick from, Pick to) { return linkCost(side, from, to); });
    }
    Choice choice;
    choice.decisions.reserve(requests.size());
    choice.added.reserve(requests.size());
    PerSide<Pick> before;
    for (int i = 0; i < entryCount(); ++i) {
      Entry& entry = entries_[i];
      const int request = entry.request != nullptr ? static_cast<int>(entry.request - requests.data()) : -1;
      if (choices_[i] == kPruned) {
        choice.decisions.push_back({entry.id(), request, kPruned, explain(i, before)});
        continue;
      }
      for (const Side side : kSides) before[side] = keptOn(side, i) ? Pick{i, choices_[i]} : before[side];
      if (entry.request == nullptr) continue;
      choice.decisions.push_back({entry.id(), request, choices_[i]});
      entry.cue = choice.added.emplace_back(cueOf(*entry.request, choices_[i], linkers_));
    }
    for (const Side side : kSides) rebuild(side);
    return choice;
  }

 private:
  int entryCount() const { return static_cast<int>(entries_.size()); }
  const Playback& playback(Pick pick) const { return entries_[pick.contender].candidates()[pick.option]; }
  bool keptOn(Side side, int entry) const {
    return choices_[entry] != kPruned && playback({entry, choices_[entry]}).moves()[side];
  }

  bool hasStarted(const CuePtr& cue) const {
    // Its torso moves from its own start, even if the arms join it later.
    if (cue->playback.sync()[kStart] < now_) return true;
    return std::ranges::any_of(timelines_, [&](const ArmTimeline& timeline) {
      const Segment* segment = timeline.segmentAt(now_);
      return segment != nullptr && segment->cue == cue && segment->leave < now_ && now_ < segment->arrive;
    });
  }

  void gather(std::vector<GestureRequest>& requests) {
    entries_.reserve(situation_.open.size() + requests.size());
    for (const CuePtr& cue : situation_.open) entries_.push_back({.cue = cue, .started = hasStarted(cue)});
    for (GestureRequest& request : requests) entries_.push_back({.request = &request});
    if (!std::ranges::is_sorted(entries_, {}, &Entry::stroke))
      std::ranges::stable_sort(entries_, {}, &Entry::stroke);
    PerSide<Pick> last;
    for (int i = 0; i < entryCount(); ++i) {
      entries_[i].usualFrom = last;
      for (const Side side : kSides) last[side] = playback({i, 0}).moves()[side] ? Pick{i, 0} : last[side];
    }
  }

  /// If so, no other selection is better.
  bool firstCandidatesFit() {
    float cost = 0;
    for (int i = 0; i < entryCount(); ++i) {
      for (const Side side : kSides) {
        if (keptOn(side, i))
          cost += linkCost(side, entries_[i].usualFrom[side], {i, 0}).value_or(kSubstitutionCost);
      }
      if (cost >= kSubstitutionCost) return false;
    }
    return true;
  }

  std::vector<Contender> contenders() const {
    std::set<Entry::Standing> distinct;
    for (const Entry& entry : entries_) distinct.insert(entry.standing());
    const std::vector standings(distinct.begin(), distinct.end());
    std::vector<Contender> all;
    all.reserve(entries_.size());
    for (const Entry& entry : entries_) {
      Contender& contender = all.emplace_back();
      contender.rank =
          static_cast<int>(std::ranges::lower_bound(standings, entry.standing()) - standings.begin());
      contender.options.reserve(entry.candidates().size());
      for (const Playback& candidate : entry.candidates()) {
        const auto place = static_cast<float>(contender.options.size());
        const float late = costOfDelay(candidate.sync()[kStroke] - entry.stroke());
        contender.options.push_back({candidate.moves(), candidate.sync()[kStart], candidate.sync()[kEnd],
                                     place > 0 ? kSubstitutionCost + 0.01F * place + late : 0});
      }
    }
    return all;
  }

  /// The gesture that the arm plays up to its departure. Null if it departs from where it is now.
  const Playback* playedOut(Side side, Pick from, bool early) const {
    if (from.contender != Pick::kOrigin) return &playback(from);
    const Origin& origin = origins_[side];
    const CuePtr& cue = origin.settled || early ? origin.settled : origin.finishing;
    return cue ? &cue->playback : nullptr;
  }

  Departure departure(Side side, Pick from, bool early = true) const {
    const Playback* last = playedOut(side, from, early);
    return last != nullptr ? departureFrom(*last, side, early) : origins_[side].departure;
  }

  /// The earlier stroke is played to its end, unless leaving early saves more of the later one.
  std::optional<Route> bestRoute(Side side, Pick from, const Playback& next) const {
    const std::optional<Route> usual = linkers_[side].route(departure(side, from, false), next);
    const Playback* last = playedOut(side, from, false);
    if (last == nullptr || last->earliestLeave() == last->sync()[kStrokeEnd]) return usual;
    if (usual && usual->arrive <= next.sync()[kStrokeStart]) return usual;
    std::optional<Route> early = linkers_[side].route(departure(side, from, true), next);
    if (!early || (usual && usual->arrive <= early->arrive)) return usual;
    early->leavesEarly = true;
    return early;
  }

  std::optional<Route> route(Side side, Pick from, Pick to) {
    Entry& entry = entries_[to.contender];
    const bool usual = to.option == 0 && from == entry.usualFrom[side];
    if (usual && entry.routed[side]) return entry.usualRoute[side];
    const std::optional<Route> found = bestRoute(side, from, playback(to));
    if (usual) std::tie(entry.usualRoute[side], entry.routed[side]) = std::pair(found, true);
    return found;
  }

  std::optional<float> linkCost(Side side, Pick from, Pick to) {
    const Origin& origin = origins_[side];
    const bool first = from.contender == Pick::kOrigin;
    const bool headingThere = origin.heading && origin.heading == entries_[to.contender].cue;
    if (first && headingThere) return 0.0F;
    if (origin.stroking && (first || headingThere)) return std::nullopt;
    const SyncTimes& next = playback(to).sync();
    if (!first || origin.settled) {
      const Playback& last = first ? origin.settled->playback : playback(from);
      if (last.sync()[kEnd] <= next[kStart]) return 0.0F;
      if (next[kStroke] < last.earliestLeave()) return std::nullopt;
    }
    const std::optional<Route> way = route(side, from, to);
    if (!way) return std::nullopt;
    return static_cast<float>(std::max(0.0, way->arrive - next[kStrokeStart]));
  }

  /// Call it in order. `before` is the last gesture kept on each arm.
  std::string explain(int entry, const PerSide<Pick>& before) {
    const Pick self{entry, 0};
    const auto rival = [&](Pick other) {
      const Entry& kept = entries_[other.contender];
      return fmt::format("{} (stroke at {:.2f} s, priority {})", situation_.requester.labelOf(kept.id()),
                         playback(other).sync()[kStroke], kept.priority());
    };
    if (entries_[entry].stroke() < now_)
      return fmt::format("its stroke at {:.2f} s is before its block's start at {:.2f} s; move it later",
                         entries_[entry].stroke(), now_);
    for (const Side side : kSides) {
      if (!playback(self).moves()[side]) continue;
      const Linker& linker = linkers_[side];
      const bool first = before[side].contender == Pick::kOrigin;
      if (!linkCost(side, before[side], self)) {
        if (first && origins_[side].stroking)
          return fmt::format("its arm is in the stroke of {}; move its stroke later",
                             situation_.requester.labelOf(origins_[side].heading->id));
        const std::string obstacle = linker.obstacle(departure(side, before[side]), playback(self));
        if (first)
          return fmt::format("its stroke at {:.2f} s comes too soon: {}; move it later",
                             entries_[entry].stroke(), obstacle);
        return fmt::format("too soon after {}: {}; move it later or raise its priority", rival(before[side]),
                           obstacle);
      }
      int& next = nextKept_[side];
      while (next < entryCount() && (next < entry || !keptOn(side, next))) ++next;
      if (next == entryCount()) continue;
      if (const Pick after{next, choices_[next]}; !linkCost(side, self, after)) {
        return fmt::format("too close before {}: {}; move it earlier or raise its priority", rival(after),
                           linker.obstacle(departure(side, self), playback(after)));
      }
    }
    return "it conflicts with the gestures around it";
  }

  /// Lets the arm finish what it is doing, or brings it home if that was to go to a gesture.
  void release(Side side) {
    const Origin& origin = origins_[side];
    ArmTimeline& timeline = timelines_[side];
    if (origin.heading || origin.adrift) {
      timeline.replaceFrom(linkers_[side].returnToRest(origin.arm, now_, origin.departure.restsAt));
    } else if (origin.settled || timeline.segmentAt(now_) != nullptr) {
      timeline.endWith(origin.segment, origin.departure.restsAt);
    } else {
      timeline.dropAfter(now_);
    }
  }

  void rebuild(Side side) {
    const Origin& origin = origins_[side];
    Pick previous;
    for (int i = 0; i < entryCount(); ++i) {
      if (!keptOn(side, i)) continue;
      const bool first = previous.contender == Pick::kOrigin;
      const Pick next{i, choices_[i]};
      const CuePtr& cue = entries_[i].cue;
      if (first && cue == origin.heading) {
        timelines_[side].endWith(origin.segment, cue->playback.sync()[kEnd]);
      } else {
        if (first) release(side);
        const Route way = route(side, previous, next).value();
        const bool leavesNow = playedOut(side, previous, way.leavesEarly) == nullptr;
        const CuePtr& held = !first           ? entries_[previous.contender].cue
                             : leavesNow      ? origin.held
                             : origin.settled ? origin.settled
                                              : origin.finishing;
        timelines_[side].replaceFrom(linkers_[side].shape(departure(side, previous, way.leavesEarly), held,
                                                          leavesNow ? &origin.arm : nullptr, cue, way));
      }
      previous = next;
    }
    if (previous.contender == Pick::kOrigin) release(side);
  }

  const Situation& situation_;
  Seconds now_;
  const PerSide<Linker>& linkers_;
  PerSide<ArmTimeline>& timelines_;
  PerSide<Origin> origins_;
  std::vector<Entry> entries_;  ///< In order of their strokes.
  std::vector<int> choices_;
  PerSide<int> nextKept_{};  ///< After the entry last explained.
};

}  // namespace

CuePtr cueOf(const GestureRequest& request, int candidate, const PerSide<Linker>& linkers) {
  Cue cue{request.candidates[candidate], request.id, request.priority, request.required};
  Playback::Detours detours{};
  for (const Side side : kSides) {
    if (cue.playback.moves()[side]) linkers[side].curveAroundBody(cue.playback, detours);
  }
  return CuePtr(std::move(cue));
}

Choice replan(const Situation& situation, std::vector<GestureRequest>& requests,
              const PerSide<Linker>& linkers, const Planner& planner, PerSide<ArmTimeline>& timelines) {
  return Replanner(situation, linkers, planner, timelines).run(requests);
}

}  // namespace gestura::impl::inline gesture
