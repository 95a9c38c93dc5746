#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

TEST(ConvertedFace, IsInThePosesOfTheAnimation) {
  const Rig rig = Rig::mannequin();
  const Script wink = Script::parse(
      R"(<faceLexeme lexeme="WINK" amount="1" start="0" attackPeak="0.2" relax="0.8" end="1"/>)");
  const Animation source = Animation::render(Repertoire(rig), {{wink}}, {.fps = 10});
  const test::Scratch scratch;
  std::vector<JointPose> local(rig.jointCount());
  const std::vector<FaceChannel> channels = rig.faceChannels();
  for (const char* name : {"wink.glb", "wink.vrma"}) {
    source.save(scratch.path(name));
    std::vector<float> face(channels.size());
    Animation::convert(scratch.path(name), {.character = rig, .mirror = true, .fps = 10})
        .pose(4, local, {}, face);
    const auto weightOf = [&](const char* channel) {
      return face[std::ranges::find(channels, channel, &FaceChannel::name) - channels.begin()];
    };
    EXPECT_NEAR(weightOf("eyeBlinkRight"), 1, 1e-5) << name;
    EXPECT_LT(weightOf("eyeBlinkLeft"), 0.1) << name;
  }
}

}  // namespace
}  // namespace gestura
