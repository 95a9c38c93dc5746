#pragma once

#include "body/model/reel.hpp"
#include "body/rig/mask.hpp"
#include "core/sink.hpp"

/// A face for programs that have their own rig of it. Both owe nothing to the character's morphs.
namespace gestura::impl::inline formats {

/// ARKit's 52 weights and the turns of head and eyes, as Epic's Live Link Face records them.
void writeArkitCsv(const Sink& sink, const Rig& rig, const Reel& motion, const Mask& mask);

/// When each mouth shape begins, as Rhubarb Lip Sync's TSV. A face that has no speech to it, such as a
/// captured one, is read by its shapes in place of visemes.
void writeMouthCues(const Sink& sink, const Reel& motion, const Mask& mask, bool hasSpeech);

}  // namespace gestura::impl::inline formats
