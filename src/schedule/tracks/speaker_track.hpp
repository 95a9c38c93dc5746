#pragma once

#include "schedule/tracks/envelope_track.hpp"
#include "schedule/tracks/self_touches.hpp"
#include "speaker/standing.hpp"
#include "speaker/talk.hpp"

namespace gestura::impl::inline schedule {

/// What a character's speaker does: stands, and talks through each speech. Sampling allocates nothing.
class SpeakerTrack {
 public:
  /// `speaker` outlives it, and is null for none.
  SpeakerTrack(const Speaker* speaker, const Repertoire& repertoire, std::uint64_t seed, float restraint)
      : speaker_(speaker),
        seed_(seed),
        liveliness_(1 - restraint),
        touches_(repertoire, seed, speaker != nullptr ? speaker->selfTouch * (1 - 2 * restraint) : 0) {
    if (speaker != nullptr) habits_ = Habits(*speaker, seed, liveliness_);
  }

  /// It stops looking around between these times, as it does to talk.
  void faceAddressee(Seconds from, Seconds to) {
    facing_.add(0, {from, from + 0.9, std::max(to, from + 0.9), to + 2.5}, true);
  }

  SelfTouches& touches() { return touches_; }
  const SelfTouches& touches() const { return touches_; }

  const Speaker* speaker() const { return speaker_; }
  Habits& habits() { return habits_; }
  const Habits& habits() const { return habits_; }
  std::uint64_t seed() const { return seed_; }
  float liveliness() const { return liveliness_; }
  float weightAt(Seconds time) const { return standingWeightAt(*speaker_, habits_, seed_, time); }

  /// `origin` is the time of the speech's first sample, and `length` runs to the end of its last word.
  void add(int id, Talk talk, Seconds origin, Seconds length, Seconds now);

  /// For a speech that grows: a `talk` that is the same up to `now`, and when it begins to fade.
  void revise(int id, std::optional<Talk> talk, Seconds relax, Seconds now);
  void stop(int id, Seconds now) { talks_.stop(id, now); }
  void expire(Seconds time) {
    talks_.expire(time);
    facing_.expire(time);
    touches_.expire(time);
  }
  Seconds end() const { return talks_.end(); }

  /// Notes where the talk has got to, which changes no pose: it is found sooner, and can be prefetched.
  void seek(Seconds time) {
    if (time >= place_.until) findPlace(time);
  }
  void prefetch() const;

  /// `standing` is the share of what it does in silence.
  Carriage carriageAt(Seconds time, Attending attending, float standing, float gazing) const;

  /// False, leaving `hand` alone, if it is not talking.
  bool handAt(Side side, Seconds time, TalkingHand& hand) const;

  /// Takes the posture's `arm` to the speaker's. `stirring` is the share of what it does in silence.
  void moveArm(const Body& body, Side side, Seconds time, float reach, float stirring, ArmPose& arm) const;

  /// Whether it has begun to use recorded motion.
  bool recites() const { return static_cast<bool>(recited_); }

  /// The last few speeches but the one of that `id`, with their origins counted from `time`.
  std::vector<PlacedRecital> recitedBefore(std::uint64_t id, Seconds time) const;

  Weighted<RecordedTrunk> recitedTrunkAt(Seconds time) const;

 private:
  struct Placed {
    Counted<Talk> talk;
    Seconds origin;
  };

  struct Place {
    Seconds until = kNever;
    const Talk* talk = nullptr;
    std::array<std::uint32_t, 3> over{};  ///< Moves, of each hand and of the carriage.
    std::array<std::span<const std::byte>, 8> memory{};
  };

  void findPlace(Seconds time);
  void remember(int id, const Talk& talk, Seconds origin);
  void reciteArm(const Body& body, Side side, Seconds time, const TalkingHand& hand, ArmPose& arm) const;
  std::size_t countOver(const Placed& placed, int index) const {
    return &*placed.talk == place_.talk ? place_.over[index] : 0;
  }

  const Speaker* speaker_;
  std::uint64_t seed_;
  float liveliness_;
  Counted<std::vector<std::pair<int, PlacedRecital>>> recited_;  ///< By id. They outlast their talks.
  EnvelopeTrack<Placed> talks_;
  Place place_;
  EnvelopeTrack<bool> facing_;
  SelfTouches touches_;
  Habits habits_;
};

}  // namespace gestura::impl::inline schedule
