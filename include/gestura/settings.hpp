#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gestura/detail.hpp"
#include "gestura/error.hpp"

namespace gestura {

/// Metres, in the space of the rig's world matrices.
using Position = std::array<float, 3>;

/// Where a rig stands in a scene: it is turned about the vertical, and then moved.
struct Placement {
  Position position{};  ///< Metres. Y is up.
  float heading = 0;    ///< Radians that it faces from +Z towards +X.
};

/// The text that Settings takes for a JSON value, as in a manifest: `{"time": 0.5}` gives "time=0.5", a list
/// its items with commas between, and null nothing. Throws Error.
std::string optionText(std::string_view json);

/// How a character chooses and joins its gestures. Its keys are those of --set, in docs/cli.md.
class Settings {
 public:
  Settings();

  /// Throws Error for an unknown key or an unsuitable value.
  Settings& set(std::string_view key, std::string_view value);

  /// The character's own Effort, such as "time=1,weight=0.5" or "punch", and Shape, such as "vertical=0.6".
  /// Either may be empty. Throws Error.
  Settings& setStyle(std::string_view effort, std::string_view shape);

  /// Names a point to look or point at. Set again with a later `time`, in seconds, it eases there by then.
  /// Throws Error.
  Settings& setTarget(std::string_view name, const Position& position, double time = 0);

  /// The same from text: "door=1,1.5,-2", or with a time, "door=1,1.5,-2@3".
  Settings& setTarget(std::string_view assignment);

  /// Keeps the gestures and stroke times of a saved plan. Performing throws Error where it cannot.
  Settings& lockPlan(const std::filesystem::path& plan);

  /// Plays the gestures over a clip on any rig, which loops from time 0. Without a `take` it is the file's
  /// first. Throws Error.
  Settings& setOver(const std::filesystem::path& clip, std::string_view take = {});

  /// The same seed and scripts give the same performance.
  Settings& setSeed(std::uint64_t seed);

  /// The same from text: "7", or "7.0" as spreadsheets write it. Throws Error.
  Settings& setSeed(std::string_view text);

  /// Any of these by the name of a manifest's column, as in {{"effort", "punch"}, {"seed", "7"}}. Throws
  /// Error.
  Settings& setOptions(const std::vector<std::pair<std::string, std::string>>& options);

 private:
  friend struct impl::Access;

  std::shared_ptr<const impl::CharacterSettings> settings_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

struct CharacterOptions {
  Settings settings;
  WarningHandler onWarning;
  WarningHandler onLog;  ///< Takes the lines of `gestureRequest.gestureLog`.
  /// Takes each element of BML feedback as it falls due. It may use the character.
  std::function<void(const std::string& xml)> onFeedback;
};

}  // namespace gestura
