#pragma once

#include "stage/act.hpp"
#include "stage/score.hpp"

namespace gestura::impl {

/// What the character's listeners have yet to hear.
struct Mail {
  std::vector<std::string> warnings;
  std::vector<std::string> log;
  std::vector<Feedback> feedback;
};

/// Whole blocks: when each starts, which stops which, and how far each has got. A block that waits for others
/// is planned at once for when they will be over, and planned again if that changes.
class Agenda {
 public:
  /// Without `givesFeedback`, the mail holds none.
  Agenda(const Setting& setting, bool givesFeedback)
      : setting_(&setting), score_(setting), givesFeedback_(givesFeedback) {}

  const Score& score() const { return score_; }
  void setFeed(std::shared_ptr<const PoseFeed> feed) { score_.setFeed(std::move(feed)); }

  /// Carries out what falls due up to `time`, each thing at its own moment. All other calls expect the agenda
  /// to have been advanced to their `now`.
  void advance(Seconds time, Mail& mail);
  Seconds nextDue() const { return nextDue_; }

  /// Each speech must have its utterance.
  void receive(Block block, Seconds now, Mail& mail);

  /// Does nothing if the block of that id has been stopped or forgotten.
  void revise(Block block, Seconds now, Mail& mail);

  /// Returns the last word spoken by what it stopped.
  std::string interruptAll(Seconds now, Mail& mail);

  void changeStyle(const StyleChange& change, Seconds now, Mail& mail);
  void expire(Seconds time);

 private:
  /// The latest of that id, or null.
  Act* find(const std::string& id);
  const Act* withSerial(int serial) const;
  bool isOver(const Act& act, Seconds now) const;

  /// Composes a block that is free to start with those around it, and plans it.
  void launch(Act& act, Seconds now, Mail& mail);
  void activate(const std::string& id, const Act& caller, Seconds now, Mail& mail);

  /// Plans it for when those that it waits for allow, if that is known yet.
  void schedule(Act& act, Seconds now, Mail& mail);
  News book(const Act& act, Seconds now);

  /// Goes back to the score `before` the act was booked, if `news` has a fatal problem of its own.
  bool abandons(Act& act, const Score& before, News& news);

  /// Plans again every act that has not begun.
  void requeue(const std::string& cause, Seconds now, Mail& mail);
  void withdrawQueued(Seconds now);
  void scheduleWaiting(Seconds now, Mail& mail);

  void stop(Act& act, Seconds now);
  void interrupt(const InterruptBehavior& order, Seconds now, Mail& mail);

  /// The act with the earliest control, that control's place in its list or nothing for onStart, and its
  /// time.
  struct Control {
    Act* act = nullptr;
    std::optional<std::size_t> place;
    Seconds time = kNever;
  };
  Control nextControl();
  void carryOut(const Control& control, Mail& mail);

  std::optional<Seconds> timeOf(const TimeRef& ref, const Act& asker) const;
  /// Leaves out what `planned` has been told when it was planned before.
  void post(News news, Mail& mail, Act* planned = nullptr);

  const Setting* setting_;
  Score score_;
  bool givesFeedback_;
  std::vector<Act> acts_;  ///< In order of arrival.
  int serial_ = 0;
  int nextId_ = 0;
  Seconds nextDue_ = kNever;
};

}  // namespace gestura::impl
