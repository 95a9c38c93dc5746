#include "schedule/queue/block_queue.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "core/limits.hpp"
#include "schedule/queue/earlier_times.hpp"
#include "schedule/queue/progress.hpp"
#include "schedule/queue/speaking_turn.hpp"

namespace gestura::impl::inline schedule {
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

void checkLength(const QueuedBlock& entry, const Records& records) {
  if (entry.start)
    kTimeLimit.check(entry.reaches(kEnd, records) - *entry.start, {entry.block->file},
                     "the length of the block");
}

}  // namespace

BlockQueue BlockQueue::trimmed() const {
  BlockQueue copy = *this;
  copy.blocks_.makeRoomForQueued();
  return copy;
}

QueuedBlock* BlockQueue::find(const std::string& id) {
  for (std::size_t i = blocks_.size(); i-- > 0;) {
    if (blocks_[i].id == id && !blocks_[i].abandoned) return &blocks_.edit(blocks_[i].serial);
  }
  return nullptr;
}

std::optional<Seconds> BlockQueue::timeOf(const TimeRef& ref) const {
  return EarlierTimes(blocks_, schedule_.records(), 0).timeOf(ref);
}

bool BlockQueue::isOver(const QueuedBlock& entry, Seconds now) const {
  if (entry.abandoned || entry.endReported) return true;
  return entry.start && *entry.start <= now && entry.reaches(kEnd, schedule_.records()) <= now;
}

void BlockQueue::receive(std::shared_ptr<const Block> block, Seconds now, Diagnostics& out) {
  ++serial_;
  std::string id = block->id.empty() ? fmt::format("b{}", serial_) : block->id;
  for (const Problem& problem : block->problems) {
    if (givesFeedback_) out.feedback.push_back({block->character, BlockWarning{id, problem}});
  }
  if (std::ranges::any_of(block->problems, &Problem::fatal)) return;

  QueuedBlock& entry = blocks_.add({serial_, std::move(id), std::move(block), context_->repertoire});
  entry.cues.resize(entry.block->behaviors.size());
  std::iota(entry.cues.begin(), entry.cues.end(), nextId_);
  nextId_ += static_cast<int>(entry.cues.size());
  entry.controls = controlsOf(*entry.block);
  const bool stopsOthers =
      entry.block->composition == Composition::Replace || !entry.block->interrupt.empty();
  const bool needsTrial = entry.block->preplan || (stopsOthers && hasRequiredPart(*entry.block));
  if (needsTrial && !tryOnCopy(entry, now, out)) return;
  launch(entry, now, out);
  checkLength(entry, schedule_.records());
}

bool BlockQueue::tryOnCopy(QueuedBlock& entry, Seconds now, Diagnostics& out) {
  BlockQueue trial = *this;
  QueuedBlock& copy = trial.blocks_.edit(entry.serial);
  Diagnostics heard;
  trial.launch(copy, now, heard);
  const Records& records = trial.schedule_.records();
  checkLength(copy, records);
  if (!copy.abandoned && !entry.block->preplan) return true;

  std::erase_if(heard.feedback, [&](const Feedback& feedback) {
    const auto* warning = std::get_if<BlockWarning>(&feedback.message);
    return warning == nullptr || warning->block != entry.id;
  });
  if (givesFeedback_ && copy.start && !copy.abandoned)
    heard.feedback.push_back(predictionOf(copy, records, BlockStatus::Pending));
  std::ranges::move(heard.feedback, std::back_inserter(out.feedback));
  std::ranges::move(heard.warnings, std::back_inserter(out.warnings));
  entry.told = copy.told;
  if (!copy.abandoned) return false;
  entry.abandoned = entry.endReported = true;
  blocks_.begin(entry);
  schedule_.refuse(entry.ids(), records, "");
  return false;
}

void BlockQueue::launch(QueuedBlock& entry, Seconds now, Diagnostics& out) {
  const Block& block = *entry.block;
  const bool appends = block.composition == Composition::Append;
  const bool namesOthers =
      !block.interrupt.empty() || !block.appendAfter.empty() || !block.chunkAfter.empty();
  const auto lists = [](const std::vector<std::string>& ids, const QueuedBlock& other) {
    return std::ranges::count(ids, other.id) > 0;
  };
  std::vector<int> doomed;
  const auto compose = [&](const QueuedBlock& other) {
    if (&other == &entry || isOver(other, now)) return true;
    if (block.composition == Composition::Replace || lists(block.interrupt, other)) {
      doomed.push_back(other.serial);
    } else if (lists(block.appendAfter, other) || (appends && other.start)) {
      entry.follows.push_back(other.serial);
    } else if (lists(block.chunkAfter, other)) {
      entry.joins.push_back(other.serial);
    }
    return namesOthers || !appends || other.serial != lastAppended_;
  };
  if (namesOthers || block.composition != Composition::Merge) blocks_.forEachOpen(compose);
  for (const int serial : doomed) stop(blocks_.edit(serial), now);
  if (block.composition == Composition::Replace) schedule_.returnToNeutral(now);
  if (!doomed.empty()) requeue("interrupt", now, out);
  entry.launched = true;
  if (!schedule(entry, now, out)) {
    waiting_.insert(entry.serial);
  } else if (appends && !entry.abandoned && !block.preplan) {
    lastAppended_ = entry.serial;
  }
}

void BlockQueue::inheritFollows(QueuedBlock& entry) const {
  std::set<int> known;
  for (std::size_t i = 0; i < entry.follows.size(); ++i) {
    const QueuedBlock* other = blocks_.find(entry.follows[i]);
    if (other == nullptr || !(other->stopped || other->abandoned) ||
        entry.block->composition != Composition::Append || other->block->composition != Composition::Append)
      continue;
    if (known.empty()) known.insert(entry.follows.begin(), entry.follows.end());
    for (const int serial : other->follows) {
      const QueuedBlock* earlier = blocks_.find(serial);
      if (earlier != nullptr && serial != entry.serial && (earlier->start || waiting_.contains(serial)) &&
          known.insert(serial).second)
        entry.follows.push_back(serial);
    }
  }
}

bool BlockQueue::schedule(QueuedBlock& entry, Seconds now, Diagnostics& out) {
  inheritFollows(entry);
  Seconds start = now;
  for (const auto& [serials, point] : {std::pair(&entry.follows, kEnd), {&entry.joins, kRelax}}) {
    for (const int serial : *serials) {
      const QueuedBlock* other = blocks_.find(serial);
      if (other == nullptr || other->abandoned) continue;
      if (!other->start) return false;
      start = std::max(start, other->reaches(point, schedule_.records()));
    }
  }
  if (const Partners* partners = context_->partners()) {
    const Block& block = *entry.block;
    for (const auto& [ids, point] : {std::pair(&block.appendAfter, kEnd), {&block.chunkAfter, kRelax}}) {
      for (const std::string& id : *ids)
        start = std::max(start, partners->timeOf({.block = id, .point = point}).value_or(start));
    }
  }
  start = speakingTurn(entry, start, context_->mouthFree, blocks_, schedule_.records());
  entry.start = start;
  const std::optional<Schedule> fallback =
      hasRequiredPart(*entry.block) ? std::optional(schedule_) : std::nullopt;
  Diagnostics found = planBlock(entry, now);
  const bool abandoned = fallback && abandons(entry, *fallback, found);
  post(std::move(found), out, &entry);
  if (abandoned) return true;

  blocks_.startAt(entry, start, now);
  for (const int serial : entry.joins) {
    if (const QueuedBlock* other = blocks_.find(serial)) schedule_.handOver(other->cues, entry.cues);
  }
  if (givesFeedback_)
    out.feedback.push_back(
        predictionOf(entry, schedule_.records(), start > now ? BlockStatus::Lurking : BlockStatus::InExec));
  return true;
}

Diagnostics BlockQueue::planBlock(const QueuedBlock& entry, Seconds now) {
  PlannedBlock source{entry.id, entry.block, *entry.start, entry.repertoire};
  if (const auto& lock = context_->settings.lock) {
    Block pinned = *entry.block;
    pinned.id = entry.id;
    pinLockedStrokes(*lock, *entry.start, pinned);
    source.block = std::make_shared<const Block>(std::move(pinned));
  }
  EarlierTimes earlier(blocks_, schedule_.records(), entry.serial);
  Diagnostics found;
  schedule_.planBlock(
      {Counted(std::move(source)), entry.ids(), now, !entry.follows.empty() || !entry.joins.empty(),
       [&](const TimeRef& ref) {
         const std::optional<Seconds> own = earlier.timeOf(ref);
         return own || context_->partners() == nullptr ? own : context_->partners()->timeOf(ref);
       }},
      found);
  return found;
}

bool BlockQueue::abandons(QueuedBlock& entry, const Schedule& before, Diagnostics& found) {
  const auto fatal = std::ranges::find_if(
      found.notices, [&](const Notice& notice) { return notice.problem.fatal && notice.block == entry.id; });
  if (fatal == found.notices.end()) return false;
  Notice cause = *fatal;
  const Schedule tried = std::exchange(schedule_, before);
  schedule_.refuse(entry.ids(), tried.records(), "its block is abandoned: " + cause.problem.message);
  cause.problem.message += fmt::format(" (it is required, so nothing of {} plays)", entry.id);
  found = {{cause}};
  entry.abandoned = entry.endReported = true;
  blocks_.begin(entry);
  return true;
}

void BlockQueue::revise(std::shared_ptr<const Block> block, Seconds now, Diagnostics& out) {
  QueuedBlock* entry = find(block->id);
  if (entry == nullptr || entry->stopped) return;
  std::vector<int> unreached;
  for (const int id : entry->revise(std::move(block), nextId_)) {
    const Record* record = schedule_.records().find(id);
    if (record != nullptr && record->sync[kStroke] > now) unreached.push_back(id);
  }
  schedule_.withdraw(unreached, now);
  entry->controls = controlsOf(*entry->block);
  if (!entry->start) return;

  // Those that wait for it make way first, lest they crowd out its gestures.
  withdrawQueued(now);
  if (entry->start) {
    blocks_.begin(*entry);
    post(planBlock(*entry, now), out, entry);
    std::erase_if(entry->controls,
                  [&](std::size_t i) { return schedule_.records().at(entry->cues[i]).sync[kStart] <= now; });
    if (givesFeedback_)
      out.feedback.push_back(predictionOf(*entry, schedule_.records(), BlockStatus::InExec));
  }
  requeue("revision", now, out);
}

void BlockQueue::withdrawQueued(Seconds now) {
  std::vector<int> ids;
  for (const int serial : blocks_.takeQueued()) {
    QueuedBlock& entry = blocks_.edit(serial);
    if (entry.stopped) continue;
    entry.start.reset();
    waiting_.insert(serial);
    for (const int id : entry.cues) {
      // What has been interrupted ahead of its time stays so.
      const Record* record = schedule_.records().find(id);
      if (record != nullptr && !record->cancelled) ids.push_back(id);
    }
  }
  schedule_.withdraw(ids, now);
}

void BlockQueue::requeue(const std::string& cause, Seconds now, Diagnostics& out) {
  withdrawQueued(now);
  Diagnostics found;
  schedule_.settle(cause, now, found);
  post(std::move(found), out);
  scheduleWaiting(now, out);
}

void BlockQueue::scheduleWaiting(Seconds now, Diagnostics& out) {
  // A block that was activated late may wait for one that arrived after it.
  for (std::size_t before = 0; std::exchange(before, waiting_.size()) != waiting_.size();) {
    for (auto serial = waiting_.begin(); serial != waiting_.end();)
      serial = schedule(blocks_.edit(*serial), now, out) ? waiting_.erase(serial) : std::next(serial);
  }
}

void BlockQueue::changeStyle(const StyleChange& change, Seconds now, Diagnostics& out) {
  constexpr Seconds kDialTime = 0.5;
  constexpr Seconds kBetweenPlans = 0.25;  // A slider turns a dial in every frame.
  schedule_.base().rephrase().add(change, now, now + kDialTime);
  replanDue_ = lastReplan_ + kBetweenPlans;
  if (replanDue_ <= now) replanUnstarted("new style", now, out);
}

void BlockQueue::replanUnstarted(const std::string& cause, Seconds now, Diagnostics& out) {
  replanDue_ = kNever;
  lastReplan_ = now;
  Diagnostics found;
  schedule_.replanUnstarted(cause, now, found);
  post(std::move(found), out);
}

void BlockQueue::post(Diagnostics found, Diagnostics& out, QueuedBlock* planned) {
  std::vector<std::pair<std::string, Trouble>> told;
  for (Notice& notice : found.notices) {
    const bool own = planned != nullptr && notice.block == planned->id;
    if (own) {
      std::pair key(notice.problem.behavior, notice.problem.trouble);
      if (planned->told.contains(key) && !notice.problem.fatal) continue;
      told.push_back(std::move(key));
    }
    out.warnings.push_back(located({notice.file, notice.problem.line}, notice.problem.message));
    if (!givesFeedback_) continue;
    const QueuedBlock* owner = own ? planned : find(notice.block);
    out.feedback.push_back({owner != nullptr ? owner->block->character : "",
                            BlockWarning{notice.block, std::move(notice.problem)}});
  }
  if (planned != nullptr) planned->told.insert(told.begin(), told.end());
  std::ranges::move(found.log, std::back_inserter(out.log));
}

}  // namespace gestura::impl::inline schedule
