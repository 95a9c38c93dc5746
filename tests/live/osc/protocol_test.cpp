#include <random>

#include "live/osc/body_checks.hpp"
#include "live/osc/osceleton.hpp"
#include "live/osc/peers.hpp"
#include "live/osc/udp.hpp"
#include "live/osc/vmc_decoder.hpp"
#include "live/stream_address.hpp"

namespace gestura::live::osc {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;

TEST(StreamAddress, HasDefaultsAndExplainsMistakes) {
  const auto read = [](const char* text) { return parseStreamAddress(text).text(); };
  EXPECT_EQ(read("osceleton"), "osceleton:127.0.0.1:7110");
  EXPECT_EQ(read("VMC"), "vmc:127.0.0.1:39539");
  EXPECT_EQ(read("vmc:0"), "vmc:127.0.0.1:0");
  EXPECT_EQ(read("vmc:localhost:39540"), "vmc:localhost:39540");
  EXPECT_EQ(read("vmc:[::1]:5"), "vmc:[::1]:5");
  EXPECT_EQ(parseStreamAddress("vmc:[::1]:5").host, "::1");
  for (const char* text : {"", "osc", "vmc:", "vmc:65536", "vmc:-1", "vmc:1x", "vmc:localhost", "vmc::5",
                           "vmc:::1:5", "vmc://localhost:5", "vmc:[]:5"}) {
    EXPECT_THAT(errorOf([&] { read(text); }), HasSubstr("is not a stream")) << text;
  }
}

TEST(OscPacket, PassesOverEveryStandardTypeInNestedBundles) {
  lo_message message = lo_message_new();
  lo_blob blob = lo_blob_new(5, "abcde");
  std::array<std::uint8_t, 4> midi{1, 2, 3, 4};
  lo_message_add_blob(message, blob);
  lo_message_add_int64(message, -5'000'000'000);
  lo_message_add_timetag(message, {7, 8});
  lo_message_add_symbol(message, "four");
  lo_message_add_char(message, 'x');
  lo_message_add_midi(message, midi.data());
  lo_message_add_true(message);
  lo_message_add_false(message);
  lo_message_add_nil(message);
  lo_message_add_infinitum(message);
  lo_message_add_double(message, 0.1);
  lo_message_add_int32(message, -7);
  lo_blob_free(blob);
  lo_bundle inner = bundleOf({});
  lo_bundle_add_message(inner, "/all", message);
  lo_bundle outer = bundleOf({});
  lo_bundle_add_message(outer, "/first", lo_message_new());
  lo_bundle_add_bundle(outer, inner);
  const std::string bytes = bytesOf(outer);
  const std::vector<Message> read = readPacket(bytes).value();
  ASSERT_EQ(read.size(), 2U);
  EXPECT_EQ(read[1].address, "/all");
  EXPECT_EQ(read[1].number(1), -5e9);
  EXPECT_EQ(read[1].text(3), "four");
  EXPECT_EQ(read[1].number(10), 0.1);
  EXPECT_EQ(read[1].number(11), -7);
  EXPECT_FALSE(read[1].number(0) || read[1].text(1) || read[1].number(12));

  // liblo knows neither colours nor arrays.
  using namespace std::string_view_literals;
  EXPECT_EQ(readPacket("/a\0\0,r[i]i\0\0rgba\0\0\0\1\0\0\0\2"sv).value().at(0).number(4), 2);
  EXPECT_TRUE(readPacket("/a\0\0,?\0\0abcd"sv).value().empty());
}

TEST(OscPacket, RefusesWhatIsMalformedOrTooDeep) {
  for (const std::string& packet : malformedPackets())
    EXPECT_FALSE(readPacket(packet)) << testing::PrintToString(packet);
  for (const int depth : {16, 17}) {
    lo_bundle bundle = bundleOf({});
    for (int i = 1; i < depth; ++i) {
      lo_bundle around = bundleOf({});
      lo_bundle_add_bundle(around, bundle);
      bundle = around;
    }
    EXPECT_EQ(readPacket(bytesOf(bundle)).has_value(), depth == 16);
  }
}

TEST(OscPacket, IsWrittenAsLibloWritesIt) {
  PacketWriter writer;
  writer.add("/abc", {std::string_view("four"), -2, 0.25F, 1e100});
  writer.add("/too/long", {std::string(2000, 'x')});
  writer.add("/de");
  EXPECT_THAT(writer.packets(), ElementsAre(bundled({{"/abc", {"four", -2, 0.25F, 1e100}}, {"/de"}})));
}

TEST(Osceleton, EveryDialectGivesMetresWithoutWaitingForTheNextFrame) {
  for (const Dialect dialect : kDialects) {
    for (const std::size_t each : {1, 4, 15}) {
      SCOPED_TRACE(testing::Message() << static_cast<int>(dialect) << " in packets of " << each);
      Fed<OsceletonDecoder> fed;
      for (std::size_t frame = 0; frame < 4; ++frame) {
        fed.hear(9 + frame * 0.04,
                 osceletonFrame(dialect, 1, frame * 40.0) + osceletonFrame(dialect, 3, frame * 40.0, 900),
                 each);
        ASSERT_EQ(fed.frames.size(), frame == 0 ? 0 : frame + 1);
      }
      for (const Bodies& bodies : fed.frames) {
        ASSERT_EQ(bodies.size(), 2U);
        EXPECT_EQ(trackedIn(bodies[0]) + trackedIn(bodies[1]), 30);
        EXPECT_EQ(bodies[1].id, 3U);
        EXPECT_TRUE(isNear(placeIn(bodies[0], "RightHand"), {0.34F, 0.96F, 2.47F}));
        EXPECT_TRUE(isNear(placeIn(bodies[1], "LeftFoot"), {0.805F, -0.9F, 2.5F}));
      }
      EXPECT_NEAR(fed.last().time, 0.12, 1e-3);
    }
  }
}

TEST(Osceleton, FindsFramesAgainAfterJoiningMidwayLossesAndAHiccup) {
  Fed<OsceletonDecoder> fed;
  for (int frame = 0; frame < 20; ++frame) {
    Messages messages = osceletonFrame(Dialect::Raw, 1, 0, 10.0F * frame);
    if (frame == 0) messages.erase(messages.begin(), messages.begin() + 9);
    if (frame == 6) messages.erase(messages.begin());
    if (frame == 10) messages.pop_back();
    const auto middle = messages.begin() + 5;
    fed.hear(frame / 30.0, {messages.begin(), middle}, 1);
    fed.hear(frame / 30.0 + (frame == 15 ? 0.02 : 0.001), {middle, messages.end()}, 1);
  }
  ASSERT_GE(fed.frames.size(), 20U);
  for (int frame = 3; frame < 20; ++frame) {
    SCOPED_TRACE(frame);
    const JointsState& body = fed.frames[fed.frames.size() - 20 + frame].at(0);
    EXPECT_GE(trackedIn(body), frame == 6 || frame == 10 || frame == 11 ? 14 : 15);
    EXPECT_NEAR(placeIn(body, "Neck").x, 0.01 * frame, 1e-5);
    EXPECT_NEAR(placeIn(body, "RightKnee").x, 0.095 + 0.01 * frame, 1e-5);
  }
}

TEST(Osceleton, TakesATrickleAsWholeFramesAndABundleThatLacksAJointAtOnce) {
  Fed<OsceletonDecoder> slow;
  Fed<OsceletonDecoder> fed;
  double time = 0;
  for (int frame = 0; frame < 3; ++frame) {
    Messages messages = osceletonFrame(Dialect::Scaled);
    for (const Said& said : messages) slow.hear(time += 0.01, {said}, 1);
    if (frame == 2) messages.pop_back();
    fed.hear(frame / 30.0, messages);
  }
  ASSERT_EQ(slow.frames.size(), 3U);
  EXPECT_EQ(trackedIn(slow.last()), 15);
  ASSERT_EQ(fed.frames.size(), 3U);
  EXPECT_EQ(jointIn(fed.last(), "RightFoot").state, JointTracking::NotTracked);
}

TEST(Osceleton, ReadsOrientationsCentresAndLostUsers) {
  Fed<OsceletonDecoder> fed;
  // A quarter turn about Y, which takes X to -Z.
  const Messages more{{"/orient", {"torso", 1, 0.F, 0.F, -1.F, 0.F, 1.F, 0.F, 1.F, 0.F, 0.F}},
                      {"/orient/head/1", {1.F, 0.F, 0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 1.F}},
                      {"/joint", {"l_finger", 1, 0.6F, 0.6F, 2.0F}},
                      {"/user/2", {0.25F, 0.25F, 2.5F}}};
  fed.hear(0, Messages{{"/new_user", {1}}, {"/new_skel", {1}}} + osceletonFrame(Dialect::Scaled) + more);
  fed.decoder.passTime(0.2);
  ASSERT_EQ(fed.frames.size(), 1U);
  EXPECT_TRUE(isNear(rotationOf(jointIn(fed.last(), "Torso").orientation) * Vec3(1, 0, 0), {0, 0, -1}));
  EXPECT_THAT(jointIn(fed.last(), "Head").orientation, ElementsAre(0, 0, 0, 1));
  EXPECT_EQ(jointIn(fed.last(), "LeftFingertip").state, JointTracking::Tracked);
  EXPECT_EQ(fed.frames[0].at(1).state, SkeletonTracking::PositionOnly);
  EXPECT_TRUE(isNear(vectorOf(fed.frames[0][1].position), {0.64F, 0.64F, 3.2F}));

  fed.hear(0.3, {{"/lost_user", {2}}, {"/lost_user", {77}}, {"/lost_user"}}, 1);
  fed.hear(0.31, osceletonFrame(Dialect::Scaled));
  ASSERT_EQ(fed.frames.size(), 2U);
  EXPECT_EQ(fed.frames[1].size(), 1U);
  fed.hear(0.4, {{"/lost_user", {1}}});
  EXPECT_EQ(fed.last().state, SkeletonTracking::NotTracked);
  EXPECT_NEAR(fed.last().time, 0.4, 1e-6);
}

TEST(Osceleton, KeepsTheKinectsStatesAndItsClockWhileThatRuns) {
  Fed<OsceletonDecoder> fed;
  for (const auto& [arrival, stamp] : {std::pair(0.0, 5000.0), {0.06, 5033}, {0.07, 5066}, {0.17, 0}}) {
    Messages messages = osceletonFrame(Dialect::KinectSdk, 1, stamp);
    messages[0].values[6] = 0.5F;
    messages[1].values[6] = 0.1F;
    fed.hear(arrival, messages, 1);
  }
  ASSERT_EQ(fed.frames.size(), 4U);
  EXPECT_NEAR(fed.frames[2][0].time, 0.066, 1e-9);
  EXPECT_NEAR(fed.last().time, 0.166, 1e-9);
  EXPECT_EQ(jointIn(fed.last(), "Head").state, JointTracking::Inferred);
  EXPECT_EQ(jointIn(fed.last(), "Neck").state, JointTracking::NotTracked);
  EXPECT_THAT(fed.decoder.receive(alone({"/joint", {"head", 1, 1, 0.F, 0.F, 2000.F, 1.F, 0.0}}), 0.18),
              HasSubstr("second sensor"));
}

TEST(Osceleton, DropsBadValuesAndOutlastsAFloodOfIds) {
  Fed<OsceletonDecoder> fed;
  for (const Said& said : Messages{{"/joint", {"head", 1, NAN, 0.F, 2.F}},
                                   {"/joint", {"head", 1, 1e30F, 0.F, 2.F}},
                                   {"/joint", {"head", 1, 400.F, 0.F, 2.F}},
                                   {"/joint", {"head", 1e30, 0.F, 0.F, 2.F}},
                                   {"/joint", {"head", 1, "x", 0.F, 2.F}},
                                   {"/joint", {"head", 0, 1, 0.F, 0.F, 2000.F, 1.F, double{INFINITY}}},
                                   {"/joint", {"head", 0.5F, 0.5F}},
                                   {"/joint"},
                                   {"/orient", {"head", 1, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F, 0.F}}}) {
    EXPECT_NE(fed.decoder.receive(alone(said), 0), "");
  }
  fed.decoder.passTime(1);
  EXPECT_TRUE(fed.frames.empty());
  for (int frame = 0; frame < 5; ++frame) {
    Messages messages = osceletonFrame(Dialect::Raw);
    for (int id = 0; id < 200; ++id)
      messages.push_back({"/joint", {"head", 1000 * frame + id + 2, 0.F, 0.F, 2.F}});
    fed.hear(1 + frame / 30.0, messages);
  }
  ASSERT_EQ(fed.frames.size(), 5U);
  EXPECT_LE(fed.frames.back().size(), 16U);
  EXPECT_EQ(trackedIn(fed.last()), 15);
}

void removeBones(UnityPose& pose, const std::vector<std::string>& endings) {
  for (const std::string& ending : endings)
    std::erase_if(pose, [&](const auto& bone) { return bone.first.ends_with(ending); });
}

TEST(Vmc, PlacesBonesWithLeftOnTheLeftEvenWithoutOptionalOnes) {
  UnityPose pose = unityGreeter();
  expectGreeting(decoded(vmcFrame(pose)));
  removeBones(pose, {"Chest", "Neck", "Shoulder", "Eye", "Proximal", "Toes"});
  pose["Head"].position = {0, 0.5F, 0};
  pose["LeftUpperArm"].position = {-0.2F, 0.35F, 0};
  pose["RightUpperArm"].position = {0.2F, 0.35F, 0};
  expectGreeting(decoded(vmcFrame(pose)));
}

TEST(Vmc, FindsPalmsAndFaceWhateverTheAxesOfOriginalBones) {
  const UnityPose normalised = unityGreeter();
  std::mt19937 random(1);
  for (int trial = 0; trial < 20; ++trial) {
    SCOPED_TRACE(trial);
    std::map<std::string, Quat> axes{{"", kUnturned}};
    for (const auto& [bone, transform] : normalised)
      axes[bone] = turnAbout({random() % 9 - 4.5, random() % 9 - 4.5, random() % 9 - 4.5}, random() % 360);
    axes["Head"] = axes["Neck"] =
        turnAbout({0, 1, 0}, 90.0F * trial) * turnAbout({0, 0, 1}, 90.0F * (trial % 3));
    axes["UpperChest"] = axes["Chest"];
    UnityPose pose;
    for (const auto& [bone, transform] : normalised) {
      const Quat back = glm::conjugate(axes[unityParentOf(bone)]);
      pose[bone] = {back * transform.position, back * transform.rotation * axes[bone]};
    }
    expectGreeting(decoded(vmcFrame(pose)));
  }
}

TEST(Vmc, GivesAnAdultsBonesToASenderOfRotationsAlone) {
  const JointsState body = decoded({vmcTransform("Bone", "RightUpperArm", {{}, turnAbout({0, 0, 1}, 90)})});
  EXPECT_TRUE(isNear(placeIn(body, "RightHand") - placeIn(body, "RightUpperArm"), {0, 0.55F, 0}));
  EXPECT_TRUE(isNear(placeIn(body, "RightUpperArm"), {-0.18F, 1.42F, 0}));
  EXPECT_EQ(jointIn(body, "LeftHand").state, JointTracking::NotTracked);
}

TEST(Vmc, KeepsFingersAndTheFaceOnceItIsApplied) {
  UnityPose pose = unityGreeter();
  pose["LeftUpperArm"].rotation = kUnturned;
  pose["LeftIndexIntermediate"] = {{-0.04F, 0, 0}, turnAbout({0, 0, 1}, 90)};
  pose["LeftIndexDistal"] = {{-0.025F, 0, 0}, turnAbout({0, 0, 1}, 90)};
  const Messages face{{"/VMC/Ext/Blend/Val", {std::string("JawOpen"), 0.5F}},
                      {"/VMC/Ext/Blend/Val", {std::string("Joy"), 0.25F}},
                      {"/VMC/Ext/Blend/Val", {std::string("Tears"), 1.0F}}};
  EXPECT_TRUE(decoded(vmcFrame(pose) + face).face.weights.empty());

  const Messages apply{{"/VMC/Ext/Blend/Apply", {}}};
  const JointsState body = decoded(vmcFrame(pose) + face + apply);
  const Device device = Device::load("vmc");
  ASSERT_EQ(body.leftHand.size(), device.handJointNames().size());
  EXPECT_TRUE(isNear(vectorOf(body.leftHand[7].position), {0.13F, -0.025F, 0.03F}));
  EXPECT_TRUE(isNear(vectorOf(body.leftHand[8].position), {0.108F, -0.025F, 0.03F}));
  EXPECT_EQ(body.leftHand[9].state, JointTracking::NotTracked);
  EXPECT_EQ(body.face.weights.at(device.faceWeightNamed("jawOpen")), 0.5F);
  EXPECT_EQ(body.face.weights.at(device.faceWeightNamed("happy")), 0.25F);

  const JointsState bodiless = decoded(face + apply);
  EXPECT_TRUE(bodiless.joints.empty());
  EXPECT_EQ(bodiless.face.weights, body.face.weights);
}

TEST(Vmc, FollowsTheRootAndItsScale) {
  // Turned to face Unity's +X, so that its right is at -Z.
  Said root = vmcTransform("Root", "root", {{1, 0.5F, 2}, turnAbout({0, 1, 0}, 90)});
  JointsState body = decoded(vmcFrame(unityGreeter(), root));
  EXPECT_TRUE(isNear(placeIn(body, "RightHand"), {-1, 2.5F, 1.8F}));
  EXPECT_TRUE(isNear(palmOf(body, "Right"), {0, 0, -1}));
  EXPECT_FLOAT_EQ(body.floorPlane[3], -0.5F);

  root.values.insert(root.values.end(), {2.F, 2.F, 2.F, 0.4F, 0.5F, 0.F});
  EXPECT_TRUE(isNear(placeIn(decoded(vmcFrame(unityGreeter(), root)), "RightHand"), {-0.3F, 1, 0.9F}));

  UnityPose onHeels = unityGreeter();
  onHeels["Hips"].position.y += 0.2F;
  EXPECT_NEAR(decoded(vmcFrame(onHeels)).floorPlane[3], -0.2, 0.04);

  UnityPose centimetres = unityGreeter();
  for (auto& bone : centimetres) bone.second.position *= 100;
  expectGreeting(decoded(vmcFrame(centimetres)));
}

TEST(Vmc, JoinsAFrameFromItsPacketsAndSeesTheAvatarChangeAndGo) {
  for (const std::size_t each : {1, 7}) {
    Fed<VmcDecoder> fed;
    for (std::size_t frame = 0; frame < 4; ++frame) {
      UnityPose pose = unityGreeter();
      pose["Spine"].position.y += 0.01F * frame;
      const Said root = vmcTransform("Root", "root", {{0, 0, 0.1F * frame}});
      fed.hear(frame * 0.03, Messages{{"/VMC/Ext/T", {7 + frame * 0.02F}}} + vmcFrame(pose, root), each);
      ASSERT_EQ(fed.frames.size(), frame == 0 ? 0 : frame + 1);
    }
    for (int frame = 0; frame < 4; ++frame) {
      EXPECT_TRUE(
          isNear(placeIn(fed.frames[frame][0], "RightHand"), {-0.2F, 2 + 0.01F * frame, 0.1F * frame}));
      EXPECT_NEAR(fed.frames[frame][0].time, 0.02 * frame, 1e-5);
    }
    UnityPose other = unityGreeter();
    removeBones(other, {"Chest"});
    other["LeftLowerArm"].position.x = -0.25F;
    fed.hear(1, vmcFrame(other), each);
    fed.decoder.passTime(2);
    EXPECT_TRUE(isNear(placeIn(fed.last(), "RightHand"), {-0.2F, 1.8F, 0}));
    fed.hear(3, {{"/VMC/Ext/OK", {0}}, {"/VMC/Ext/OK", {0}}});
    EXPECT_EQ(fed.frames.size(), 6U);
    EXPECT_EQ(fed.last().state, SkeletonTracking::NotTracked);
  }
}

TEST(Vmc, DropsBadValuesAndUnknownBones) {
  const Messages bad{
      vmcTransform("Bone", "Hips", {{NAN, 0, 0}}),       vmcTransform("Bone", "Hips", {{1e9F, 0, 0}}),
      vmcTransform("Bone", "Spine", {{}, {0, 0, 0, 0}}), vmcTransform("Bone", "Tail", {}),
      vmcTransform("Root", "root", {{0, INFINITY, 0}}),  {"/VMC/Ext/Bone/Pos", {"Hips", 1.F}}};
  Fed<VmcDecoder> fed;
  EXPECT_THAT(fed.decoder.receive(bundled(vmcFrame(unityGreeter()) + bad), 0), HasSubstr("absurd"));
  fed.decoder.passTime(1);
  ASSERT_EQ(fed.frames.size(), 1U);
  expectGreeting(fed.last());
}

TEST(Decoders, GiveOnlyFiniteFramesInOrderWhateverBytesChange) {
  const auto damage = [](auto&& fed, const std::string& packet) {
    std::mt19937 random(2);
    for (int trial = 0; trial < 3000; ++trial) {
      std::string bytes = packet;
      for (int i = 0; i < 3; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
      fed.decoder.receive(bytes, trial / 30.0);
    }
    EXPECT_GT(fed.frames.size(), 1000U);
    double time = -1;
    for (const Bodies& bodies : fed.frames) {
      ASSERT_GT(bodies.at(0).time, std::exchange(time, bodies[0].time));
      for (const TrackedJoint& joint : bodies[0].joints)
        ASSERT_TRUE(std::isfinite(glm::length(vectorOf(joint.position)) + joint.orientation[3]));
    }
  };
  damage(Fed<OsceletonDecoder>(),
         bundled(osceletonFrame(Dialect::Scaled) + osceletonFrame(Dialect::KinectSdk, 2)));
  damage(Fed<VmcDecoder>(), bundled(vmcFrame(unityGreeter())));
}

}  // namespace
}  // namespace gestura::live::osc
