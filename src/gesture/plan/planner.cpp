#include "gesture/plan/planner.hpp"

#include <fmt/core.h>

#include <limits>
#include <set>
#include <utility>

#include "core/prefetch.hpp"
#include "gesture/plan/phase_report.hpp"
#include "gesture/plan/replan.hpp"

namespace gestura::impl::inline gesture {
namespace {

constexpr Seconds kForEver = std::numeric_limits<Seconds>::infinity();

/// A gesture has no bearing on one that is farther from it than this.
constexpr Seconds kNeighbourhood = 3;

/// What overlapping weights are divided by: smooth, 1 for a lone gesture, and their number when all are full.
/// `overlap` is the sum of the products of their pairs.
float normaliser(float presences, float overlap) { return presences > 0 ? 1 + 2 * overlap / presences : 1; }

/// Without transitions, only a gesture that comes too soon is pruned.
Choice blendAll(Seconds now, std::vector<GestureRequest>& requests, Requester& requester,
                const PerSide<Linker>& linkers) {
  requester.addOtherCandidates(requests);
  Choice choice;
  for (int i = 0; i < std::ssize(requests); ++i) {
    const GestureRequest& request = requests[i];
    const auto inTime = std::ranges::find(
        request.candidates, 0.0, [](const Playback& candidate) { return candidate.timing().shortfall; });
    Decision& decision = choice.decisions.emplace_back(Decision{request.id, i});
    if (inTime == request.candidates.end()) {
      const Timing& timing = request.candidates.front().timing();
      decision.pruned = fmt::format(
          "its stroke at {:.2f} s comes too soon: getting there takes at least {:.2f} s; move it later",
          timing.sync[kStroke], timing.sync[kStroke] - now + timing.shortfall);
      continue;
    }
    decision.candidate = static_cast<int>(inTime - request.candidates.begin());
    choice.added.push_back(cueOf(request, decision.candidate, linkers));
  }
  return choice;
}

}  // namespace

Planner::Planner(const Physique& physique, const PlanSettings& settings)
    : settings_(settings),
      timelines_{{{kLeft, physique.body.armLength(kLeft)}, {kRight, physique.body.armLength(kRight)}}},
      physique_(&physique) {}

std::vector<std::size_t> Planner::outlasting(Seconds time) const {
  std::vector<std::size_t> indices;
  playing_.forEachOutlasting(time, playing_.size(), [&](std::size_t index) {
    if (!playing_[index].abandoned) indices.push_back(index);
  });
  std::ranges::reverse(indices);
  return indices;
}

Seconds Planner::settledUntil(Seconds now, Seconds from) const {
  Seconds until = from - kNeighbourhood;
  if (until > now) {
    for (const std::size_t index : outlasting(until))
      until = std::min(until, playing_[index].cue->playback.sync()[kStroke]);
  }
  return until > now ? until : -kForEver;
}

Replanning Planner::plan(Seconds now, Seconds from, std::vector<GestureRequest> requests,
                         const BaseMotion& base, Requester& requester) {
  sought_ = {};
  Situation situation{now, settledUntil(now, from), base, requester};
  Seconds first = situation.settledUntil;
  for (const std::size_t index : outlasting(std::max(now, situation.settledUntil - 1))) {
    const CuePtr& cue = playing_[index].cue;
    if (!isOpen(*cue, now) || cue->playback.sync()[kStroke] < situation.settledUntil) continue;
    situation.open.push_back(cue);
    first = std::min(first, cue->playback.entry());
  }
  const PerSide<Linker> linkers{Linker(*physique_, base, settings_, kLeft),
                                Linker(*physique_, base, settings_, kRight)};
  Choice choice = settings_.autoGestureTransition ? replan(situation, requests, linkers, *this, timelines_)
                                                  : blendAll(now, requests, requester, linkers);
  drop(choice.decisions, now);
  std::vector<Playing> added;
  added.reserve(choice.added.size());
  for (CuePtr& cue : choice.added)
    added.push_back({cue->playback.entry(), cue->playback.sync()[kEnd], kForEver, std::move(cue)});
  playing_.add(std::move(added));

  Replanning result{.decisions = std::move(choice.decisions), .since = std::max(now, first) - kNeighbourhood};
  releaseTorsos(now, result);
  return result;
}

void Planner::drop(const std::vector<Decision>& decisions, Seconds now) {
  std::set<int> ids;
  for (const Decision& decision : decisions) {
    if (decision.request < 0) ids.insert(decision.id);
  }
  if (ids.empty()) return;
  playing_.reviseFrom(outlasting(now).front(), [&](const Playing& playing) {
    return playing.abandoned || !ids.contains(playing.cue->id);
  });
}

void Planner::releaseTorsos(Seconds now, Replanning& result) {
  const std::vector<std::size_t> near = outlasting(result.since);
  if (near.empty()) return;
  result.performed.reserve(near.size());
  playing_.reviseFrom(near.front(), [&](Playing& playing) {
    if (playing.abandoned || playing.until <= result.since) return true;
    const SyncTimes& own = playing.cue->playback.sync();
    const SyncTimes sync = performedTimes(*this, *playing.cue);
    if (sync[kEnd] >= now) result.performed.push_back({playing.cue, sync});
    if (playing.release < now) return true;
    playing.release = sync[kEnd] >= now && sync[kEnd] < own[kRelax] ? std::max(now, sync[kRelax]) : kForEver;
    playing.until = std::min(own[kEnd], playing.release + Playing::kReleaseTime);
    return true;
  });
}

std::vector<CuePtr> Planner::withdrawUnstarted(Seconds now) {
  sought_ = {};
  std::vector<CuePtr> withdrawn;
  playing_.reviseFrom(playing_.countBefore(now), [&](const Playing& playing) {
    const bool begun = std::ranges::any_of(timelines_, [&](const ArmTimeline& timeline) {
      const Segment* segment = timeline.segmentAt(now);
      return segment != nullptr && segment->cue == playing.cue && segment->start < now;
    });
    if (!begun) withdrawn.push_back(playing.cue);
    return begun;
  });
  return withdrawn;
}

void Planner::abandon(int id, Seconds now) {
  sought_ = {};
  const auto isMeant = [&](const Playing& playing) { return !playing.abandoned && playing.cue->id == id; };
  std::size_t count = playing_.size();
  while (count > 0 && !isMeant(playing_[count - 1])) --count;
  if (count == 0) return;
  playing_.reviseFrom(count - 1, [&](Playing& playing) {
    if (!isMeant(playing)) return true;
    playing.abandoned = true;
    playing.release = std::min(now, playing.release);
    playing.until = playing.release + Playing::kReleaseTime;
    return playing.from < now;
  });
}

bool Planner::has(const CuePtr& cue) const {
  const Seconds start = cue->playback.entry();
  for (std::size_t i = playing_.countBefore(start); i < playing_.size() && playing_[i].from == start; ++i) {
    if (playing_[i].cue == cue) return !playing_[i].abandoned;
  }
  return false;
}

void Planner::expire(Seconds time) {
  sought_ = {};
  playing_.expire(time);
  // What leads up to a gesture that is still under way is part of its story.
  std::size_t first = 0;
  while (first < playing_.size() && playing_[first].abandoned) ++first;
  const Seconds earliest = first < playing_.size() ? std::min(time, playing_[first].from) : time;
  for (ArmTimeline& timeline : timelines_) timeline.dropBefore(earliest);
}

std::size_t Planner::countBegun(Seconds time) const {
  return time > sought_.after && time <= sought_.until ? sought_.begun : playing_.countBefore(time);
}

void Planner::seek(Seconds time) {
  for (ArmTimeline& timeline : timelines_) timeline.seek(time);
  if (time > sought_.after && time <= sought_.until) return;
  const std::size_t begun = playing_.countBefore(time);
  sought_ = {begun > 0 ? playing_[begun - 1].from : -kForEver,
             begun < playing_.size() ? playing_[begun].from : kForEver, begun};
}

void Planner::prefetch(Seconds time) const {
  const auto fetch = [](const Playing& playing) { impl::prefetch(playing.cue.get(), sizeof(Cue)); };
  playing_.forEachAt(time, countBegun(time), fetch);
}

template <typename Visit>
void Planner::forEachPlaying(Seconds time, Visit visit) const {
  const auto weigh = [&](const Playing& playing) {
    const Playback& playback = playing.cue->playback;
    if (playing.abandoned && time >= playback.sync()[kEnd]) return;
    visit(playback, time <= playing.release
                        ? 1
                        : easeBetween(playing.release + Playing::kReleaseTime, playing.release, time));
  };
  playing_.forEachAt(time, countBegun(time), weigh);
}

ArmPose Planner::blendedArm(Side side, Seconds time, const BaseMotion& base) const {
  const ArmPose rest = base.armAt(side, time);
  ArmPose pose = rest;
  float presences = 0;
  float overlap = 0;
  forEachPlaying(time, [&](const Playback& playback, float kept) {
    if (!playback.moves()[side]) return;
    const ArmPose own = playback.arm(side, time, base);
    const float presence = kept * playback.presence(time, kStrokeStart);
    pose = weightedSum(Term{1.0F, pose}, Term{presence, own}, Term{-presence, rest});
    overlap += presence * presences;
    presences += presence;
  });
  // Weights that sum to more than 1 are scaled back, so overlapping gestures meet in the middle.
  return blend(rest, pose, 1 / normaliser(presences, overlap));
}

float Planner::engagementAt(Seconds time) const {
  constexpr Seconds kChange = 0.9;
  float free = 1;
  forEachPlaying(time, [&](const Playback& playback, float kept) {
    const Seconds end = playback.sync()[kEnd];
    free *= 1 - kept * easeBetween(playback.entry(), playback.entry() + kChange, time) *
                    easeBetween(end, end - kChange, time);
  });
  return 1 - free;
}

GESTURA_HOT TorsoOffset Planner::torso(Seconds time, const Phrasing& phrasing) const {
  TorsoOffset offset;
  // A lone gesture needs no weighing, so the first one's presence waits for a second.
  const Playback* first = nullptr;
  float firstKept = 0;
  float presences = 0;
  float overlap = 0;
  forEachPlaying(time, [&](const Playback& playback, float kept) {
    playback.addTorso(time, phrasing, kept, offset);
    if (first == nullptr) {
      first = &playback;
      firstKept = kept;
      return;
    }
    if (firstKept > 0) presences = std::exchange(firstKept, 0) * first->presence(time, kStroke);
    const float presence = kept * playback.presence(time, kStroke);
    overlap += presence * presences;
    presences += presence;
  });
  if (overlap > 0) offset = weightedSum(Term{1 / normaliser(presences, overlap), offset});
  return offset;
}

Seconds Planner::end() const {
  Seconds last = playing_.end();
  for (const ArmTimeline& timeline : timelines_) {
    if (!timeline.segments().empty()) last = std::max(last, timeline.segments().back().end);
  }
  return last;
}

}  // namespace gestura::impl::inline gesture
