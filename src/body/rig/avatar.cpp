#include "body/rig/avatar.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "body/ik/leg.hpp"
#include "body/mannequin/mannequin.hpp"
#include "body/model/motion_limits.hpp"
#include "body/model/reference_pose.hpp"
#include "body/model/soundness.hpp"
#include "body/rig/bind_avatar.hpp"
#include "body/rig/fit_physique.hpp"
#include "body/rig/t_pose.hpp"
#include "core/diagnostics.hpp"

namespace gestura::impl::inline body {
namespace {

Mapping findMapping(const Model& model, const MappingOverride& corrections) {
  const Pose bound = bindPose(model);
  if (model.clips.empty()) return mapHumanoid(model, bound, corrections);
  const Pose firstFrame = spreadPoses(model, 1).front();
  Mapping mapping;
  try {
    mapping = mapHumanoid(model, bound, corrections);
  } catch (const Error&) {
    mapping = mapHumanoid(model, firstFrame, corrections);
  }
  if (uprightness(model.skeleton, mapping.bones, bound) >= kUpright) return mapping;
  mapping = mapHumanoid(model, referencePose(model, mapping.bones), corrections);
  mapping.doubts.emplace_back(
      "the rest pose does not stand upright, so the straightest frame of the motion stands in");
  return mapping;
}

/// Estimated from bone lengths, so that the pose does not matter. In the file's unit.
float stature(const BoneMap& bones, std::span<const Vec3> positions) {
  const auto apart = [&](Bone a, Bone b) { return glm::distance(positions[bones[a]], positions[bones[b]]); };
  return 1.17F * (apart(kLeftFoot, kLeftLowerLeg) + apart(kLeftLowerLeg, kLeftUpperLeg) +
                  apart(kLeftUpperLeg, kHead));
}

float chooseUnit(const Model& model, float height, std::vector<std::string>& doubts) {
  const auto gives = [&](float unit, float shortest, float tallest) {
    return height * unit >= shortest && height * unit <= tallest;
  };
  if (model.metresPerUnit && gives(*model.metresPerUnit, 0.25F, 5)) return *model.metresPerUnit;
  for (const float metric : {1.0F, 0.01F, 0.001F}) {
    if (gives(metric, 0.85F, 2.6F)) return metric;
  }
  // Inches, decimetres, feet, and the 1/0.45 inch of the CMU recordings.
  constexpr std::array kOtherUnits{0.0254F, 0.1F, 0.3048F, 0.0254F / 0.45F};
  const auto known = std::ranges::find_if(kOtherUnits, [&](float unit) { return gives(unit, 1.35F, 2.1F); });
  const float unit = known != kOtherUnits.end() ? *known : 1.7F / height;
  doubts.push_back(fmt::format("its unit is taken to be {:.4g} m, which makes it about {:.2f} m tall", unit,
                               height * unit));
  return unit;
}

/// A bare motion may use another up axis than its own zero pose.
Vec3 chooseUp(const Model& model, const BoneMap& bones, std::span<const Vec3> reference) {
  const Vec3 atRest = nearestAxis(standingDirection(bones, reference));
  if (model.clips.empty() || !model.meshes.empty() || model.declaredBones) return atRest;
  Vec3 standing(0);
  Vec3 feet(0);
  for (const Pose& pose : spreadPoses(model, kPosesToSurvey)) {
    const std::vector<Vec3> positions = worldPositions(model.skeleton, pose);
    standing += standingDirection(bones, positions);
    feet += positions[bones[kLeftFoot]];
  }
  const Vec3 inMotion = nearestAxis(standing);
  // Someone lying down also points along another axis, but does not have their feet at its zero.
  const bool standsOnIt = std::abs(glm::dot(feet, inMotion)) < 0.2F * glm::dot(standing, inMotion);
  return inMotion == kY || standsOnIt ? inMotion : atRest;
}

/// Turns and then moves, in the world, the node that carries the whole body.
void moveBody(const Skeleton& skeleton, const BoneMap& bones, const Transform& move, Pose& pose) {
  int top = bones[kHips];
  const auto carried = [&](int node) {
    return node == kNoNode || node == top || skeleton.isAncestor(top, node);
  };
  while (skeleton.nodes[top].parent != kNoNode && !std::ranges::all_of(bones.nodes, carried))
    top = skeleton.nodes[top].parent;
  const int parent = skeleton.nodes[top].parent;
  const Mat4 above = parent == kNoNode ? Mat4(1) : worldMatrices(skeleton, pose)[parent];
  const Transform turn = toTransform(glm::inverse(above) * toMatrix(move) * above);
  pose[top].translation = turn.rotation * pose[top].translation + turn.translation;
  pose[top].rotation = turn.rotation * pose[top].rotation;
}

/// The zero pose of a bare motion may be anywhere, often centred on its pelvis. The motion's own world, with
/// its floor, is what engine space must match.
Rig bindRig(const Model& model, const BoneMap& bones) {
  Pose reference = referencePose(model, bones);
  Rig rig(model, bones, reference);
  if (model.clips.empty() || !model.meshes.empty() || model.declaredBones) return rig;

  std::vector<BoneFrames> survey;
  for (const Pose& pose : spreadPoses(model, kPosesToSurvey)) survey.push_back(rig.readFrames(pose));
  const BoneFrame& placement = rig.placement();
  const float floor = placement.position.y + floorOf(rig.body(), survey);
  const bool onZero = placement.position.y == 0 || floor > -0.1F * rig.body().legLength();
  const Quat turn = reference == bindPose(model) ? kNoRotation : glm::conjugate(placement.rotation);
  const Transform move{kY * (onZero ? 0 : floor) - turn * placement.position, turn};
  if (move == Transform{}) return rig;
  moveBody(model.skeleton, bones, move, reference);
  return {model, bones, reference};
}

/// Puts the floor at Y = 0, for the rest pose as well as the motion.
void lowerToFloor(Model& model, const BoneMap& bones, float floor) {
  placeModel(model, 1, kNoRotation, -floor * kY);
  const auto movesHips = [&](const Clip& clip) {
    return std::ranges::any_of(clip.tracks, [&](const NodeTrack& track) {
      return track.node == bones[kHips] && !track.translation.values.empty();
    });
  };
  if (model.clips.empty() || !model.meshes.empty() || !std::ranges::all_of(model.clips, movesHips)) return;
  Pose rest = model.skeleton.restPose();
  if (uprightness(model.skeleton, bones, rest) < kUpright) return;
  moveBody(model.skeleton, bones, {-fitTPose(model, bones, rest).placement.position.y * kY}, rest);
  model.skeleton.nodes[bones[kHips]].rest = rest[bones[kHips]];
}

}  // namespace

Avatar bindAvatar(Model model, const AvatarOptions& options) {
  Mapping mapping = findMapping(model, options.corrections);
  BoneMap& bones = mapping.bones;
  const Pose reference = referencePose(model, bones);
  const std::vector<Vec3> positions = worldPositions(model.skeleton, reference);
  const float height = stature(bones, positions);
  requireProportions(model, bones, positions, height);
  if (uprightness(model.skeleton, bones, reference) < kUpright / 2) {
    mapping.doubts.emplace_back("it never stands upright: it may be seated, four-legged or mapped wrongly");
  }
  const MappingOverride& given = options.corrections;
  const float unit = given.metresPerUnit ? *given.metresPerUnit : chooseUnit(model, height, mapping.doubts);
  const Vec3 up = given.up.value_or(chooseUp(model, bones, positions));

  const int nodesBefore = model.skeleton.size();
  placeModel(model, unit, up == kY ? kNoRotation : rotationBetween(up, kY), Vec3(0));
  for (int& node : bones.nodes) node += node == kNoNode ? 0 : model.skeleton.size() - nodesBefore;
  checkRange(model.skeleton, model.clips, model.file);

  Rig rig = bindRig(model, bones);
  if (options.standOnFloor && !model.gltf) {
    lowerToFloor(model, bones, rig.placement().position.y);
    rig = bindRig(model, bones);
  }
  return {std::move(model), std::move(rig), nullptr, std::move(mapping), unit, up};
}

Avatar makeAvatar(Model model, const AvatarOptions& options) {
  Avatar avatar = bindAvatar(std::move(model), options);
  if (avatar.model.meshes.empty()) addFigure(avatar.model, avatar.rig);
  avatar.face = FaceRig(avatar.model, avatar.mapping.bones);
  avatar.physique = std::make_shared<const Physique>(fitPhysique(avatar.model, avatar.rig, avatar.face));
  requireFinite(avatar.model, avatar.rig, *avatar.physique);
  return avatar;
}

std::shared_ptr<const Physique> standardPhysique() {
  static const std::shared_ptr<const Physique> kPhysique = makeAvatar(mannequinSkeleton()).physique;
  return kPhysique;
}

}  // namespace gestura::impl::inline body
