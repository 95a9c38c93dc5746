#include <fmt/core.h>

#include "support/skin_depth.hpp"

namespace gestura::test {
namespace {
using namespace impl;

Show alone(const std::string& lexeme) {
  static const RepertoirePtr kRepertoire = repertoireOf();
  Show show(kRepertoire, {.policy = GesturePolicy::First});
  show.send(gestureTag("g", lexeme, "stroke='2'"));
  return show;
}

std::vector<std::string> lexemes() {
  std::vector<std::string> names;
  for (const MapEntry& entry : builtinPack()->entries) {
    if (std::ranges::count(names, entry.lexeme) == 0) names.push_back(entry.lexeme);
  }
  return names;
}

/// From the joints alone, as a viewer sees it.
Vec3 rightPalm(const Show& show, Seconds time) {
  const Vec3 wrist = show.position(kRightHand, time);
  return glm::normalize(glm::cross(show.position(kRightIndexProximal, time) - wrist,
                                   show.position(kRightLittleProximal, time) - wrist));
}

float median(std::vector<float> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

TEST(Lexicon, PeakSpeedAndAccelerationAreHuman) {
  std::vector<float> speeds;
  std::vector<float> accelerations;
  for (const std::string& lexeme : lexemes()) {
    const Peaks peaks = wristPeaks(alone(lexeme));
    EXPECT_LT(peaks.speed, 2.4F) << lexeme;
    EXPECT_LT(peaks.acceleration, 30) << lexeme;
    speeds.push_back(peaks.speed);
    accelerations.push_back(peaks.acceleration);
  }
  fmt::print("median peaks: {:.2f} m/s and {:.1f} m/s²\n", median(speeds), median(accelerations));
  EXPECT_NEAR(median(speeds), 1.15F, 0.35F);
  EXPECT_NEAR(median(accelerations), 8.5F, 3.5F);
}

TEST(Lexicon, PreparationsCurve) {
  for (const std::string& lexeme : lexemes()) {
    const Show show = alone(lexeme);
    const SyncTimes sync = show.outcome("g").sync;
    const Vec3 from = show.wrist(kRight, sync[kStart]);
    const Vec3 chord = show.wrist(kRight, sync[kReady]) - from;
    const Vec3 half = show.wrist(kRight, (sync[kStart] + sync[kReady]) / 2) - from;
    EXPECT_GT(glm::length(across(half, glm::normalize(chord))), 0.05F * glm::length(chord)) << lexeme;
  }
}

TEST(Lexicon, FingersTrailTheWrist) {
  const Show show = alone("YOU");
  const SyncTimes sync = show.outcome("g").sync;
  const auto halfway = [&](auto measure) {
    const float middle = (measure(sync[kStrokeStart]) + measure(sync[kStrokeEnd])) / 2;
    Seconds time = sync[kStrokeStart];
    while (measure(time) < middle) time += 0.005;
    return time;
  };
  const Seconds wrist = halfway([&](Seconds time) { return show.wrist(kRight, time).z; });
  const Seconds finger = halfway([&](Seconds time) {
    return angleBetween(show.pose(time).rotation[kRightRingIntermediate], kNoRotation);
  });
  EXPECT_NEAR(finger - wrist, 0.07, 0.04);
}

TEST(Lexicon, WaveOscillatesAboveTheShoulder) {
  const Show show = alone("WAVE");
  const SyncTimes sync = show.outcome("g").sync;
  int crossings = 0;
  const float middle = (show.wrist(kRight, sync[kStrokeStart]).x + show.wrist(kRight, sync[kStroke]).x) / 2;
  for (int frame = 1; sync[kStrokeStart] + frame / 60.0 < sync[kStrokeEnd]; ++frame) {
    const Seconds time = sync[kStrokeStart] + frame / 60.0;
    crossings +=
        (show.wrist(kRight, time).x < middle) != (show.wrist(kRight, time - 1 / 60.0).x < middle) ? 1 : 0;
    EXPECT_GT(show.position(kRightHand, time).y, show.position(kRightUpperArm, time).y);
  }
  EXPECT_GE(crossings, 4);
}

TEST(Lexicon, PalmsFaceAsTheirMeaningsDemandOnEveryRig) {
  std::vector<AvatarPtr> avatars{mannequin()};
  if (std::filesystem::is_directory(corpus())) {
    for (const auto& file : corpusRigs()) avatars.push_back(loadAvatar(file));
  }
  for (const AvatarPtr& avatar : avatars) {
    if (!avatar->rig.bones().has(kRightLittleProximal)) continue;
    const RepertoirePtr repertoire = repertoireOf(avatar);
    for (const auto& [lexeme, facing] :
         {std::pair("STOP", kZ), {"WAVE", kZ}, {"OFFER", kY}, {"ME", -kZ}, {"NEGATE", -kY}, {"CHOP", kX}}) {
      Show show(repertoire);
      const Vec3 palm = rightPalm(show.send(gestureTag("g", lexeme, "mode='RIGHT_HAND' stroke='2'")), 2.1);
      EXPECT_LT(angleBetween(palm, avatar->rig.placement().rotation * facing), 35 * kDegree)
          << lexeme << " on " << avatar->model.file;
    }
  }
}

TEST(Lexicon, ShouldersRiseAndTwoHandsDifferALittle) {
  const Show shrug = alone("SHRUG");
  EXPECT_GT(shrug.position(kLeftUpperArm, 2).y, shrug.position(kLeftUpperArm, 0).y + 0.04F);
  const float difference = glm::distance(shrug.wrist(kLeft, 2), mirrored(shrug.wrist(kRight, 2)));
  EXPECT_NEAR(difference, 0.025F, 0.02F);
  const Show wave = alone("WAVE");
  EXPECT_GT(wave.position(kRightUpperArm, 2).y, wave.position(kRightUpperArm, 0).y + 0.008F);
}

}  // namespace
}  // namespace gestura::test
