#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gestura/animation.hpp"
#include "gestura/character.hpp"
#include "gestura/speech.hpp"

namespace gestura {

namespace impl {
struct DraftState;
}

/// A character of a screenplay. What its header leaves out is chosen so that the cast differ.
struct Role {
  std::string name;
  std::string rig;  ///< As the header writes it. Empty for the mannequin.
  std::vector<std::pair<std::string, std::string>> settings;  ///< Keys of Settings::set, and "seed".

  /// `base` with this role's settings, and a seed of its own drawn from that of `base`. Throws Error.
  Settings over(const Settings& base) const;
};

struct ScreenplayOptions {
  std::map<std::string, Rig> cast;  ///< By name, in place of the header's rigs.
  std::vector<Pack> packs;          ///< As a Repertoire takes them. Empty: the built-in one.
  RenderOptions render;             ///< Its settings are for everybody, beneath the header's.
  SpeechOptions speech;
};

/// A dialogue, as docs/scenes.md describes it. It is constant, and copies share it. Everything throws Error.
class Screenplay {
 public:
  /// The rigs and sounds that it names are found from its folder.
  static Screenplay load(const std::filesystem::path& file, const WarningHandler& onWarning = {});

  /// Opens no file: a line with audio is refused, and each rig of the header must be in the cast.
  static Screenplay parse(std::string_view text, const WarningHandler& onWarning = {});

  const std::vector<Role>& roles() const;

  /// The whole cast: see Animation::cast.
  Animation render(const ScreenplayOptions& options = {}) const;

 private:
  friend struct impl::Access;
  explicit Screenplay(std::shared_ptr<const impl::ScreenplayState> state) : state_(std::move(state)) {}

  std::shared_ptr<const impl::ScreenplayState> state_;
};

/// How a line of a scene is said.
struct LineOptions {
  /// A character or a target, several with commas between, or "all". Empty: whoever spoke last, or else all.
  /// A sentence that calls somebody by name goes to them.
  std::string to;
  std::string mood;  ///< As for Character::setEmotion. It lasts until the character's next mood.

  /// Seconds after the line before it; below 0 the two overlap. Unset: a natural gap.
  std::optional<double> pause;

  /// The line before it stops as this one starts: near its end, or at once if it is being spoken.
  bool cutsIn = false;
};

/// Lines between Scene::draft and Scene::queue. Any one thread may use it while the scene goes on.
class Draft {
 public:
  ~Draft();
  Draft(Draft&&) noexcept;
  Draft& operator=(Draft&&) noexcept;

  std::size_t lineCount() const;

  /// Does the slow work now: the voice, and fitting the gestures to their rigs. With `opening`, the first
  /// sound is made even if it is deferred. Throws Error.
  void rehearse(bool opening = false);

 private:
  friend class Scene;
  explicit Draft(std::unique_ptr<impl::DraftState> state);

  std::unique_ptr<impl::DraftState> state_;
};

/// Characters that talk with each other, live and on one clock. Each is a target for the others by its name.
/// They listen to whoever speaks, whether the line came through the scene or straight to the character.
/// One thread at a time may use a scene and its characters. Everything throws Error.
class Scene {
 public:
  Scene();
  ~Scene();
  Scene(Scene&&) noexcept;
  Scene& operator=(Scene&&) noexcept;

  /// The scene shares the character, which you go on posing. It can be in one scene at a time. Those without
  /// a `placement` stand in a group that opens towards +Z, which is laid out anew as they come and go.
  void add(const std::string& name, Character& character, const std::optional<Placement>& placement = {});
  void remove(std::string_view name);
  std::vector<std::string> names() const;

  /// Poses stay in each rig's own space: draw the rig at its placement. Every frame is not too often.
  void place(std::string_view name, const Placement& placement);
  Placement placement(std::string_view name) const;

  /// Names a point of the scene's space for every character, present or to come.
  void setTarget(std::string_view name, const Position& position);

  /// Queues a line behind those of the whole cast. Returns when it starts, on the scene's clock. The
  /// character gets it, and has it among its sounds, from 1.5 s before that.
  double say(std::string_view name, const Speech& speech, const LineOptions& line = {},
             const SpeechOptions& options = {});

  /// Takes the places, postures and targets of its header, and queues its lines. Its roles must be in the
  /// scene.
  void play(const Screenplay& screenplay, const SpeechOptions& options = {});

  /// `say` and `play` in two halves, so that the lines can be rehearsed on another thread in between. `queue`
  /// returns when the first starts.
  Draft draft(std::string_view name, const Speech& speech, const LineOptions& line = {},
              const SpeechOptions& options = {});
  Draft draft(const Screenplay& screenplay, const SpeechOptions& options = {});
  double queue(Draft draft);

  /// Gives the block to the character that its `characterId` names. Its references may name blocks that
  /// the others were given.
  void perform(const Script& script);

  /// The name of that character.
  const std::string& performerOf(const Script& script) const;

  /// Whom a character speaks to in lines that do not come through `say`, written as LineOptions::to.
  void address(std::string_view name, std::string_view to);

  /// Stops every character, and forgets the lines that are queued.
  void interrupt();

  /// Advances every character. The size of the steps has no effect on lines that came through the scene.
  void advance(double seconds);

  /// In place of `advance`, once a frame, if you advance the characters yourself, as with stepCrowd.
  void update();

  /// Seconds since the scene was made.
  double time() const;

  /// When the last line that is queued or being spoken will be over; at least time().
  double busyUntil() const;

  /// Who has the turn now. Empty in a silence.
  const std::string& speaking() const;

 private:
  friend struct impl::Access;

  std::shared_ptr<impl::SceneState> state_;
};

}  // namespace gestura
