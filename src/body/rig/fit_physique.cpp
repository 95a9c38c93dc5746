#include "body/rig/fit_physique.hpp"

#include <limits>

namespace gestura::impl::inline body {
namespace {

/// In engine space, with the bone that moves it most.
struct Triangle {
  std::array<Vec3, 3> corners;
  Bone bone;
  bool skinned;
};

std::vector<Bone> boneOfEachNode(const Rig& rig) {
  std::vector<Bone> bones(rig.skeleton().nodes.size(), kBoneCount);
  for (const Bone bone : kBones) {
    if (rig.bones().has(bone)) bones[rig.bones()[bone]] = bone;
  }
  for (const Drive& drive : rig.drives()) {
    if (!rig.bones().has(drive.pivot) && !drive.slides) bones[drive.node] = drive.pivot;  // A palm bone.
  }
  for (int node = 0; node < rig.skeleton().size(); ++node) {
    const int parent = rig.skeleton().nodes[node].parent;
    if (bones[node] == kBoneCount && parent != kNoNode) bones[node] = bones[parent];
  }
  return bones;
}

std::vector<Triangle> skinTriangles(const Model& model, const Rig& rig) {
  const std::vector<Mat4> world = worldMatrices(model.skeleton, rig.tPose());
  const std::vector<Bone> bones = boneOfEachNode(rig);
  std::vector<Triangle> triangles;
  for (const Mesh& mesh : model.meshes) {
    const bool skinned = mesh.skin >= 0 && !mesh.joints.empty();
    if (!skinned && mesh.node == kNoNode) continue;
    const std::vector<Mat4> matrices = vertexMatrices(model, mesh, world);
    const auto strongestNode = [&](std::uint32_t vertex) {
      int best = 0;
      for (int k = 1; k < 4; ++k) best = mesh.weights[vertex][k] > mesh.weights[vertex][best] ? k : best;
      return model.skins[mesh.skin].joints[mesh.joints[vertex][best]];
    };
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
      Triangle triangle{.bone = bones[skinned ? strongestNode(mesh.indices[i]) : mesh.node],
                        .skinned = skinned};
      for (int k = 0; k < 3; ++k) {
        const std::uint32_t vertex = mesh.indices[i + k];
        triangle.corners[k] =
            rig.placement().toLocal(transformPoint(matrices[vertex], mesh.positions[vertex]));
      }
      triangles.push_back(triangle);
    }
  }
  // Where there is skin, a rigid mesh is a prop. The trunk counts as one part.
  const auto partOf = [](const Triangle& triangle) { return triangle.bone < kNeck ? kHips : triangle.bone; };
  std::array<bool, kBoneCount + 1> hasSkin{};
  for (const Triangle& triangle : triangles) hasSkin[partOf(triangle)] |= triangle.skinned;
  std::erase_if(triangles,
                [&](const Triangle& triangle) { return !triangle.skinned && hasSkin[partOf(triangle)]; });
  return triangles;
}

struct Box {
  Vec3 low{std::numeric_limits<float>::infinity()};
  Vec3 high{-std::numeric_limits<float>::infinity()};

  void add(Vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
};

class Measurer {
 public:
  Measurer(const Model& model, const Rig& rig) : triangles_(skinTriangles(model, rig)) {}

  /// The outline where the plane through `guess` cuts `bones`, or `guess` where that finds too little.
  Volume::End section(const Volume::End& guess, std::initializer_list<Bone> bones) const {
    const float height = guess.centre.y;
    Box box;
    for (const Triangle& triangle : triangles_) {
      for (int k = 0; k < 3; ++k) {
        const Vec3 a = triangle.corners[k];
        const Vec3 b = triangle.corners[(k + 1) % 3];
        if ((a.y < height) == (b.y < height) || std::ranges::count(bones, triangle.bone) == 0) continue;
        box.add(a + (b - a) * ((height - a.y) / (b.y - a.y)));
      }
    }
    const Vec3 radii = (box.high - box.low) / 2.0F;
    if (!(radii.x > 0.4F * guess.radii.x && radii.z > 0.4F * guess.radii.z)) return guess;
    // A sword, a tail or a bag juts out on one side, so the narrower side gives the width.
    const float width =
        std::max(std::min(box.high.x - guess.centre.x, guess.centre.x - box.low.x), 0.6F * radii.x);
    const float depth = std::min(radii.z, 1.4F * width);
    return {{guess.centre.x, height, box.high.z - depth}, {width, guess.radii.y, depth}};
  }

  Box extent(Bone bone, bool skinOnly = false) const {
    Box box;
    for (const Triangle& triangle : triangles_) {
      if (triangle.bone != bone || (skinOnly && !triangle.skinned)) continue;
      for (const Vec3 corner : triangle.corners) box.add(corner);
    }
    return box;
  }

 private:
  std::vector<Triangle> triangles_;
};

Volume onBone(const Body& body, Bone bone, Volume::End bottom, Volume::End top) {
  bottom.centre -= body.joint[bone];
  top.centre -= body.joint[bone];
  return {bone, bottom, top};
}

void fitTorso(const Measurer& mesh, Physique& physique) {
  const Body& body = physique.body;
  const Vec3 pelvis = (body.joint[kLeftUpperLeg] + body.joint[kRightUpperLeg]) / 2.0F;
  const Vec3 shoulders = (body.joint[kLeftUpperArm] + body.joint[kRightUpperArm]) / 2.0F;
  const float halfSpan = glm::distance(body.joint[kLeftUpperArm], shoulders);
  const float length = std::max(shoulders.y - pelvis.y, 0.5F * halfSpan);
  const auto level = [&](float height, float width, float depth) {
    Vec3 centre = pelvis + (shoulders - pelvis) * height;
    centre.y = pelvis.y + length * height;
    return mesh.section(
        {centre, {width * halfSpan, 0.16F * length, depth * halfSpan}},
        {kHips, kSpine, kChest, kUpperChest, kLeftShoulder, kRightShoulder, kLeftUpperLeg, kRightUpperLeg});
  };
  const std::array levels{level(0, 0.9F, 0.58F), level(0.33F, 0.72F, 0.52F), level(0.68F, 0.8F, 0.6F),
                          level(0.9F, 0.85F, 0.52F)};
  physique.volumes[kPelvisVolume] = onBone(body, kHips, levels[0], levels[1]);
  physique.volumes[kBellyVolume] = onBone(body, kChest, levels[1], levels[2]);
  physique.volumes[kChestVolume] = onBone(body, kUpperChest, levels[2], levels[3]);
}

void fitHead(const Measurer& mesh, Physique& physique) {
  const Body& body = physique.body;
  const Vec3 joint = body.joint[kHead];
  const float estimated = body.headTop.y - joint.y;
  const float measured = mesh.extent(kHead).high.y - joint.y;
  const float height = measured > 0.6F * estimated ? measured : estimated;
  const auto level = [&](float at, float dome) {
    return mesh.section({joint + Vec3(0, at, 0.08F) * height, Vec3(0.42F, dome, 0.52F) * height},
                        {kHead, kJaw});
  };
  physique.volumes[kHeadVolume] = onBone(body, kHead, level(0.25F, 0.45F), level(0.55F, 0.45F));
}

void fitThigh(const Measurer& mesh, Side side, Physique& physique) {
  const Body& body = physique.body;
  const Bone thigh = onSide(side, kLeftUpperLeg);
  const Vec3 span = body.offset(onSide(side, kLeftLowerLeg));
  const auto level = [&](float at, float radius) {
    return mesh.section({body.joint[thigh] + span * at, Vec3(radius * glm::length(span))}, {thigh});
  };
  physique.volumes[side == kLeft ? kLeftThighVolume : kRightThighVolume] =
      onBone(body, thigh, level(0.85F, 0.13F), level(0.25F, 0.19F));
}

/// Flesh gives a little, so the limbs count as somewhat thinner than they are drawn.
/// Rigid parts say too little about flesh.
void fitLimbs(const Measurer& mesh, Physique& physique) {
  const Body& body = physique.body;
  const float handLength = body.handLength(kLeft);
  const float usualElbow = 0.03F * physique.size();
  const float usualHand = 0.11F * handLength;
  const Box forearm = mesh.extent(kLeftLowerArm, true);
  const Box hand = mesh.extent(kLeftHand, true);
  physique.elbowRadius = std::clamp(0.35F * (forearm.high.y - forearm.low.y), usualElbow, 3 * usualElbow);
  physique.handRadius = std::clamp(0.3F * (hand.high.y - hand.low.y), usualHand, 3.5F * usualHand);
  if (!body.present[kLeftMiddleProximal] && hand.high.x > body.joint[kLeftHand].x) {
    physique.handScale = std::clamp((hand.high.x - body.joint[kLeftHand].x) / handLength, 0.7F, 2.0F);
  }
}

}  // namespace

Physique fitPhysique(const Model& model, const Rig& rig) {
  const Measurer mesh(model, rig);
  Physique physique{rig.body()};
  fitTorso(mesh, physique);
  fitHead(mesh, physique);
  fitLimbs(mesh, physique);
  for (const Side side : kSides) fitThigh(mesh, side, physique);
  return physique;
}

}  // namespace gestura::impl::inline body
