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

Agenda Agenda::trimmed() const {
  Agenda copy = *this;
  copy.playbill_.makeRoomForQueued();
  return copy;
}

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
  score_.book({Counted(std::move(billing)), act.ids(), now, !act.follows.empty() || !act.joins.empty(),
               [&](const TimeRef& ref) { return earlier.timeOf(ref); }},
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

}  // namespace gestura::impl
