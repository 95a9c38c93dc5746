#include "body/retarget/same_skeleton.hpp"
#include "core/random.hpp"
#include "formats/model/read_model.hpp"
#include "support/files.hpp"
#include "synthetic_rig.hpp"

namespace gestura::test {
namespace {

using namespace impl;

constexpr const char* kTailAndHair = R"(
pelvis > tail1@hips+0,0,-0.1 > tail2@hips+0,-0.1,-0.3 > tail3@hips+0,-0.2,-0.5
head > hair1_$@head+0.08,0.1,-0.05 > hair2_$@head+0.1,-0.1,-0.1 > hair3_$@head+0.1,-0.3,-0.1)";

/// Every joint but the IK handles is turned some way of its own, and the hips are moved.
Avatar contorted() {
  Model model = buildRig(scheme("Unreal"), {.stance = Stance::A, .extraChains = kTailAndHair}).model;
  Clip& clip = model.clips.emplace_back();
  Random random(3);
  for (int node = model.skeleton.find("pelvis"); node < model.skeleton.size(); ++node) {
    const Node& joint = model.skeleton.nodes[node];
    if (joint.name.starts_with("ik_")) continue;
    const Vec3 turn(random.between(-0.3, 0.3), random.between(-0.3, 0.3), random.between(-0.3, 0.3));
    NodeTrack& track = clip.tracks.emplace_back(
        NodeTrack{.node = node, .rotation = {{0}, {joint.rest.rotation * fromRotationVector(turn)}}});
    if (joint.name == "pelvis") track.translation = {{0}, {joint.rest.translation + Vec3(0.2F, 0.1F, 0.3F)}};
  }
  return makeAvatar(model);
}

std::string otherSide(std::string name) {
  if (name.ends_with("_l") || name.ends_with("_r")) name.back() = name.back() == 'l' ? 'r' : 'l';
  return name;
}

TEST(SameSkeleton, CopiesAndMirrorsEveryJoint) {
  const Avatar avatar = contorted();
  const Skeleton& skeleton = avatar.model.skeleton;
  const Clip& clip = avatar.model.clips.front();
  const std::vector<Vec3> source = worldPositions(skeleton, samplePose(skeleton, clip, 0));
  for (const bool mirror : {false, true}) {
    const std::vector<Vec3> result =
        worldPositions(skeleton, copyMotion(avatar, clip, avatar, 30, mirror).value().front());
    for (const NodeTrack& track : clip.tracks) {
      const std::string& name = skeleton.nodes[track.node].name;
      const Vec3 expected =
          mirror ? source[skeleton.find(otherSide(name))] * Vec3(-1, 1, 1) : source[track.node];
      EXPECT_LT(glm::distance(result[track.node], expected), 1e-3) << name << mirror;
    }
    for (const auto& [handle, joint] :
         {std::pair("ik_hand_gun", "hand_r"), {"ik_hand_l", "hand_l"}, {"ik_foot_r", "foot_r"}})
      EXPECT_LT(glm::distance(result[skeleton.find(handle)], result[skeleton.find(joint)]), 1e-4)
          << handle << mirror;
  }
}

TEST(SameSkeleton, IsNotOneWithOtherJointsOrLengths) {
  const Avatar source = contorted();
  for (const SyntheticRig& other :
       {buildRig(scheme("Mixamo")), buildRig(scheme("Unreal"), {.legScale = 1.1F})})
    EXPECT_FALSE(copyMotion(source, source.model.clips.front(), makeAvatar(other.model), 30, false));
}

TEST(SameSkeleton, MirrorsARecordingWhoseSidesDiffer) {
  REQUIRE_CORPUS();
  const Avatar avatar = makeAvatar(readModel(corpus() / "bvh/cmu_01_01.bvh"), {.standOnFloor = false});
  const Skeleton& skeleton = avatar.model.skeleton;
  const Clip& clip = avatar.model.clips.front();
  const std::vector<Pose> poses = copyMotion(avatar, clip, avatar, 10, true).value();
  PerBone<float> worst{};
  for (std::size_t frame = 0; frame < poses.size(); ++frame) {
    const std::vector<Vec3> source =
        worldPositions(skeleton, samplePose(skeleton, clip, static_cast<float>(frame) / 10));
    const std::vector<Vec3> result = worldPositions(skeleton, poses[frame]);
    for (const Bone bone : {kHead, kLeftFoot, kRightFoot}) {
      const BoneMap& bones = avatar.rig.bones();
      worst[bone] = std::max(
          worst[bone], glm::distance(result[bones[bone]], source[bones[mirrored(bone)]] * Vec3(-1, 1, 1)));
    }
  }
  EXPECT_LT(worst[kHead], 1e-3);
  // A straight leg cannot make up for being the shorter one.
  const Body& body = avatar.rig.body();
  const float difference = body.lengthTo(kLeftLowerLeg) + body.lengthTo(kLeftFoot) -
                           body.lengthTo(kRightLowerLeg) - body.lengthTo(kRightFoot);
  EXPECT_LT(std::max(worst[kLeftFoot], worst[kRightFoot]), std::abs(difference) + 1e-3);
}

}  // namespace
}  // namespace gestura::test
