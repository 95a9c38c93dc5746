#pragma once

#include "preview/film/angles.hpp"

namespace gestura::impl::inline preview {

/// A line of a scene, with actors by their indices.
struct ActorLine {
  std::size_t speaker = 0;
  std::vector<std::size_t> addressed;
  Seconds start = 0;
  Seconds end = 0;
};

/// It lasts until the next.
struct CameraCut {
  Seconds start = 0;
  std::optional<std::size_t> speaker;  ///< Unset: the wide shot.
  CameraAngle angle;
};

inline constexpr Seconds kShortestCut = 1.5;

/// The first is the wide shot, at time 0. It comes back for overlaps, quick exchanges and long silences, so
/// that whoever speaks is in the picture. `lines` are in order of their starts.
std::vector<CameraCut> planCuts(const Blocking& blocking, std::span<const ActorLine> lines);

}  // namespace gestura::impl::inline preview
