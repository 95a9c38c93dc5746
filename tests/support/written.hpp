#pragma once

#include "formats/model/write_motion.hpp"

// What the writers make, in memory.
namespace gestura::impl {

inline std::string glbBytes(const Model& model, const Reel& motion, bool animationOnly = false,
                            const FaceMotion& face = {}) {
  return bytesFrom(
      [&](const Sink& sink) { writeGlb(sink, model, motion, {.animationOnly = animationOnly}, face); });
}

inline std::string vrmaBytes(const Model& model, const Rig& rig, const Reel& motion,
                             const FaceMotion& face = {}) {
  return bytesFrom([&](const Sink& sink) { writeVrma(sink, model, rig, motion, face); });
}

inline std::string bvhText(const Skeleton& skeleton, const Reel& motion, std::span<const int> joints) {
  return bytesFrom([&](const Sink& sink) { writeBvh(sink, skeleton, motion, joints); });
}

inline std::string csvText(const Skeleton& skeleton, const Reel& motion, std::span<const int> joints) {
  return bytesFrom([&](const Sink& sink) { writeCsv(sink, skeleton, motion, joints); });
}

}  // namespace gestura::impl
