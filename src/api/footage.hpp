#pragma once

#include <filesystem>
#include <memory>

#include "behavior/utterance.hpp"
#include "body/face/face_motion.hpp"
#include "body/model/motion_limits.hpp"
#include "body/rig/avatar.hpp"
#include "core/sink.hpp"
#include "gestura/animation.hpp"
#include "schedule/plan.hpp"

namespace gestura::impl {

/// The first `length` seconds of `audio`, heard from `start` on the footage's clock.
struct Sound {
  std::shared_ptr<const Audio> audio;
  Seconds start = 0;
  Seconds length = 0;
};

/// What an Animation holds.
struct Footage {
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Avatar> avatar;  ///< Null for a skeleton that is no humanoid.
  std::string whyNoAvatar;
  Reel motion;
  Plan plan;
  std::optional<FaceCurves> faceCurves;  ///< Of a converted clip.
  Mask mask;
  std::vector<Sound> soundtrack;
  std::optional<Reel> base;  ///< Of an additive clip: what the performance adds to.
};

/// With the name of `file` as the clip's, unless they have one.
SaveOptions namedAfter(const std::filesystem::path& file, SaveOptions options);

/// Refuses more nodes times frames than `most`.
std::size_t checkedFrameCount(double duration, double fps, const Skeleton& skeleton,
                              double most = kMostJointFrames);

Footage footageOn(const std::shared_ptr<const Avatar>& avatar, Reel motion = {});

/// Of the avatar's nodes, without a face.
Reel reelOf(const std::shared_ptr<const Avatar>& avatar, std::vector<HumanPose> poses, std::string name,
            double fps);

/// Throws Error, which says that the `output` needs one, if there is none.
const Avatar& humanoidOf(const Footage& footage, std::string_view output);

FaceMotion faceMotionOf(const Footage& footage);

/// The motion with what the mask leaves alone at rest.
Reel maskedMotion(const Footage& footage);

/// One frame of that, and its weights unless `face` is empty.
void maskedPose(const Footage& footage, std::size_t frame, std::span<Transform> pose, std::span<float> face);

/// The bytes of `file`, by its extension.
void writeFootage(const Sink& sink, const Footage& footage, const std::filesystem::path& file,
                  const SaveOptions& options);
std::string encodeFootage(const Footage& footage, const std::filesystem::path& file,
                          const SaveOptions& options);

}  // namespace gestura::impl
