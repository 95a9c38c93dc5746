#pragma once

#include "gestura/settings.hpp"
#include "stage/performer.hpp"

namespace gestura::impl {

/// What a Character holds, and shares with whatever drives it.
struct CharacterState {
  Performer performer;
  Seconds now = 0;

  /// What the mask leaves to the caller, by index, with room to keep its values while a pose is computed.
  std::vector<std::pair<int, Transform>> maskedNodes;
  std::vector<std::pair<int, float>> maskedChannels;
};

Listeners listenersOf(const CharacterOptions& options);

/// Throws Error for an empty name, or a position that is not finite.
Vec3 checkedTarget(std::string_view name, const Position& position);

}  // namespace gestura::impl
