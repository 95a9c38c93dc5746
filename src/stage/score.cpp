#include "stage/score.hpp"

#include <fmt/core.h>

#include <utility>

#include "behavior/order.hpp"
#include "stage/decision_log.hpp"
#include "stage/gesture_part.hpp"

namespace gestura::impl {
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

class Offerer final : public Requester {
 public:
  Offerer(const Records& records, std::vector<Offer>& offers) : records_(records), offers_(offers) {}

  std::string labelOf(int id) const override { return labelIn(records_, id); }

  void addOtherCandidates(std::vector<GestureRequest>& requests) override {
    for (std::size_t i = 0; i < requests.size(); ++i)
      offers_[i].extend(requests[i].candidates, std::numeric_limits<std::size_t>::max());
  }

 private:
  const Records& records_;
  std::vector<Offer>& offers_;
};

}  // namespace

Score::Score(const Setting& setting)
    : layers_{BaseLayer(setting.repertoire.poser(),
                        firstStance(setting.repertoire, setting.settings.restraint),
                        startingStyle(setting.repertoire.packs(), setting.settings)),
              Planner(setting.repertoire.physique(), setting.settings.plan)},
      setting_(&setting),
      casting_(setting.settings) {}

void Score::book(const Booking& booking, News& news) {
  commit(scheduleBlock(booking, *setting_, records_, casting_, layers_), "block " + booking.billing->id,
         booking.now, news);
}

std::vector<int> Score::latestFirst(std::span<const int> ids) const {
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

void Score::stop(const Record& record, Seconds now) {
  unsettled_ = true;
  if (record.as<PhraseBehavior>() != nullptr && record.sync[kStart] >= now)
    layers_.base.rephrase().withdraw(record.id);
  layers_.stop(record, now);
}

void Score::withdraw(std::span<const int> ids, Seconds now) {
  for (const int id : latestFirst(ids)) stop(records_.at(id), now);
  records_.erase(ids);
}

void Score::interrupt(std::span<const int> ids, Seconds now) {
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

void Score::settle(const std::string& cause, Seconds now, News& news) {
  commit({.from = now}, cause, now, news);
}

void Score::refuse(std::span<const int> ids, const Records& tried, const std::string& reason) {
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

void Score::handOver(std::span<const int> earlier, std::span<const int> later) {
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

void Score::returnToNeutral(Seconds now) {
  constexpr int kNobody = -1;
  unsettled_ = true;
  const Envelope change{now, now + 1};
  const Stance& stance = layers_.base.stanceAt(now, true);
  const Stance neutral = firstStance(setting_->repertoire, setting_->settings.restraint);
  if (stance.name != neutral.name || stance.arms[kLeft] || stance.arms[kRight] || stance.lean != 0 ||
      stance.crouch != 0)
    layers_.base.addPosture(kNobody, neutral, change);
  Overlays& overlays = layers_.overlays;
  if (const Gaze* gaze = overlays.gazes.inForce(now, true); gaze != nullptr && !gaze->letsGo)
    overlays.gazes.add(kNobody, change, {.letsGo = true});
  if (overlays.faces.inForce(now, true) != nullptr) overlays.faces.add(kNobody, change, {});
}

void Score::changeStyle(const StyleChange& change, Seconds now, News& news) {
  constexpr Seconds kDialTime = 0.5;
  layers_.base.rephrase().add(change, now, now + kDialTime);
  Schedule schedule{.from = now};
  const std::vector<CuePtr> unstarted = layers_.planner.withdrawUnstarted(now);
  for (std::size_t i = unstarted.size(); i-- > 0;) layers_.stopAiming(records_.at(unstarted[i]->id), now);
  for (const CuePtr& cue : unstarted)
    offerAgain(*cue, records_.at(cue->id), *setting_, layers_.base, now, schedule.offers);
  commit(std::move(schedule), "new style", now, news);
}

void Score::decide(const Decision& decision, Schedule& schedule, Seconds now) {
  Record& record = records_.edit(decision.id);
  if (decision.request >= 0)
    schedule.offers.offers[decision.request].adopt(std::max(decision.candidate, 0), record, lastStyle_);
  if (decision.pruned.empty()) return;
  if (const auto& lock = setting_->settings.lock)
    failLock(*lock, record.label(), record.where(), decision.pruned);
  if (decision.request < 0) layers_.stopAiming(record, now);
  record.drop(Status::Pruned, decision.pruned);
  if (record.isAutomatic()) return;
  schedule.notices.push_back(noticeOf(record, Trouble::ImpossibleToSchedule,
                                      record.label() + " is pruned: " + decision.pruned,
                                      record.behavior->required));
}

/// People look at what they point at as the arm sets out, and back at their listener soon after the stroke.
void Score::aim(const Performed& gesture, const Focus& focus, bool points, Seconds now) {
  const SyncTimes& sync = gesture.sync;
  const Seconds start = std::max(now, std::min(sync[kStart], sync[kStroke] - 0.8));
  const Seconds stroke = std::max(sync[kStroke], start + SpeedLimits::kShortestMove);
  const Seconds lookBack = std::max(stroke, std::min(sync[kRelax], stroke + 0.7));
  if (setting_->settings.restraint < 0.5F) {
    layers_.overlays.glances.add(
        gesture.cue->id, {start, std::min(stroke, start + 0.9), lookBack, lookBack + 0.8},
        {.focus = focus, .influence = points ? Influence::Head : Influence::Whole, .headShare = 0.75F});
  }
  if (!points) return;
  const Seconds relax = std::max(stroke, sync[kRelax]);
  layers_.overlays.aims.add(gesture.cue->id, {start, stroke, relax, relax + 1.1},
                            {focus, gesture.cue->playback.shared()});
}

void Score::commit(Schedule schedule, const std::string& cause, Seconds now, News& news) {
  const bool reviews = setting_->settings.lock || setting_->settings.plan.gestureLog;
  std::set<int> changed;
  std::vector<int> newcomers;
  for (const Record& record : schedule.records) {
    if (reviews) changed.insert(record.id);
    if (records_.find(record.id) == nullptr) newcomers.push_back(record.id);
  }
  if (!std::ranges::is_sorted(newcomers)) std::ranges::sort(newcomers);
  records_.put(std::move(schedule.records));

  std::vector<Offer>& offers = schedule.offers.offers;
  Offerer offerer(records_, offers);
  const Seconds from = std::exchange(unsettled_, false) || schedule.from == kNever ? now : schedule.from;
  const Replanning plan =
      layers_.planner.plan(now, from, std::move(schedule.offers.requests), layers_.base, offerer);
  std::map<int, const Decision*> aimed;
  for (const Decision& decision : plan.decisions) {
    if (reviews) changed.insert(decision.id);
    decide(decision, schedule, now);
    if (decision.pruned.empty() && offers[decision.request].focus()) aimed[decision.id] = &decision;
  }
  for (const Performed& gesture : plan.performed) {
    const int id = gesture.cue->id;
    if (records_.find(id) == nullptr) continue;
    if (reviews) changed.insert(id);
    Record& record = records_.edit(id);
    record.sync = gesture.sync;
    if (record.handsOver) record.sync[kEnd] = record.sync[kRelax];
    if (std::ranges::binary_search(newcomers, id))
      reportDisplaced(record, gesture.cue->playback.timing(), schedule.notices);
    if (const auto found = aimed.find(id); found != aimed.end()) {
      const Offer& offer = offers[found->second->request];
      aim(gesture, *offer.focus(), offer.points(found->second->candidate), now);
    }
  }
  // An arm that points may now hold longer, or leave sooner, for its next gesture.
  layers_.overlays.aims.editOutlasting(std::max(now, plan.since), [&](int id, Envelope& envelope) {
    const Record* record = records_.find(id);
    if (record == nullptr || envelope.relax < now || envelope.cut <= now) return;
    const Seconds relax = std::max({now, envelope.ready, record->sync[kRelax]});
    envelope.end += relax - envelope.relax;
    envelope.relax = relax;
  });
  if (reviews) review(changed, cause, now, news);
  std::ranges::move(schedule.notices, std::back_inserter(news.notices));
}

void Score::review(const std::set<int>& changed, const std::string& cause, Seconds now, News& news) const {
  const CharacterSettings& settings = setting_->settings;
  for (const int id : changed) {
    if (settings.lock) checkLock(*settings.lock, records_.at(id));
  }
  if (settings.plan.gestureLog) logDecisions(cause, now, changed, records_, layers_.planner, news.log);
}

void Score::expire(Seconds time) {
  layers_.base.expire(time);
  layers_.planner.expire(time);
  layers_.overlays.expire(time);
}

std::set<int> Score::gesturesBegun(Seconds time) const {
  const Spans<Playing>& playing = layers_.planner.playing();
  std::set<int> ids;
  for (std::size_t i = playing.countBefore(time); i-- > 0;) {
    if (!playing[i].abandoned) ids.insert(playing[i].cue->id);
  }
  return ids;
}

}  // namespace gestura::impl
