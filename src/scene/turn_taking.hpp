#pragma once

#include "scene/addressing.hpp"
#include "scene/response.hpp"

namespace gestura::impl::inline scene {

/// One character's speech. Times are on the scene's clock, but for those from `origin`.
struct SpeakingTurn {
  const Participant* speaker = nullptr;
  Seconds origin = 0;  ///< Of its prosody and addressing.
  Interval heard;      ///< From its first word to its last, or to where it is cut off.
  Prosody prosody;
  Addressing addressing;
  std::uint64_t seed = 0;
  bool isStreamed = false;  ///< Its end is known only once a pause has passed.
};

/// Where the party look during a turn, and when its listeners nod. `others` are the turns around it.
std::vector<Response> responsesTo(const SpeakingTurn& turn, std::span<const SpeakingTurn* const> others,
                                  const Party& party);

}  // namespace gestura::impl::inline scene
