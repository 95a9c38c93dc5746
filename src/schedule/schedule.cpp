#include "schedule/schedule.hpp"

#include <fmt/core.h>

#include <utility>

#include "behavior/order.hpp"
#include "schedule/behaviors/gesture_part.hpp"
#include "schedule/decision_log.hpp"
#include "speech/meaning/word_behaviors.hpp"

namespace gestura::impl::inline schedule {
namespace {

void reportDisplaced(const Record& record, const Timing& asked, std::vector<Notice>& notices) {
  for (const SyncPoint point : {kReady, kStrokeStart, kRelax}) {
    if (record.isAutomatic() || !asked.fixed[point] ||
        std::abs(record.sync[point] - asked.sync[point]) < 0.02)
      continue;
    notices.push_back(
        noticeOf(record, Trouble::ImpossibleToSchedule,
                 fmt::format("{}: released {} from {:.2f} s to {:.2f} s to make room for its neighbour",
                             record.label(), kSyncNames[point], asked.sync[point], record.sync[point])));
  }
}

/// Its label, with its tag and its word if it comes from a text.
std::string nameInWarning(const Record& record) {
  const auto* gesture = record.as<GestureBehavior>();
  const Word* word = gesture != nullptr ? wordOf(*record.source->block, *record.behavior) : nullptr;
  if (word == nullptr) return record.label();
  return fmt::format("[{}] on \"{}\" ({})", gesture->lexeme.empty() ? gesture->type : gesture->lexeme,
                     word->text, record.label());
}

/// Where a character that is busy does not touch its face, or look around.
void engage(std::span<const Record> records, const CharacterSettings& settings, Seconds now,
            SpeakerTrack& speaker) {
  Seconds busy = -kNever;
  Interval facing{kNever, -kNever};
  const auto face = [&] {
    if (facing.end > now) speaker.faceAddressee(std::max(facing.start - 0.5, now), facing.end);
  };
  for (const Record& record : records) {
    if (record.status != Status::Played) continue;
    const bool gestures = record.as<GestureBehavior>() != nullptr;
    if (!settings.attention || gestures || record.as<SpeechBehavior>() != nullptr ||
        record.as<AnimationBehavior>() != nullptr)
      busy = std::max(busy, record.sync[kEnd]);
    if (!gestures && record.as<HeadBehavior>() == nullptr && record.as<FaceBehavior>() == nullptr) continue;
    if (record.sync[kStart] > facing.end + 3) {
      face();
      facing.start = kNever;
    }
    facing = {std::min(facing.start, record.sync[kStart]), std::max(facing.end, record.sync[kEnd])};
  }
  face();
  if (busy >= now) speaker.touches().keepClear(now, busy);
}

void checkLock(const Lock& lock, const Record& record) {
  const std::string label = record.label();
  const auto entry = lock.gestures.find(label);
  if (entry == lock.gestures.end() || !entry->second.played) return;
  if (record.status != Status::Played) failLock(lock, label, record.where(), *record.reason);
  if (std::abs(record.sync[kStroke] - entry->second.stroke) < 1e-4) return;
  failLock(lock, label, record.where(),
           fmt::format("its stroke was at {:.3f} s and the script puts it at {:.3f} s", entry->second.stroke,
                       record.sync[kStroke]));
}

class CandidateSupplier final : public Requester {
 public:
  CandidateSupplier(const Records& records, std::vector<Candidates>& gestures)
      : records_(records), gestures_(gestures) {}

  std::string labelOf(int id) const override { return labelIn(records_, id); }

  void addOtherCandidates(std::vector<GestureRequest>& requests) override {
    for (std::size_t i = 0; i < requests.size(); ++i)
      gestures_[i].extend(requests[i].candidates, std::numeric_limits<std::size_t>::max());
  }

 private:
  const Records& records_;
  std::vector<Candidates>& gestures_;
};

}  // namespace

Schedule::Schedule(const Context& context)
    : tracks_{BaseLayer(context.physique().body,
                        firstStance(*context.repertoire, context.settings.restraint, context.speaker.get()),
                        startingStyle(context.repertoire->packs(), context.settings),
                        context.settings.weightsInForce(),
                        {context.speaker.get(), *context.repertoire, context.settings.seed,
                         context.settings.restraint}),
              Planner(context.physique(), context.settings.plan)},
      context_(&context),
      picker_(context.settings) {}

void Schedule::planBlock(const BlockRequest& request, Diagnostics& found) {
  commit(scheduleBlock(request, *context_, records_, picker_, stylings_, tracks_),
         "block " + request.source->id, request.now, found);
}

std::vector<int> Schedule::latestFirst(std::span<const int> ids) const {
  std::vector<const Record*> known;
  for (std::size_t i = ids.size(); i-- > 0;) {
    if (const Record* record = records_.find(ids[i])) known.push_back(record);
  }
  std::vector<int> ordered;
  ordered.reserve(known.size());
  for (const std::size_t i :
       orderOf(known.size(), [&](auto a, auto b) { return known[a]->sync[kStart] > known[b]->sync[kStart]; }))
    ordered.push_back(known[i]->id);
  return ordered;
}

void Schedule::stop(const Record& record, Seconds now) {
  unsettled_ = true;
  if (record.as<PhraseBehavior>() != nullptr && record.sync[kStart] >= now)
    tracks_.base.rephrase().withdraw(record.id);
  tracks_.stop(record, now);
}

void Schedule::withdraw(std::span<const int> ids, Seconds now) {
  for (const int id : latestFirst(ids)) stop(records_.at(id), now);
  records_.erase(ids);
}

void Schedule::interrupt(std::span<const int> ids, Seconds now) {
  Counted<std::string> reason;
  for (const int id : latestFirst(ids)) {
    Record& record = records_.edit(id);
    if (record.status != Status::Played || record.sync[kEnd] <= now) continue;
    stop(record, now);
    if (!reason) reason = Counted(fmt::format("interrupted at {:.2f} s", now));
    record.reason = reason;
    record.cancelled = true;
    record.interrupted = record.sync[kStart] <= now;
    if (!record.interrupted || (record.as<GestureBehavior>() != nullptr && record.sync[kStroke] > now))
      record.status = Status::Pruned;
    if (!record.interrupted) continue;
    for (Seconds& time : record.sync) time = std::min(time, now);
  }
}

void Schedule::settle(const std::string& cause, Seconds now, Diagnostics& found) {
  commit({.from = now}, cause, now, found);
}

void Schedule::refuse(std::span<const int> ids, const Records& tried, const std::string& reason) {
  const auto shared = Counted(reason);
  std::vector<Record> refused;
  refused.reserve(ids.size());
  for (const int id : ids) {
    Record& record = refused.emplace_back(tried.at(id));
    if (record.status != Status::Played) continue;
    record.status = Status::Failed;
    record.reason = shared;
  }
  records_.put(std::move(refused));
}

void Schedule::handOver(std::span<const int> earlier, std::span<const int> later) {
  const auto playedGesture = [&](int id) {
    const Record* record = records_.find(id);
    const bool plays = record != nullptr && record->status == Status::Played && !record->cancelled;
    return plays && record->as<GestureBehavior>() != nullptr ? record : nullptr;
  };
  const auto uses = [](const Record& record, Side side) {
    return record.hand != (side == kLeft ? Hands::Right : Hands::Left);
  };
  PerSide<Seconds> taken{kNever, kNever};
  for (const int id : later) {
    for (const Side side : kSides) {
      if (const Record* next = playedGesture(id); next != nullptr && uses(*next, side))
        taken[side] = std::min(taken[side], next->sync[kStart]);
    }
  }
  for (const int id : earlier) {
    const Record* last = playedGesture(id);
    if (last == nullptr || std::ranges::none_of(kSides, [&](Side side) {
          return uses(*last, side) && taken[side] < last->sync[kEnd];
        }))
      continue;
    Record& record = records_.edit(id);
    record.handsOver = true;
    record.sync[kEnd] = record.sync[kRelax];
  }
}

void Schedule::returnToNeutral(Seconds now) {
  constexpr int kNobody = -1;
  unsettled_ = true;
  const Envelope change{now, now + 1};
  const Stance& stance = tracks_.base.stanceAt(now, true);
  const Stance neutral =
      firstStance(*context_->repertoire, context_->settings.restraint, context_->speaker.get());
  if (stance.name != neutral.name || (tracks_.base.host() != nullptr && !stance.isFirst) ||
      stance.arms[kLeft] || stance.arms[kRight] || stance.lean != 0 || stance.crouch != 0)
    tracks_.base.addPosture(kNobody, neutral, change);
  Overlays& overlays = tracks_.overlays;
  if (const Gaze* gaze = overlays.gazes.inForce(now, true); gaze != nullptr && !gaze->letsGo)
    overlays.gazes.add(kNobody, change, {.letsGo = true});
  if (overlays.faces.inForce(now, true) != nullptr) overlays.faces.add(kNobody, change, {});
}

void Schedule::replanUnstarted(const std::string& cause, Seconds now, Diagnostics& found) {
  BlockDraft draft{.from = now};
  const std::vector<CuePtr> unstarted = tracks_.planner.withdrawUnstarted(now);
  for (std::size_t i = unstarted.size(); i-- > 0;)
    tracks_.stopAccompanying(records_.at(unstarted[i]->id), now);
  for (const CuePtr& cue : unstarted) {
    if (!requestAgain(cue, records_.at(cue->id), *context_, tracks_.base, stylings_, now, draft.gestures))
      records_.edit(cue->id).drop(Status::Pruned, std::string(kBothHandsBusy));
  }
  commit(std::move(draft), cause, now, found);
}

void Schedule::decide(const Decision& decision, BlockDraft& draft, Seconds now) {
  Record& record = records_.edit(decision.id);
  if (decision.request >= 0)
    draft.gestures.candidates[decision.request].adopt(std::max(decision.candidate, 0), record);
  if (decision.pruned.empty()) return;
  if (const auto& lock = context_->settings.lock)
    failLock(*lock, record.label(), record.where(), decision.pruned);
  if (decision.request < 0) tracks_.stopAccompanying(record, now);
  record.drop(Status::Pruned, decision.pruned);
  if (record.isAutomatic()) return;
  draft.notices.push_back(noticeOf(record, Trouble::ImpossibleToSchedule,
                                   nameInWarning(record) + " is pruned: " + decision.pruned,
                                   record.behavior->required));
}

/// People look at what they point at as the arm sets out, and back at their listener soon after the stroke.
void Schedule::aim(const Performed& gesture, const Focus& focus, bool points, Seconds now) {
  const SyncTimes& sync = gesture.sync;
  const Seconds start = std::max(now, std::min(sync[kStart], sync[kStroke] - 0.8));
  const Seconds stroke = std::max(sync[kStroke], start + SpeedLimits::kShortestMove);
  const Seconds lookBack = std::max(stroke, std::min(sync[kRelax], stroke + 0.7));
  if (context_->settings.restraint < 0.5F && !gesture.cue->playback.styled().gesture->pointsNear) {
    tracks_.overlays.glances.add(
        gesture.cue->id, {start, std::min(stroke, start + 0.9), lookBack, lookBack + 0.8},
        {.focus = focus, .influence = points ? Influence::Head : Influence::Whole, .headShare = 0.75F});
  }
  if (!points) return;
  const Seconds relax = std::max(stroke, sync[kRelax]);
  tracks_.overlays.aims.add(gesture.cue->id, {start, stroke, relax, relax + 1.1},
                            {focus, gesture.cue->playback.styled().gesture});
}

/// The face is full a little ahead of the stroke, and fades more slowly than it came.
void Schedule::express(const Record& gesture, Seconds now) {
  if (gesture.as<GestureBehavior>()->holdsReady) return;
  const SyncTimes& sync = gesture.sync;
  const Seconds full = std::max(sync[kStroke] - 0.1, sync[kStart] + 0.2);
  const Seconds relax = std::clamp(sync[kRelax], full + 0.3, std::max(full, sync[kStrokeEnd]) + 0.6);
  const Envelope envelope{std::max(sync[kStart], full - 0.45), full, relax,
                          std::min(relax + 0.6, std::max(sync[kEnd], relax + 0.3))};
  const FacePose& face = *gesture.asset->face;
  tracks_.overlays.faces.add(
      gesture.id, envelope.plannedAt(now),
      weightedSum(Term{1 - context_->settings.restraint, gesture.mirrored ? mirrored(face) : face}));
}

void Schedule::commit(BlockDraft draft, const std::string& cause, Seconds now, Diagnostics& found) {
  const bool reviews = context_->settings.lock || context_->settings.plan.gestureLog;
  std::set<int> changed;
  std::vector<int> newcomers;
  if (context_->speaker) engage(draft.records, context_->settings, now, tracks_.base.speaker());
  for (const Record& record : draft.records) {
    if (reviews) changed.insert(record.id);
    if (records_.find(record.id) == nullptr) newcomers.push_back(record.id);
  }

  if (!std::ranges::is_sorted(newcomers)) std::ranges::sort(newcomers);
  records_.put(std::move(draft.records));

  std::vector<Candidates>& gestures = draft.gestures.candidates;
  Candidates::leaveRoomBetween(gestures, tracks_.planner);
  for (std::size_t i = 0; i < gestures.size(); ++i)
    gestures[i].extend(draft.gestures.requests[i].candidates, 1);
  CandidateSupplier supplier(records_, gestures);
  const Seconds from = std::exchange(unsettled_, false) || draft.from == kNever ? now : draft.from;
  const Replanning plan =
      tracks_.planner.plan(now, from, std::move(draft.gestures.requests), tracks_.base, supplier);
  std::map<int, const Decision*> accompanied;
  for (const Decision& decision : plan.decisions) {
    if (reviews) changed.insert(decision.id);
    decide(decision, draft, now);
    if (decision.pruned.empty() &&
        (gestures[decision.request].focus() || records_.at(decision.id).asset->face))
      accompanied[decision.id] = &decision;
  }
  for (const Performed& gesture : plan.performed) {
    const int id = gesture.cue->id;
    if (records_.find(id) == nullptr) continue;
    if (reviews) changed.insert(id);
    Record& record = records_.edit(id);
    record.sync = gesture.sync;
    if (record.handsOver) record.sync[kEnd] = record.sync[kRelax];
    if (std::ranges::binary_search(newcomers, id))
      reportDisplaced(record, gesture.cue->playback.timing(), draft.notices);
    if (const auto found = accompanied.find(id); found != accompanied.end()) {
      const Candidates& chosen = gestures[found->second->request];
      if (chosen.focus()) aim(gesture, *chosen.focus(), chosen.points(found->second->candidate), now);
      if (record.asset->face) express(record, now);
    }
  }
  // An arm that points may now hold longer, or leave sooner, for its next gesture.
  tracks_.overlays.aims.editOutlasting(std::max(now, plan.since), [&](int id, Envelope& envelope) {
    const Record* record = records_.find(id);
    if (record == nullptr || envelope.relax < now || envelope.cut <= now) return;
    const Seconds relax = std::max({now, envelope.ready, record->sync[kRelax]});
    envelope.end += relax - envelope.relax;
    envelope.relax = relax;
  });
  if (reviews) review(changed, cause, now, found);
  std::ranges::move(draft.notices, std::back_inserter(found.notices));
}

void Schedule::review(const std::set<int>& changed, const std::string& cause, Seconds now,
                      Diagnostics& found) const {
  const CharacterSettings& settings = context_->settings;
  for (const int id : changed) {
    if (settings.lock) checkLock(*settings.lock, records_.at(id));
  }
  if (settings.plan.gestureLog) logDecisions(cause, now, changed, records_, tracks_.planner, found.log);
}

void Schedule::expire(Seconds time) {
  tracks_.base.expire(time);
  tracks_.planner.expire(time);
  tracks_.overlays.expire(time);
}

std::set<int> Schedule::gesturesBegun(Seconds time) const {
  const Spans<Playing>& playing = tracks_.planner.playing();
  std::set<int> ids;
  for (std::size_t i = playing.countBefore(time); i-- > 0;) {
    if (!playing[i].abandoned) ids.insert(playing[i].cue->id);
  }
  return ids;
}

}  // namespace gestura::impl::inline schedule
