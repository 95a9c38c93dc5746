#pragma once

#include "gestura/scene.hpp"
#include "live/session/character/live_character.hpp"

namespace gestura::live {

/// What a request changes about a scene.
struct SceneChanges {
  struct Part {
    std::string name;
    bool leaves = false;
    std::shared_ptr<LiveCharacter> character;  ///< As the request names it, or else the one called `name`.
    bool namesCharacter = false;
    std::optional<Position> position;
    std::optional<float> heading;
    std::optional<std::string> to;
  };

  std::vector<Part> cast;
  std::map<std::string, Position> targets;
};

/// A Scene of a session's characters, which share its mutex while they are in it. Any thread may use it.
/// Lines are timed and fitted before that is taken, so that the cast's poses keep coming.
class LiveScene {
 public:
  /// `mutex` outlives the session's characters' use of it.
  LiveScene(std::string name, std::mutex& mutex, const Subscriptions& subscriptions);
  ~LiveScene();
  LiveScene(const LiveScene&) = delete;
  LiveScene& operator=(const LiveScene&) = delete;

  const std::string& name() const { return name_; }

  /// What it is subscribed to as. No character's name has a slash.
  const std::string& topic() const { return topic_; }

  Json describe();
  void sendDescription(Peer& peer);

  /// Throws Refusal unless each character is there, and is in no scene but `replaced`.
  static void checkNewCast(const SceneChanges& changes, LiveScene* replaced);

  /// Only one scene's cast may change at a time. Gives its state.
  Json change(const SceneChanges& changes);

  /// Gives when it starts.
  double say(const std::string& name, const Speech& speech, const LineOptions& line, Json& warnings);

  /// Gives when its last line ends.
  double play(const Screenplay& screenplay, Json& warnings);

  /// `request` has the block, as `script`.
  void perform(const JsonField& request, Json& warnings);
  void interrupt();

  /// Once a frame, after its characters have moved on. It does nothing while it is busy with a command.
  void tryUpdate();

  /// Lets the characters go, and tells its subscribers. Later commands are refused.
  void close();

 private:
  struct Member {
    std::string name;
    std::shared_ptr<LiveCharacter> character;
    std::uint32_t id = 0;                ///< Of the performance that the Scene has.
    std::optional<Placement> placement;  ///< As a request gave it.
    std::string to;
    std::optional<Placement> told;  ///< To subscribers.
  };

  /// Holds the mutex for a command, and gives that the warnings of the whole cast.
  class Turn;

  /// Rehearses it outside the mutex, and queues it. Gives when it starts, and when it ends.
  std::pair<double, double> queue(Draft draft, bool isHeard, Json& warnings);

  Member* findMember(std::string_view name);
  Member& member(std::string_view name);
  bool has(const LiveCharacter& character) const;
  void apply(const SceneChanges::Part& part);
  void join(const SceneChanges::Part& part);
  void leave(const Member& member);
  void release();
  static SpeechOptions speechOptionsFor(const Member& speaker, Json& warnings);

  /// Takes note of characters that were removed or made anew.
  void followCast();
  bool isBusy() const { return scene_->busyUntil() > scene_->time(); }
  Json state() const;
  std::string stateEvent() const;
  void publishCommand();
  void publishChanges();

  const std::string name_;
  const std::string topic_;
  std::mutex& mutex_;
  const Subscriptions& subscriptions_;

  std::optional<Scene> scene_{std::in_place};  ///< Unset once it is closed.
  std::vector<Member> members_;
  std::set<std::string> targets_;
  std::vector<double> lineEnds_;  ///< For each line that may be queued, a time by which it is over.

  std::size_t toldCount_ = 0;
  bool toldBusy_ = false;
  std::string toldSpeaking_;
};

}  // namespace gestura::live
