#pragma once

#include "capture/solve_recording.hpp"

namespace gestura::test {

using Frames = std::vector<impl::BoneFrames>;

/// The bones of `character` as its own nodes carry them.
Frames onCharacter(const impl::HumanMotion& solved, const impl::Avatar& character);

struct Spread {
  float median = 0;
  float p95 = 0;
};

/// Degrees between the solved upper arms and forearms and the tracker's, where its joints are all tracked and
/// it is not flipped.
struct ArmError {
  Spread inRoom;   ///< After the one rotation that fits best.
  Spread onTorso;  ///< Each in the frame of its own shoulders and hips.
};
ArmError armError(const impl::Recording& recording, const Frames& frames);

/// The most that happens from one frame to the next.
struct Steps {
  float swingDegrees = 0;  ///< Of an upper arm, forearm or hand.
  float twistDegrees = 0;
  float stretch = 0;  ///< Metres, of a limb's bone from its first length.
  float sinking = 0;  ///< Metres that a sole is under the floor.
};
Steps largestSteps(const Frames& frames, const impl::Body& body);

/// The most metres that `left` or its right counterpart moves in `stride` frames.
float longestMove(std::span<const impl::BoneFrames> frames, impl::Bone left, std::size_t stride = 1);

/// How deep the deepest wrist or knuckle ever lies in the body's volumes, in metres. Negative is a gap.
float deepestHand(std::span<const impl::BoneFrames> frames, const impl::Physique& physique);

struct TruthError {
  float joints = 0;       ///< Mean metres, of shoulders, elbows, wrists, hips, knees and ankles.
  float palmDegrees = 0;  ///< Mean.
  float slide = 0;        ///< The most metres that an ankle moves while the true one stays within 5 mm.
  float meanSlide = 0;
};
/// After the turn about Y and the move that fit best, or with `fromHips`, from between the hip joints.
TruthError truthError(const impl::HumanMotion& truth, const Frames& frames, bool fromHips);

}  // namespace gestura::test
