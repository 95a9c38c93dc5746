#include "stage/agenda.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "core/limits.hpp"
#include "stage/earlier_times.hpp"
#include "stage/progress.hpp"

namespace gestura::impl {
namespace {

std::vector<std::size_t> controlsOf(const Block& block) {
  std::vector<std::size_t> controls;
  for (std::size_t i = 0; i < block.behaviors.size(); ++i) {
    const auto& action = block.behaviors[i].action;
    if (std::holds_alternative<InterruptBehavior>(action) || std::holds_alternative<ActivateBehavior>(action))
      controls.push_back(i);
  }
  return controls;
}

bool hasRequiredPart(const Block& block) {
  return std::ranges::any_of(block.behaviors, &Behavior::required) ||
         std::ranges::any_of(block.equations, &Equation::required);
}

void checkLength(const Act& act, const Records& records) {
  if (act.start)
    kTimeLimit.check(act.reaches(kEnd, records) - *act.start, {act.block->file}, "the length of the block");
}

}  // namespace

Act* Agenda::find(const std::string& id) {
  for (std::size_t i = playbill_.size(); i-- > 0;) {
    if (playbill_[i].id == id && !playbill_[i].abandoned) return &playbill_.edit(playbill_[i].serial);
  }
  return nullptr;
}

bool Agenda::isOver(const Act& act, Seconds now) const {
  if (act.abandoned || act.endReported) return true;
  return act.start && *act.start <= now && act.reaches(kEnd, score_.records()) <= now;
}

void Agenda::receive(std::shared_ptr<const Block> block, Seconds now, Mail& mail) {
  ++serial_;
  std::string id = block->id.empty() ? fmt::format("b{}", serial_) : block->id;
  for (const Problem& problem : block->problems) {
    if (givesFeedback_) mail.feedback.push_back({block->character, BlockWarning{id, problem}});
  }
  if (std::ranges::any_of(block->problems, &Problem::fatal)) return;

  Act& act = playbill_.add({serial_, std::move(id), std::move(block)});
  act.cues.resize(act.block->behaviors.size());
  std::iota(act.cues.begin(), act.cues.end(), nextId_);
  nextId_ += static_cast<int>(act.cues.size());
  act.controls = controlsOf(*act.block);
  const bool stopsOthers = act.block->composition == Composition::Replace || !act.block->interrupt.empty();
  const bool rehearses = act.block->preplan || (stopsOthers && hasRequiredPart(*act.block));
  if (rehearses && !rehearse(act, now, mail)) return;
  launch(act, now, mail);
  checkLength(act, score_.records());
}

bool Agenda::rehearse(Act& act, Seconds now, Mail& mail) {
  Agenda rehearsal = *this;
  Act& copy = rehearsal.playbill_.edit(act.serial);
  Mail heard;
  rehearsal.launch(copy, now, heard);
  const Records& records = rehearsal.score_.records();
  checkLength(copy, records);
  if (!copy.abandoned && !act.block->preplan) return true;

  std::erase_if(heard.feedback, [&](const Feedback& feedback) {
    const auto* warning = std::get_if<BlockWarning>(&feedback.message);
    return warning == nullptr || warning->block != act.id;
  });
  if (givesFeedback_ && copy.start && !copy.abandoned)
    heard.feedback.push_back(predictionOf(copy, records, BlockStatus::Pending));
  std::ranges::move(heard.feedback, std::back_inserter(mail.feedback));
  std::ranges::move(heard.warnings, std::back_inserter(mail.warnings));
  act.told = copy.told;
  if (!copy.abandoned) return false;
  act.abandoned = act.endReported = true;
  playbill_.begin(act);
  score_.refuse(act.ids(), records, "");
  return false;
}

void Agenda::launch(Act& act, Seconds now, Mail& mail) {
  const Block& block = *act.block;
  const bool appends = block.composition == Composition::Append;
  const bool namesOthers =
      !block.interrupt.empty() || !block.appendAfter.empty() || !block.chunkAfter.empty();
  const auto lists = [](const std::vector<std::string>& ids, const Act& other) {
    return std::ranges::count(ids, other.id) > 0;
  };
  std::vector<int> doomed;
  const auto compose = [&](const Act& other) {
    if (&other == &act || isOver(other, now)) return true;
    if (block.composition == Composition::Replace || lists(block.interrupt, other)) {
      doomed.push_back(other.serial);
    } else if (lists(block.appendAfter, other) || (appends && other.start)) {
      act.follows.push_back(other.serial);
    } else if (lists(block.chunkAfter, other)) {
      act.joins.push_back(other.serial);
    }
    return namesOthers || !appends || other.serial != lastAppended_;
  };
  if (namesOthers || block.composition != Composition::Merge) playbill_.forEachOpen(compose);
  for (const int serial : doomed) stop(playbill_.edit(serial), now);
  if (block.composition == Composition::Replace) score_.returnToNeutral(now);
  if (!doomed.empty()) requeue("interrupt", now, mail);
  act.launched = true;
  if (!schedule(act, now, mail)) {
    waiting_.insert(act.serial);
  } else if (appends && !act.abandoned && !block.preplan) {
    lastAppended_ = act.serial;
  }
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

void Agenda::inheritFollows(Act& act) const {
  std::set<int> known;
  for (std::size_t i = 0; i < act.follows.size(); ++i) {
    const Act* other = playbill_.find(act.follows[i]);
    if (other == nullptr || !(other->stopped || other->abandoned) ||
        act.block->composition != Composition::Append || other->block->composition != Composition::Append)
      continue;
    if (known.empty()) known.insert(act.follows.begin(), act.follows.end());
    for (const int serial : other->follows) {
      const Act* earlier = playbill_.find(serial);
      if (earlier != nullptr && serial != act.serial && (earlier->start || waiting_.contains(serial)) &&
          known.insert(serial).second)
        act.follows.push_back(serial);
    }
  }
}

bool Agenda::schedule(Act& act, Seconds now, Mail& mail) {
  inheritFollows(act);
  Seconds start = now;
  for (const auto& [serials, point] : {std::pair(&act.follows, kEnd), {&act.joins, kRelax}}) {
    for (const int serial : *serials) {
      const Act* other = playbill_.find(serial);
      if (other == nullptr || other->abandoned) continue;
      if (!other->start) return false;
      start = std::max(start, other->reaches(point, score_.records()));
    }
  }
  act.start = start;
  const std::optional<Score> fallback = hasRequiredPart(*act.block) ? std::optional(score_) : std::nullopt;
  News news = book(act, now);
  const bool abandoned = fallback && abandons(act, *fallback, news);
  post(std::move(news), mail, &act);
  if (abandoned) return true;

  playbill_.startAt(act, start, now);
  for (const int serial : act.joins) {
    if (const Act* other = playbill_.find(serial)) score_.handOver(other->cues, act.cues);
  }
  if (givesFeedback_)
    mail.feedback.push_back(
        predictionOf(act, score_.records(), start > now ? BlockStatus::Lurking : BlockStatus::InExec));
  return true;
}

News Agenda::book(const Act& act, Seconds now) {
  Billing billing{act.id, act.block, *act.start};
  if (const auto& lock = setting_->settings.lock) {
    Block pinned = *act.block;
    pinned.id = act.id;
    pinLockedStrokes(*lock, *act.start, pinned);
    billing.block = std::make_shared<const Block>(std::move(pinned));
  }
  EarlierTimes earlier(playbill_, score_.records(), act.serial);
  News news;
  score_.book(
      {std::make_shared<const Billing>(std::move(billing)), act.ids(), now,
       !act.follows.empty() || !act.joins.empty(), [&](const TimeRef& ref) { return earlier.timeOf(ref); }},
      news);
  return news;
}

bool Agenda::abandons(Act& act, const Score& before, News& news) {
  const auto fatal = std::ranges::find_if(
      news.notices, [&](const Notice& notice) { return notice.problem.fatal && notice.block == act.id; });
  if (fatal == news.notices.end()) return false;
  Notice cause = *fatal;
  const Score tried = std::exchange(score_, before);
  score_.refuse(act.ids(), tried.records(), "its block is abandoned: " + cause.problem.message);
  cause.problem.message += fmt::format(" (it is required, so nothing of {} plays)", act.id);
  news = {{cause}};
  act.abandoned = act.endReported = true;
  playbill_.begin(act);
  return true;
}

void Agenda::revise(std::shared_ptr<const Block> block, Seconds now, Mail& mail) {
  Act* act = find(block->id);
  if (act == nullptr || act->stopped) return;
  std::vector<int> unreached;
  for (const int id : act->revise(std::move(block), nextId_)) {
    const Record* record = score_.records().find(id);
    if (record != nullptr && record->sync[kStroke] > now) unreached.push_back(id);
  }
  score_.withdraw(unreached, now);
  act->controls = controlsOf(*act->block);
  if (!act->start) return;

  // Those that wait for it make way first, lest they crowd out its gestures.
  withdrawQueued(now);
  if (act->start) {
    playbill_.begin(*act);
    post(book(*act, now), mail, act);
    std::erase_if(act->controls,
                  [&](std::size_t i) { return score_.records().at(act->cues[i]).sync[kStart] <= now; });
    if (givesFeedback_) mail.feedback.push_back(predictionOf(*act, score_.records(), BlockStatus::InExec));
  }
  requeue("revision", now, mail);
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

void Agenda::withdrawQueued(Seconds now) {
  std::vector<int> ids;
  for (const int serial : playbill_.takeQueued()) {
    Act& act = playbill_.edit(serial);
    if (act.stopped) continue;
    act.start.reset();
    waiting_.insert(serial);
    for (const int id : act.cues) {
      // What has been interrupted ahead of its time stays so.
      const Record* record = score_.records().find(id);
      if (record != nullptr && !record->cancelled) ids.push_back(id);
    }
  }
  score_.withdraw(ids, now);
}

void Agenda::requeue(const std::string& cause, Seconds now, Mail& mail) {
  withdrawQueued(now);
  News news;
  score_.settle(cause, now, news);
  post(std::move(news), mail);
  scheduleWaiting(now, mail);
}

void Agenda::scheduleWaiting(Seconds now, Mail& mail) {
  // A block that was activated late may wait for one that arrived after it.
  for (std::size_t before = 0; std::exchange(before, waiting_.size()) != waiting_.size();) {
    for (auto serial = waiting_.begin(); serial != waiting_.end();)
      serial = schedule(playbill_.edit(*serial), now, mail) ? waiting_.erase(serial) : std::next(serial);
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
  }
}

void Agenda::retire(Seconds time, Seconds nextControl) {
  playbill_.retireIf([&](const Act& act) {
    if (act.abandoned) return true;
    const Seconds end = act.reaches(kEnd, score_.records());
    return end <= time && end < nextControl;
  });
}

void Agenda::changeStyle(const StyleChange& change, Seconds now, Mail& mail) {
  News news;
  score_.changeStyle(change, now, news);
  post(std::move(news), mail);
}

void Agenda::post(News news, Mail& mail, Act* planned) {
  std::vector<std::pair<std::string, Trouble>> told;
  for (Notice& notice : news.notices) {
    const bool own = planned != nullptr && notice.block == planned->id;
    if (own) {
      std::pair key(notice.problem.behavior, notice.problem.trouble);
      if (planned->told.contains(key) && !notice.problem.fatal) continue;
      told.push_back(std::move(key));
    }
    mail.warnings.push_back(located({notice.file, notice.problem.line}, notice.problem.message));
    if (!givesFeedback_) continue;
    const Act* owner = own ? planned : find(notice.block);
    mail.feedback.push_back({owner != nullptr ? owner->block->character : "",
                             BlockWarning{notice.block, std::move(notice.problem)}});
  }
  if (planned != nullptr) planned->told.insert(told.begin(), told.end());
  std::ranges::move(news.log, std::back_inserter(mail.log));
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
