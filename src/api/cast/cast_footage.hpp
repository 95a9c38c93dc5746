#pragma once

#include "api/footage.hpp"

namespace gestura::impl {

/// What an Animation of several characters holds.
struct CastFootage {
  struct Member {
    std::string name;
    std::shared_ptr<const Footage> footage;
    BoneFrame place;  ///< Takes the rig's world to the scene.
    std::size_t frameCount = 0;
    std::map<std::string, Vec4> colors;  ///< For the materials so named, to tell mannequins apart.

    /// The frame of its own that shows at one of the scene's. Past its end it stands still.
    std::size_t frameAt(std::size_t frame) const { return std::min(frame, frameCount - 1); }
  };

  std::string name;
  std::vector<CastMember> given;
  std::vector<Member> members;    ///< One for each of those.
  std::vector<SpokenLine> lines;  ///< In order of their starts.
  std::size_t frameCount = 0;
  double fps = 0;

  Seconds timeOf(std::size_t frame) const { return static_cast<double>(frame) / fps; }
  Seconds duration() const { return timeOf(frameCount - 1); }
};

/// Throws Error for a cast or lines that do not go together.
CastFootage castFootageOf(std::vector<CastMember> cast, std::vector<SpokenLine> lines, std::string name);

/// A member's frame with its place in its roots. `face` may be empty.
void placedPose(const CastFootage::Member& member, std::size_t frame, std::span<Transform> pose,
                std::span<float> face = {});

/// These three are as Animation's methods.
std::vector<std::string> castJointNames(const CastFootage& cast);
int castFaceChannelCount(const CastFootage& cast);
void castPose(const CastFootage& cast, std::size_t frame, std::span<JointPose> local,
              std::span<WorldMatrix> world, std::span<float> face);

}  // namespace gestura::impl
