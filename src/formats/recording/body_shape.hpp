#pragma once

#include <span>

#include "capture/input/frame.hpp"
#include "formats/recording/sampling.hpp"

namespace gestura::impl::inline formats {

/// A position for each joint of a device, in any unit.
using JointCloud = std::vector<Vec3>;

inline constexpr std::size_t kFiguresToJudge = 48;

/// False for zeros, NaN and absurd numbers.
bool isPlaced(Vec3 position);

/// Real recordings stay under 0.2, and joints in a wrong order are rarely under 0.35.
inline constexpr float kMostOddness = 0.33F;

struct BodyShape {
  /// Grows with odd proportions, bones that change length and joints far from their parents.
  float oddness = 0;
  float lean = 0;  ///< 0 upright, 1 lying, 2 upside down.
  float size = 0;  ///< 1 for an adult in metres.

  bool isHuman() const { return oddness < kMostOddness; }
};

BodyShape judgeBody(const Device& device, std::span<const JointCloud> figures);

/// Whether a device whose positions should follow the hips has them somewhere in a picture instead.
bool isInImageSpace(const Device& device, std::span<const JointCloud> figures);

inline constexpr std::string_view kImageLandmarks =
    "these are image landmarks, which are not in metres; save the world landmarks "
    "(pose_world_landmarks in Python, worldLandmarks in JavaScript)";

/// How well the joints' orientations follow their limbs: 1 if an axis of each always lies along its bone.
float boneAlignment(const Device& device, std::span<const BodyFrame> frames);

}  // namespace gestura::impl::inline formats
