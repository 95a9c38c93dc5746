#pragma once

#include <map>

#include "body/retarget/retarget.hpp"
#include "formats/model/gltf/write/clip_library.hpp"
#include "formats/model/read_model.hpp"
#include "fuzz/fuzz.hpp"
#include "support/written.hpp"

namespace gestura::fuzz {

/// What comes before the first `separator`, and what comes after it.
inline std::pair<std::string_view, std::string_view> splitAt(std::string_view bytes, char separator) {
  const std::size_t at = std::min(bytes.find(separator), bytes.size());
  return {bytes.substr(0, at), bytes.substr(std::min(at + 1, bytes.size()))};
}

inline void requireFinite(const impl::Skeleton& skeleton, const impl::Pose& pose) {
  for (const impl::Mat4& world : worldMatrices(skeleton, pose))
    require(std::isfinite(glm::dot(world * impl::Vec4(1), impl::Vec4(1))), "a pose is finite");
}

/// The first and the last frame of its first clip.
inline impl::BakedMotion endsOf(const impl::Model& model) {
  const impl::Clip clip = model.clips.empty() ? impl::Clip() : model.clips[0];
  return {.frames = {samplePose(model.skeleton, clip, 0), samplePose(model.skeleton, clip, clip.duration)}};
}

inline void writeEachFormat(const impl::Model& model, const impl::BakedMotion& motion) {
  for (const impl::Pose& pose : motion.frames) requireFinite(model.skeleton, pose);
  const std::vector<int> joints = jointNodes(model, {});
  for (const bool animationOnly : {false, true}) glbBytes(model, motion, animationOnly);
  csvText(model.skeleton, motion, joints);
  if (!joints.empty()) bvhText(model.skeleton, motion, joints);
}

/// With the first clip of its own file, as a bake takes one from an earlier library.
inline void writeLibraries(const impl::Model& model, std::string_view bytes) {
  for (const bool animationOnly : {false, true}) {
    impl::ClipLibrary library(model, animationOnly, false);
    try {
      library.add({std::string(bytes), "a.glb"}, model.clips.empty() ? "" : model.clips[0].name);
    } catch (const Error&) {
      continue;
    }
    library.write([](std::string_view /*bytes*/) {});
  }
}

/// From an avatar to itself, in place.
inline void retargetFinitely(const impl::Avatar& avatar, impl::BakedMotion& motion) {
  impl::HumanMotion human{avatar.physique};
  for (const impl::Pose& pose : motion.frames) human.frames.push_back(avatar.rig.readFrames(pose));
  const impl::BodyMotion moved = retarget(human, *avatar.physique);
  for (std::size_t frame = 0; frame < motion.frames.size(); ++frame) {
    avatar.rig.apply(moved.poses[frame], motion.frames[frame]);
    requireFinite(avatar.model.skeleton, motion.frames[frame]);
  }
}

/// Reads `name` from among `files` and writes it. A humanoid is mapped, and its motion is retargeted to it.
inline void useModel(const std::string& name, const std::map<std::string, std::string_view>& files) {
  impl::Model model = impl::readModel(name, {.skeleton = "a.sk", .files = impl::FileSource(files)});
  writeEachFormat(model, endsOf(model));
  if (model.gltf) writeLibraries(model, files.at(name));

  // Making a figure for a bare skeleton takes far longer than all the rest, so most get a triangle instead.
  const bool getsFigure = model.meshes.empty() && files.at(name).size() % 32 == 0;
  if (model.meshes.empty() && !getsFigure)
    model.meshes.push_back({.positions = {impl::kX, impl::kY, impl::kZ}, .indices = {0, 1, 2}});
  std::optional<impl::Avatar> avatar;
  try {
    avatar = makeAvatar(std::move(model));
  } catch (const Error&) {
    return;
  }
  impl::BakedMotion motion = endsOf(avatar->model);
  retargetFinitely(*avatar, motion);
  if (avatar->model.gltf) glbBytes(avatar->model, motion);
  if (avatar->model.declaredBones) vrmaBytes(avatar->model, avatar->rig, motion);
}

}  // namespace gestura::fuzz
