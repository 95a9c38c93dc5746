#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gestura/detail.hpp"
#include "gestura/pack.hpp"
#include "gestura/script.hpp"
#include "gestura/settings.hpp"

namespace gestura {

/// Speech for the host to play, from `start` until `end` on the character's clock.
struct SpokenAudio {
  std::string id;  ///< "block:behaviour".
  double start = 0;
  double end = 0;  ///< Before the samples run out, if it was interrupted.
  int rate = 0;    ///< Samples a second, of one channel.
  std::shared_ptr<const std::vector<std::int16_t>> samples;

  /// All the samples, as a WAV file.
  std::string wav() const;
};

/// A sentence or a few, of speech whose sound was deferred. The `id` of a speech's second has "#2" added, and
/// so on.
struct DeferredSound {
  SpokenAudio sound;  ///< Without `rate` and `samples` until it has been voiced.

  /// Synthesises it, on any thread. Later calls of Character::deferredSounds have the result.
  std::function<void()> voice;
};

/// What a character does with its head and eyes while it has nothing to say.
enum class Attention { Idle, Listening, Thinking };

/// A character that performs live. One thread at a time may use it, even through its const members. Different
/// characters may be used on different threads at once, whatever they share.
class Character {
 public:
  explicit Character(const Repertoire& repertoire, const CharacterOptions& options = {});
  ~Character();
  Character(Character&&) noexcept;
  Character& operator=(Character&&) noexcept;

  /// Plans the block from the present moment, together with whatever is still under way.
  void perform(const Script& script);

  /// Stops every block, queued ones too. Speech ends at once, and the body returns to rest. Returns the last
  /// word that was spoken, if it stopped any speech.
  std::string interrupt();

  void setAttention(Attention attention);

  /// Names a point to look or point at, or moves it; every frame is not too often. Throws Error.
  void setTarget(std::string_view name, const Position& position);

  /// Turns the dials, written as for Settings::setStyle. All follows within half a second, even in
  /// mid-gesture, and every frame is not too often. Throws Error.
  void setStyle(std::string_view effort, std::string_view shape);

  /// Changes the setting `emotion`. The torso follows at once, and gestures from the next block on.
  void setEmotion(std::string_view emotion);

  /// Changes a setting that can change live: `busyHand`, `dominantHand`, `emotion`, or a `weight.` one.
  /// Throws Error.
  void set(std::string_view key, std::string_view value);

  /// Gives your own animation's pose, for the rig's jointCount(), as the base that gestures ride on. Call it
  /// in each frame between advance() and pose(); `local` may be the buffer that pose() then fills. An empty
  /// one brings back the character's own posture. Only the first call allocates. Throws Error.
  void setBase(std::span<const JointPose> local);

  /// Blocks from now on take their gestures from `repertoire`, and all that is under way or queued carries
  /// on. Throws Error if it was made for another rig.
  void setRepertoire(const Repertoire& repertoire);

  /// Moves the clock on, and gives the feedback that falls due. The size of the steps has no effect on the
  /// motion.
  void advance(double seconds);

  /// Seconds since the character was made: the `globalTime` of its feedback.
  double time() const;

  /// The present pose. `local` has room for the rig's jointCount(); so has `world`, unless it is empty.
  /// `face`, unless it is empty, has room for its faceChannels(). What the `mask` setting names keeps the
  /// values that the caller put there. Allocates nothing and takes no lock.
  void pose(std::span<JointPose> local, std::span<WorldMatrix> world = {}, std::span<float> face = {}) const;

  /// What is being spoken aloud or is yet to be. Later blocks and interrupts can move or end it.
  std::vector<SpokenAudio> sounds() const;

  /// The same for Script::timed and SpeechOptions::deferSound: what has been voiced, and whatever else starts
  /// before `until` on the character's clock.
  std::vector<DeferredSound> deferredSounds(double until) const;

  /// The plan, as JSON, of the last block and of all that was still under way when it came.
  std::string plan() const;

 private:
  friend struct impl::Access;

  std::shared_ptr<impl::CharacterState> state_;
};

}  // namespace gestura
