#pragma once

#include "stage/playbill.hpp"
#include "stage/score.hpp"

namespace gestura::impl {

/// What the character's listeners have yet to hear.
struct Mail {
  std::vector<std::string> warnings;
  std::vector<std::string> log;
  std::vector<Feedback> feedback;
};

/// Whole blocks: when each starts, which stops which, and how far each has got. A block that waits for others
/// is planned at once for when they will be over, and planned again if that changes. A copy costs little,
/// however many blocks it has. What takes blocks on is in agenda.cpp, and what follows the clock or stops
/// them in agenda_events.cpp.
class Agenda {
 public:
  /// Without `givesFeedback`, the mail holds none.
  Agenda(const Setting& setting, bool givesFeedback)
      : score_(setting), setting_(&setting), givesFeedback_(givesFeedback) {}

  /// A copy with no room to spare, but for what `advance` needs to start the blocks that are queued.
  Agenda trimmed() const;

  const Score& score() const { return score_; }
  void setFeed(std::shared_ptr<const PoseFeed> feed) { score_.setFeed(std::move(feed)); }
  void seek(Seconds time) { score_.seek(time); }

  /// Carries out what falls due up to `time`, each thing at its own moment. All other calls expect the agenda
  /// to have been advanced to their `now`.
  void advance(Seconds time, Mail& mail);
  Seconds nextDue() const { return nextDue_; }

  /// Each speech must have its utterance.
  void receive(std::shared_ptr<const Block> block, Seconds now, Mail& mail);

  /// Does nothing if the block of that id has been stopped or forgotten.
  void revise(std::shared_ptr<const Block> block, Seconds now, Mail& mail);

  /// Returns the last word spoken by what it stopped.
  std::string interruptAll(Seconds now, Mail& mail);

  void changeStyle(const StyleChange& change, Seconds now, Mail& mail);
  void expire(Seconds time);

 private:
  /// The latest of that id, or null.
  Act* find(const std::string& id);
  bool isOver(const Act& act, Seconds now) const;

  /// Tries a block on a copy: that finds a preplanned one's faults early, and keeps a doomed one from
  /// stopping others. Returns whether it is to be launched now.
  bool rehearse(Act& act, Seconds now, Mail& mail);

  /// Composes a block that is free to start with those around it, and plans it.
  void launch(Act& act, Seconds now, Mail& mail);
  void activate(const std::string& id, const Act& caller, Seconds now, Mail& mail);

  /// Plans it for when those that it waits for allow. False if that is not known yet.
  bool schedule(Act& act, Seconds now, Mail& mail);

  /// An appended block leaves it to the one before to wait for the rest, unless that has dropped out.
  void inheritFollows(Act& act) const;
  News book(const Act& act, Seconds now);

  /// Goes back to the score `before` the act was booked, if `news` has a fatal problem of its own.
  bool abandons(Act& act, const Score& before, News& news);

  /// Plans again every act that has not begun.
  void requeue(const std::string& cause, Seconds now, Mail& mail);
  void withdrawQueued(Seconds now);
  void scheduleWaiting(Seconds now, Mail& mail);

  void stop(Act& act, Seconds now);
  void interrupt(const InterruptBehavior& order, Seconds now, Mail& mail);

  /// An act's serial, a control's place in its list or nothing for onStart, and its time.
  struct Control {
    int serial = 0;
    std::optional<std::size_t> place;
    Seconds time = kNever;
  };

  /// Makes `next` the earlier of itself and the act's.
  void findControl(const Act& act, Control& next) const;
  void carryOut(const Control& control, Mail& mail);
  void retire(Seconds time, Seconds nextControl);

  /// Leaves out what `planned` has been told when it was planned before.
  void post(News news, Mail& mail, Act* planned = nullptr);

  Seconds nextDue_ = kNever;
  Score score_;
  const Setting* setting_;
  bool givesFeedback_;
  Playbill playbill_;
  std::set<int> waiting_;  ///< The serials of acts that are launched and have no start.
  int lastAppended_ = 0;   ///< The serial of one that follows every earlier act with a start, or 0.
  int serial_ = 0;
  int nextId_ = 0;
};

}  // namespace gestura::impl
