#include <mutex>
#include <thread>

#include "gestura/character.hpp"
#include "live/osc/body_checks.hpp"
#include "live/osc/peers.hpp"
#include "live/osc/udp.hpp"
#include "live/osc/vmc_face.hpp"
#include "live/tracker_listener.hpp"
#include "live/vmc_sender.hpp"

namespace gestura::live::osc {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;

struct Listening {
  std::mutex mutex;
  std::vector<std::string> warnings;
  std::vector<JointsState> bodies;
  TrackerListener listener;

  explicit Listening(const char* stream, const std::vector<std::string>& senders = {})
      : listener(
            parseStreamAddress(stream), senders,
            [this](const Device& device, std::span<const JointsState> seen) {
              const std::scoped_lock lock(mutex);
              bodies.push_back(seen.front());
              throw Error("thrown for " + device.name());
            },
            [this](const std::string& message) {
              const std::scoped_lock lock(mutex);
              warnings.push_back(message);
              throw Error("strict");
            }) {}

  int port() const { return listener.address().port; }

  bool gets(std::size_t frames, std::size_t messages) {
    return eventually([&] {
      const std::scoped_lock lock(mutex);
      return bodies.size() >= frames && warnings.size() >= messages;
    });
  }
};

TEST(TrackerListener, HearsLibloAndCarriesOnAfterEveryFault) {
  Listening listening("vmc:0");
  for (const std::string& packet : malformedPackets())
    UdpSocket::sendingTo("127.0.0.1", listening.port()).send(packet);
  sendWithLiblo(listening.port(), osceletonFrame(Dialect::Raw));
  for (int frame = 0; frame < 3; ++frame) sendWithLiblo(listening.port(), vmcFrame(unityGreeter()));
  ASSERT_TRUE(listening.gets(3, 3));
  expectGreeting(listening.bodies[2]);
  EXPECT_THAT(listening.warnings, ElementsAre(HasSubstr("not valid OSC"), HasSubstr("listen for osceleton"),
                                              HasSubstr("thrown for vmc")));
}

TEST(TrackerListener, HearsOnlyItsSendersAndNeedsThemBeyondLoopback) {
  EXPECT_THAT(errorOf([] { Listening("vmc:0.0.0.0:0"); }), HasSubstr("--sender"));
  Listening deaf("osceleton:0", {"127.0.0.2"});
  Listening hearing("osceleton:0", {"127.0.0.2", "127.0.0.1"});
  for (const int port : {deaf.port(), hearing.port()}) sendWithLiblo(port, osceletonFrame(Dialect::Raw));
  ASSERT_TRUE(hearing.gets(1, 1) && deaf.gets(0, 1));
  EXPECT_THAT(deaf.warnings, ElementsAre(HasSubstr("--sender 127.0.0.1")));
  EXPECT_TRUE(deaf.bodies.empty());
  EXPECT_THAT(errorOf([&] { Listening(deaf.listener.address().text().c_str()); }),
              HasSubstr("cannot listen"));
}

TEST(UdpSocket, GivesAQueuedPacketAtOnceWithTheTimeOfItsArrival) {
  UdpSocket socket = UdpSocket::listeningOn(resolveHost("127.0.0.1")[0], 0);
  EXPECT_FALSE(socket.receive(0));
  EXPECT_FALSE(socket.receive(100));  // Meanwhile the system begins to note times.
  const double before = steadySeconds();
  UdpSocket::sendingTo("127.0.0.1", socket.port()).send("late");
  const double after = steadySeconds();
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  const std::optional<Datagram> datagram = socket.receive(0);
  ASSERT_TRUE(datagram);
  EXPECT_EQ(datagram->bytes, "late");
  EXPECT_EQ(datagram->from, resolveHost("::ffff:127.0.0.1")[0]);
  EXPECT_GT(datagram->arrival, before - 0.01);
  EXPECT_LT(datagram->arrival, after + 0.1);
}

TEST(TrackerListener, HearsOverIpv6) {
  if (errorOf([] { UdpSocket::listeningOn(resolveHost("::1")[0], 0); }) != "no error")
    GTEST_SKIP() << "this system has no IPv6";
  Listening listening("vmc:[::1]:0", {"::1"});
  UdpSocket::sendingTo("::1", listening.port()).send(bundled(vmcFrame(unityGreeter())));
  ASSERT_TRUE(listening.gets(1, 1));
  expectGreeting(listening.bodies[0]);
}

struct Shown {
  explicit Shown(const Rig& rig) : sender({.port = receiver.port()}, rig) {}

  Messages frame(std::span<const JointPose> local, std::span<const float> face = {}) {
    sender.send(1.5, local, face);
    return receiver.vmcFrame();
  }

  LibloReceiver receiver;
  VmcSender sender;
};

std::string vrmNameOf(std::string bone) {
  bone[0] = static_cast<char>(std::tolower(bone[0]));
  if (bone.ends_with("ThumbProximal")) return bone.substr(0, bone.size() - 8) + "Metacarpal";
  if (bone.ends_with("ThumbIntermediate")) return bone.substr(0, bone.size() - 12) + "Proximal";
  return bone;
}

/// What Unity makes of the bones must be the engine's own pose, reflected.
UnityPose expectSameInUnity(const Rig& rig, float turnedBy = 0) {
  Character character{Repertoire(rig)};
  character.perform(
      Script::parse(R"(<bml id="b"><gesture lexeme="WAVE" mode="RIGHT_HAND" stroke="1.2"/></bml>)"));
  character.advance(1.2);
  std::vector<JointPose> local(rig.jointCount());
  std::vector<WorldMatrix> world(local.size());
  character.pose(local, world);
  Shown shown(rig);
  const UnityPose pose = bonesIn(shown.frame(local));
  const auto engine = [&](const std::string& bone) {
    const WorldMatrix& matrix = world.at(rig.findBone(vrmNameOf(bone)));
    return turnAbout({0, 1, 0}, turnedBy) * Vec3(matrix[12], matrix[13], matrix[14]) * Vec3(-1, 1, 1);
  };
  const auto unity = [&](const std::string& bone) { return inUnityWorld(pose, bone).position; };
  for (const auto& [bone, transform] : pose)
    EXPECT_TRUE(isNear(unity(bone) - unity("Hips"), engine(bone) - engine("Hips"), 1e-3F)) << bone;
  EXPECT_NEAR(unity("Hips").y, engine("Hips").y, 0.03);
  EXPECT_GT(unity("RightHand").y, unity("LeftHand").y + 0.1F);
  EXPECT_GT(unity("RightHand").x, 0.1F);
  EXPECT_LE(shown.receiver.largestPacket, 1232);
  return pose;
}

TEST(VmcSender, SendsTheMannequinAsUnityNamesAndPlacesIt) {
  const Rig rig = Rig::mannequin();
  const UnityPose pose = expectSameInUnity(rig);
  EXPECT_GE(pose.size(), 52U);
  EXPECT_TRUE(isNear(pose.at("RightLowerArm").position, {0.29F, 0, 0}));

  std::vector<JointPose> local = rig.tPose();
  local[rig.findBone("head")] = {{NAN, NAN, NAN}, {NAN, NAN, NAN, NAN}, {NAN, NAN, NAN}};
  const Messages messages = Shown(rig).frame(local);
  EXPECT_EQ(alone(messages[0]), alone({"/VMC/Ext/OK", {1}}));
  EXPECT_EQ(alone(messages[1]), alone({"/VMC/Ext/T", {1.5F}}));
  EXPECT_EQ(messages[2].address + messages[2].name(), "/VMC/Ext/Root/Posroot");
  EXPECT_EQ(bonesIn(messages).size(), pose.size() - 1);
  EXPECT_FALSE(bonesIn(messages).contains("Head"));

  EXPECT_THAT(errorOf([&] { VmcSender(parseStreamAddress("osceleton:0"), rig); }), HasSubstr("only as VMC"));
  EXPECT_THAT(errorOf([&] { VmcSender(parseStreamAddress("vmc:0"), rig); }), HasSubstr("port 0"));
}

TEST(VmcSender, NormalisesEveryRigButAVrm1) {
  REQUIRE_CORPUS();
  for (const auto& file : filesIn(corpus() / "rigs", {".vrm", ".glb", ".gltf"})) {
    SCOPED_TRACE(file);
    const Rig rig = Rig::load(file);
    expectSameInUnity(rig, file.stem() == "crimsom_vrm0"         ? 180
                           : file.stem() == "cesium_man_unnamed" ? -90
                                                                 : 0);
    const std::vector<JointPose> local = file.extension() == ".vrm" ? rig.restPose() : rig.tPose();
    const UnityPose pose = bonesIn(Shown(rig).frame(local));
    for (const auto& [bone, transform] : pose) {
      const auto [x, y, z, w] = local[rig.findBone(vrmNameOf(bone))].rotation;
      const Quat wanted = file.stem() == "debug_robot_vrm1" ? Quat(w, x, -y, -z) : kUnturned;
      EXPECT_NEAR(std::abs(glm::dot(transform.rotation, wanted)), 1, 1e-5) << bone;
    }
    EXPECT_TRUE(isNear(palmOf(decoded(vmcFrame(pose)), "Left"), {0, -1, 0}, 0.05F));
  }
}

using Weights = std::map<std::string, float>;

/// The presets that are not at rest.
Weights presetsOf(const Weights& given, int target = 0, std::optional<float> jawAngle = {}) {
  std::vector<FaceChannel> channels;
  std::vector<float> weights;
  for (const auto& [name, weight] : given) {
    channels.push_back({name, -1, target});
    weights.push_back(weight);
  }
  PacketWriter writer;
  VmcFace(channels).write(weights, jawAngle, writer);
  Weights presets;
  const std::vector<Message> messages = readPacket(writer.packets()[0]).value();
  for (const Message& message : messages) {
    if (message.number(1) > 0.01)
      presets[std::string(*message.text(0))] = static_cast<float>(std::round(*message.number(1) * 100) / 100);
  }
  return presets;
}

TEST(VmcFace, GivesThePresetsOfVrm0FromAnyKindOfFace) {
  EXPECT_EQ(presetsOf({{"aa", 0.5F}, {"happy", 1}, {"blinkLeft", 0.2F}, {"JawOpen", 0.3F}, {"sad", NAN}}, -1),
            (Weights{{"A", 0.5F}, {"Joy", 1}, {"Blink_L", 0.2F}, {"JawOpen", 0.3F}}));
  for (const char* name : {"viseme_O", "blendShape1.vrc_v_oh", "Fcl_MTH_O", "AA_VI_13_O",
                           "h_expressions.AO_a_h", "Genesis8Female__eCTRLvOW"})
    EXPECT_EQ(presetsOf({{name, 0.6F}, {"Hair_A", 1}}), (Weights{{"O", 0.6F}})) << name;
  EXPECT_EQ(presetsOf({{"jawOpen", 0.55F}}), (Weights{{"A", 1}}));
  EXPECT_EQ(presetsOf({{"jawOpen", 0.14F}, {"mouthStretchLeft", 0.5F}}), (Weights{{"I", 1}}));
  EXPECT_EQ(presetsOf({{"jawOpen", 0.3F}, {"mouthStretch_R", 0.35F}}), (Weights{{"E", 1}}));
  EXPECT_EQ(presetsOf({{"jawOpen", 0.12F}, {"mouthFunnel", 0.3F}, {"mouthPucker", 0.8F}}),
            (Weights{{"U", 1}}));
  EXPECT_EQ(presetsOf({{"jawOpen", 0.18F}, {"mouthFunnel", 0.25F}, {"mouthPucker", 0.175F}}),
            (Weights{{"O", 0.5F}}));
  EXPECT_EQ(presetsOf({{"eyeBlinkLeft", 1}, {"eyeBlinkRight", 0.25F}, {"mouthSmileLeft", 1}}),
            (Weights{{"Blink", 0.25F}, {"Blink_L", 0.75F}, {"Joy", 0.7F}}));
  EXPECT_EQ(presetsOf({}, 0, 0.3F), (Weights{{"A", 1}}));
}

TEST(VmcSender, LeavesAMaskedMouthToTheReceiver) {
  const Rig rig = Rig::mannequin();
  std::vector<float> face;
  for (const FaceChannel& channel : rig.faceChannels())
    face.push_back(channel.name.starts_with("eyeBlink") ? 1 : NAN);
  Weights sent;
  for (const Said& said : Shown(rig).frame({}, face)) {
    if (said.address == "/VMC/Ext/Blend/Val") sent[said.name()] = said.real(1);
  }
  EXPECT_EQ(sent, (Weights{{"Blink", 1}, {"Blink_L", 0}, {"Blink_R", 0}}));
}

}  // namespace
}  // namespace gestura::live::osc
