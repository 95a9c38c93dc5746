
#include "cli/shell.hpp"

namespace gestura {
namespace {
namespace fs = std::filesystem;

using testing::AllOf;
using testing::HasSubstr;

class Mp4 : public test::ShellTest {
 protected:
  Mp4() { scratch.write("beat.bml", R"(<gesture lexeme="BEAT"/>)"); }

  /// Renders in the scratch folder, where it looks for ffmpeg if `path` says so. Gives the exit status.
  int render(const std::string& options, const std::string& path = "$PATH") {
    return shell("PATH=\"" + path + "\" '" GESTURA_PROGRAM "' render beat.bml --fps 4 " + options);
  }

  std::vector<std::string> files() const {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(scratch.path()))
      names.push_back(entry.path().filename());
    return names;
  }
};

TEST_F(Mp4, HasTheChosenSizeWhateverItsName) {
  if (shell("ffprobe -version") != 0) GTEST_SKIP() << "install ffmpeg to run this";
  const std::string name = "take:1 $HOME; it's 100%d.MP4";
  ASSERT_EQ(render(R"(--size 96x128 -o "take:1 \$HOME; it's 100%d.MP4")"), 0) << err;
  EXPECT_THAT(files(), testing::UnorderedElementsAre("beat.bml", name));
  fs::rename(scratch.path(name), scratch.path("a.mp4"));
  ASSERT_EQ(shell("ffprobe -v error -show_entries stream=width,height,r_frame_rate -of csv a.mp4"), 0);
  EXPECT_EQ(out, "stream,96,128,4/1\n");
}

TEST_F(Mp4, WithoutFfmpegNothingIsWritten) {
  EXPECT_EQ(render("-o a.glb -o a.mp4", "."), 1);
  EXPECT_THAT(err, HasSubstr("a.mp4: video needs ffmpeg"));
  EXPECT_THAT(files(), testing::UnorderedElementsAre("beat.bml"));
}

TEST_F(Mp4, AFailedEncodeKeepsTheOldFileAndSaysWhy) {
  fs::permissions(scratch.write("ffmpeg", "#!/bin/sh\necho disk full >&2; exit 1\n"), fs::perms::owner_all);
  scratch.write("a.mp4", "old");
  EXPECT_EQ(render("--size 320x240 -o a.mp4", "."), 1);
  EXPECT_THAT(err, AllOf(HasSubstr("a.mp4: ffmpeg failed"), HasSubstr("disk full")));
  EXPECT_EQ(scratch.read("a.mp4"), "old");
  EXPECT_THAT(files(), testing::UnorderedElementsAre("beat.bml", "ffmpeg", "a.mp4"));
}

TEST_F(Mp4, TakesTheBestEncoderThatWorks) {
  if (shell("ffmpeg -encoders | grep libvpx-vp9") != 0) GTEST_SKIP() << "install ffmpeg to run this";
  // Without the encoders that match `lacking`, and with libx264 posing as libopenh264.
  const auto codecWithout = [&](const std::string& lacking) {
    const std::string script = "#!/bin/bash\n[[ $* =~ " + lacking + " ]] && exit 1\n" +
                               "PATH=${PATH#*:} exec ffmpeg \"${@/libopenh264/libx264}\"\n";
    fs::permissions(scratch.write("bin/ffmpeg", script), fs::perms::owner_all);
    EXPECT_EQ(render("--size 96x128 -o a.mp4", "$PWD/bin:$PATH"), 0) << err;
    const std::string warning = err;
    EXPECT_EQ(shell("ffprobe -v error -show_entries stream=codec_name -of csv a.mp4"), 0);
    return out + warning;
  };
  EXPECT_EQ(codecWithout("libx264"), "stream,h264\n");
  EXPECT_EQ(codecWithout("264"), "stream,vp9\n");
  EXPECT_THAT(codecWithout("264|vp9|av1"),
              AllOf(HasSubstr("stream,mpeg4"), HasSubstr("browsers will not play")));
}

TEST_F(Mp4, OnlyWebmAndMovCanBeTransparent) {
  EXPECT_EQ(render("--background transparent -o a.glb -o a.mp4"), 2);
  EXPECT_THAT(err, HasSubstr("a.mp4: an MP4 cannot be transparent"));
  EXPECT_THAT(files(), testing::UnorderedElementsAre("beat.bml"));
  if (shell("ffmpeg -encoders | grep libvpx-vp9") != 0) GTEST_SKIP() << "install ffmpeg to run this";
  ASSERT_EQ(render("--background transparent --size 64x64 -o a.webm -o a.mov"), 0) << err;
  for (const std::string input : {"-c:v libvpx-vp9 -i a.webm", "-i a.mov"}) {
    ASSERT_EQ(shell("ffmpeg -y -v error " + input + " -frames:v 1 -f rawvideo -pix_fmt rgba a.raw"), 0)
        << err;
    const std::string rgba = scratch.read("a.raw");
    const auto opacityAt = [&](int x, int y) {
      return static_cast<std::uint8_t>(rgba.at(4 * (64 * y + x) + 3));
    };
    EXPECT_LT(opacityAt(0, 0), 5) << input;
    EXPECT_GT(opacityAt(32, 32), 250) << input;
  }
}

TEST_F(Mp4, ASizeMustBeTwoEvenNumbers) {
  for (const std::string size : {"720", "641x480", "640x", "640x480x2", "0x0", "99999999999x480", "''"}) {
    EXPECT_EQ(render("-o a.mp4 --size " + size), 2) << size;
    EXPECT_THAT(err, HasSubstr("such as 1280x720"));
  }
}

}  // namespace
}  // namespace gestura
