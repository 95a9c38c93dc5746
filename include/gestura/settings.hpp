#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "gestura/error.hpp"

namespace gestura {
namespace impl {
struct Access;
struct CharacterSettings;
}  // namespace impl

/// How a character chooses and joins its gestures. docs/bml.md and docs/planner.md list the keys.
class Settings {
 public:
  Settings();

  /// Throws Error for an unknown key or an unsuitable value.
  Settings& set(std::string_view key, std::string_view value);

  /// The same seed and scripts give the same performance.
  Settings& setSeed(std::uint64_t seed);

 private:
  friend struct impl::Access;

  std::shared_ptr<const impl::CharacterSettings> settings_;
};

struct CharacterOptions {
  Settings settings;
  WarningHandler onWarning;
  WarningHandler onLog;  ///< Takes the lines of `gestureRequest.gestureLog`.
};

}  // namespace gestura
