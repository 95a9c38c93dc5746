#pragma once

#include <nlohmann/json_fwd.hpp>

#include <span>
#include <string>
#include <vector>

#include "body/face/face_motion.hpp"
#include "body/model/model.hpp"
#include "core/sink.hpp"

// Every writer takes a model in metres with Y up, and a motion of at least one frame of all its nodes. A
// `face` is a view of that motion.
namespace gestura::impl::inline body {
class Rig;
}

namespace gestura::impl::inline formats {

struct GlbOptions {
  bool animationOnly =
      false;  ///< Keeps the nodes and the face, without geometry, images or other animations.
  bool compact = false;
  const nlohmann::ordered_json* extras = nullptr;  ///< Of the animation.
};

/// The model with `motion` as its first animation. A model read from glTF is passed through as it came.
void writeGlb(const Sink& sink, const Model& model, const Reel& motion, const GlbOptions& options = {},
              const FaceMotion& face = {});

/// The model as writeGlb writes it, without a motion; and the index of each of its skeleton's nodes there.
std::string restingGlbBytes(const Model& model);
int glbNodeIndex(const Model& model, int node);

/// VRM Animation 1.0: the humanoid bones, facing +Z and standing on y = 0, with expressions and gaze. The
/// face's mask applies to the bones too.
void writeVrma(const Sink& sink, const Model& model, const Rig& rig, const Reel& motion,
               const FaceMotion& face = {}, const GlbOptions& options = {});

/// The nodes worth writing as joints, in the skeleton's order: skin joints, mapped bones, what lies between
/// them, and their descendants other than meshes, cameras and lights.
std::vector<int> jointNodes(const Model& model, const BoneMap& bones);

/// The zero pose is the rest pose, moved so that the hips are at the origin. Position channels add to OFFSET.
void writeBvh(const Sink& sink, const Skeleton& skeleton, const Reel& motion, std::span<const int> joints);

/// One row per frame and joint: time,joint,x,y,z, in the world.
void writeCsv(const Sink& sink, const Skeleton& skeleton, const Reel& motion, std::span<const int> joints);

}  // namespace gestura::impl::inline formats
