#include "body/model/soundness.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "body/mapping/wrist.hpp"

namespace gestura::impl::inline body {
namespace {

std::string described(const Model& model, const BoneMap& bones, Bone bone) {
  return fmt::format("{} (\"{}\")", boneName(bone), model.skeleton.label(bones[bone]));
}

/// Sums whatever it is given, so that one NaN or infinity shows.
struct FiniteSum {
  double sum = 0;

  void add(Vec4 v) { sum += v.x + v.y + v.z + v.w; }
  void add(Vec3 v) { add(Vec4(v, 0)); }
  void add(const Mat4& matrix) { add(matrix * Vec4(1)); }
  void add(const Volume::End& end) { add(end.centre + end.radii); }
  void addAll(const auto& values) {
    for (const auto& value : values) add(value);
  }
};

}  // namespace

void requireProportions(const Model& model, const BoneMap& bones, std::span<const Vec3> positions,
                        float stature) {
  const float shortest = std::max(0.01F * stature, 1e-8F);
  const PerBone<Vec3> joints = jointPlaces(model.skeleton, bones, positions);
  const auto apart = [&](Bone a, Bone b) { return glm::distance(joints[a], joints[b]); };
  for (const Side side : kSides) {
    for (const Bone left : {kLeftLowerArm, kLeftHand, kLeftLowerLeg, kLeftFoot}) {
      const Bone bone = onSide(side, left);
      if (apart(bone, parentOf(bone)) > shortest) continue;
      fail({model.file}, described(model, bones, parentOf(bone)) + " has no length; check the mapping");
    }
  }
  for (const Bone bone : kBones) {
    if (bones.has(bone) && !(apart(bone, kHead) < 100 * stature))
      fail({model.file}, described(model, bones, bone) + " is far outside the body; check the mapping");
  }
}

void requireFinite(const Model& model, const Rig& rig, const Physique& physique) {
  Pose pose(model.skeleton.nodes.size());
  rig.apply(tPose(rig.body()), pose);
  FiniteSum all;
  all.addAll(worldMatrices(model.skeleton, pose));
  all.addAll(rig.body().joint);
  for (const Volume& volume : physique.volumes) all.addAll(std::array{volume.bottom, volume.top});
  for (const Skin& skin : model.skins) all.addAll(skin.inverseBind);
  for (const Mesh& mesh : model.meshes) {
    all.addAll(mesh.positions);
    all.addAll(mesh.weights);
    for (const MorphTarget& target : mesh.targets) all.addAll(target.positions);
  }
  if (std::isfinite(all.sum)) return;

  const std::vector<Mat4> rest = worldMatrices(model.skeleton, model.skeleton.restPose());
  for (int node = 0; node < model.skeleton.size(); ++node) {
    const auto isCarried = [&](int bone) {
      return bone == node || (bone != kNoNode && model.skeleton.isAncestor(node, bone));
    };
    if (std::isnormal(glm::determinant(rest[node])) || std::ranges::none_of(rig.bones().nodes, isCarried))
      continue;
    fail({model.file}, fmt::format("\"{}\" is scaled to nothing, so it cannot be posed; give it a scale of 1",
                                   model.skeleton.label(node)));
  }
  fail({model.file},
       "its joints or its mesh have no shape that can be posed; check the mapping and the bind pose");
}

}  // namespace gestura::impl::inline body
