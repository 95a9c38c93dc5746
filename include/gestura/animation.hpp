#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gestura/detail.hpp"
#include "gestura/pack.hpp"
#include "gestura/script.hpp"
#include "gestura/settings.hpp"

namespace gestura {

/// Is told, now and then, how much of a long job is done: from 0 to 1.
using ProgressHandler = std::function<void(double done)>;

struct TimedScript {
  Script script;
  double time = 0;  ///< Seconds: when the character receives it.
};

struct RenderOptions {
  CharacterOptions character;
  double fps = 60;
  ProgressHandler onProgress;
  bool idleEnds = false;  ///< Starts and ends on the idle's first frame, so that lines join in any order.
};

struct ConvertOptions {
  std::optional<Rig> character;  ///< Unset: the motion keeps its own skeleton and positions.
  std::string take;              ///< Which of the file's clips. Empty: the first.
  std::string effort;            ///< Both as for Settings::setStyle.
  std::string shape;
  bool mirror = false;
  double fps = 60;
  LoadOptions source;
};

struct SaveOptions {
  bool animationOnly = false;  ///< Leaves the geometry out of a GLB. The face stays.
  ProgressHandler onProgress;
  WarningHandler onWarning;
  int width = 1280;  ///< Pixels of a video. Both must be even.
  int height = 720;
  std::string
      camera;  ///< Of a video or a player: "cuts", to whoever of a cast speaks, or "wide". Empty: cuts.
  std::string
      background;        ///< Of a video: "floor", a colour such as "#00b140", or "transparent". Empty: floor.
  bool compact = false;  ///< Fits the keys of a GLB or a VRMA to within 1 mm at every joint.
  std::string name;      ///< Of the clip in a GLB or a VRMA. Empty: `save` names it after its file.
};

struct CastMember;

/// What one of a cast says at a stretch.
struct SpokenLine {
  std::string speaker;
  std::vector<std::string> to;  ///< Empty: everybody.
  double start = 0;             ///< Seconds.
  double end = 0;
  std::string text;  ///< Without tags.
};

/// A motion baked onto a rig, ready to be written. It is constant, and copies share it. Everything throws
/// Error.
class Animation {
 public:
  static Animation render(const Repertoire& repertoire, const std::vector<TimedScript>& scripts,
                          const RenderOptions& options = {});
  static Animation convert(const std::filesystem::path& motion, const ConvertOptions& options = {});

  /// Several characters as one animation, whose joints are "Name/joint". All have one frame rate, and one
  /// that ends early stands still. `lines` give the subtitles and the cuts; without any, they are the
  /// members' speech. `name` is the clip's.
  static Animation together(std::vector<CastMember> cast, std::vector<SpokenLine> lines = {},
                            std::string name = "scene");

  /// What `together` was given. Empty for one character.
  std::vector<CastMember> cast() const;

  /// What is said, in order. Outside a cast the speaker has no name.
  std::vector<SpokenLine> lines() const;

  /// Frame `n` is at n / fps() seconds.
  std::size_t frameCount() const;
  double fps() const;

  /// Those of its rig; or of the motion's own skeleton, after `convert` without a character.
  std::vector<std::string> jointNames() const;
  int faceChannelCount() const;

  /// One frame, as Character::pose gives it. What the `mask` setting names is at rest. The joints and face
  /// channels of a cast follow each other, and its roots carry the placements.
  void pose(std::size_t frame, std::span<JointPose> local, std::span<WorldMatrix> world = {},
            std::span<float> face = {}) const;

  /// By extension: .glb, .vrma, .bvh, .csv, .arkit.csv, .tsv, .png, .html, .wav, .srt, .vtt, or with ffmpeg
  /// on PATH .mp4, .webm or .mov. The file is written whole or not at all, and never over one that the
  /// animation was made from. With "{name}" in the path a cast writes a file for each character, as do
  /// savePlan and saveFeedback.
  void save(const std::filesystem::path& file, const SaveOptions& options = {}) const;

  /// What `save` would write to a file with that extension, such as ".glb".
  std::string encode(const std::string& extension, const SaveOptions& options = {}) const;

  /// Whether anything is spoken aloud, without which there is no .wav.
  bool hasSound() const;

  /// What was decided, as JSON.
  std::string plan() const;
  void savePlan(const std::filesystem::path& file) const;

  /// BML feedback, one element a line.
  std::string feedback() const;
  void saveFeedback(const std::filesystem::path& file) const;

 private:
  friend struct impl::Access;
  friend class Video;

  explicit Animation(std::shared_ptr<const impl::Footage> footage) : footage_(std::move(footage)) {}

  void write(const std::function<void(std::string_view)>& sink, const std::filesystem::path& file,
             const SaveOptions& options) const;

  std::shared_ptr<const impl::Footage> footage_;  ///< Of a cast, only its first member's.
  std::shared_ptr<const impl::CastFootage> cast_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

struct CastMember {
  std::string name;
  Animation animation;  ///< In its rig's own space.
  Placement placement;
};

}  // namespace gestura
