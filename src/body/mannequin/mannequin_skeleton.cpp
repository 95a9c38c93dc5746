#include <array>
#include <string>

#include "body/mannequin/mannequin.hpp"

namespace gestura::impl::inline body {

Model mannequinSkeleton() {
  const Body body = standardBody();
  Model model{.file = "mannequin", .format = "mannequin", .declaredBones = BoneMap(), .metresPerUnit = 1.0F};
  BoneMap& bones = *model.declaredBones;
  const auto addNode = [&](std::string name, Bone parent, Vec3 position) {
    const Vec3 origin = bones.has(parent) ? body.joint[parent] : Vec3(0);
    model.skeleton.nodes.push_back(
        {.name = std::move(name), .parent = bones[parent], .rest = {.translation = position - origin}});
    return model.skeleton.size() - 1;
  };
  for (const Bone bone : kBones)
    bones[bone] = addNode(std::string(boneName(bone)), parentOf(bone), body.joint[bone]);

  constexpr std::array<const char*, kFingerCount> kTips{"ThumbTip", "IndexTip", "MiddleTip", "RingTip",
                                                        "LittleTip"};
  addNode("headTop", kHead, body.headTop);
  for (const Side side : kSides) {
    const std::string prefix = side == kLeft ? "left" : "right";
    addNode(prefix + "ToesTip", onSide(side, kLeftToes), body.toeTip[side]);
    for (int finger = 0; finger < kFingerCount; ++finger)
      addNode(prefix + kTips[finger], fingerBone(side, finger, 2), body.fingertip[side][finger]);
  }
  return model;
}

}  // namespace gestura::impl::inline body
