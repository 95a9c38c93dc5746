#include "live/osc/unity_bones.hpp"

#include "live/osc/names.hpp"

namespace gestura::live::osc {
namespace {

PerUnityBone<UnityBoneFacts> listBones() {
  PerUnityBone<UnityBoneFacts> bones;
  const auto add = [&](int bone, const std::string& name, int parent, Vec3 offset, bool isOptional) {
    bones[bone] = {name, name, parent, offset, isOptional};
  };
  add(kHips, "Hips", -1, {0, 0.96F, 0}, false);
  add(kSpine, "Spine", kHips, {0, 0.09F, 0}, false);
  add(kChest, "Chest", kSpine, {0, 0.12F, 0}, true);
  add(kUpperChest, "UpperChest", kChest, {0, 0.12F, 0}, true);
  add(kNeck, "Neck", kUpperChest, {0, 0.18F, 0}, true);
  add(kHead, "Head", kNeck, {0, 0.1F, 0}, false);
  add(kJaw, "Jaw", kHead, {0, 0.02F, 0.02F}, true);
  add(kEye, "Eye", kHead, {0.03F, 0.07F, 0.08F}, true);
  add(kUpperLeg, "UpperLeg", kHips, {0.09F, -0.05F, 0}, false);
  add(kLowerLeg, "LowerLeg", kUpperLeg, {0, -0.42F, 0}, false);
  add(kFoot, "Foot", kLowerLeg, {0, -0.41F, 0}, false);
  add(kToes, "Toes", kFoot, {0, -0.06F, 0.12F}, true);
  add(kShoulder, "Shoulder", kUpperChest, {0.03F, 0.13F, 0}, true);
  add(kUpperArm, "UpperArm", kShoulder, {0.15F, 0, 0}, false);
  add(kLowerArm, "LowerArm", kUpperArm, {0.29F, 0, 0}, false);
  add(kHand, "Hand", kLowerArm, {0.26F, 0, 0}, false);
  constexpr std::array<Vec3, 5> kKnuckles{{{0.022F, -0.01F, 0.02F},
                                           {0.09F, 0, 0.029F},
                                           {0.093F, 0, 0.008F},
                                           {0.089F, 0, -0.012F},
                                           {0.081F, 0, -0.031F}}};
  int next = kThumb;
  for (const std::string finger : {"Thumb", "Index", "Middle", "Ring", "Little"}) {
    const Vec3 along = next == kThumb ? Vec3(0.7071F, 0, 0.7071F) : Vec3(1, 0, 0);
    add(next, finger + "Proximal", kHand, kKnuckles[(next - kThumb) / 3], true);
    add(next + 1, finger + "Intermediate", next, along * 0.041F, true);
    add(next + 2, finger + "Distal", next + 1, along * (next == kThumb ? 0.032F : 0.025F), true);
    next += 3;
  }
  bones[kThumb].vrmName = "ThumbMetacarpal";
  bones[kThumb + 1].vrmName = "ThumbProximal";

  for (int bone = 0; bone < kEye; ++bone) bones[bone].vrmName[0] = lowerCase(bones[bone].name[0]);
  for (int bone = kEye; bone < kFirstRightBone; ++bone) {
    UnityBoneFacts& left = bones[bone];
    const auto parent = static_cast<UnityBone>(left.parent);
    bones[onSide(1, static_cast<UnityBone>(bone))] = {"Right" + left.name, "right" + left.vrmName,
                                                      parent < kEye ? parent : onSide(1, parent),
                                                      onSide(1, left.offset), left.isOptional};
    left.name.insert(0, "Left");
    left.vrmName.insert(0, "left");
  }
  return bones;
}

}  // namespace

const PerUnityBone<UnityBoneFacts>& unityBones() {
  static const PerUnityBone<UnityBoneFacts> kBones = listBones();
  return kBones;
}

}  // namespace gestura::live::osc
