#include <fmt/core.h>

#include "support/show.hpp"

namespace gestura::test {
namespace {
using namespace impl;

/// Between the bones of the two forearms.
float forearmGap(const Show& show, Seconds time) {
  const BoneFrames frames = boneFrames(show.avatar().rig.body(), show.pose(time));
  const auto along = [&](Side side, int step) {
    return glm::mix(frames[onSide(side, kLeftLowerArm)].position, frames[onSide(side, kLeftHand)].position,
                    static_cast<float>(step) / 12);
  };
  float gap = 1;
  for (int left = 0; left <= 12; ++left) {
    for (int right = 0; right <= 12; ++right)
      gap = std::min(gap, glm::distance(along(kLeft, left), along(kRight, right)));
  }
  return gap;
}

std::vector<AvatarPtr> bodies() {
  std::vector avatars{mannequin()};
  if (!std::filesystem::exists(corpus())) return avatars;
  for (const char* rig : {"rocketbox_female05_apose_cm.glb", "quaternius_male_unreal.glb"})
    avatars.push_back(loadAvatar(corpus() / "rigs" / rig));
  return avatars;
}

TEST(Avoidance, CrossedForearmsPassRoundEachOther) {
  for (const AvatarPtr& avatar : bodies()) {
    Show show(repertoireOf(avatar));
    show.send(
        R"(<postureShift gestura:name="arms_crossed" start="0"/><gesture lexeme="YOU" mode="RIGHT_HAND" stroke="2"/>
      <gesture lexeme="YOU" mode="LEFT_HAND" stroke="6"/><gesture lexeme="BIG" stroke="10"/>)");
    // A slim forearm is 5 cm thick.
    for (int frame = 0; frame < 12 * 30; ++frame)
      ASSERT_GT(forearmGap(show, frame / 30.0), 0.05F) << avatar->model.file << " at " << frame / 30.0;
    EXPECT_LT(wristPeaks(show).acceleration, 40);
  }
}

TEST(Avoidance, AHandLeavesAndRejoinsAThighWithoutAJolt) {
  for (const AvatarPtr& avatar : bodies()) {
    const RepertoirePtr repertoire = repertoireOf(avatar);
    for (const char* stance : {"CROUCHING", "SITTING"}) {
      for (const char* lexeme : {"NEGATE", "SHRUG", "DOWN", "OFFER", "ME", "SWEEP"}) {
        Show show(repertoire);
        show.send(fmt::format(
            "<postureShift start='0'><stance type='{}'/></postureShift><gesture lexeme='{}' stroke='0.9'/>",
            stance, lexeme));
        const Peaks peaks = wristPeaks(show);
        EXPECT_LT(peaks.acceleration, 40)
            << avatar->model.file << ", " << stance << ", " << lexeme << " at " << peaks.accelerationTime;
      }
    }
  }
}

}  // namespace
}  // namespace gestura::test
