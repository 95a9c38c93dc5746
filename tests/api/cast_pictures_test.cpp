#include "api/cast/cast_pictures.hpp"

#include <random>

#include "api/access.hpp"
#include "gestura/video.hpp"
#include "preview/image/image_codec.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using test::errorOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// The mannequin stands for 20 s.
const Animation& waiting() {
  static const Animation kWaiting = Animation::render(gestura::Repertoire(gestura::Rig::mannequin()),
                                                      {{Script::parse("<wait duration='20'/>")}}, {.fps = 5});
  return kWaiting;
}

/// "A", "B" and so on, face inwards on an arc that opens towards `opening`, in radians from +Z.
Animation groupOf(int count, const std::vector<SpokenLine>& lines, float opening = 0) {
  std::vector<CastMember> cast;
  const auto size = static_cast<float>(count);
  const float radius = 0.35F + 0.16F * size, arc = count == 2 ? kPi : 1.15F * kPi;
  for (int index = 0; index < count; ++index) {
    const float heading = opening + arc * (0.5F - static_cast<float>(index) / (size - 1));
    cast.push_back({std::string(1, static_cast<char>('A' + index)),
                    waiting(),
                    {{-radius * std::sin(heading), 0, -radius * std::cos(heading)}, heading}});
  }
  return Animation::together(cast, lines);
}

std::vector<CameraCut> cutsOf(const Animation& scene) {
  const CastFootage& cast = *Access::cast(scene);
  return planCuts(Blocking(actorsOf(cast, "")), actorLinesOf(cast));
}

/// Such as "2.00 A", or "0.00 wide".
std::vector<std::string> editOf(const std::vector<SpokenLine>& lines) {
  std::vector<std::string> edit;
  for (const CameraCut& cut : cutsOf(groupOf(3, lines))) {
    edit.push_back(std::to_string(cut.start + 0.001).substr(0, cut.start < 10 ? 4 : 5) + " " +
                   (cut.speaker ? std::string(1, static_cast<char>('A' + *cut.speaker)) : "wide"));
  }
  return edit;
}

TEST(Cuts, GoToTheSpeakerAndWideForTheOpeningOverlapsQuickTurnsAndSilence) {
  EXPECT_THAT(editOf({{"A", {"B"}, 0.5, 5}, {"B", {"A"}, 5.4, 9}, {"C", {}, 9.4, 18}}),
              ElementsAre("0.00 wide", "2.00 A", "5.25 B", "9.25 C"));
  EXPECT_THAT(editOf({{"A", {}, 0, 19}, {"B", {}, 6.15, 9}}),
              ElementsAre("0.00 wide", "2.00 A", "6.00 wide", "9.00 A"));
  EXPECT_THAT(editOf({{"A", {}, 0, 6}, {"B", {}, 6.15, 6.6}, {"C", {}, 6.8, 12}}),
              ElementsAre("0.00 wide", "2.00 A", "6.00 wide", "7.50 C", "13.00 wide"));
  EXPECT_THAT(editOf({{"A", {}, 0, 19}, {"B", {}, 19.3, 20}}),
              ElementsAre("0.00 wide", "2.00 A", "18.50 wide"));
}

TEST(Cuts, AreNeverShortAndNeverLeaveASpeakerOut) {
  std::mt19937 random(1);
  const auto between = [&](double low, double high) {
    return std::lerp(low, high, static_cast<double>(random() % 1000) / 1000);
  };
  const Animation scene = groupOf(3, {});
  const Blocking blocking(actorsOf(*Access::cast(scene), ""));
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<ActorLine> lines;
    for (double start = between(0, 3); start < 19.5;) {
      const std::size_t speaker = random() % 3;
      lines.push_back(
          {speaker, {(speaker + 1 + random() % 2) % 3}, start, std::min(20.0, start + between(0.3, 5))});
      start = std::max(start + 0.1, lines.back().end + between(-1.5, 2));
    }
    const std::vector<CameraCut> cuts = planCuts(blocking, lines);
    ASSERT_EQ(cuts.front().speaker, std::nullopt);
    for (std::size_t i = 0; i < cuts.size(); ++i) {
      const Seconds end = i + 1 < cuts.size() ? cuts[i + 1].start : 20;
      ASSERT_GE(end - cuts[i].start, kShortestCut - 1e-9) << trial;
      for (const ActorLine& line : lines) {
        if (!cuts[i].speaker || line.speaker == cuts[i].speaker) continue;
        // Only a slight overlap, and the moment by which a cut is early.
        ASSERT_LT(std::min(end, line.end) - std::max(cuts[i].start, line.start), 0.36) << trial;
      }
    }
  }
}

TEST(Cuts, SeeEverySpeakerClearlyFromOneSideOfTheLine) {
  for (int count = 2; count <= 6; ++count) {
    const float opening = static_cast<float>(count);
    const Animation scene = groupOf(count, {}, opening);
    const std::vector<Whereabouts> cast = Blocking(actorsOf(*Access::cast(scene), "")).during(0, 20);
    const CameraAngle wide = wideAngle(cast);
    EXPECT_GT(std::abs(glm::dot(glm::normalize(wide.eye - wide.target), glm::angleAxis(opening, kY) * kZ)),
              0.8F)
        << count;
    for (const Whereabouts& actor : cast) {
      for (int corner = 0; corner < 16; ++corner) {
        const Vec2 seen =
            wide.cameraFor(90, 160).project((corner < 8 ? actor.upper : actor.feet).corner(corner % 8));
        EXPECT_TRUE(seen.x > 0 && seen.x < 90 && seen.y > 0 && seen.y < 160) << count;
      }
    }
    for (std::size_t speaker = 0; speaker < cast.size(); ++speaker) {
      const std::size_t addressee = (speaker + cast.size() / 2) % cast.size();
      const std::optional<CameraAngle> angle = speakerAngle(cast, speaker, {&addressee, 1}, wide);
      ASSERT_TRUE(angle) << count << " " << speaker;
      const Vec3 head = cast[speaker].head, line = cast[addressee].head - head;
      EXPECT_GT(glm::cross(line, angle->eye - head).y * glm::cross(line, wide.eye - head).y, 0);
      EXPECT_LT(angleBetween(line, angle->eye - head), 60 * kDegree) << count << " " << speaker;
      const Vec3 sight = glm::normalize(angle->eye - head);
      for (std::size_t other = 0; other < cast.size(); ++other) {
        const Vec3 offset = cast[other].head - head;
        const float along = glm::dot(offset, sight);
        if (other == speaker || along < 0 || along > glm::distance(angle->eye, head)) continue;
        EXPECT_GT(glm::length(across(offset, sight)), 0.3F) << count << " " << speaker;
      }
    }
  }
}

TEST(Cuts, StayWideOnASpeakerWhoIsHemmedIn) {
  std::vector<CastMember> cast{{"A", waiting()}};
  for (int index = -2; index <= 2; ++index) {
    const float turn = 0.75F * static_cast<float>(index);
    cast.push_back({std::to_string(index),
                    waiting(),
                    {{0.55F * std::sin(turn), 0, 0.55F * std::cos(turn)}, turn + kPi}});
  }
  EXPECT_EQ(cutsOf(Animation::together(cast, {{"A", {"0"}, 0, 20}})).size(), 1);
}

/// The pixels of a transparent frame that are mostly blue, as the second mannequin is, and the others.
std::pair<int, int> blueAndOther(const std::vector<std::uint8_t>& rgba) {
  std::pair counts(0, 0);
  for (std::size_t at = 0; at < rgba.size(); at += 4) {
    if (rgba[at + 3] > 0) ++(rgba[at + 2] > rgba[at] ? counts.first : counts.second);
  }
  return counts;
}

TEST(CastVideo, ShowsEverybodyAndThenTheSpeakerUnlessItStaysWide) {
  const Animation scene = groupOf(2, {{"B", {"A"}, 0, 20}});
  const Video cuts(scene, {.width = 160, .height = 120, .background = "transparent"});
  const Video wide(scene, {.width = 160, .height = 120, .camera = "wide", .background = "transparent"});
  ASSERT_EQ(cuts.channels(), 4);
  ASSERT_EQ(cuts.frame(0).size(), 160 * 120 * 4);
  EXPECT_EQ(cuts.frame(0), wide.frame(0));
  const auto [his, hers] = blueAndOther(wide.frame(50));
  EXPECT_GT(his, 300);
  EXPECT_NEAR(hers, his, his / 3.0);
  EXPECT_GT(blueAndOther(cuts.frame(50)).first, 2.5 * his);
}

TEST(CastVideo, HasThePlainBackgroundThatIsAskedFor) {
  for (const Animation& animation : {waiting(), groupOf(2, {})}) {
    for (const char* colour : {"#20a0Ff", "20A0FF"}) {
      const std::vector<std::uint8_t> rgb =
          Video(animation, {.width = 64, .height = 36, .camera = "wide", .background = colour}).frame(0);
      EXPECT_THAT(std::vector(rgb.begin(), rgb.begin() + 3), ElementsAre(0x20, 0xA0, 0xFF));
      EXPECT_THAT(std::vector(rgb.end() - 3, rgb.end()), ElementsAre(0x20, 0xA0, 0xFF));
    }
  }
  for (const char* colour : {"mauve", "#12345", "12345g", "-12345"})
    EXPECT_THAT(errorOf([&] { Video(waiting(), {.background = colour}); }), HasSubstr("such as #203040"));
  EXPECT_THAT(errorOf([] { waiting().encode(".html", {.camera = "close"}); }), HasSubstr("cuts or wide"));
  EXPECT_THAT(errorOf([] { waiting().encode(".mp4", {.background = "transparent"}); }),
              HasSubstr(".webm or .mov"));
}

TEST(Storyboard, HasAPanelForEachSubtitleAndEachLineWithoutText) {
  const auto sizeOf = [](const std::vector<SpokenLine>& lines) {
    const Texture board = decodeTexture({.bytes = groupOf(2, lines).encode(".png")}, 1 << 16);
    return std::pair(board.width / 560, board.height / 484);
  };
  EXPECT_EQ(sizeOf({{"A", {}, 0, 2, "Hello."}, {"B", {"A"}, 3, 5}}), std::pair(2, 1));
  EXPECT_EQ(sizeOf({}), std::pair(3, 2));
}

}  // namespace
}  // namespace gestura::impl
