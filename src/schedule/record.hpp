#pragma once

#include "core/series.hpp"
#include "gesture/repertoire.hpp"
#include "schedule/candidates/pack_lookup.hpp"
#include "schedule/plan.hpp"

namespace gestura::impl::inline schedule {

/// A block as it was planned.
struct PlannedBlock {
  std::string id;
  std::shared_ptr<const Block> block;
  Seconds start = 0;
  std::shared_ptr<const Repertoire> repertoire;  ///< It owns what the records point to.
};

/// Sync points in less room: exact at the stroke, and good to a millisecond for hours around it.
class BriefTimes {
 public:
  BriefTimes() = default;
  explicit BriefTimes(const SyncTimes& sync);

  Seconds stroke() const { return stroke_; }
  bool isNear(const BriefTimes& other) const;

 private:
  Seconds stroke_ = 0;
  std::array<float, kSyncPointCount - 1> others_{};  ///< From the stroke.
};

/// What became of one behaviour. A character keeps many, so this only points to what the block and the packs
/// say; an Outcome spells it out.
struct Record {
  int id = 0;  ///< Of its cue.
  std::optional<Hands> hand;
  Relaxations relaxations;
  Status status : 2 = Status::Played;
  bool mirrored : 1 = false;
  bool aimed : 1 = false;        ///< A gesture whose target was found.
  bool cancelled : 1 = false;    ///< It was interrupted, before it began or after.
  bool interrupted : 1 = false;  ///< After, so all its later points fall on that moment.
  bool handsOver : 1 = false;    ///< A chunk that follows takes its arm, so it ends as it relaxes.
  SyncTimes sync{};   ///< One that is not played keeps the times it would have had, for others to refer to.
  BriefTimes solved;  ///< Before the planner joined it to its neighbours.
  Counted<PlannedBlock> source;
  const Behavior* behavior = nullptr;  ///< In the source's block.
  const Pack* pack = nullptr;
  const Asset* asset = nullptr;
  const MapEntry* entry = nullptr;
  Counted<Styling> styling;     ///< Null for none.
  Counted<std::string> reason;  ///< Likewise.

  template <typename Action>
  const Action* as() const {
    return std::get_if<Action>(&behavior->action);
  }
  bool wasSeen() const { return status == Status::Played || interrupted; }
  bool isAutomatic() const { return as<GestureBehavior>() != nullptr && as<GestureBehavior>()->automatic; }

  /// "block:behaviour".
  std::string label() const { return fmt::format("{}:{}", source->id, behavior->id); }
  Location where() const { return {source->block->file, behavior->line}; }

  /// Nothing if its speech was interrupted sooner.
  std::optional<Seconds> timeOf(const SpeechBehavior::Mark& mark) const;

  /// Those of a speech that it got to, in order.
  std::vector<NamedTime> marks() const;

  void explain(std::string why) { reason = Counted(std::move(why)); }
  void drop(Status as, std::string why) {
    status = as;
    explain(std::move(why));
  }

  Outcome outcome() const;
};

/// In order of their ids.
class Records {
 public:
  std::size_t size() const { return records_.size(); }
  const Record& operator[](std::size_t index) const { return records_[index]; }

  /// Null if there is none. Any change ends the pointer's life.
  const Record* find(int id) const;
  const Record& at(int id) const { return records_[placeOf(id)]; }
  Record& edit(int id) { return records_.edit(placeOf(id)); }

  /// Each replaces any of the same id.
  void put(std::vector<Record> records);
  void erase(std::span<const int> ids);

 private:
  /// The index of the first with that id or a greater.
  std::size_t placeOf(int id) const;

  Series<Record> records_;
};

/// For messages, even about a behaviour that has been withdrawn.
std::string labelIn(const Records& records, int id);

}  // namespace gestura::impl::inline schedule
