#pragma once

#include "schedule/queue/block_list.hpp"
#include "schedule/schedule.hpp"

namespace gestura::impl::inline schedule {

/// Whole blocks: when each starts, which stops which, and how far each has got. A block that waits for others
/// is planned at once for when they will be over, and planned again if that changes. A copy costs little,
/// however many blocks it has. What takes blocks on is in block_queue.cpp, and what follows the clock or
/// stops them in block_queue_events.cpp.
class BlockQueue {
 public:
  /// Without `givesFeedback`, it gives none.
  BlockQueue(const Context& context, bool givesFeedback)
      : schedule_(context), context_(&context), givesFeedback_(givesFeedback) {}

  /// A copy with no room to spare, but for what `advance` needs to start the blocks that are queued.
  BlockQueue trimmed() const;

  const Schedule& schedule() const { return schedule_; }
  BaseLayer& base() { return schedule_.base(); }
  Overlays& overlays() { return schedule_.overlays(); }
  void seek(Seconds time) { schedule_.seek(time); }

  /// Carries out what falls due up to `time`, each thing at its own moment. All other calls expect the queue
  /// to have been advanced to their `now`.
  void advance(Seconds time, Diagnostics& out);
  Seconds nextDue() const { return nextDue_; }

  /// Of a reference into one of its blocks.
  std::optional<Seconds> timeOf(const TimeRef& ref) const;

  /// Each speech must have its utterance.
  void receive(std::shared_ptr<const Block> block, Seconds now, Diagnostics& out);

  /// Does nothing if the block of that id has been stopped or forgotten.
  void revise(std::shared_ptr<const Block> block, Seconds now, Diagnostics& out);

  /// Returns the last word spoken by what it stopped.
  std::string interruptAll(Seconds now, Diagnostics& out);

  /// Every gesture follows at once, but for its tempo. For that, those that have not begun are planned again:
  /// now, or soon if they just were.
  void changeStyle(const StyleChange& change, Seconds now, Diagnostics& out);

  /// Plans again every block that has not begun.
  void requeue(const std::string& cause, Seconds now, Diagnostics& out);

  /// After a change of the context's settings.
  void replanUnstarted(const std::string& cause, Seconds now, Diagnostics& out);
  void expire(Seconds time);

 private:
  /// The latest of that id, or null.
  QueuedBlock* find(const std::string& id);
  bool isOver(const QueuedBlock& entry, Seconds now) const;

  /// Tries a block on a copy: that finds a preplanned one's faults early, and keeps a doomed one from
  /// stopping others. Returns whether it is to be launched now.
  bool tryOnCopy(QueuedBlock& entry, Seconds now, Diagnostics& out);

  /// Composes a block that is free to start with those around it, and plans it.
  void launch(QueuedBlock& entry, Seconds now, Diagnostics& out);
  void activate(const std::string& id, const QueuedBlock& caller, Seconds now, Diagnostics& out);

  /// Plans it for when those that it waits for allow. False if that is not known yet.
  bool schedule(QueuedBlock& entry, Seconds now, Diagnostics& out);

  /// An appended block leaves it to the one before to wait for the rest, unless that has dropped out.
  void inheritFollows(QueuedBlock& entry) const;
  Diagnostics planBlock(const QueuedBlock& entry, Seconds now);

  /// Goes back to the schedule `before` the block was planned, if `found` has a fatal problem of its own.
  bool abandons(QueuedBlock& entry, const Schedule& before, Diagnostics& found);

  void withdrawQueued(Seconds now);
  void scheduleWaiting(Seconds now, Diagnostics& out);

  void stop(QueuedBlock& entry, Seconds now);
  void interrupt(const InterruptBehavior& order, Seconds now, Diagnostics& out);

  /// A block's serial, a control's place in its list or nothing for onStart, and its time. Serial 0
  /// stands for planning again in a new style.
  struct Control {
    int serial = 0;
    std::optional<std::size_t> place;
    Seconds time = kNever;
  };

  /// Makes `next` the earlier of itself and the block's.
  void findControl(const QueuedBlock& entry, Control& next) const;
  void carryOut(const Control& control, Diagnostics& out);
  void retire(Seconds time, Seconds nextControl);

  /// Leaves out what `planned` has been told when it was planned before.
  void post(Diagnostics found, Diagnostics& out, QueuedBlock* planned = nullptr);

  Seconds nextDue_ = kNever;
  Seconds replanDue_ = kNever;
  Seconds lastReplan_ = -kNever;
  Schedule schedule_;
  const Context* context_;
  bool givesFeedback_;
  BlockList blocks_;
  std::set<int> waiting_;  ///< The serials of blocks that are launched and have no start.
  int lastAppended_ = 0;   ///< The serial of one that follows every earlier block with a start, or 0.
  int serial_ = 0;
  int nextId_ = 0;
};

}  // namespace gestura::impl::inline schedule
