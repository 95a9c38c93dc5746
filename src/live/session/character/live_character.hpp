#pragma once

#include <mutex>

#include "gestura/voice.hpp"
#include "live/session/assets/rig_library.hpp"
#include "live/session/character/event_publisher.hpp"
#include "live/session/character/sharable_mutex.hpp"
#include "live/session/character/tracking.hpp"
#include "live/session/protocol/pose_packet.hpp"

namespace gestura::live {

/// What a character is made from.
struct CharacterSetup {
  LoadedRigPtr loaded;
  Settings settings;
  SpeechOptions speech;
};

struct UnvoicedSound {
  double dueIn = 0;  ///< Seconds.
  std::function<void()> voice;
};

/// One named character, and the commands that it takes. Any thread may use it. Slow work, such
/// as a voice's, is done before its lock is taken, so that its poses keep coming.
class LiveCharacter {
 public:
  /// Its clock starts at `born` on the session's.
  LiveCharacter(std::string name, double born, const Subscriptions& subscriptions, TakeFolder& takes,
                std::vector<PoseSinkMaker> sinkMakers);

  /// Starts again from rest, under a new `id`; its clock and its tracker carry on. Call it before all else.
  void restart(std::uint32_t id, const CharacterSetup& setup);

  /// The same on another rig, with the dials and targets that it has now.
  void changeRig(std::uint32_t id, const LoadedRigPtr& loaded);

  /// New blocks use these packs, which are on the rig that it has. All that is under way carries on.
  void changePacks(const LoadedRigPtr& loaded);

  const std::string& name() const { return name_; }
  std::uint32_t id() const;
  LoadedRigPtr loaded() const;

  /// As it was made, with the targets that it has now.
  CharacterSetup setup() const;

  Json describe() const;
  void sendDescription(Peer& peer) const;

  /// Tells its subscribers. Its scene finds out by itself.
  void markRemoved() {
    isRemoved_ = true;
    events_.publish(kPresence, "removed", Json::object());
  }

  static std::vector<std::string_view> commandNames();

  /// `command` is one of those.
  Json run(std::string_view command, const JsonField& request);

  /// The command "voice", with its sound in place of the request's `audio`.
  Json hear(const JsonField& request, std::span<const float> samples);

  void receive(const Device& device, std::span<const JointsState> bodies);

  /// The next sound that a listener will soon need, unless it is busy with a command. Once that is voiced,
  /// which needs no lock, `publishVoiced` sends it.
  std::optional<UnvoicedSound> nextUnvoiced() const;
  void publishVoiced();

  /// Moves on to `now` on the session's clock, and adds its pose to `frame` if anybody wants that. False,
  /// having done nothing, while it is busy with a command.
  bool tryStep(double now, std::string& frame);

  /// The same by `seconds` of its own, for a host that keeps the time. `base` is as Character::setBase takes
  /// it.
  void stepBy(double seconds, std::span<const JointPose> base, std::string& frame);

 private:
  friend class LiveScene;

  using Command = Json (LiveCharacter::*)(const JsonField&);
  static const std::map<std::string_view, Command>& commands();

  struct FollowedVoice {
    std::unique_ptr<VoiceStream> stream;
    int rate = 0;
    double ends = 0;  ///< When the sound that it has been sent does.
  };

  /// What goes when the setup changes. It does not move, since the tracking points into it.
  struct Performance {
    std::uint32_t id;
    Character character;
    std::optional<SpeechStream> stream;
    PosePacker packer;
    std::vector<PoseSink> sinks;
    std::array<FollowedVoice, 2> voices;  ///< By VoiceOf.
  };

  /// Runs `work` under the lock, and adds its warnings to the list, if there is one.
  void locked(const std::function<void()>& work, Json* warnings = nullptr);

  /// Does the slow part of performing it, and needs no lock.
  void rehearse(const Script& script, const CharacterSetup& setup) const;

  /// Throws Refusal if it has too many blocks.
  void checkRoom() const;

  /// Gives the last word spoken.
  std::string stop();

  void begin(std::uint32_t id, const LoadedRigPtr& loaded, const Settings& settings);
  void publishPose(std::string& frame);
  Json description() const;  ///< All but the rig.
  Json style() const;
  void publishPlan() const;
  SpeechOptions speechOptions();
  SpeechStream& stream();
  WarningHandler toCommand();

  Json perform(const JsonField& request);
  Json interrupt(const JsonField& request);
  Json set(const JsonField& request);
  Json pushText(const JsonField& request);
  Json addTimings(const JsonField& request);
  Json followAudio(const JsonField& request);
  Json followVoice(const JsonField& request);
  Json capture(const JsonField& request);
  Json track(const JsonField& request);
  Json record(const JsonField& request);

  const std::string name_;
  const double born_;
  const std::vector<PoseSinkMaker> sinkMakers_;

  /// Taken first, by commands and introductions. It keeps their events in order, and no frame waits for it.
  mutable std::mutex commanding_;
  mutable SharableMutex mutex_;  ///< In a scene, the whole cast's.
  std::atomic<bool> isRemoved_ = false;
  CharacterSetup setup_;
  Settings settings_;  ///< The setup's, with what `set` has changed since.
  std::map<std::string, Position> targets_;
  std::unique_ptr<Performance> performance_;
  std::string rigMember_;  ///< The `rig` of its introduction, printed once for all subscribers.
  EventPublisher events_;
  Tracking tracking_;
  Json* warnings_ = nullptr;  ///< Of the command that holds the lock.
};

}  // namespace gestura::live
