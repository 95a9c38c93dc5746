#pragma once

#include <optional>
#include <vector>

#include "core/diagnostics.hpp"
#include "core/math.hpp"

namespace gestura::impl::inline formats {

/// A screenplay as it is written. Paths are as the text has them.
struct Dialogue {
  struct Role {
    std::string name;
    int line = 0;  ///< Of its header, or else of its first speech.
    std::string rig;
    std::string posture;
    std::optional<Vec3> place;
    std::optional<float> facing;  ///< Radians from +Z to +X.
    std::vector<std::pair<std::string, std::string>>
        settings;  ///< Keys of --set, "seed", "effort" and "shape".
  };

  struct Point {
    std::string name;
    Vec3 position;
  };

  struct Speech {
    std::size_t role = 0;
    int line = 0;
    std::string text;
    std::string to;  ///< Names, with commas between.
    std::string mood;
    std::string audio;
    std::string timings;
    std::optional<Seconds> pause;
    bool cutsIn = false;
  };

  std::string file;
  std::vector<Role> roles;
  std::vector<Point> targets;
  std::vector<Speech> speeches;
};

/// Throws Error.
Dialogue readDialogue(std::string_view bytes, const std::string& file, const WarningHandler& onWarning);

}  // namespace gestura::impl::inline formats
