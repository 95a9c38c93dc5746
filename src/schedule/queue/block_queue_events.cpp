#include <fmt/core.h>

#include <utility>

#include "schedule/queue/block_queue.hpp"
#include "schedule/queue/progress.hpp"

namespace gestura::impl::inline schedule {

void BlockQueue::advance(Seconds time, Diagnostics& out) {
  while (true) {
    Control control{.time = replanDue_};
    for (const int serial : blocks_.begun()) findControl(*blocks_.find(serial), control);
    while (blocks_.nextStart() < kNever && blocks_.nextStart() <= std::min(time, control.time))
      findControl(blocks_.beginNext(), control);
    const Seconds reached = std::min(time, control.time);
    nextDue_ = std::min(control.time, blocks_.nextStart());
    if (givesFeedback_)
      nextDue_ = std::min(nextDue_, reportProgress(blocks_, schedule_.records(), reached, out.feedback));
    retire(reached, control.time);
    if (control.time == kNever || control.time > time) return;
    carryOut(control, out);
    blocks_.makeRoomForQueued();
  }
}

void BlockQueue::findControl(const QueuedBlock& entry, Control& next) const {
  if (entry.abandoned) return;
  const auto consider = [&](std::optional<std::size_t> place, Seconds time) {
    if (std::pair(time, entry.serial) < std::pair(next.time, next.serial)) next = {entry.serial, place, time};
  };
  if (!entry.opened && !entry.block->onStart.empty()) consider(std::nullopt, *entry.start);
  for (std::size_t place = 0; place < entry.controls.size(); ++place) {
    const Record& record = schedule_.records().at(entry.cues[entry.controls[place]]);
    if (record.status == Status::Played) consider(place, record.sync[kStart]);
  }
}

void BlockQueue::carryOut(const Control& control, Diagnostics& out) {
  if (control.serial == 0) return replanUnstarted("new style", control.time, out);
  QueuedBlock& entry = blocks_.edit(control.serial);
  if (!control.place) {
    entry.opened = true;
    for (const std::string& id : entry.block->onStart) activate(id, entry, control.time, out);
    return;
  }
  const auto& action = entry.block->behaviors[entry.controls[*control.place]].action;
  entry.controls.erase(entry.controls.begin() + static_cast<std::ptrdiff_t>(*control.place));
  if (const auto* order = std::get_if<InterruptBehavior>(&action)) interrupt(*order, control.time, out);
  if (const auto* order = std::get_if<ActivateBehavior>(&action))
    activate(order->target, entry, control.time, out);
}

void BlockQueue::activate(const std::string& id, const QueuedBlock& caller, Seconds now, Diagnostics& out) {
  QueuedBlock* entry = find(id);
  if (entry == nullptr) {
    const Problem problem{Trouble::ImpossibleToSchedule, "", 0,
                          fmt::format("there is no preplanned block \"{}\" to activate", id)};
    post({{{caller.id, caller.block->file, problem}}}, out);
  }
  if (entry == nullptr || entry->launched) return;
  launch(*entry, now, out);
  scheduleWaiting(now, out);
  lastAppended_ = 0;
}

void BlockQueue::interrupt(const InterruptBehavior& order, Seconds now, Diagnostics& out) {
  QueuedBlock* entry = find(order.target);
  if (entry == nullptr || isOver(*entry, now)) return;
  if (order.include.empty() && order.exclude.empty()) stop(*entry, now);
  const std::set<std::string_view> included(order.include.begin(), order.include.end());
  const std::set<std::string_view> excluded(order.exclude.begin(), order.exclude.end());
  std::vector<int> meant;
  for (std::size_t i = 0; i < entry->block->behaviors.size(); ++i) {
    const Name& id = entry->block->behaviors[i].id;
    if ((included.empty() || included.contains(id)) && !excluded.contains(id))
      meant.push_back(entry->cues[i]);
  }
  schedule_.interrupt(meant, now);
  requeue("interrupt", now, out);
}

std::string BlockQueue::interruptAll(Seconds now, Diagnostics& out) {
  std::vector<int> doomed;
  blocks_.forEachOpen([&](const QueuedBlock& entry) {
    if (!isOver(entry, now)) doomed.push_back(entry.serial);
    return true;
  });
  std::string lastWord;
  for (const int serial : doomed) {
    QueuedBlock& entry = blocks_.edit(serial);
    stop(entry, now);
    if (lastWord.empty()) lastWord = entry.lastWord(schedule_.records());
  }
  requeue("interrupt", now, out);
  return lastWord;
}

void BlockQueue::stop(QueuedBlock& entry, Seconds now) {
  entry.revoked = !entry.start || *entry.start > now;
  schedule_.interrupt(entry.cues, now);
  if (entry.revoked) entry.start = now;
  entry.stopped = now;
  entry.launched = entry.opened = true;
  entry.controls.clear();
  blocks_.begin(entry);
  waiting_.erase(entry.serial);
  lastAppended_ = 0;
}

void BlockQueue::retire(Seconds time, Seconds nextControl) {
  blocks_.retireIf([&](const QueuedBlock& entry) {
    if (entry.abandoned) return true;
    const Seconds end = entry.reaches(kEnd, schedule_.records());
    return end <= time && end < nextControl;
  });
}

void BlockQueue::expire(Seconds time) {
  schedule_.expire(time);
  retire(time, kNever);
  const std::set<int> moving = schedule_.gesturesBegun(time);
  std::vector<int> spent;
  blocks_.forgetIf([&](const QueuedBlock& entry) {
    if (!entry.abandoned && entry.reaches(kEnd, schedule_.records()) >= time) return false;
    if (std::ranges::any_of(entry.cues, [&](int id) { return moving.contains(id); })) return false;
    spent.insert(spent.end(), entry.cues.begin(), entry.cues.end());
    return true;
  });
  schedule_.forget(spent);
}

}  // namespace gestura::impl::inline schedule
