#pragma once

#include "body/retarget/human_motion.hpp"
#include "gestura/learn_speaker.hpp"
#include "speaker/learn/observation.hpp"

namespace gestura::impl {

/// A motion at any rate, on any body.
Observation observeMotion(const HumanMotion& motion, Visible visible = {});

/// The parts of a take in which somebody talks. Throws Error.
std::vector<Observation> readSpeakerTake(const SpeakerTake& take, const SpeakerOptions& options);

}  // namespace gestura::impl
