#include "body/retarget/same_skeleton.hpp"

#include <glm/matrix.hpp>

#include "body/ik/leg.hpp"
#include "body/retarget/human_motion.hpp"
#include "body/retarget/node_pairs.hpp"

namespace gestura::impl::inline body {
namespace {

/// Every node's matrix in engine space.
std::vector<Mat4> engineMatrices(const Rig& rig, const Pose& pose) {
  const Mat4 toEngine = glm::inverse(rig.placement().matrix());
  std::vector<Mat4> matrices = worldMatrices(rig.skeleton(), pose);
  for (Mat4& matrix : matrices) matrix = toEngine * matrix;
  return matrices;
}

Quat rotationOf(const Mat4& matrix) { return properRotation(Mat3(matrix)); }

/// Gives each node of the target the turn from the T-pose that its source has, in engine space.
class NodeCopier {
 public:
  NodeCopier(const Rig& source, const Clip& clip, const Rig& target, std::span<const int> pairs, bool mirror,
             float lift)
      : source_(source),
        target_(target),
        mirror_(mirror),
        lift_(lift),
        sourceRest_(engineMatrices(source, source.tPose())),
        targetRest_(engineMatrices(target, target.tPose())),
        links_(pairs.size()) {
    const std::vector<int> opposites = mirror ? oppositeNodes(source) : std::vector<int>();
    std::vector<bool> keyed(sourceRest_.size());
    for (const NodeTrack& track : clip.tracks) keyed[track.node] = true;
    const int hips = target.bones()[kHips];
    for (int node = 0; node < std::ssize(pairs); ++node) {
      const int from = mirror && pairs[node] != kNoNode ? opposites[pairs[node]] : pairs[node];
      const bool moves = from != kNoNode && (keyed[from] || target.skeleton().isAncestor(hips, node));
      links_[node] = {.from = moves ? from : kNoNode, .leader = target.leader(node)};
    }
    for (const Drive& drive : target.drives()) {
      Link& link = links_[drive.node];
      link.driven = true;
      link.slides = drive.slides;
      if (drive.node == target.bones()[drive.pivot]) {
        link.from = source.bones()[mirror ? mirrored(drive.pivot) : drive.pivot];
      } else if (drive.slides && (mirror || link.from == kNoNode || !keyed[link.from])) {
        link.from = kNoNode;  // A handle follows its own side's limb, unless the clip says where it is.
      }
    }
    if (mirror) aimAtReflections();
  }

  /// `frames` are the bones of `from`, mirrored if the nodes are to be.
  Pose copy(const Pose& from, const BoneFrames& frames) const {
    Frame frame{from, engineMatrices(source_, from), Pose(links_.size())};
    target_.apply(poseOf(frames), frame.humanoid);
    frame.turns.fill(kNoRotation);
    Pose pose = place(frame);
    if (!mirror_) return follow(frame, pose);
    frame.turns = legTurns(target_.readFrames(pose), frames);
    return follow(frame, place(frame));
  }

 private:
  struct Link {
    int from = kNoNode;
    Bone leader = kHips;
    bool driven = false;
    bool slides = false;     ///< Its parent does not carry it.
    Quat aim = kNoRotation;  ///< Turns its bone in the T-pose onto the reflection of its counterpart's.
  };

  struct Frame {
    const Pose& source;
    std::vector<Mat4> sourceMatrices;
    Pose humanoid;          ///< The target, posed by the humanoid's bones alone.
    PerBone<Quat> turns{};  ///< Added in engine space to all that each bone leads.
    /// Takes each bone from where the humanoid alone puts it to where it is. Empty until that is known.
    std::vector<Mat4> shifts;
    std::vector<Mat4> humanoidMatrices;
  };

  template <typename Value>
  Value sided(Value value) const {
    return mirror_ ? mirrored(value) : value;
  }

  /// A recorded skeleton is never quite symmetric, not even along its spine.
  void aimAtReflections() {
    const Skeleton& skeleton = target_.skeleton();
    std::vector<int> aimedAt(links_.size(), kNoNode);
    for (const Bone end : {kHead, kLeftHand, kRightHand, kLeftFoot, kRightFoot}) {
      for (int child = target_.carrier(end); skeleton.isAncestor(target_.bones()[kHips], child);
           child = skeleton.nodes[child].parent) {
        const int node = skeleton.nodes[child].parent;
        Link& link = links_[node];
        if (aimedAt[node] != kNoNode) {  // A joint that forks cannot point both ways.
          if (aimedAt[node] != child) link.aim = kNoRotation;
          break;
        }
        aimedAt[node] = child;
        const Vec3 bone(targetRest_[child][3] - targetRest_[node][3]);
        if (link.from == kNoNode || links_[child].from == kNoNode || glm::length(bone) < 0.01F) continue;
        link.aim = rotationBetween(
            bone, mirrored(Vec3(sourceRest_[links_[child].from][3] - sourceRest_[link.from][3])));
      }
    }
  }

  /// Legs of unequal length would make the feet slide. A nearly straight one only swings, since a centimetre
  /// of its length is many at the knee.
  PerBone<Quat> legTurns(const BoneFrames& copied, const BoneFrames& wanted) const {
    const Body& body = target_.body();
    HumanPose pose = poseOf(copied);
    // The solver also squares a knee with its kneecap, which is not to count as a turn.
    for (const Side side : kSides) reachFoot(body, side, footFrames(body, pose)[side], pose);
    const BoneFrames before = boneFrames(body, pose);
    pose = poseOf(copied);
    for (const Side side : kSides) {
      const Bone foot = onSide(side, kLeftFoot);
      const Vec3 hip = before[onSide(side, kLeftUpperLeg)].position;
      const Vec3 leg = before[foot].position - hip;
      const Vec3 goal = leg + wanted[foot].position + kY * lift_ - copied[foot].position;
      const float stretch = glm::length(leg) / (body.lengthTo(foot) + body.lengthTo(parentOf(foot)));
      const float length = std::lerp(glm::length(leg), glm::length(goal), easeBetween(1.0, 0.92, stretch));
      reachFoot(body, side, {hip + unitOr(goal, -kY) * length, before[foot].rotation}, pose);
    }
    const BoneFrames after = boneFrames(body, pose);
    PerBone<Quat> turns;
    for (const Bone bone : kBones) turns[bone] = after[bone].rotation * glm::conjugate(before[bone].rotation);
    return turns;
  }

  /// Brings handles and other followers to the bones of `pose`.
  Pose follow(Frame& frame, const Pose& pose) const {
    if (std::ranges::none_of(links_, [](const Link& link) { return link.slides && link.from == kNoNode; }))
      return pose;
    frame.humanoidMatrices = engineMatrices(target_, frame.humanoid);
    const std::vector<Mat4> matrices = engineMatrices(target_, pose);
    for (const Bone bone : kBones) {
      const int node = target_.carrier(bone);
      frame.shifts.push_back(matrices[node] * glm::inverse(frame.humanoidMatrices[node]));
    }
    return place(frame);
  }

  Pose place(const Frame& frame) const {
    const Mat4 toEngine = glm::inverse(target_.placement().matrix());
    Pose pose = frame.humanoid;
    std::vector<Mat4> matrices(pose.size());
    for (int node = 0; node < std::ssize(pose); ++node) {
      const int parent = target_.skeleton().nodes[node].parent;
      const Mat4& above = parent == kNoNode ? toEngine : matrices[parent];
      const Link& link = links_[node];
      if (link.from != kNoNode) {
        copyNode(frame, node, above, pose[node]);
      } else if (link.slides && !frame.shifts.empty()) {
        const Mat4 matrix = frame.shifts[link.leader] * frame.humanoidMatrices[node];
        pose[node].translation = Vec3(glm::inverse(above) * matrix[3]);
        pose[node].rotation = glm::conjugate(rotationOf(above)) * rotationOf(matrix);
      }
      matrices[node] = above * toMatrix(pose[node]);
    }
    return pose;
  }

  /// What is at rest in the source is left exactly so, and then needs no track.
  void copyNode(const Frame& frame, int node, const Mat4& above, Transform& local) const {
    const Link& link = links_[node];
    const Transform& own = frame.source[link.from];
    const Transform& rest = source_.tPose()[link.from];
    const Mat4& matrix = frame.sourceMatrices[link.from];
    if (link.driven || own.rotation != rest.rotation || link.aim != kNoRotation) {
      const Quat turn = sided(rotationOf(matrix) * glm::conjugate(rotationOf(sourceRest_[link.from])));
      const Quat restAbove = rotationOf(targetRest_[node] * glm::inverse(toMatrix(target_.tPose()[node])));
      local.rotation = glm::normalize(glm::conjugate(rotationOf(above)) * frame.turns[link.leader] * turn *
                                      link.aim * restAbove * target_.tPose()[node].rotation);
    }
    if (link.slides) {
      local.translation = transformPoint(glm::inverse(above), sided(Vec3(matrix[3])) + kY * lift_);
    } else if (own.translation != rest.translation) {
      const int parent = source_.skeleton().nodes[link.from].parent;
      const Mat3 sourceAbove(parent == kNoNode ? glm::inverse(source_.placement().matrix())
                                               : frame.sourceMatrices[parent]);
      local.translation +=
          glm::inverse(Mat3(above)) * sided(sourceAbove * (own.translation - rest.translation));
    }
    if (own.scale != rest.scale) local.scale *= own.scale / rest.scale;
  }

  const Rig& source_;
  const Rig& target_;
  bool mirror_;
  float lift_;  ///< Metres that the whole motion is raised by.
  std::vector<Mat4> sourceRest_;
  std::vector<Mat4> targetRest_;
  std::vector<Link> links_;
};

}  // namespace

std::optional<std::vector<Pose>> copyMotion(const Avatar& source, const Clip& clip, const Avatar& target,
                                            double fps, bool mirror) {
  const std::optional<std::vector<int>> pairs = sameNodes(source.rig, target.rig);
  if (!pairs) return std::nullopt;
  HumanMotion motion = readMotion(source, clip, static_cast<float>(fps));
  if (mirror) motion = mirrored(motion);
  // Without a mesh, the height of the soles is a guess.
  const float taller = target.rig.body().joint[kHips].y - source.rig.body().joint[kHips].y;
  const NodeCopier copier(source.rig, clip, target.rig, *pairs, mirror,
                          std::abs(taller) < 1e-3F ? 0 : taller - floorOf(motion));
  std::vector<Pose> poses;
  poses.reserve(motion.frames.size());
  for (const BoneFrames& frames : motion.frames) {
    const float time = static_cast<float>(poses.size()) / motion.fps;
    poses.push_back(copier.copy(samplePose(source.model.skeleton, clip, time), frames));
  }
  return poses;
}

}  // namespace gestura::impl::inline body
