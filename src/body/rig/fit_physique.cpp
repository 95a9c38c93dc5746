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

  /// The middle of the far end of what `bone` moves, along the unit vector `along`. `depth` is that end's.
  std::optional<Vec3> endOf(Bone bone, Vec3 along, float depth) const {
    std::vector<Vec3> corners;
    for (const Triangle& triangle : triangles_) {
      if (triangle.bone == bone)
        corners.insert(corners.end(), triangle.corners.begin(), triangle.corners.end());
    }
    float farthest = -std::numeric_limits<float>::infinity();
    for (const Vec3 corner : corners) farthest = std::max(farthest, glm::dot(corner, along));
    Box end;
    for (const Vec3 corner : corners) {
      if (glm::dot(corner, along) >= farthest - depth) end.add(corner);
    }
    return corners.empty() ? std::nullopt : std::optional((end.low + end.high) / 2.0F);
  }

  /// The lines in which the plane at `x` cuts the head.
  std::vector<std::array<Vec3, 2>> profile(float x) const {
    std::vector<std::array<Vec3, 2>> lines;
    for (const Triangle& triangle : triangles_) {
      if (triangle.bone != kHead && triangle.bone != kJaw) continue;
      std::array<Vec3, 2> ends{};
      std::size_t found = 0;
      for (int k = 0; k < 3; ++k) {
        const Vec3 a = triangle.corners[k];
        const Vec3 b = triangle.corners[(k + 1) % 3];
        if ((a.x < x) != (b.x < x)) ends[found++] = a + (b - a) * ((x - a.x) / (b.x - a.x));
      }
      if (found > 0) lines.push_back(ends);
    }
    return lines;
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

/// The height of the vertices that the shapes of `pose` move farthest along `axis`, if the rig has any.
std::optional<float> heightMovedBy(const Model& model, const Rig& rig, const FaceRig& face,
                                   const FacePose& pose, int axis) {
  std::vector<float> shown(face.channels().size());
  face.weigh(pose, shown);
  std::vector<float> weights(model.morphs.size());
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (const FaceChannel& channel = face.channels()[i]; !channel.isExpression())
      weights[channel.morph] = shown[i] - channel.rest;
  }
  const std::vector<Mat4> world = worldMatrices(model.skeleton, rig.tPose());
  const Vec3 along = rig.placement().rotation * Mat3(1)[axis];
  double total = 0;
  double height = 0;
  for (const Mesh& mesh : model.meshes) {
    if (mesh.targets.empty() || (mesh.skin < 0 && mesh.node == kNoNode)) continue;
    const std::vector<Mat4> matrices = vertexMatrices(model, mesh, world);
    std::vector<Vec3> moved = mesh.positions;
    addMorphs(mesh, weights, moved, {});
    for (std::size_t i = 0; i < moved.size(); ++i) {
      if (moved[i] == mesh.positions[i]) continue;
      const double move = glm::dot(Mat3(matrices[i]) * (moved[i] - mesh.positions[i]), along);
      total += move * move * move * move;
      height += move * move * move * move *
                rig.placement().toLocal(transformPoint(matrices[i], mesh.positions[i])).y;
    }
  }
  return total > 1e-16 ? std::optional(static_cast<float>(height / total)) : std::nullopt;
}

/// The lips are what narrows for an "oo", the eyes what blinks, and the chin what juts out most below.
void fitFeatures(const Measurer& mesh, const Model& model, const Rig& rig, const FaceRig& face,
                 Physique& physique) {
  const Body& body = physique.body;
  const Vec3 joint = body.joint[kHead];
  const float top = physique.height();
  const std::vector<std::array<Vec3, 2>> profile = mesh.profile(joint.x + 1e-3F * (top - joint.y));
  const auto outline = [&](Place place) { return joint + physique.landmark(place, kLeft).local; };
  const auto inHead = [&](std::optional<float> y) {
    return y && *y < top && *y > 1.5F * joint.y - 0.5F * top ? y : std::nullopt;
  };
  FacePose pose;
  pose[Viseme::U] = pose.shapes[kMouthPucker] = 1;
  const std::optional<float> lips = inHead(heightMovedBy(model, rig, face, pose, 0));
  const std::optional<float> eyes =
      inHead(body.present[kLeftEye] ? body.joint[kLeftEye].y
                                    : heightMovedBy(model, rig, face, symmetricFace({{kEyeBlinkLeft}}), 1));

  std::optional<Vec3> chin;
  const float lowest = lips ? *lips - 0.3F * (top - *lips) : joint.y - 0.5F * (top - joint.y);
  for (const auto& [point, other] : profile) {
    const bool fits = point.y > lowest && point.y < lips.value_or(top);
    if (fits && (!chin || glm::dot(point - *chin, Vec3(0, -1, 0.8F)) > 0)) chin = point;
  }
  if (!chin) return;
  const auto place = [&](Place which, Vec3 point) {
    // A snout, a beard or a brim is no face.
    if (glm::distance(point, outline(which)) < 0.4F * (top - joint.y))
      physique.features[static_cast<int>(which)] = (point - outline(which)) * Vec3(0, 1, 1);
  };
  const auto onFront = [&](float y) {
    Vec3 front(joint.x, y, -std::numeric_limits<float>::infinity());
    const float reach = 0.02F * (top - chin->y);  // Across the slit between the lips.
    for (const auto& [a, b] : profile) {
      if (std::min(a.y, b.y) > y + reach || std::max(a.y, b.y) < y - reach) continue;
      front.z = std::max(front.z, a.y == b.y ? a.z : std::lerp(a.z, b.z, saturate((y - a.y) / (b.y - a.y))));
    }
    return front;
  };
  const float mouth = lips.value_or(std::lerp(chin->y, top, 0.17F));
  place(Place::Chin, *chin);
  place(Place::Mouth, onFront(mouth));
  place(Place::Forehead,
        onFront(eyes && *eyes > mouth ? *eyes + 0.6F * (*eyes - mouth) : std::lerp(chin->y, top, 0.68F)));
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

/// A skeleton seldom says where a finger ends.
void fitFingertips(const Measurer& mesh, Body& body) {
  for (const Side side : kSides) {
    const float length = body.handLength(side);
    for (int finger = 0; finger < kFingerCount; ++finger) {
      const Vec3 tip = body.fingertip[side][finger];
      int last = 2;
      while (last > 0 && !body.present[fingerBone(side, finger, last)]) --last;
      const Bone bone = fingerBone(side, finger, last);
      const std::optional<Vec3> end = mesh.endOf(bone, unitOr(tip - body.joint[bone], kX), 0.04F * length);
      if (end && glm::distance(*end, tip) < 0.2F * length) body.beyondTip[side][finger] = *end - tip;
    }
  }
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

Physique fitPhysique(const Model& model, const Rig& rig, const FaceRig& face) {
  const Measurer mesh(model, rig);
  Physique physique{rig.body()};
  fitTorso(mesh, physique);
  fitHead(mesh, physique);
  fitFeatures(mesh, model, rig, face, physique);
  fitFingertips(mesh, physique.body);
  fitLimbs(mesh, physique);
  for (const Side side : kSides) fitThigh(mesh, side, physique);
  return physique;
}

}  // namespace gestura::impl::inline body
