#pragma once

#include <memory>

#include "stage/agenda.hpp"
#include "stage/demeanor.hpp"

namespace gestura::impl {

struct Listeners {
  WarningHandler warn;
  WarningHandler log;        ///< Takes the lines of `gestureLog`.
  FeedbackHandler feedback;  ///< It may call the performer.
};

/// Gives each speech that lacks one its utterance, from `voice`, or without one by estimate.
void giveVoice(Block& block, const Voice* voice);

/// One character: what it has been asked to do, as a function of time.
/// `now` never decreases, and no call changes a pose before it.
class Performer {
 public:
  Performer(const std::shared_ptr<const Repertoire>& repertoire, const CharacterSettings& settings,
            Listeners listeners = {});

  /// If this throws, or a warning handler does, the character is as it was.
  void perform(std::shared_ptr<const Block> block, Seconds now);
  void perform(Block block, Seconds now) { perform(std::make_shared<const Block>(std::move(block)), now); }

  /// Replaces the block of the same id, which keeps its start. Its speech takes the new words at once, and
  /// what has not begun, or not reached its stroke, is planned again. One that was stopped stays so.
  void revise(Block block, Seconds now);

  /// Stops every block, and returns the last word that they spoke.
  std::string interrupt(Seconds now);

  /// Turns the dials: the torso follows at once, and gestures that have not begun are planned again.
  void changeStyle(const StyleChange& change, Seconds now);

  /// The torso takes the emotion's bearing at once, and later blocks its gestures.
  void changeEmotion(std::string_view emotion, Seconds now);

  void attend(Attention attention, Seconds now) { demeanor_.attend(attention, now); }

  /// `position` is in the rig's world.
  void moveTarget(std::string_view name, Vec3 position, Seconds now) {
    world_->targets.moveTo(name, position, now);
  }

  /// Lays live motion over the posture, beneath the gestures. Null for none.
  void setFeed(std::shared_ptr<const PoseFeed> feed) { agenda_.setFeed(std::move(feed)); }

  /// Gives the feedback up to `now`, and carries out the interrupts and activations that fall due. Poses are
  /// right up to the last `now`, and beyond it as far as none does.
  void advance(Seconds now) {
    if (now >= agenda_.nextDue()) catchUp(now);
    agenda_.seek(now);
  }

  /// These allocate nothing and take no lock. The first returns the swell of a TorsoOffset.
  Vec3 poseAt(Seconds time, HumanPose& pose, bool withEyes = true) const;
  FacePose faceAt(Seconds time, const HumanPose& pose) const;
  void nodesAt(Seconds time, std::span<Transform> nodes, FacePose* face = nullptr) const;

  /// What a pose at `time` will need, beyond the performer's own memory.
  void prefetch(Fetch round, Seconds time) const;

  /// The last step of nodesAt, for a pose that has been changed.
  void toNodes(const HumanPose& pose, Vec3 swell, std::span<Transform> nodes) const;

  /// Forgets what ended before `time`. Poses before it are lost, and so are references to those blocks.
  void expire(Seconds time);

  /// The outline leaves out the wrists' peaks, which take a pose for every frame to find.
  Plan outline() const;
  Plan plan() const;

  /// The speech that has been heard or is yet to be, and ends later than `time`.
  std::vector<Outcome> speeches(Seconds time) const;

  const Repertoire& repertoire() const { return *world_->repertoire; }
  const CharacterSettings& settings() const { return world_->settings; }

 private:
  /// What the agenda points to, and so must not move.
  struct World {
    std::shared_ptr<const Repertoire> repertoire;
    Targets targets;
    CharacterSettings settings;
    Setting setting{*repertoire, settings, targets};
  };

  /// Makes `change` to a copy of the agenda, which takes its place if nothing throws. Returns the feedback,
  /// to be given once all else has changed too.
  template <typename Change>
  [[nodiscard]] std::vector<Feedback> transact(Seconds now, Change change);

  void catchUp(Seconds now);
  void warnAndLog(const Mail& mail) const;
  void giveFeedback(std::vector<Feedback> feedback);

  void measureWrists(Outcome& outcome) const;

  std::unique_ptr<World> world_;
  Listeners listeners_;
  Agenda agenda_;
  Demeanor demeanor_;
  std::vector<Feedback> outbox_;
  bool delivering_ = false;
};

}  // namespace gestura::impl
