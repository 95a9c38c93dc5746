#include "synthetic_rig.hpp"

#include <glm/matrix.hpp>

#include <map>

#include "core/random.hpp"
#include "core/text.hpp"

namespace gestura::test {
namespace {

using namespace impl;

std::string replaced(std::string text, char mark, const std::string& with) {
  for (std::size_t at = text.find(mark); at != text.npos; at = text.find(mark, at + with.size()))
    text.replace(at, 1, with);
  return text;
}

float number(std::string_view text) { return static_cast<float>(parseNumber(text).value()); }

HumanPose stancePose(const Body& body, Stance stance) {
  HumanPose pose = tPose(body);
  const float drop = stance == Stance::T ? 0.0F : stance == Stance::A ? 45.0F : 82.0F;
  pose.rotation[kLeftUpperArm] = glm::angleAxis(-drop * kDegree, kZ);
  if (stance == Stance::A) pose.rotation[kLeftLowerArm] = glm::angleAxis(-20 * kDegree, kY);
  if (stance == Stance::PalmsForward) pose.rotation[kLeftHand] = glm::angleAxis(-90 * kDegree, kX);
  for (const Bone bone : {kLeftUpperArm, kLeftLowerArm, kLeftHand})
    pose.rotation[mirrored(bone)] = mirrored(pose.rotation[bone]);
  return pose;
}

class Builder {
 public:
  Builder(const Scheme& scheme, const RigOptions& options) : scheme_(scheme), options_(options) {
    const float ankle = body_.joint[kLeftFoot].y;
    const float legs = body_.joint[kLeftUpperLeg].y - ankle;
    for (Vec3& joint : body_.joint)
      joint.y += std::clamp(joint.y - ankle, 0.0F, legs) * (options.legScale - 1);
    body_.headTop.y += legs * (options.legScale - 1);
    for (auto& hand : body_.fingertip) {
      for (Vec3& tip : hand) tip.y += legs * (options.legScale - 1);
    }
    joints_.push_back({.name = "scene", .weighted = false});
  }

  SyntheticRig build() {
    const std::string chains = scheme_.chains + "\n" + options_.extraChains;
    for (const std::string_view line : split(chains, "\n")) {
      for (const Side side : kSides) {
        for (int finger = 1; finger <= (line.find('%') == line.npos ? 1 : 4); ++finger) {
          if (side == kRight && line.find('$') == line.npos) continue;
          const std::string name = scheme_.fingers.empty() ? "" : scheme_.fingers[finger - 1];
          addChain(replaced(replaced(std::string(line), '$', scheme_.sides[side]), '%', name), side, finger);
        }
      }
    }
    const std::vector<Mat4> bound = place(stancePose(body_, options_.stance));
    const std::vector<Mat4> rest = options_.savedMidAnimation ? place(livelyPose(body_)) : bound;
    rig_.model.file = scheme_.name;
    for (std::size_t i = 0; i < joints_.size(); ++i) {
      const Joint& joint = joints_[i];
      const Mat4 local = joint.parent == kNoNode ? rest[i] : glm::inverse(rest[joint.parent]) * rest[i];
      rig_.model.skeleton.nodes.push_back(
          {options_.named ? joint.name : "", joint.parent, toTransform(local)});
      rig_.carriers.push_back(options_.reflected ? mirrored(joint.carrier) : joint.carrier);
      rig_.boneAxes.push_back(Mat3(toMatrix({.scale = {options_.reflected ? -1 : 1, 1, 1}})) *
                              glm::mat3_cast(joint.axes));
    }
    if (scheme_.skinned) addSkin(bound);
    return rig_;
  }

 private:
  struct Joint {
    std::string name;
    int parent = kNoNode;
    Bone carrier = kHips;
    Vec3 offset{0};  ///< From the carrier's joint.
    Quat axes = kNoRotation;
    bool weighted = true;
  };

  Vec3 spanOf(Bone bone) const {
    const Side side = sideOf(bone);
    const int digit = asLeft(bone) - kLeftThumbMetacarpal;
    if (bone == kHead) return body_.headTop - body_.joint[bone];
    if (asLeft(bone) == kLeftToes) return body_.toeTip[side] - body_.joint[bone];
    if (asLeft(bone) == kLeftHand) return body_.offset(fingerBone(side, 2, 0));
    if (digit >= 0 && digit % 3 == 2) return body_.fingertip[side][digit / 3] - body_.joint[bone];
    return body_.offset(static_cast<Bone>(bone + 1));
  }

  int jointNamed(std::string_view name) const {
    const auto found = std::ranges::find(joints_, name, &Joint::name);
    return found != joints_.end() ? static_cast<int>(found - joints_.begin())
                                  : skipped_.at(std::string(name));
  }

  void addChain(const std::string& line, Side side, int finger) {
    int parent = kNoNode;
    for (const std::string_view part : split(line, ">")) {
      const std::string_view entry = trimmed(part);
      if (entry.empty()) return;
      parent = parent == kNoNode ? jointNamed(entry) : addJoint(entry, parent, side, finger);
    }
  }

  int addJoint(std::string_view entry, int parent, Side side, int finger) {
    Joint joint{.parent = parent, .weighted = !entry.starts_with('!')};
    entry.remove_prefix(joint.weighted ? 0 : 1);
    const std::size_t mark = entry.find_first_of("=@");
    joint.name = entry.substr(0, mark);
    const std::string_view where = entry.substr(mark + 1);
    const std::size_t detail = where.find_first_of(":+");
    const std::string role(where.substr(0, detail));
    if (role.size() == 1) {
      joint.carrier = fingerBone(side, finger, role[0] - '0');
    } else if (role == "palm") {
      joint.carrier = onSide(side, kLeftHand);
      joint.offset = body_.offset(fingerBone(side, finger, 0)) * 0.3F;
    } else {
      joint.carrier = boneNamed(role) ? *boneNamed(role) : onSide(side, boneNamed("left" + role).value());
    }
    if (std::ranges::count(options_.without, asLeft(joint.carrier)) > 0) return skipped_[joint.name] = parent;
    if (detail != where.npos && where[detail] == ':') {
      joint.offset = spanOf(joint.carrier) * number(where.substr(detail + 1));
    } else if (detail != where.npos) {
      const auto xyz = split(where.substr(detail + 1), ",");
      joint.offset = {number(xyz[0]) * outward(side), number(xyz[1]), number(xyz[2])};
    }
    joint.axes = fromRotationVector({random_.between(-2, 2), random_.between(-2, 2), random_.between(-2, 2)});
    const auto node = static_cast<int>(joints_.size());
    if (entry[mark] == '=') rig_.truth[options_.reflected ? mirrored(joint.carrier) : joint.carrier] = node;
    joints_.push_back(joint);
    return node;
  }

  Mat4 toFile() const {
    return toMatrix(
        {Vec3(0), options_.orientation, Vec3(options_.reflected ? -1 : 1, 1, 1) * options_.unitsPerMetre});
  }

  std::vector<Mat4> place(const HumanPose& pose) const {
    const BoneFrames frames = boneFrames(body_, pose);
    std::vector<Mat4> world;
    for (const Joint& joint : joints_) {
      const BoneFrame& frame = frames[joint.carrier];
      const Mat4 inBody = toMatrix({frame.toWorld(joint.offset), frame.rotation * joint.axes});
      world.push_back(joint.parent == kNoNode ? toFile() : toFile() * inBody);
    }
    return world;
  }

  /// One vertex for each joint, and one under each ankle for the soles.
  void addSkin(const std::vector<Mat4>& bound) {
    Skin& skin = rig_.model.skins.emplace_back();
    Mesh& mesh = rig_.model.meshes.emplace_back(Mesh{.skin = 0});
    for (std::size_t node = 1; node < joints_.size(); ++node) {
      skin.joints.push_back(static_cast<int>(node));
      skin.inverseBind.push_back(glm::inverse(bound[node]) * toFile());
      if (!joints_[node].weighted) continue;
      const Vec3 place(glm::inverse(toFile()) * bound[node][3]);
      mesh.positions.push_back(asLeft(joints_[node].carrier) == kLeftFoot ? across(place, kY) : place);
      mesh.joints.push_back({static_cast<std::uint16_t>(node - 1)});
      mesh.weights.emplace_back(1, 0, 0, 0);
    }
  }

  const Scheme& scheme_;
  const RigOptions& options_;
  Body body_ = standardBody();
  Random random_{1};
  std::vector<Joint> joints_;
  std::map<std::string, int> skipped_;  ///< To the joint that stands in for it as a parent.
  SyntheticRig rig_;
};

}  // namespace

SyntheticRig buildRig(const Scheme& scheme, const RigOptions& options) {
  return Builder(scheme, options).build();
}

HumanPose livelyPose(const Body& body) {
  HumanPose pose = tPose(body);
  pose.hips += Vec3(0.1F, -0.12F, 0.05F);
  Random random(7);
  for (const Bone bone : kBones) {
    const float most = bone <= kHead ? 0.25F : 0.6F;
    pose.rotation[bone] = fromRotationVector(
        {random.between(-most, most), random.between(-most, most), random.between(-most, most)});
  }
  return pose;
}

std::string differences(const Skeleton& skeleton, const BoneMap& found, const BoneMap& truth) {
  const auto label = [&](int node) { return node == kNoNode ? "nothing" : skeleton.label(node); };
  std::string text;
  for (const Bone bone : kBones) {
    if (found[bone] == truth[bone]) continue;
    text += std::string(boneName(bone)) + " is " + label(found[bone]) + ", not " + label(truth[bone]) + "\n";
  }
  return text;
}

}  // namespace gestura::test
