#include <fmt/core.h>

#include <glm/matrix.hpp>
#include <regex>

#include "formats/file.hpp"
#include "formats/model/smartbody.hpp"
#include "support/show.hpp"

namespace gestura::test {
namespace {
using namespace impl;

/// SmartBody's twenty blocks on its own skeleton, judged against the clips as the files have them.
class Blocks : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_CORPUS();
    folder_ = corpus() / "smartbody" / "brad_idle03";
    brad_ = readSk(folder_ / "ChrBrad.sk");
    repertoire_ = repertoireOf(loadAvatar(folder_ / "ChrBrad.sk"), {loadPack(folder_)});
  }

  Mat4 inChest(const std::vector<Mat4>& world, const std::string& joint) const {
    const Skeleton& skeleton = brad_.model.skeleton;
    return glm::inverse(world[skeleton.find("JtSpineC")]) * world[skeleton.find(joint)];
  }

  std::vector<Mat4> clipWorld(const Clip& clip, Seconds time) const {
    return worldMatrices(brad_.model.skeleton,
                         samplePose(brad_.model.skeleton, clip, static_cast<float>(time)));
  }

  void judge(const Show& show, const Outcome& outcome, Seconds requested) {
    ++requests_;
    if (outcome.status != Status::Played) return;
    ++kept_;
    const Clip clip = readSkm(folder_ / (outcome.animation + ".skm"), brad_, {});
    const Seconds strokeStart = *clip.marks.sync[1];
    const Seconds stroke = *clip.marks.sync[2];
    const Seconds strokeEnd = *clip.marks.sync[3];
    float stray = 0;
    for (const std::string joint : {"JtWristLf", "JtWristRt"}) {
      const auto inClip = [&](Seconds time) { return Vec3(inChest(clipWorld(clip, time), joint)[3]); };
      const auto error = [&](Seconds time) {
        return glm::distance(inClip(time), Vec3(inChest(show.world(requested + time - stroke), joint)[3]));
      };
      float moved = 0;
      for (int frame = 0; frame < clip.duration * 30; ++frame)
        moved = std::max(moved, glm::distance(inClip(frame / 30.0), inClip(0)));
      if (moved <= 0.05F) continue;
      strokeError_ = std::max(strokeError_, error(stroke));
      for (int frame = 0; strokeStart + frame / 60.0 <= strokeEnd; ++frame)
        stray = std::max(stray, error(strokeStart + frame / 60.0));
    }
    following_ += stray < 0.02F ? 1 : 0;
  }

  /// `lead` is how long before its stroke each gesture is sent. Without it, blocks are sent whole.
  /// The bounds are the figures of the README and of docs/planner.md.
  void performAll(std::optional<Seconds> lead, int following) {
    const std::regex element(R"re(<gesture id="(\w+)"(.*) stroke="([\d.]+)"/>)re");
    for (const std::filesystem::path& file : filesIn(corpus() / "smartbody" / "blocks", {".bml"})) {
      const std::string text = readFile(file);
      const std::vector<std::smatch> gestures(std::sregex_iterator(text.begin(), text.end(), element), {});
      Show show(repertoire_);
      if (!lead) show.send(text);
      for (const std::smatch& gesture : gestures) {
        if (lead)
          show.send(fmt::format("<gesture id='{}'{} stroke='{}'/>", gesture.str(1), gesture.str(2), *lead),
                    std::stod(gesture[3]) - *lead);
      }
      for (const std::smatch& gesture : gestures)
        judge(show, show.outcome(gesture[1]), std::stod(gesture[3]));
      const Peaks peaks = wristPeaks(show);
      EXPECT_LT(peaks.speed, 2.8) << file;
      EXPECT_LT(peaks.acceleration, 40) << file << " at " << peaks.accelerationTime;
      worst_ = {std::max(worst_.speed, peaks.speed), std::max(worst_.acceleration, peaks.acceleration)};
    }
    fmt::print(
        "kept {} of {}; worst stroke {:.1f} mm off; {} follow their clip; peaks {:.2f} m/s and {:.1f} m/s²\n",
        kept_, requests_, strokeError_ * 1000, following_, worst_.speed, worst_.acceleration);
    EXPECT_EQ(requests_, 90);
    EXPECT_GE(kept_, 89);
    EXPECT_LT(strokeError_, 0.001F);
    EXPECT_GE(following_, following);
  }

  std::filesystem::path folder_;
  SmartBodySkeleton brad_;
  RepertoirePtr repertoire_;
  int requests_ = 0;
  int kept_ = 0;
  int following_ = 0;
  float strokeError_ = 0;
  Peaks worst_;
};

TEST_F(Blocks, SentWhole) { performAll(std::nullopt, 79); }

TEST_F(Blocks, SentOneGestureAtATime) { performAll(1.2, 76); }

TEST_F(Blocks, ALoneStrokeComesBackWithinAMillimetreAndADegree) {
  for (const MapEntry& entry : repertoire_->packs().front()->entries) {
    Show show(repertoire_);
    show.send(fmt::format("<gesture id='g' name='{}' stroke='3'/>", entry.asset->name));
    const Clip clip = readSkm(folder_ / (entry.asset->name + ".skm"), brad_, {});
    for (const Side side : kSides) {
      if (!entry.asset->gesture.get().moves[side]) continue;
      for (const int mark : {1, 2, 3}) {
        const std::vector<Mat4> expected = clipWorld(clip, *clip.marks.sync[mark]);
        const std::vector<Mat4> actual = show.world(3 + *clip.marks.sync[mark] - *clip.marks.sync[2]);
        for (const std::string name :
             {"JtClavicle", "JtShoulder", "JtElbow", "JtWrist", "JtIndexC", "JtThumbC"}) {
          const std::string joint = name + (side == kLeft ? "Lf" : "Rt");
          const Transform a = toTransform(inChest(expected, joint));
          const Transform b = toTransform(inChest(actual, joint));
          EXPECT_LT(glm::distance(a.translation, b.translation), 0.001F)
              << entry.asset->name << " " << joint << " " << mark;
          EXPECT_LT(angleBetween(a.rotation, b.rotation) / kDegree, 1)
              << entry.asset->name << " " << joint << " " << mark;
        }
      }
    }
  }
}

}  // namespace
}  // namespace gestura::test
