#include <fmt/core.h>

#include <utility>

#include "stage/agenda.hpp"
#include "stage/progress.hpp"

namespace gestura::impl {

void Agenda::advance(Seconds time, Mail& mail) {
  while (true) {
    Control control;
    for (const int serial : playbill_.begun()) findControl(*playbill_.find(serial), control);
    while (playbill_.nextStart() < kNever && playbill_.nextStart() <= std::min(time, control.time))
      findControl(playbill_.beginNext(), control);
    const Seconds reached = std::min(time, control.time);
    nextDue_ = std::min(control.time, playbill_.nextStart());
    if (givesFeedback_)
      nextDue_ = std::min(nextDue_, reportProgress(playbill_, score_.records(), reached, mail.feedback));
    retire(reached, control.time);
    if (control.time == kNever || control.time > time) return;
    carryOut(control, mail);
    playbill_.makeRoomForQueued();
  }
}

void Agenda::findControl(const Act& act, Control& next) const {
  if (act.abandoned) return;
  const auto consider = [&](std::optional<std::size_t> place, Seconds time) {
    if (std::pair(time, act.serial) < std::pair(next.time, next.serial)) next = {act.serial, place, time};
  };
  if (!act.opened && !act.block->onStart.empty()) consider(std::nullopt, *act.start);
  for (std::size_t place = 0; place < act.controls.size(); ++place) {
    const Record& record = score_.records().at(act.cues[act.controls[place]]);
    if (record.status == Status::Played) consider(place, record.sync[kStart]);
  }
}

void Agenda::carryOut(const Control& control, Mail& mail) {
  Act& act = playbill_.edit(control.serial);
  if (!control.place) {
    act.opened = true;
    for (const std::string& id : act.block->onStart) activate(id, act, control.time, mail);
    return;
  }
  const auto& action = act.block->behaviors[act.controls[*control.place]].action;
  act.controls.erase(act.controls.begin() + static_cast<std::ptrdiff_t>(*control.place));
  if (const auto* order = std::get_if<InterruptBehavior>(&action)) interrupt(*order, control.time, mail);
  if (const auto* order = std::get_if<ActivateBehavior>(&action))
    activate(order->target, act, control.time, mail);
}

void Agenda::activate(const std::string& id, const Act& caller, Seconds now, Mail& mail) {
  Act* act = find(id);
  if (act == nullptr) {
    const Problem problem{Trouble::ImpossibleToSchedule, "", 0,
                          fmt::format("there is no preplanned block \"{}\" to activate", id)};
    post({{{caller.id, caller.block->file, problem}}}, mail);
  }
  if (act == nullptr || act->launched) return;
  launch(*act, now, mail);
  scheduleWaiting(now, mail);
  lastAppended_ = 0;
}

void Agenda::interrupt(const InterruptBehavior& order, Seconds now, Mail& mail) {
  Act* act = find(order.target);
  if (act == nullptr || isOver(*act, now)) return;
  if (order.include.empty() && order.exclude.empty()) stop(*act, now);
  const std::set<std::string_view> included(order.include.begin(), order.include.end());
  const std::set<std::string_view> excluded(order.exclude.begin(), order.exclude.end());
  std::vector<int> meant;
  for (std::size_t i = 0; i < act->block->behaviors.size(); ++i) {
    const std::string& id = act->block->behaviors[i].id;
    if ((included.empty() || included.contains(id)) && !excluded.contains(id)) meant.push_back(act->cues[i]);
  }
  score_.interrupt(meant, now);
  requeue("interrupt", now, mail);
}

std::string Agenda::interruptAll(Seconds now, Mail& mail) {
  std::vector<int> doomed;
  playbill_.forEachOpen([&](const Act& act) {
    if (!isOver(act, now)) doomed.push_back(act.serial);
    return true;
  });
  std::string lastWord;
  for (const int serial : doomed) {
    Act& act = playbill_.edit(serial);
    stop(act, now);
    if (lastWord.empty()) lastWord = act.lastWord(score_.records());
  }
  requeue("interrupt", now, mail);
  return lastWord;
}

void Agenda::stop(Act& act, Seconds now) {
  act.revoked = !act.start || *act.start > now;
  score_.interrupt(act.cues, now);
  if (act.revoked) act.start = now;
  act.stopped = now;
  act.launched = act.opened = true;
  act.controls.clear();
  playbill_.begin(act);
  waiting_.erase(act.serial);
  lastAppended_ = 0;
}

void Agenda::retire(Seconds time, Seconds nextControl) {
  playbill_.retireIf([&](const Act& act) {
    if (act.abandoned) return true;
    const Seconds end = act.reaches(kEnd, score_.records());
    return end <= time && end < nextControl;
  });
}

void Agenda::expire(Seconds time) {
  score_.expire(time);
  retire(time, kNever);
  const std::set<int> moving = score_.gesturesBegun(time);
  std::vector<int> spent;
  playbill_.forgetIf([&](const Act& act) {
    if (!act.abandoned && act.reaches(kEnd, score_.records()) >= time) return false;
    if (std::ranges::any_of(act.cues, [&](int id) { return moving.contains(id); })) return false;
    spent.insert(spent.end(), act.cues.begin(), act.cues.end());
    return true;
  });
  score_.forget(spent);
}

}  // namespace gestura::impl
