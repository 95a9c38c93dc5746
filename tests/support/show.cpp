#include "support/show.hpp"

#include "body/mannequin/mannequin.hpp"
#include "formats/model/read_model.hpp"
#include "formats/pack/read_pack.hpp"
#include "formats/script/bml.hpp"

namespace gestura::test {
using namespace impl;

AvatarPtr mannequin() {
  static const AvatarPtr kMannequin = std::make_shared<const Avatar>(makeAvatar(mannequinSkeleton()));
  return kMannequin;
}

AvatarPtr loadAvatar(const std::filesystem::path& file) {
  return std::make_shared<const Avatar>(makeAvatar(readModel(file)));
}

PackPtr loadPack(const std::filesystem::path& path) {
  return std::make_shared<const impl::Pack>(readPack(path, {}));
}

PackPtr builtinPack() {
  static const PackPtr kPack = loadPack(sourceRoot() / "packs" / "builtin");
  return kPack;
}

AvatarPtr caricature(float girth, float head, float arms) {
  Model skeleton = mannequinSkeleton();
  for (const Side side : kSides) {
    const auto offset = [&](Bone left) -> Vec3& {
      return skeleton.skeleton.nodes[(*skeleton.declaredBones)[onSide(side, left)]].rest.translation;
    };
    offset(kLeftLowerArm) *= arms;
    offset(kLeftHand) *= arms;
    offset(kLeftUpperArm) *= (1 + girth) / 2;
  }
  Avatar dressed = makeAvatar(skeleton);
  const BoneMap& bones = dressed.rig.bones();
  const Vec3 neckTop = dressed.rig.body().joint[kHead];
  for (Mesh& mesh : dressed.model.meshes) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      const int node = dressed.model.skins[mesh.skin].joints[mesh.joints[i][0]];
      Vec3& position = mesh.positions[i];
      if (node == bones[kHead] || dressed.model.skeleton.isAncestor(bones[kHead], node)) {
        position = neckTop + (position - neckTop) * head;
      } else if (node == bones[kHips] || node == bones[kSpine] || node == bones[kChest] ||
                 node == bones[kUpperChest]) {
        position *= Vec3((1 + girth) / 2, 1, girth);
      }
    }
  }
  return std::make_shared<const Avatar>(makeAvatar(dressed.model));
}

RepertoirePtr repertoireOf(AvatarPtr avatar, Packs packs) {
  return std::make_shared<const impl::Repertoire>(std::move(avatar), std::move(packs));
}

std::vector<std::filesystem::path> corpusRigs() {
  return filesIn(corpus() / "rigs", {".glb", ".gltf", ".vrm", ".vrma", ".fbx"});
}

Show::Show(const RepertoirePtr& repertoire, const CharacterSettings& settings)
    : performer_(repertoire, settings, {heard_->warnings.handler(), heard_->log.handler()}) {}

Show& Show::send(std::string_view bml, Seconds time) {
  performer().perform(parseBml(bml, "test.bml", heard_->warnings.handler()), time);
  return *this;
}

Outcome Show::outcome(const std::string& id) const {
  for (const auto& [cue, entry] : plan().outcomes) {
    if (entry.id.ends_with(":" + id)) return entry;
  }
  throw std::runtime_error("no behaviour " + id);
}

HumanPose Show::pose(Seconds time) const {
  HumanPose human;
  performer_.poseAt(time, human);
  return human;
}

std::vector<Mat4> Show::world(Seconds time) const {
  const impl::Rig& rig = avatar().rig;
  Pose local(rig.skeleton().nodes.size());
  rig.apply(pose(time), local);
  return worldMatrices(rig.skeleton(), local);
}

Vec3 Show::position(Bone bone, Seconds time) const { return {world(time)[avatar().rig.bones()[bone]][3]}; }

Vec3 Show::wrist(Side side, Seconds time) const {
  const BoneFrames frames = boneFrames(avatar().rig.body(), pose(time));
  return frames[kUpperChest].toLocal(frames[onSide(side, kLeftHand)].position);
}

Peaks peaksOf(const std::function<Vec3(Seconds)>& position, Seconds from, Seconds to, double fps) {
  Peaks peaks;
  Vec3 last = position(from);
  Vec3 velocity(0);
  for (int frame = 1; from + frame / fps <= to; ++frame) {
    const Vec3 next = position(from + frame / fps);
    const Vec3 nextVelocity = (next - last) * static_cast<float>(fps);
    const float acceleration =
        frame > 1 ? glm::distance(nextVelocity, velocity) * static_cast<float>(fps) : 0;
    // Written so that a NaN wins.
    if (!(glm::length(nextVelocity) <= peaks.speed)) peaks.speed = glm::length(nextVelocity);
    if (!(acceleration <= peaks.acceleration)) peaks = {peaks.speed, acceleration, from + (frame - 1) / fps};
    last = next;
    velocity = nextVelocity;
  }
  return peaks;
}

Peaks wristPeaks(const Show& show) {
  Peaks both;
  for (const Bone hand : {kLeftHand, kRightHand}) {
    const Peaks own =
        peaksOf([&](Seconds time) { return show.position(hand, time); }, 0, show.plan().duration + 0.1);
    const float speed = std::max(own.speed, both.speed);
    if (!(own.acceleration <= both.acceleration)) both = own;
    both.speed = speed;
  }
  return both;
}

std::string gestureTag(const std::string& id, const std::string& lexeme, const std::string& attributes) {
  return "<gesture id='" + id + "' lexeme='" + lexeme + "' " + attributes + "/>\n";
}

}  // namespace gestura::test
