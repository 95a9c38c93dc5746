#include "stage/agenda.hpp"

#include <fmt/core.h>

#include <ranges>
#include <utility>

#include "core/limits.hpp"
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

void checkLength(const Act& act, const Score& score) {
  if (act.start)
    kTimeLimit.check(act.reaches(kEnd, score.outcomes()) - *act.start, {act.block->file},
                     "the length of the block");
}

}  // namespace

Act* Agenda::find(const std::string& id) {
  for (Act& act : acts_ | std::views::reverse) {
    if (act.block->id == id && !act.abandoned) return &act;
  }
  return nullptr;
}

const Act* Agenda::withSerial(int serial) const {
  const auto found = std::ranges::lower_bound(acts_, serial, {}, &Act::serial);
  return found != acts_.end() && found->serial == serial && !found->abandoned ? &*found : nullptr;
}

bool Agenda::isOver(const Act& act, Seconds now) const {
  return act.abandoned || act.endReported || (act.start && act.reaches(kEnd, score_.outcomes()) <= now);
}

void Agenda::receive(Block block, Seconds now, Mail& mail) {
  ++serial_;
  if (block.id.empty()) block.id = fmt::format("b{}", serial_);
  for (const Problem& problem : block.problems) {
    if (givesFeedback_) mail.feedback.push_back({block.character, BlockWarning{block.id, problem}});
  }
  if (std::ranges::any_of(block.problems, &Problem::fatal)) return;

  Act& act = acts_.emplace_back(Act{serial_, std::make_shared<const Block>(std::move(block))});
  for (std::size_t i = 0; i < act.block->behaviors.size(); ++i) act.ids.push_back(nextId_++);
  act.cues = act.ids;
  act.controls = controlsOf(*act.block);
  const bool preplanned = act.block->preplan;
  const bool stopsOthers = act.block->composition == Composition::Replace || !act.block->interrupt.empty();
  // A rehearsal finds a preplanned block's faults early, and keeps a doomed one from stopping others.
  if (preplanned || (stopsOthers && hasRequiredPart(*act.block))) {
    Agenda rehearsal = *this;
    Act& copy = rehearsal.acts_.back();
    Mail heard;

    rehearsal.launch(copy, now, heard);
    checkLength(copy, rehearsal.score_);
    if (copy.abandoned || preplanned) {
      std::erase_if(heard.feedback, [&](const Feedback& feedback) {
        const auto* warning = std::get_if<BlockWarning>(&feedback.message);
        return warning == nullptr || warning->block != act.block->id;
      });
      if (givesFeedback_ && copy.start && !copy.abandoned)
        heard.feedback.push_back(predictionOf(copy, rehearsal.score_.outcomes(), BlockStatus::Pending));
      std::ranges::move(heard.feedback, std::back_inserter(mail.feedback));
      std::ranges::move(heard.warnings, std::back_inserter(mail.warnings));
      act.told = copy.told;
      act.abandoned = act.endReported = copy.abandoned;
      for (const int id : copy.abandoned ? act.ids : std::vector<int>())
        score_.refuse(id, rehearsal.score_.outcomes().at(id), "");
      return;
    }
  }
  launch(act, now, mail);
  checkLength(act, score_);
}

void Agenda::launch(Act& act, Seconds now, Mail& mail) {
  const Block& block = *act.block;
  const auto lists = [](const std::vector<std::string>& ids, const Act& other) {
    return std::ranges::count(ids, other.block->id) > 0;
  };
  bool stoppedAny = false;
  for (Act& other : acts_) {
    if (&other == &act || isOver(other, now)) continue;
    if (block.composition == Composition::Replace || lists(block.interrupt, other)) {
      stop(other, now);
      stoppedAny = true;
    } else if (lists(block.appendAfter, other) || (block.composition == Composition::Append && other.start)) {
      act.follows.push_back(other.serial);
    } else if (lists(block.chunkAfter, other)) {
      act.joins.push_back(other.serial);
    }
  }
  if (block.composition == Composition::Replace) score_.returnToNeutral(now);
  if (stoppedAny) requeue("interrupt", now, mail);
  act.launched = true;
  schedule(act, now, mail);
}

void Agenda::activate(const std::string& id, const Act& caller, Seconds now, Mail& mail) {
  Act* act = find(id);
  if (act == nullptr) {
    const Problem problem{Trouble::ImpossibleToSchedule, "", 0,
                          fmt::format("there is no preplanned block \"{}\" to activate", id)};
    post({{{caller.block->id, caller.block->file, problem}}}, mail);
  }
  if (act == nullptr || act->launched) return;
  launch(*act, now, mail);
  scheduleWaiting(now, mail);
}

void Agenda::schedule(Act& act, Seconds now, Mail& mail) {
  Seconds start = now;
  for (const auto& [serials, point] : {std::pair(&act.follows, kEnd), {&act.joins, kRelax}}) {
    for (const int serial : *serials) {
      const Act* other = withSerial(serial);
      if (other != nullptr && !other->start) return;
      if (other != nullptr) start = std::max(start, other->reaches(point, score_.outcomes()));
    }
  }
  act.start = start;
  const std::optional<Score> fallback = hasRequiredPart(*act.block) ? std::optional(score_) : std::nullopt;
  News news = book(act, now);
  if (fallback && abandons(act, *fallback, news)) return post(std::move(news), mail, &act);

  for (const int serial : act.joins) {
    if (const Act* other = withSerial(serial)) score_.handOver(other->cues, act.cues);
  }
  post(std::move(news), mail, &act);
  if (givesFeedback_)
    mail.feedback.push_back(
        predictionOf(act, score_.outcomes(), start > now ? BlockStatus::Lurking : BlockStatus::InExec));
}

News Agenda::book(const Act& act, Seconds now) {
  std::optional<Block> pinned;
  if (const auto& lock = setting_->settings.lock)
    pinLockedStrokes(*lock, *act.start, pinned.emplace(*act.block));
  News news;
  score_.book(
      {pinned ? *pinned : *act.block, act.ids, *act.start, now, !act.follows.empty() || !act.joins.empty(),
       [&](const TimeRef& ref) { return timeOf(ref, act); }},
      news);
  return news;
}

bool Agenda::abandons(Act& act, const Score& before, News& news) {
  const auto fatal = std::ranges::find_if(news.notices, [&](const Notice& notice) {
    return notice.problem.fatal && notice.block == act.block->id;
  });
  if (fatal == news.notices.end()) return false;
  Notice cause = *fatal;
  const std::string reason = "its block is abandoned: " + cause.problem.message;
  const Score tried = std::exchange(score_, before);
  for (const int id : act.ids) score_.refuse(id, tried.outcomes().at(id), reason);
  cause.problem.message += fmt::format(" (it is required, so nothing of {} plays)", act.block->id);
  news = {{cause}};
  act.abandoned = act.endReported = true;
  return true;
}

void Agenda::revise(Block block, Seconds now, Mail& mail) {
  Act* act = find(block.id);
  if (act == nullptr || act->stopped) return;
  std::map<std::string_view, int> former;
  const std::shared_ptr<const Block> old =
      std::exchange(act->block, std::make_shared<const Block>(std::move(block)));
  for (std::size_t i = 0; i < act->ids.size(); ++i) former[old->behaviors[i].id] = act->ids[i];
  act->ids.clear();
  for (const Behavior& behavior : act->block->behaviors) {
    const auto known = former.extract(behavior.id);
    act->ids.push_back(known ? known.mapped() : act->cues.emplace_back(nextId_++));
  }
  act->controls = controlsOf(*act->block);
  for (const auto& [name, id] : former) {
    const auto outcome = score_.outcomes().find(id);
    if (outcome != score_.outcomes().end() && outcome->second.sync[kStroke] > now) score_.withdraw(id, now);
  }
  if (!act->start) return;

  // Those that wait for it make way first, lest they crowd out its gestures.
  withdrawQueued(now);
  if (act->start) {
    post(book(*act, now), mail, act);
    std::erase_if(act->controls,
                  [&](std::size_t i) { return score_.outcomes().at(act->ids[i]).sync[kStart] <= now; });
    if (givesFeedback_) mail.feedback.push_back(predictionOf(*act, score_.outcomes(), BlockStatus::InExec));
  }
  requeue("revision", now, mail);
}

void Agenda::stop(Act& act, Seconds now) {
  act.revoked = !act.start || *act.start > now;
  for (const int id : act.cues) score_.interrupt(id, now);
  if (act.revoked) act.start = now;
  act.stopped = now;
  act.launched = act.opened = true;
  act.controls.clear();
}

void Agenda::interrupt(const InterruptBehavior& order, Seconds now, Mail& mail) {
  Act* act = find(order.target);
  if (act == nullptr || isOver(*act, now)) return;
  if (order.include.empty() && order.exclude.empty()) stop(*act, now);
  const auto isMeant = [&](const std::string& id) {
    return (order.include.empty() || std::ranges::count(order.include, id) > 0) &&
           std::ranges::count(order.exclude, id) == 0;
  };
  for (std::size_t i = 0; i < act->ids.size(); ++i) {
    if (isMeant(act->block->behaviors[i].id)) score_.interrupt(act->ids[i], now);
  }
  requeue("interrupt", now, mail);
}

std::string Agenda::interruptAll(Seconds now, Mail& mail) {
  std::string lastWord;
  for (Act& act : acts_) {
    if (isOver(act, now)) continue;
    stop(act, now);
    if (std::string word = act.lastWord(score_.outcomes()); !word.empty()) lastWord = std::move(word);
  }
  requeue("interrupt", now, mail);
  return lastWord;
}

void Agenda::withdrawQueued(Seconds now) {
  for (Act& act : acts_) {
    if (!act.start || *act.start <= now || act.abandoned) continue;
    act.start.reset();
    for (const int id : act.cues) {
      // What has been interrupted ahead of its time stays so.
      const auto outcome = score_.outcomes().find(id);
      if (outcome != score_.outcomes().end() && !outcome->second.cancelled) score_.withdraw(id, now);
    }
  }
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
  for (bool again = true; std::exchange(again, false);) {
    for (Act& act : acts_) {
      if (act.start || !act.launched || act.abandoned) continue;
      schedule(act, now, mail);
      again = again || act.start;
    }
  }
}

Agenda::Control Agenda::nextControl() {
  Control next;
  for (Act& act : acts_) {
    if (!act.start || act.abandoned) continue;
    if (!act.opened && !act.block->onStart.empty() && *act.start < next.time)
      next = {&act, std::nullopt, *act.start};
    for (std::size_t place = 0; place < act.controls.size(); ++place) {
      const Outcome& outcome = score_.outcomes().at(act.ids[act.controls[place]]);
      if (outcome.status == Status::Played && outcome.sync[kStart] < next.time)
        next = {&act, place, outcome.sync[kStart]};
    }
  }
  return next;
}

void Agenda::carryOut(const Control& control, Mail& mail) {
  Act& act = *control.act;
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
    const Control control = nextControl();
    nextDue_ = control.time;
    if (givesFeedback_)
      nextDue_ = std::min(
          nextDue_, reportProgress(acts_, score_.outcomes(), std::min(time, control.time), mail.feedback));
    if (control.act == nullptr || control.time > time) return;
    carryOut(control, mail);
  }
}

void Agenda::changeStyle(const StyleChange& change, Seconds now, Mail& mail) {
  News news;
  score_.changeStyle(change, now, news);
  post(std::move(news), mail);
}

std::optional<Seconds> Agenda::timeOf(const TimeRef& ref, const Act& asker) const {
  for (const Act& act : acts_ | std::views::reverse) {
    if (&act == &asker || act.block->id != ref.block || !act.start) continue;
    if (ref.behavior.empty() && !ref.mark.empty()) return std::nullopt;
    if (ref.behavior.empty())
      return ref.point == kStart ? *act.start : act.reaches(ref.point, score_.outcomes());
    for (const int id : act.cues) {
      const auto found = score_.outcomes().find(id);
      if (found == score_.outcomes().end() || found->second.name() != ref.behavior) continue;
      const Outcome& outcome = found->second;
      if (ref.mark.empty()) return outcome.sync[ref.point];
      const auto mark = std::ranges::find(outcome.marks, ref.mark, &NamedTime::name);
      return mark == outcome.marks.end() ? std::nullopt : std::optional(mark->time);
    }
  }
  return std::nullopt;
}

void Agenda::post(News news, Mail& mail, Act* planned) {
  const auto toldBefore = planned != nullptr ? planned->told : decltype(planned->told)();
  for (Notice& notice : news.notices) {
    if (planned != nullptr && notice.block == planned->block->id) {
      const std::pair key(notice.problem.behavior, notice.problem.trouble);
      if (toldBefore.contains(key) && !notice.problem.fatal) continue;
      planned->told.insert(key);
    }
    mail.warnings.push_back(located({notice.file, notice.problem.line}, notice.problem.message));
    if (!givesFeedback_) continue;
    const Act* owner =
        planned != nullptr && notice.block == planned->block->id ? planned : find(notice.block);
    mail.feedback.push_back({owner != nullptr ? owner->block->character : "",
                             BlockWarning{notice.block, std::move(notice.problem)}});
  }
  std::ranges::move(news.log, std::back_inserter(mail.log));
}

void Agenda::expire(Seconds time) {
  score_.expire(time);
  std::erase_if(acts_, [&](const Act& act) {
    const bool moves = std::ranges::any_of(act.cues, [&](int id) { return score_.layers().planner.has(id); });
    const bool over = act.abandoned || (act.start && act.reaches(kEnd, score_.outcomes()) < time);
    if (moves || !over) return false;
    for (const int id : act.cues) score_.forget(id);
    return true;
  });
}

}  // namespace gestura::impl
