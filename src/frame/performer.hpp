#pragma once

#include <memory>

#include "frame/nodes.hpp"
#include "schedule/queue/block_queue.hpp"
#include "schedule/tracks/demeanor.hpp"

namespace gestura::impl::inline frame {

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

  /// Turns the dials: see BlockQueue::changeStyle.
  void changeStyle(const StyleChange& change, Seconds now);

  /// The torso takes the emotion's bearing at once, and later blocks its gestures.
  void changeEmotion(std::string_view emotion, Seconds now);

  /// Takes the busy and the dominant hand, and the parts' weights.
  void changeParts(const CharacterSettings& from, Seconds now);

  /// For the blocks that arrive from now on. It has the same avatar.
  void changeRepertoire(std::shared_ptr<const Repertoire> repertoire) {
    context_->repertoire = std::move(repertoire);
  }

  void attend(Attention attention, Seconds now) { demeanor_.attend(attention, now); }

  /// `position` is in the rig's world.
  void moveTarget(std::string_view name, Vec3 position, Seconds now) {
    context_->targets.moveTo(name, position, now);
  }

  /// Lays live motion over the posture, beneath the gestures. Null for none.
  void setFeed(std::shared_ptr<const PoseSource> feed) { queue_.base().sources().tracker = std::move(feed); }

  /// The host's pose for `now` and after, or with no nodes, an end to those. False, changing nothing, if a
  /// node is not a finite transform. Only the first allocates.
  bool setBase(std::span<const Transform> nodes, Seconds now);

  /// Reads the parts that the mask leaves to the host, where the rest of the body hangs from them.
  void readMasked(std::span<const Transform> nodes, Seconds now) {
    if (host_ && host_->masked) host_->masked->set(nodes, now);
  }

  /// Gives the feedback up to `now`, and carries out the interrupts and activations that fall due. Poses are
  /// right up to the last `now`, and beyond it as far as none does.
  void advance(Seconds now) {
    if (now >= queue_.nextDue()) catchUp(now);
    queue_.seek(now);
  }

  /// Asks for the memory that `sample` will read, for a crowd that is too large for the caches.
  void prefetch(Seconds time) const;

  // A frame is sample, solve and finish, for one character or with several solved at once. None of them
  // allocates or takes a lock.
  void sample(Seconds time, bool withFace, Goals& goals) const;
  void finish(Seconds time, Goals& goals, std::span<Transform> nodes, FacePose* face) const;
  void nodesAt(Seconds time, std::span<Transform> nodes, FacePose* face = nullptr) const;

  /// A frame up to the solved pose. Returns the swell of a TorsoOffset.
  Vec3 poseAt(Seconds time, HumanPose& pose) const;
  FacePose faceAt(Seconds time, const HumanPose& pose) const;

  /// The last step of finish, without a host.
  void toNodes(const HumanPose& pose, Vec3 shares, std::span<Transform> nodes) const;

  /// When nothing more will be asked of it: lets go of its listeners and its voice. Several threads may then
  /// pose it at once.
  void retire();

  /// Forgets what ended before `time`. Poses before it are lost, and so are references to those blocks.
  void expire(Seconds time);

  /// The outline leaves out the wrists' peaks, which take a pose for every frame to find.
  Plan outline() const;
  Plan plan() const;

  /// The speech that has been heard or is yet to be, and ends later than `time`.
  std::vector<Outcome> speeches(Seconds time) const;

  /// For a voice that comes in chunks, which writes to the tracks with no block, and changes nothing in the
  /// past.
  BaseLayer& base() { return queue_.base(); }
  Overlays& overlays() { return queue_.overlays(); }
  int newTrackId() { return --lastTrackId_; }

  /// Such a voice has the mouth up to `time`, so lines that arrive wait for that. So do those that are
  /// waiting already, after `requeue`.
  void takeMouthUntil(Seconds time) { context_->mouthFree = time; }
  void requeue(Seconds now);

  /// For a scene, which writes to these and to the overlays.
  Company& company();
  Targets& targets() { return context_->targets; }
  Attention attention() const { return demeanor_.attention(); }

  /// What a scene watches. The revision grows whenever the records or the company's `streamed` may have
  /// changed.
  const Records& records() const { return queue_.schedule().records(); }
  std::uint32_t revision() const { return revision_; }
  std::optional<Seconds> timeOf(const TimeRef& ref) const { return queue_.timeOf(ref); }

  /// A voice that comes in chunks sounds for this time, or with `stopVoice`, no later than that.
  void noteVoice(Interval sound);
  void stopVoice(Seconds now);

  const Context& context() const { return *context_; }
  const Repertoire& repertoire() const { return *context_->repertoire; }
  const CharacterSettings& settings() const { return context_->settings; }

 private:
  /// Only a character that has a host's animation or a mask needs this.
  struct Host {
    std::shared_ptr<HostPose> given;
    std::shared_ptr<HostPose> masked;
    HostRoom room;
    bool isShared = false;  ///< Between threads, so that each frame needs a room of its own.
  };

  const Tracks& tracks() const { return queue_.schedule().tracks(); }
  Host& host();
  void useOwnBase();
  void swell(Vec3 shares, std::span<Transform> nodes) const;

  /// Makes `change` to a copy of the queue, which takes its place if nothing throws. Returns the feedback,
  /// to be given once all else has changed too.
  template <typename Change>
  [[nodiscard]] std::vector<Feedback> transact(Seconds now, Change change);

  void catchUp(Seconds now);
  void warnAndLog(const Diagnostics& out) const;
  void giveFeedback(std::vector<Feedback> feedback);

  void measureWrists(Outcome& outcome) const;

  std::unique_ptr<Context> context_;  ///< The queue points to it.
  std::unique_ptr<Host> host_;
  Demeanor demeanor_;
  BlockQueue queue_;
  Listeners listeners_;
  std::vector<Feedback> outbox_;
  int lastTrackId_ = -1;  ///< Behaviours count upwards.
  std::uint32_t revision_ = 0;
  bool delivering_ = false;
};

}  // namespace gestura::impl::inline frame
