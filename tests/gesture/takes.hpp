#pragma once

#include "core/random.hpp"
#include "gesture/asset/keypoint_motion.hpp"
#include "support/show.hpp"

/// Motions whose gestures and marks are known, for the code that has to find them.
namespace gestura::test {

/// A built-in gesture, with its author's marks.
inline const impl::Asset& written(const std::string& lexeme, impl::Hands hands = impl::Hands::Right) {
  static const PackPtr kPack = builtinPack();
  return *std::ranges::find_if(kPack->entries, [&](const impl::MapEntry& entry) {
            return entry.lexeme == lexeme && entry.hand == hands;
          })->asset;
}

inline void hold(impl::HumanMotion& motion, float seconds) {
  motion.frames.insert(motion.frames.end(), static_cast<std::size_t>(seconds * motion.fps),
                       impl::BoneFrames(motion.frames.back()));
}

inline void append(impl::HumanMotion& motion, const impl::HumanMotion& more) {
  motion.frames.insert(motion.frames.end(), more.frames.begin(), more.frames.end());
}

/// Moves each hand by up to `most` metres along each axis, anew 30 times a second, as a tracker does.
inline impl::HumanMotion withNoise(impl::HumanMotion motion, float most, std::uint64_t seed) {
  impl::Random random(seed);
  for (const impl::Bone hand : {impl::kLeftHand, impl::kRightHand}) {
    impl::Vec3 error(0);
    for (std::size_t frame = 0; frame < motion.frames.size(); ++frame) {
      if (frame % 2 == 0)
        error = {random.between(-most, most), random.between(-most, most), random.between(-most, most)};
      motion.frames[frame][hand].position += error;
    }
  }
  return motion;
}

}  // namespace gestura::test
