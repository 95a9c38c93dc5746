#include <glm/gtc/type_ptr.hpp>

#include <cstring>
#include <numeric>
#include <random>

#include "api/allocations.hpp"
#include "c/owned.hpp"
#include "gestura/host_rig.hpp"

namespace gestura::test {
namespace {

using glm::quat;
using glm::vec3;
using testing::HasSubstr;

/// A host's coordinates, told by where a character's left, top and front point in them.
struct Host {
  const char* name;
  int32_t up;
  bool leftHanded;
  float unit;
  vec3 left, top, front;
  vec3 origin{0};
  float armatureScale = 1;

  vec3 place(vec3 metres) const {
    return origin + (left * metres.x + top * metres.y + front * metres.z) / unit;
  }
};

std::ostream& operator<<(std::ostream& out, const Host& host) { return out << host.name; }

const Host kUnity{"Unity", GESTURA_Y_UP, true, 1, {-1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
const Host kUnreal{"Unreal", GESTURA_Z_UP, true, 0.01F, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
const Host kHosts[]{
    kUnity,
    kUnreal,
    {"UnityScaledArmature", GESTURA_Y_UP, true, 1, {0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {3, 0, -2}, 100},
    {"UnrealFacingX", GESTURA_Z_UP, true, 0.01F, {0, -1, 0}, {0, 0, 1}, {1, 0, 0}, {50, -200, 0}},
    {"Godot", GESTURA_Y_UP, false, 1, {-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
    {"Blender", GESTURA_Z_UP, false, 1, {1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
};

struct Frame {
  vec3 position{0};
  quat rotation{1, 0, 0, 0};
  float scale = 1;
};

/// Forward kinematics as a host does it, knowing nothing of handedness.
Frame worldOf(int joint, const std::vector<int32_t>& parents, const std::vector<gestura_transform>& local) {
  if (joint < 0) return {};
  const Frame above = worldOf(parents[joint], parents, local);
  const auto& [at, turn, scale] = local[joint];
  return {above.position + above.rotation * glm::make_vec3(at) * above.scale,
          above.rotation * quat(turn[3], turn[0], turn[1], turn[2]), above.scale * scale[0]};
}

/// The mannequin's joints and an armature above them, shuffled, and each with axes of its own.
struct Described {
  Described(const gestura_rig* mannequin, const Host& host) : host(host) {
    const int count = ok(gestura_rig_joint_count(mannequin));
    std::vector<gestura_transform> own(count);
    std::vector<int32_t> ownParents(count);
    ok(gestura_rig_rest_pose(mannequin, own.data(), count));
    for (int i = 0; i < count; ++i) ok(gestura_rig_joint_parent(mannequin, i, &ownParents[i]));

    std::mt19937 random(7);
    std::normal_distribution<float> normal;
    const auto anyRotation = [&] {
      return glm::normalize(quat{normal(random), normal(random), normal(random), normal(random)});
    };
    slot.resize(count + 1);
    std::iota(slot.begin(), slot.end(), 0);
    std::ranges::shuffle(slot, random);
    names.resize(slot.size());
    parents.resize(slot.size());
    rest.resize(slot.size());
    std::vector<Frame> frames(slot.size());
    const auto add = [&](int joint, int parent, const std::string& name, vec3 position) {
      const Frame above = parent < 0 ? Frame() : frames[parent];
      frames[joint] = {position, anyRotation(), host.armatureScale};
      const vec3 at = glm::conjugate(above.rotation) * (position - above.position) / above.scale;
      const quat turn = glm::conjugate(above.rotation) * frames[joint].rotation;
      const float scale = host.armatureScale / above.scale;
      rest[joint] = {{at.x, at.y, at.z}, {turn.x, turn.y, turn.z, turn.w}, {scale, scale, scale}};
      parents[joint] = parent;
      names[joint] = name;
    };
    add(slot.back(), -1, "Armature", host.origin);
    for (int i = 0; i < count; ++i) {
      add(slot[i], ownParents[i] < 0 ? slot.back() : slot[ownParents[i]],
          textFrom(gestura_rig_joint_name, mannequin, i), host.place(worldOf(i, ownParents, own).position));
    }
  }

  int find(const std::string& name) const { return std::ranges::find(names, name) - names.begin(); }

  Owned<gestura_rig> rig() const {
    std::vector<const char*> texts(names.size());
    std::ranges::transform(names, texts.begin(), [](const std::string& name) { return name.c_str(); });
    const gestura_skeleton skeleton{.struct_size = sizeof skeleton,
                                    .metres_per_unit = host.unit,
                                    .up = host.up,
                                    .left_handed = host.leftHanded,
                                    .joint_count = static_cast<int32_t>(names.size()),
                                    .blend_shape_count = static_cast<int32_t>(blendShapes.size()),
                                    .names = texts.data(),
                                    .parents = parents.data(),
                                    .rest = rest.data(),
                                    .bones = bones.empty() ? nullptr : bones.data(),
                                    .blend_shapes = blendShapes.data()};
    return made(gestura_rig_free, gestura_rig_from_skeleton, &skeleton);
  }

  Host host;
  std::vector<int> slot;  ///< Where each of the mannequin's joints went; then the armature.
  std::vector<std::string> names;
  std::vector<int32_t> parents;
  std::vector<gestura_transform> rest;
  std::vector<const char*> bones;
  std::vector<const char*> blendShapes;
};

/// A character on a described skeleton.
struct Guest {
  explicit Guest(const Described& skeleton, const gestura_settings* settings = nullptr)
      : rig(skeleton.rig()),
        repertoire(made(gestura_repertoire_free, gestura_repertoire_create, rig.get(), nullptr, 0)),
        actor(rig.get(), repertoire.get(), settings) {}

  Owned<gestura_rig> rig;
  Owned<gestura_repertoire> repertoire;
  Actor actor;
};

class HostSpaces : public OnMannequin, public testing::WithParamInterface<Host> {};
INSTANTIATE_TEST_SUITE_P(C, HostSpaces, testing::ValuesIn(kHosts), testing::PrintToStringParamName());

TEST_P(HostSpaces, LocalPosesPutEveryJointWhereTheMannequinHasIt) {
  const Host& host = GetParam();
  const Described skeleton(rig.get(), host);
  Guest guest(skeleton);
  const char* script = R"(<bml><gesture lexeme="WAVE" mode="RIGHT_HAND" stroke="1"/><gaze target="door"/>
                          <pointing target="door" mode="LEFT_HAND" stroke="1.5"/></bml>)";
  const vec3 door(2, 1.7F, 1.5F);
  const vec3 hostsDoor = host.place(door);
  ok(gestura_character_set_target(actor.get(), "door", &door.x));
  ok(gestura_character_set_target(guest.actor.get(), "door", &hostsDoor.x));
  for (Actor* each : {&actor, &guest.actor}) ok(gestura_character_perform_text(each->get(), script));

  for (int step = 0; step < 6; ++step) {
    for (Actor* each : {&actor, &guest.actor}) each->advance(0.5);
    for (std::size_t i = 0; i < actor.world.size(); ++i) {
      const int joint = skeleton.slot[i];
      const Frame found = worldOf(joint, skeleton.parents, guest.actor.local);
      const vec3 expected = host.place(glm::make_vec3(actor.world[i].m + 12));
      ASSERT_LT(glm::distance(found.position, expected) * host.unit, 0.001)
          << skeleton.names[joint] << " at " << step;

      const glm::mat4 matrix = glm::make_mat4(guest.actor.world[joint].m);
      const vec3 probe(0.3F, -0.5F, 0.8F);
      ASSERT_LT(glm::distance(vec3(matrix[3]), found.position) * host.unit, 1e-4);
      ASSERT_LT(glm::distance(glm::mat3(matrix) * probe / found.scale, found.rotation * probe), 1e-4);
    }
  }
}

TEST_P(HostSpaces, AWaveRidesOnTheHostsPoseAloneAndInACrowd) {
  const Host& host = GetParam();
  const Described skeleton(rig.get(), host);
  Guest guest(skeleton);
  Actor first(guest.rig.get(), guest.repertoire.get());
  Actor second(guest.rig.get(), guest.repertoire.get());
  for (Actor* each : {&guest.actor, &first, &second}) ok(gestura_character_perform_text(each->get(), kWave));
  gestura_character* const members[]{first.get(), second.get()};
  const auto crowd = made(gestura_crowd_free, gestura_crowd_create, members, 2, 1);

  std::vector<gestura_transform> base = skeleton.rest;
  float* knee = base[skeleton.find("leftLowerLeg")].rotation;
  const quat bent = quat(knee[3], knee[0], knee[1], knee[2]) * glm::angleAxis(0.6F, vec3(1, 0, 0));
  std::ranges::copy(std::array{bent.x, bent.y, bent.z, bent.w}, knee);
  const auto joints = static_cast<int32_t>(base.size());
  std::vector<gestura_transform> both;
  for (int frame = 0; frame < 36; ++frame) {
    ok(gestura_character_advance(guest.actor.get(), 1.0 / 30));
    ok(gestura_character_set_base(guest.actor.get(), base.data(), joints));
    guest.actor.advance(0);
    both = base;
    both.insert(both.end(), base.begin(), base.end());
    ok(gestura_crowd_step(crowd.get(), 1.0 / 30, both.data(), both.data(), nullptr, 2 * joints, nullptr, 0));
  }

  const auto at = [&](const char* name, const std::vector<gestura_transform>& local) {
    return worldOf(skeleton.find(name), skeleton.parents, local).position * host.unit;
  };
  const std::vector<gestura_transform> last(both.begin() + joints, both.end());
  EXPECT_LT(glm::distance(at("leftToes", last), at("leftToes", base)), 1e-4);
  EXPECT_GT(glm::dot(at("rightHand", last) - at("rightLowerArm", last), host.top), 0.1);
  for (const char* name : {"leftToes", "rightHand", "leftHand", "head"})
    EXPECT_LT(glm::distance(at(name, last), at(name, guest.actor.local)), 1e-4) << name;
}

TEST_P(HostSpaces, AnArmPointsAtAPartnerWhoIsPlacedInTheHostsSpace) {
  const Host& host = GetParam();
  const Described skeleton(rig.get(), host);
  Guest anna(skeleton);
  Guest ben(skeleton);
  const auto scene = made(gestura_scene_free, gestura_scene_create);
  const vec3 stride = host.place({0.5F, 0, 2}) - host.origin;
  const gestura_placement turned{{0, 0, 0}, 0.7F};
  const gestura_placement away{{stride.x, stride.y, stride.z}, 2};
  ok(gestura_scene_add(scene.get(), "Anna", anna.actor.get(), &turned));
  ok(gestura_scene_add(scene.get(), "Ben", ben.actor.get(), &away));
  ok(gestura_scene_perform_text(
      scene.get(),
      R"(<bml characterId="Anna"><pointing target="Ben" mode="RIGHT_HAND" stroke="1.5"/></bml>)"));
  ok(gestura_scene_advance(scene.get(), 1.5));

  // As a host draws it, knowing nothing of handedness.
  const auto drawn = [&](const char* name, Actor& who, const char* bone) {
    gestura_placement at;
    ok(gestura_scene_placement(scene.get(), name, &at));
    who.advance(0);
    return glm::make_vec3(at.position) +
           glm::angleAxis(at.heading, host.top) * glm::make_vec3(who.world[who.joint(bone)].m + 12);
  };
  const auto level = [&](vec3 way) { return glm::normalize(way - host.top * glm::dot(way, host.top)); };
  const vec3 knuckle = drawn("Anna", anna.actor, "rightIndexProximal");
  const vec3 finger = drawn("Anna", anna.actor, "rightIndexDistal") - knuckle;
  EXPECT_GT(glm::dot(level(finger), level(drawn("Ben", ben.actor, "head") - knuckle)),
            std::cos(glm::radians(8.0)));
}

TEST_P(HostSpaces, ABakedArmPointsAtATargetInTheHostsSpace) {
  const Host& host = GetParam();
  const Described skeleton(rig.get(), host);
  Guest guest(skeleton);
  const vec3 door = host.place({-3, 2, 2});
  const auto settings = made(gestura_settings_free, gestura_settings_create);
  ok(gestura_settings_set_target(settings.get(), "door", &door.x, 0));
  repertoire = std::move(guest.repertoire);
  const gestura_render_options options{sizeof options, settings.get(), 10};
  const auto animation = render(R"(<pointing target="door" mode="RIGHT_HAND" stroke="1.5"/>)", &options);

  std::vector<gestura_transform>& local = guest.actor.local;
  ok(gestura_animation_pose(animation.get(), 15, local.data(), nullptr, std::ssize(local), nullptr, 0));
  const vec3 knuckle = worldOf(skeleton.find("rightIndexProximal"), skeleton.parents, local).position;
  const vec3 tip = worldOf(skeleton.find("rightIndexDistal"), skeleton.parents, local).position;
  EXPECT_GT(glm::dot(glm::normalize(tip - knuckle), glm::normalize(door - knuckle)),
            std::cos(glm::radians(10.0F)));
  EXPECT_EQ(textFrom(gestura_animation_joint_name, animation.get(), 5), skeleton.names[5]);
}

using CSkeleton = OnMannequin;

TEST_F(CSkeleton, KeepsItsOrderAndItsRestPose) {
  const Described skeleton(rig.get(), kUnreal);
  Guest guest(skeleton);
  std::vector<gestura_transform>& local = guest.actor.local;
  ok(gestura_rig_rest_pose(guest.rig.get(), local.data(), std::ssize(local)));
  for (int joint = 0; joint < std::ssize(local); ++joint) {
    int32_t parent = 0;
    ok(gestura_rig_joint_parent(guest.rig.get(), joint, &parent));
    EXPECT_EQ(parent, skeleton.parents[joint]);
    EXPECT_EQ(textFrom(gestura_rig_joint_name, guest.rig.get(), joint), skeleton.names[joint]);
    EXPECT_THAT(local[joint].translation,
                testing::Pointwise(testing::FloatNear(1e-4F), skeleton.rest[joint].translation));
    EXPECT_THAT(local[joint].rotation,
                testing::Pointwise(testing::FloatNear(1e-6F), skeleton.rest[joint].rotation));
  }
  EXPECT_EQ(guest.actor.joint("leftHand"), skeleton.find("leftHand"));
}

TEST_F(CSkeleton, RolesCountWhereNamesSayNothing) {
  Described skeleton(rig.get(), kUnity);
  const std::vector<std::string> roles = skeleton.names;
  for (const std::string& role : roles) {
    int32_t unused = 0;
    const bool isBone = gestura_rig_find_bone(rig.get(), role.c_str(), &unused) == GESTURA_OK;
    skeleton.bones.push_back(isBone ? role.c_str() : nullptr);
  }
  std::ranges::fill(skeleton.names, "Bone");
  const Guest guest(skeleton);
  for (int joint = 0; joint < std::ssize(roles); ++joint) {
    if (skeleton.bones[joint] == nullptr) continue;
    EXPECT_EQ(guest.actor.joint(skeleton.bones[joint]), joint) << roles[joint];
  }
}

TEST_F(CSkeleton, MaskedJointsKeepTheHostsOwnAnimation) {
  const Described skeleton(rig.get(), kUnreal);
  const auto settings = made(gestura_settings_free, gestura_settings_create);
  ok(gestura_settings_set(settings.get(), "mask", "lowerBody"));
  Guest guest(skeleton, settings.get());
  Actor& walker = guest.actor;
  walker.local = skeleton.rest;
  const int thigh = skeleton.find("leftUpperLeg");
  const float stride[4]{0.6F, 0, 0, 0.8F};
  std::memcpy(walker.local[thigh].rotation, stride, sizeof stride);
  ok(gestura_character_perform_text(walker.get(), kWave));
  walker.advance(1.2);

  const std::size_t before = allocationCount();
  walker.advance(0);
  EXPECT_EQ(allocationCount(), before);
  EXPECT_THAT(walker.local[thigh].rotation, testing::ElementsAreArray(stride));
  const int knee = skeleton.find("leftLowerLeg");
  EXPECT_LT(glm::distance(glm::make_vec3(walker.world[knee].m + 12),
                          worldOf(knee, skeleton.parents, walker.local).position),
            0.01);
  EXPECT_GT(worldOf(skeleton.find("rightHand"), skeleton.parents, walker.local).position.z, 140);
}

TEST_F(CSkeleton, ItsOwnBlendShapesMove) {
  Described skeleton(rig.get(), kUnity);
  skeleton.blendShapes = {"Tail_Wag", "Eye_Blink_R", "jawOpen"};
  Guest guest(skeleton);
  ok(gestura_character_perform_text(guest.actor.get(),
                                    R"(<faceLexeme lexeme="OPEN_MOUTH" amount="1" end="2"/>)"));
  guest.actor.advance(1);
  ASSERT_EQ(guest.actor.face.size(), 2);
  int32_t joint = 0;
  int32_t target = 0;
  ok(gestura_rig_face_channel(guest.rig.get(), 1, &joint, &target));
  EXPECT_EQ(joint, -1);
  EXPECT_EQ(target, 2);
  EXPECT_GT(guest.actor.face[1], 0.3);

  const gestura_rig* own = guest.rig.get();
  EXPECT_THAT(textFrom(gestura_rig_describe, own, GESTURA_JSON), HasSubstr("jawOpen"));
  repertoire = std::move(guest.repertoire);
  EXPECT_THAT(bytesFrom(gestura_animation_encode, render(kWave).get(), ".glb", 0), HasSubstr("Armature"));
}

TEST_F(CSkeleton, AMistakeIsNamed) {
  const Described good(rig.get(), kUnreal);
  const auto errorAfter = [&](auto change) {
    Described skeleton = good;
    change(skeleton);
    return errorOf([&] { skeleton.rig(); });
  };
  const int hips = good.find("hips");
  EXPECT_THAT(errorAfter([](Described& s) { s.host.unit = 1; }), HasSubstr("check the unit"));
  EXPECT_THAT(errorAfter([](Described& s) { s.host.unit = -1; }), HasSubstr("the unit of a space"));
  EXPECT_THAT(errorAfter([](Described& s) { s.host.up = GESTURA_Y_UP; }), HasSubstr("up axis"));
  EXPECT_THAT(errorAfter([&](Described& s) { s.parents[hips] = 900; }),
              HasSubstr("(\"hips\") has the parent 900"));
  EXPECT_THAT(errorAfter([&](Described& s) { s.parents[hips] = s.find("head"); }),
              HasSubstr("its own ancestor"));
  EXPECT_THAT(errorAfter([&](Described& s) { s.rest[hips] = {}; }), HasSubstr("no unit quaternion"));
  EXPECT_THAT(errorAfter([&](Described& s) { s.rest[hips].scale[1] = 0; }), HasSubstr("a scale of 0"));
  EXPECT_THAT(errorAfter([&](Described& s) { s.rest[hips].translation[1] = NAN; }), HasSubstr("not finite"));
  EXPECT_THAT(errorAfter([](Described& s) { s.bones.assign(s.names.size(), "leftHnd"); }),
              HasSubstr("did you mean leftHand"));
  EXPECT_THAT(errorAfter([](Described& s) { s.bones.assign(s.names.size(), "head"); }),
              HasSubstr("the second"));
  EXPECT_THAT(errorAfter([](Described& s) { s.names.clear(); }), HasSubstr("it has 0 joints"));
  const auto onlyOneJoint = [](Described& s) {
    s.names.resize(1);
    s.parents = {-1};
  };
  EXPECT_THAT(errorAfter(onlyOneJoint), HasSubstr("give its hands, feet and head their bones"));

  Described mirrored = good;
  mirrored.host.leftHanded = false;
  const auto accepted = mirrored.rig();
  EXPECT_THAT(gestura_last_warnings(), HasSubstr("check the handedness"));
  good.rig();
  EXPECT_STREQ(gestura_last_warnings(), "");
}

TEST(HostRig, ShowsALoadedRigInAnotherSpace) {
  const HostRig host(Rig::mannequin(), Space::unreal());
  const Character character{Repertoire(host.rig())};
  std::vector<JointPose> local(host.jointCount());
  std::vector<WorldMatrix> own(local.size());
  std::vector<WorldMatrix> world(local.size());
  character.pose(local, own);
  host.pose(character, local, world);
  const int hand = host.findBone("leftHand");
  EXPECT_LT(glm::distance(glm::make_vec3(&world[hand][12]), kUnreal.place(glm::make_vec3(&own[hand][12]))),
            1e-3);

  EXPECT_THROW(host.pose(character, std::span(local).first(3)), Error);
  EXPECT_THROW(HostRig(Rig::mannequin()).pose(character, local), Error);
}

}  // namespace
}  // namespace gestura::test
