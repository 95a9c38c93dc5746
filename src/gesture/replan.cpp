#include "gesture/replan.hpp"

#include <fmt/core.h>

#include "gesture/selection.hpp"

namespace gestura::impl {
namespace {

/// Beside this, the seconds of stroke that a late arrival loses are small: the chosen candidate stays.
constexpr float kSubstitutionCost = 10;

/// A new request, or a cue from an earlier block.
struct Entry {
  GestureRequest* request = nullptr;
  CuePtr cue;
  bool started = false;

  std::span<const Playback> candidates() const {
    return cue ? std::span(&cue->playback, 1) : std::span<const Playback>(request->candidates);
  }
  const std::string& label() const { return cue ? cue->label : request->label; }
  int priority() const { return cue ? cue->priority : request->priority; }
  Seconds stroke() const { return candidates().front().sync()[kStroke]; }

  bool required() const { return cue ? cue->required : request->required; }

  /// Of equal priority, what was promised first stays.
  using Standing = std::tuple<bool, bool, int, bool>;
  Standing standing() const {
    return {started, !started && required(), started ? 0 : priority(), cue != nullptr};
  }
};

/// What an arm is doing at the moment of replanning.
struct Origin {
  Moving<ArmPose> arm;
  Departure departure;
  CuePtr heading;         ///< The gesture that it is in or on its way to, if that stroke is not over.
  CuePtr held;            ///< The gesture that it is holding.
  bool stroking = false;  ///< It cannot be diverted.
  bool adrift = false;    ///< The gesture that it was in or on its way to has been abandoned.
};

class Replanner {
 public:
  Replanner(Seconds now, const PerSide<Linker>& linkers, const BaseMotion& base,
            const std::vector<CuePtr>& cues, PerSide<ArmTimeline>& timelines)
      : now_(now),
        linkers_(linkers),
        base_(base),
        timelines_(timelines),
        origins_{findOrigin(kLeft, cues), findOrigin(kRight, cues)} {}

  std::vector<Decision> run(std::vector<GestureRequest>& requests, std::vector<CuePtr>& cues) {
    gather(requests, cues);
    const PerSide<Seconds> originEnd{originEndOf(kLeft), originEndOf(kRight)};
    choices_ = selectGestures(contenders(), originEnd,
                              [&](Side side, Pick from, Pick to) { return linkCost(side, from, to); });

    std::vector<Decision> decisions;
    for (int i = 0; i < entryCount(); ++i) {
      const Entry& entry = entries_[i];
      if (choices_[i] == kPruned) {
        decisions.push_back({.id = entry.cue ? entry.cue->id : entry.request->id, .pruned = explain(i)});
      } else if (!entry.cue) {
        decisions.push_back({.id = entry.request->id, .candidate = choices_[i]});
      }
    }
    std::vector<CuePtr> kept;
    for (int i = 0; i < entryCount(); ++i) {
      const Entry& entry = entries_[i];
      if (choices_[i] == kPruned) continue;
      kept.push_back(entry.cue
                         ? entry.cue
                         : std::make_shared<const Cue>(Cue{entry.request->id, entry.label(), entry.priority(),
                                                           playback({i, choices_[i]}), entry.required()}));
    }
    for (const Side side : kSides) rebuild(side, kept);
    std::erase_if(cues, [&](const CuePtr& cue) { return isOpen(*cue); });
    cues.insert(cues.end(), kept.begin(), kept.end());
    return decisions;
  }

 private:
  int entryCount() const { return static_cast<int>(entries_.size()); }
  bool isOpen(const Cue& cue) const { return cue.playback.sync()[kStrokeEnd] > now_; }
  const Playback& playback(Pick pick) const { return entries_[pick.contender].candidates()[pick.option]; }

  Origin findOrigin(Side side, const std::vector<CuePtr>& cues) const {
    const ArmTimeline& timeline = timelines_[side];
    Origin origin{movingAt([&](Seconds time) { return timeline.at(time, base_.armAt(side, time)); }, now_)};
    origin.departure = {now_, linkers_[side].outline(origin.arm), now_};
    const Segment* segment = timeline.segmentAt(now_);
    if (segment == nullptr) return origin;

    const auto isAbandoned = [&](const CuePtr& cue) { return cue && std::ranges::count(cues, cue) == 0; };
    const bool retracting = !segment->transition && now_ >= segment->cue->playback.sync()[kRelax];
    if (isAbandoned(segment->cue) && !retracting) {
      origin.adrift = true;
      origin.departure.restsAt = now_ + linkers_[side].timeToRest(origin.departure.outline.pose, now_);
    } else if (segment->cue && isOpen(*segment->cue)) {
      origin.heading = segment->cue;
      origin.stroking = !segment->transition && now_ >= segment->cue->playback.sync()[kStrokeStart];
      origin.departure.restsAt = now_ + linkers_[side].timeToRest(origin.departure.outline.pose, now_);
    } else {
      origin.departure.restsAt =
          segment->transition ? segment->transition->travel.arrive : segment->cue->playback.sync()[kEnd];
    }
    if (segment->transition && now_ < segment->transition->travel.leave)
      origin.held = segment->transition->held;
    if (!segment->transition && !origin.heading && now_ < segment->cue->playback.sync()[kRelax])
      origin.held = segment->cue;
    constexpr float kStill = 0.35F;  // m/s. A hand that moves faster cannot be held where it is.
    if (glm::length(origin.departure.outline.velocity.wrist) > kStill || isAbandoned(origin.held))
      origin.held = nullptr;
    if (origin.held) origin.departure.after = &origin.held->playback;
    return origin;
  }

  Seconds originEndOf(Side side) const {
    const Origin& origin = origins_[side];
    return origin.stroking ? origin.heading->playback.sync()[kEnd] : origin.departure.restsAt;
  }

  bool hasStarted(const CuePtr& cue) const {
    // Its torso moves from its own start, even if the arms join it later.
    if (cue->playback.sync()[kStart] < now_) return true;
    return std::ranges::any_of(timelines_, [&](const ArmTimeline& timeline) {
      const Segment* segment = timeline.segmentAt(now_);
      return segment != nullptr && segment->cue == cue && segment->transition &&
             segment->transition->travel.leave < now_;
    });
  }

  void gather(std::vector<GestureRequest>& requests, const std::vector<CuePtr>& cues) {
    for (const CuePtr& cue : cues) {
      if (isOpen(*cue)) entries_.push_back({.cue = cue, .started = hasStarted(cue)});
    }
    for (GestureRequest& request : requests) entries_.push_back({.request = &request});
    std::ranges::stable_sort(entries_, {}, &Entry::stroke);
  }

  std::vector<Contender> contenders() const {
    std::vector<Entry::Standing> standings;
    standings.reserve(entries_.size());
    for (const Entry& entry : entries_) standings.push_back(entry.standing());
    std::ranges::sort(standings);
    std::vector<Contender> all;
    for (const Entry& entry : entries_) {
      Contender& contender = all.emplace_back();
      contender.rank =
          static_cast<int>(std::ranges::lower_bound(standings, entry.standing()) - standings.begin());
      for (const Playback& candidate : entry.candidates()) {
        const auto place = static_cast<float>(contender.options.size());
        contender.options.push_back({candidate.gesture().moves, candidate.sync()[kStart],
                                     candidate.sync()[kEnd],
                                     place > 0 ? kSubstitutionCost + 0.01F * place : 0});
      }
    }
    return all;
  }

  Departure departure(Side side, Pick from) const {
    return from.contender == Pick::kOrigin ? origins_[side].departure : departureFrom(playback(from), side);
  }

  std::optional<float> linkCost(Side side, Pick from, Pick to) const {
    const Origin& origin = origins_[side];
    const bool headingThere = origin.heading && origin.heading == entries_[to.contender].cue;
    if (from.contender == Pick::kOrigin && headingThere) return 0.0F;
    if (origin.stroking && (from.contender == Pick::kOrigin || headingThere)) return std::nullopt;
    const Playback& next = playback(to);
    if (from.contender != Pick::kOrigin && playback(from).sync()[kEnd] <= next.sync()[kStart]) return 0.0F;
    const std::optional<Route> route = linkers_[side].route(departure(side, from), next);
    if (!route) return std::nullopt;
    return static_cast<float>(std::max(0.0, route->arrive - next.sync()[kStrokeStart]));
  }

  /// The nearest kept gesture on `side`, looking from `entry` in the direction `step`.
  Pick neighbour(Side side, int entry, int step) const {
    for (int i = entry + step; i >= 0 && i < entryCount(); i += step) {
      if (choices_[i] != kPruned && playback({i, choices_[i]}).gesture().moves[side]) return {i, choices_[i]};
    }
    return {};
  }

  std::string explain(int entry) const {
    const Pick self{entry, 0};
    const auto rival = [&](Pick other) {
      const Entry& kept = entries_[other.contender];
      return fmt::format("{} (stroke at {:.2f} s, priority {})", kept.label(), kept.stroke(),
                         kept.priority());
    };
    if (entries_[entry].stroke() < now_)
      return fmt::format("its stroke at {:.2f} s is before its block's start at {:.2f} s; move it later",
                         entries_[entry].stroke(), now_);
    for (const Side side : kSides) {
      if (!playback(self).gesture().moves[side]) continue;
      const Linker& linker = linkers_[side];
      const Pick before = neighbour(side, entry, -1);
      const Pick after = neighbour(side, entry, 1);
      const bool first = before.contender == Pick::kOrigin;
      if (!linkCost(side, before, self)) {
        if (first && origins_[side].stroking)
          return fmt::format("its arm is in the stroke of {}; move its stroke later",
                             origins_[side].heading->label);
        const std::string obstacle = linker.obstacle(departure(side, before), playback(self));
        if (first)
          return fmt::format("its stroke at {:.2f} s comes too soon: {}; move it later",
                             entries_[entry].stroke(), obstacle);
        return fmt::format("too soon after {}: {}; move it later or raise its priority", rival(before),
                           obstacle);
      }
      if (after.contender != Pick::kOrigin && !linkCost(side, self, after)) {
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
    const Segment* current = timeline.segmentAt(now_);
    if (origin.heading || origin.adrift) {
      const Seconds arrive = origin.departure.restsAt;
      timeline.replaceFrom(
          {now_, arrive, nullptr,
           std::make_shared<const Transition>(linkers_[side].returnToRest(origin.arm, now_, arrive))});
    } else if (current != nullptr) {
      timeline.replaceFrom({current->start, origin.departure.restsAt, current->cue, current->transition});
    } else {
      timeline.dropAfter(now_);
    }
  }

  void rebuild(Side side, const std::vector<CuePtr>& kept) {
    const Origin& origin = origins_[side];
    ArmTimeline& timeline = timelines_[side];
    CuePtr previous;
    for (const CuePtr& cue : kept) {
      const Playback& next = cue->playback;
      if (!next.gesture().moves[side]) continue;
      Seconds arrive = 0;
      if (!previous && cue == origin.heading) {
        const Segment& current = *timeline.segmentAt(now_);
        arrive = current.transition ? current.end : current.start;
      } else {
        if (!previous) release(side);
        arrive = link(side, previous, cue);
      }
      timeline.replaceFrom({arrive, next.sync()[kEnd], cue});
      previous = cue;
    }
    if (!previous) release(side);
  }

  /// Adds the way from `previous`, or from the origin, to `cue`. Returns when the arm gets there.
  Seconds link(Side side, const CuePtr& previous, const CuePtr& cue) {
    const Origin& origin = origins_[side];
    const Departure from = previous ? departureFrom(previous->playback, side) : origin.departure;
    const Route route = linkers_[side].route(from, cue->playback).value();
    if (route.kind == Route::Kind::OwnPreparation) return route.arrive;

    const ArmPose rest = base_.armAt(side, from.time);
    const Moving<ArmPose> leaving =
        previous ? movingAt([&](Seconds time) { return previous->playback.arm(side, time, rest); }, from.time)
                 : origin.arm;
    Transition transition = linkers_[side].shape(from, leaving, cue->playback, route);
    if (!transition.fromRest) transition.held = previous ? previous : origin.held;
    const Seconds begin = transition.travel.begin;
    timelines_[side].replaceFrom(
        {begin, route.arrive, cue, std::make_shared<const Transition>(std::move(transition))});
    return route.arrive;
  }

  Seconds now_;
  const PerSide<Linker>& linkers_;
  const BaseMotion& base_;
  PerSide<ArmTimeline>& timelines_;
  PerSide<Origin> origins_;
  std::vector<Entry> entries_;  ///< In order of their strokes.
  std::vector<int> choices_;
};

}  // namespace

std::vector<Decision> replan(Seconds now, std::vector<GestureRequest>& requests,
                             const PerSide<Linker>& linkers, const BaseMotion& base,
                             std::vector<CuePtr>& cues, PerSide<ArmTimeline>& timelines) {
  return Replanner(now, linkers, base, cues, timelines).run(requests, cues);
}

}  // namespace gestura::impl
