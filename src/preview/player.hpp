#pragma once

#include <string>

#include "body/rig/body.hpp"
#include "core/sink.hpp"

namespace gestura::impl::inline preview {

struct PlayerSound {
  Writer write;  ///< Null if it is silent.
  std::string_view mediaType;
  Seconds lead = 0;  ///< Of silence, which a decoder gives before time 0.
};

struct PlayerContent {
  std::string title;
  Writer glb;                ///< Its first animation is played.
  std::string timelineJson;  ///< The plan.
  BoneFrame placement;       ///< Where the character stands, and which way it faces: see footing().
  float height = 0;          ///< Of the character, in metres.
  float neckHeight = 0;
  PlayerSound sound;
  std::string stagingJson;  ///< Its cuts, subtitles and background: see web/src/staging.ts.
};

/// One HTML file that plays `content` offline. Throws Error in a build without GESTURA_PLAYER.
void writePlayer(const Sink& sink, const PlayerContent& content);

}  // namespace gestura::impl::inline preview
