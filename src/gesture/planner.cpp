#include "gesture/planner.hpp"

#include <fmt/core.h>

#include "gesture/phase_report.hpp"
#include "gesture/replan.hpp"

namespace gestura::impl {
namespace {

Seconds startOf(const CuePtr& cue) { return cue->playback.entry(); }

constexpr Seconds kReleaseTime = 0.8;

/// What overlapping weights are divided by: smooth, 1 for a lone gesture, and their number when all are full.
/// `overlap` is the sum of the products of their pairs.
float normaliser(float presences, float overlap) { return presences > 0 ? 1 + 2 * overlap / presences : 1; }

}  // namespace

std::vector<Decision> Planner::plan(Seconds now, std::vector<GestureRequest> requests,
                                    const BaseMotion& base) {
  const PerSide<Linker> linkers{Linker(*physique_, base, settings_, kLeft),
                                Linker(*physique_, base, settings_, kRight)};
  std::vector<Decision> decisions = settings_.autoGestureTransition
                                        ? replan(now, requests, linkers, base, cues_, timelines_)
                                        : blendAll(now, requests);
  releaseTorsos(now);
  indexCues();
  return decisions;
}

std::vector<CuePtr> Planner::withdrawUnstarted(Seconds now) {
  std::vector<CuePtr> withdrawn;
  std::erase_if(cues_, [&](const CuePtr& cue) {
    const bool begun =
        startOf(cue) < now || std::ranges::any_of(
                                  timelines_,
                                  [&](const ArmTimeline& timeline) {
                                    const Segment* segment = timeline.segmentAt(now);
                                    return segment != nullptr && segment->cue == cue && segment->start < now;
                                  });
    if (!begun) withdrawn.push_back(cue);
    return !begun;
  });
  return withdrawn;
}

void Planner::abandon(int id, Seconds now) {
  const auto cue = std::ranges::find(cues_, id, [](const CuePtr& known) { return known->id; });
  if (cue == cues_.end()) return;
  const auto release = releases_.extract(id);
  if (startOf(*cue) < now) fading_.push_back({*cue, release ? std::min(now, release.mapped()) : now});
  cues_.erase(cue);
}

void Planner::releaseTorsos(Seconds now) {
  std::erase_if(releases_, [&](const auto& release) { return release.second >= now; });
  const std::map<int, SyncTimes> performed = performedTimes(*this, now);
  for (const CuePtr& cue : cues_) {
    const auto times = performed.find(cue->id);
    if (times == performed.end() || times->second[kEnd] >= cue->playback.sync()[kRelax]) continue;
    releases_.try_emplace(cue->id, std::max(now, times->second[kRelax]));
  }
}

Seconds Planner::endOf(const Cue& cue) const {
  const auto release = releases_.find(cue.id);
  const Seconds own = cue.playback.sync()[kEnd];
  return release == releases_.end() ? own : std::min(own, release->second + kReleaseTime);
}

std::vector<Decision> Planner::blendAll(Seconds now, std::vector<GestureRequest>& requests) {
  std::vector<Decision> decisions;
  for (GestureRequest& request : requests) {
    const auto inTime = std::ranges::find(
        request.candidates, 0.0, [](const Playback& candidate) { return candidate.timing().shortfall; });
    const Playback& playback = inTime != request.candidates.end() ? *inTime : request.candidates.front();
    const Seconds stroke = playback.sync()[kStroke];
    if (playback.timing().shortfall > 0) {
      decisions.push_back(
          {.id = request.id,
           .pruned = fmt::format(
               "its stroke at {:.2f} s comes too soon: getting there takes at least {:.2f} s; move it later",
               stroke, stroke - now + playback.timing().shortfall)});
      continue;
    }
    decisions.push_back(
        {.id = request.id, .candidate = static_cast<int>(inTime - request.candidates.begin())});
    cues_.push_back(std::make_shared<const Cue>(
        Cue{request.id, std::move(request.label), request.priority, playback, request.required}));
  }
  return decisions;
}

void Planner::indexCues() {
  std::ranges::stable_sort(cues_, {}, startOf);
  lastEnd_.clear();
  for (const CuePtr& cue : cues_)
    lastEnd_.push_back(std::max(endOf(*cue), lastEnd_.empty() ? 0 : lastEnd_.back()));
}

void Planner::expire(Seconds time) {
  std::erase_if(cues_, [&](const CuePtr& cue) { return endOf(*cue) < time; });
  std::erase_if(fading_, [&](const Fading& fading) { return fading.since + kReleaseTime < time; });
  std::erase_if(releases_, [&](const auto& release) { return !has(release.first); });
  indexCues();
  // What leads up to a gesture that is still under way is part of its story.
  const Seconds earliest = cues_.empty() ? time : std::min(time, startOf(cues_.front()));
  for (ArmTimeline& timeline : timelines_) timeline.dropBefore(earliest);
}

std::span<const CuePtr> Planner::cuesAround(Seconds time) const {
  const auto first = cues_.begin() + (std::ranges::upper_bound(lastEnd_, time) - lastEnd_.begin());
  return {first, std::ranges::lower_bound(first, cues_.end(), time, {}, startOf)};
}

template <typename Visit>
void Planner::forEachPlaying(Seconds time, Visit visit) const {
  const auto keptAfter = [&](Seconds release) { return easeBetween(release + kReleaseTime, release, time); };
  for (const CuePtr& cue : cuesAround(time)) {
    if (time >= endOf(*cue)) continue;
    const auto release = releases_.find(cue->id);
    visit(cue->playback, release == releases_.end() ? 1 : keptAfter(release->second));
  }
  for (const auto& [cue, since] : fading_) {
    if (time > startOf(cue) && time < std::min(since + kReleaseTime, cue->playback.sync()[kEnd]))
      visit(cue->playback, keptAfter(since));
  }
}

ArmPose Planner::arm(Side side, Seconds time, const ArmPose& rest) const {
  if (settings_.autoGestureTransition) return timelines_[side].at(time, rest);
  ArmPose pose = rest;
  float presences = 0;
  float overlap = 0;
  forEachPlaying(time, [&](const Playback& playback, float kept) {
    if (!playback.gesture().moves[side]) return;
    const ArmPose own = playback.arm(side, time, rest);
    const float presence = kept * playback.presence(time, kStrokeStart);
    pose = weightedSum(Term{1.0F, pose}, Term{presence, own}, Term{-presence, rest});
    overlap += presence * presences;
    presences += presence;
  });
  // Weights that sum to more than 1 are scaled back, so overlapping gestures meet in the middle.
  return blend(rest, pose, 1 / normaliser(presences, overlap));
}

bool Planner::torso(Seconds time, TorsoOffset& offset) const {
  TorsoOffset sum;
  float presences = 0;
  float overlap = 0;
  bool any = false;
  forEachPlaying(time, [&](const Playback& playback, float kept) {
    any = true;
    const float presence = kept * playback.presence(time, kStroke);
    overlap += presence * presences;
    presences += presence;
    sum = weightedSum(Term{1.0F, sum}, Term{kept, playback.torso(time)});
  });
  if (any) offset = weightedSum(Term{1 / normaliser(presences, overlap), sum});
  return any;
}

Seconds Planner::end() const {
  Seconds last = lastEnd_.empty() ? 0 : lastEnd_.back();
  for (const Fading& fading : fading_) last = std::max(last, fading.since + kReleaseTime);
  for (const ArmTimeline& timeline : timelines_) {
    if (!timeline.segments().empty()) last = std::max(last, timeline.segments().back().end);
  }
  return last;
}

}  // namespace gestura::impl
