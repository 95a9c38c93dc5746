#include "api/footage.hpp"

#include "api/access.hpp"
#include "api/soundtrack.hpp"
#include "gestura/video.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using testing::HasSubstr;

/// The mannequin in its T-pose for a second, at ten frames a second.
Footage standing(const Reel::Source& middleFrame = [](auto...) {}) {
  static const gestura::Rig kMannequin = gestura::Rig::mannequin();
  Footage footage = footageOn(Access::avatar(kMannequin));
  BakedMotion motion{"standing", 10, std::vector(11, footage.model->skeleton.restPose())};
  std::vector<FacePose> faces(11);
  middleFrame(5, motion.frames[5], &faces[5]);
  footage.motion = {motion, faces};
  return footage;
}

Audio mixSoundtrack(const Footage& footage) {
  const Soundtrack track(footage.soundtrack, footage.motion.duration(), highestRate(footage.soundtrack));
  Audio mix{track.rate()};
  track.play([&](std::span<const std::int16_t> block) {
    mix.samples.insert(mix.samples.end(), block.begin(), block.end());
  });
  return mix;
}

Animation animationOf(const Footage& footage) {
  return Access::make<Animation>(std::make_shared<const Footage>(footage));
}

std::shared_ptr<const Audio> tone(int rate, double hertz, double amplitude) {
  Audio audio{rate};
  for (int i = 0; i < rate; ++i)
    audio.samples.push_back(
        static_cast<std::int16_t>(amplitude * std::cos(2 * std::numbers::pi * hertz * i / rate)));
  return std::make_shared<const Audio>(audio);
}

TEST(Soundtrack, PlacesEachSoundAndResamplesToTheHighestRate) {
  Footage footage = standing();
  footage.soundtrack = {{tone(8000, 440, 10000), 0.25, 9}, {tone(22050, 0, 500), 2, 1}};
  const Audio mix = mixSoundtrack(footage);
  ASSERT_EQ(mix.rate, 22050);
  ASSERT_EQ(mix.samples.size(), 3 * 22050);
  EXPECT_EQ(mix.samples[5512], 0);
  for (int i = 10; i < 22000; i += 97)
    ASSERT_NEAR(mix.samples[5513 + i], 10000 * std::cos(2 * std::numbers::pi * 440 * i / 22050), 20) << i;
  EXPECT_EQ(mix.samples[44099], 0);
  EXPECT_EQ(mix.samples[44100], 500);
}

TEST(Soundtrack, ClipsASumAndFadesWhatIsCutShort) {
  Footage footage = standing();
  footage.soundtrack = {{tone(8000, 0, 20000), 0, 0.5}, {tone(8000, 0, 20000), 0, 0.25}};
  const Audio mix = mixSoundtrack(footage);
  ASSERT_EQ(mix.samples.size(), 8000);
  EXPECT_EQ(mix.samples[100], 32767);
  EXPECT_EQ(mix.samples[3900], 20000);
  EXPECT_EQ(mix.samples[3960], 10000);
  EXPECT_EQ(mix.samples[4000], 0);
}

TEST(Footage, WritesAWavOnlyIfThereIsSound) {
  Footage footage = standing();
  EXPECT_THAT(test::errorOf([&] { animationOf(footage).encode(".wav"); }), HasSubstr("no sound"));
  footage.soundtrack = {{tone(8000, 0, -2), 0, 1}};
  const std::string wav = animationOf(footage).encode(".wav");
  using namespace std::string_literals;
  EXPECT_EQ(wav.size(), 16044);
  EXPECT_EQ(
      wav.substr(0, 46),
      "RIFF\xA4\x3E\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x80\x3E\0\0\2\0\x10\0data\x80\x3E\0\0\xFE\xFF"s);
}

TEST(Footage, AMaskedPartIsWrittenAsIfItHadNotMoved) {
  const auto raiseArm = [](auto, std::span<Transform> nodes, auto) {
    nodes[kLeftUpperArm].rotation = glm::angleAxis(1.0F, kZ);
  };
  const Footage still = standing(raiseArm);
  const Footage moving = standing([&](std::size_t frame, std::span<Transform> nodes, FacePose* face) {
    raiseArm(frame, nodes, face);
    nodes[kHead].rotation = nodes[kLeftUpperLeg].rotation = glm::angleAxis(1.0F, kX);
    (*face)[Viseme::O] = 1;
  });
  Footage masked = moving;
  masked.mask = {.mouth = true, .head = true, .lowerBody = true};
  for (const char* format : {".glb", ".bvh", ".csv"}) {
    // A GLB's JSON also says what is masked, so its keys are compared.
    const auto keysOf = [&](const Footage& footage) {
      const std::string bytes = animationOf(footage).encode(format);
      return bytes.starts_with("glTF") ? bytes.substr(bytes.find("BIN")) : bytes;
    };
    EXPECT_TRUE(keysOf(masked) == keysOf(still)) << format;
    EXPECT_FALSE(keysOf(moving) == keysOf(still)) << format;
  }
}

TEST(Video, ItsCameraIsFixedAndTheLipsMove) {
  constexpr int kWidth = 640, kHeight = 360;
  const Footage footage = standing([](auto, auto, FacePose* face) { (*face)[Viseme::Aa] = 1; });
  const Video video(animationOf(footage), kWidth, kHeight);
  EXPECT_EQ(video.frameCount(), 11);
  const std::vector<std::uint8_t> shut = video.frame(0), open = video.frame(5);
  ASSERT_EQ(shut.size(), kWidth * kHeight * 3);
  const auto first = (std::ranges::mismatch(shut, open).in1 - shut.begin()) / 3;
  const auto last = (shut.rend() - std::mismatch(shut.rbegin(), shut.rend(), open.rbegin()).first) / 3;
  EXPECT_NEAR(first % kWidth, kWidth / 2.0, 30);
  EXPECT_GT(last, first);
  EXPECT_LT(last / kWidth, kHeight / 3);

  EXPECT_THAT(test::errorOf([&] { video.frame(11); }), HasSubstr("no frame 11"));
  EXPECT_THAT(test::errorOf([&] { Video(animationOf(footage), 100000, 100); }), HasSubstr("1 to 4096"));
}

}  // namespace
}  // namespace gestura::impl
