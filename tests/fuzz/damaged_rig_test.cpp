#include "api/access.hpp"
#include "body/mannequin/mannequin.hpp"
#include "body/model/motion_limits.hpp"
#include "core/random.hpp"
#include "fuzz/use_model.hpp"
#include "support/files.hpp"

namespace gestura::fuzz {
namespace {

using impl::Bone;
using impl::Model;
using impl::Vec3;
using testing::HasSubstr;

/// Collapses, stretches, turns or regrafts one joint, most often of the trunk or a limb.
void damage(Model& model, impl::Random& random) {
  constexpr std::array kFactors{0.0F, 0.0F, 0.0F, -1.0F, 1e-20F, 1e-6F, 1e-3F, 0.05F, 20.0F, 1e3F, 1e7F};
  auto bone = impl::kBones[random.below(impl::kBoneCount)];
  if (isFinger(bone)) bone = impl::kBones[random.below(impl::kBoneCount)];
  const float factor = kFactors[random.below(kFactors.size())];
  const auto axis = static_cast<int>(random.below(3));
  const std::size_t kind = random.below(7);
  const std::size_t other = random.next();
  for (const Bone side : {bone, mirrored(bone)}) {
    const int index = model.skeleton.find(boneName(side));
    impl::Node& node = model.skeleton.nodes[index];
    if (kind <= 1) node.rest.translation *= factor;
    if (kind == 2) node.rest.translation[axis] = factor;
    if (kind == 3) node.rest.scale *= factor;
    if (kind == 4) node.rest.scale[axis] = factor;
    if (kind == 5) node.rest.rotation = glm::angleAxis(impl::kPi / (1 + other % 2), impl::Mat3(1)[axis]);
    if (kind == 6 && index > 0) node.parent = static_cast<int>(other % (index + 1)) - 1;
    if (!isSided(bone) || other % 3 == 0) break;
  }
}

std::shared_ptr<const impl::Avatar> avatarOf(Model model) {
  return std::make_shared<const impl::Avatar>(makeAvatar(std::move(model)));
}

/// The mannequin's skeleton with a mesh of one triangle, which is quicker to make than its figure.
Model plainModel() {
  Model model = impl::mannequinSkeleton();
  model.meshes.push_back({.positions = {impl::kX, impl::kY, impl::kZ}, .indices = {0, 1, 2}});
  return model;
}

bool performsFinitely(const std::shared_ptr<const impl::Avatar>& avatar) {
  const Rig rig = impl::Access::make<Rig>(avatar);
  Character character((Repertoire(rig)));
  character.setTarget("door", {1, 1, 2});
  character.perform(Script::parse(R"(<bml><gesture lexeme="ME" stroke="0.6"/><gaze target="door" start="0"/>
    <pointing target="door" stroke="2"/><head lexeme="NOD" start="1"/></bml>)"));
  std::vector<JointPose> local(rig.jointCount());
  std::vector<WorldMatrix> world(local.size());
  for (int step = 0; step < 10; ++step) {
    character.advance(0.3);
    character.pose(local, world);
    for (const WorldMatrix& matrix : world) {
      if (!std::ranges::all_of(std::bit_cast<std::array<float, 16>>(matrix),
                               [](float x) { return std::isfinite(x); }))
        return false;
    }
  }
  return true;
}

TEST(DamagedRig, IsRefusedOrPerformsWithFinitePoses) {
  constexpr int kRigs = 60;
  int accepted = 0;
  for (int seed = 0; seed < kRigs; ++seed) {
    impl::Random random(seed);
    Model model = seed % 10 == 0 ? impl::mannequinSkeleton() : plainModel();
    if (random.below(2) == 0) model.declaredBones.reset();
    for (std::size_t left = 1 + random.below(6); left > 0; --left) damage(model, random);
    std::shared_ptr<const impl::Avatar> avatar;
    if (test::errorOf([&] { avatar = avatarOf(model); }) != "no error") continue;
    ++accepted;
    EXPECT_TRUE(performsFinitely(avatar)) << "seed " << seed;
  }
  EXPECT_GT(accepted, kRigs / 4);
}

TEST(DamagedRig, AClipThatCollapsesTheBonesOfASoundOneStaysFinite) {
  const std::shared_ptr<const impl::Avatar> avatar = avatarOf(plainModel());
  for (int seed = 0; seed < 300; ++seed) {
    impl::Random random(seed);
    Model damaged = avatar->model;
    for (std::size_t left = 1 + random.below(12); left > 0; --left) damage(damaged, random);
    damaged.skeleton.nodes[damaged.skeleton.find("leftLowerArm")].rest.translation *= seed % 2;
    if (test::errorOf([&] { impl::checkRange(damaged.skeleton, {}, ""); }) != "no error") continue;
    impl::BakedMotion motion{.frames = {avatar->model.skeleton.restPose(), damaged.skeleton.restPose()}};
    EXPECT_NO_THROW(retargetFinitely(*avatar, motion)) << "seed " << seed;
  }
}

TEST(DamagedRig, TheErrorNamesTheNode) {
  const auto errorWith = [](Bone bone, const impl::Transform& rest) {
    Model model = impl::mannequinSkeleton();
    model.skeleton.nodes[(*model.declaredBones)[bone]].rest = rest;
    return test::errorOf([&] { avatarOf(model); });
  };
  EXPECT_THAT(errorWith(impl::kLeftHand, {}), HasSubstr("(\"leftLowerArm\") has no length"));
  EXPECT_THAT(errorWith(impl::kJaw, {Vec3(1e4F)}), HasSubstr("(\"jaw\") is far outside the body"));
  EXPECT_THAT(errorWith(impl::kHead, {.translation = 0.1F * impl::kY, .scale = Vec3(0)}),
              HasSubstr("\"head\" is scaled to nothing"));
}

}  // namespace
}  // namespace gestura::fuzz
