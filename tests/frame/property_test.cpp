#include <fmt/core.h>

#include <numeric>

#include "core/random.hpp"
#include "support/skin_depth.hpp"

namespace gestura::test {
namespace {
using namespace impl;

struct Sent {
  Seconds time;
  std::vector<std::string> tags;
  std::map<std::string, Seconds> strokes;

  std::string text() const { return std::accumulate(tags.begin(), tags.end(), std::string()); }
};

std::vector<Sent> randomBlocks(const impl::Pack& pack, Random& random) {
  std::vector<Sent> blocks;
  Seconds now = 0;
  for (std::size_t block = 0, count = 1 + random.below(4); block < count; ++block) {
    Sent& sent = blocks.emplace_back(Sent{now});
    Seconds stroke = 0.1;
    for (std::size_t i = 0, gestures = 1 + random.below(4); i < gestures; ++i) {
      stroke += random.between(0.1F, 1.8F);
      const MapEntry& entry = pack.entries[random.below(pack.entries.size())];
      std::string attributes =
          fmt::format("type='{}' stroke='{}' priority='{}'", entry.type, stroke, random.below(3));
      if (random.below(3) > 0) attributes += fmt::format(" mode='{}'", handsName(entry.hands()));
      if (random.below(6) == 0) attributes += fmt::format(" relax='{}'", stroke + random.between(1.5F, 3));
      if (random.below(6) == 0) attributes += fmt::format(" prestroke_hold='{}'", random.between(0, 1));
      const std::string id = fmt::format("g{}x{}", block, i);
      sent.tags.push_back(gestureTag(id, entry.lexeme, attributes));
      sent.strokes[id] = now + stroke;
    }
    now += random.between(0.05F, 1) * stroke;
  }
  return blocks;
}

void expectSamePose(const HumanPose& a, const HumanPose& b, const std::string& context) {
  ASSERT_TRUE(a.hips == b.hips) << context;
  for (const Bone bone : kBones)
    ASSERT_TRUE(a.rotation[bone] == b.rotation[bone]) << context << ", " << boneName(bone);
}

/// A jump in velocity shows as an acceleration that grows with the frame rate.
void expectContinuous(const Show& show, float size) {
  constexpr double kRate = 240;
  constexpr float kUnseenJump = 0.2F;  // m/s.
  const Body& body = show.avatar().rig.body();
  std::vector<BoneFrames> frames;
  for (int frame = 0; frame <= (show.plan().duration + 0.1) * kRate; ++frame)
    frames.push_back(boneFrames(body, show.pose(frame / kRate)));
  const Seconds end = static_cast<double>(frames.size() - 1) / kRate;
  for (const Side side : kSides) {
    for (const Bone left : {kLeftLowerArm, kLeftHand, kLeftMiddleDistal}) {
      const auto position = [&](Seconds time) {
        return frames[std::lround(time * kRate)][onSide(side, left)].position;
      };
      const auto exact = [&](Seconds time) {
        return boneFrames(body, show.pose(time))[onSide(side, left)].position;
      };
      for (int frame = 2; frame + 3 < static_cast<int>(frames.size()); frame += 2) {
        const Seconds time = frame / kRate;
        const float coarse = peaksOf(position, time - 2 / kRate, time + 2.5 / kRate, kRate).acceleration;
        if (coarse < 25) continue;
        ASSERT_LT(coarse, 300 * size) << boneName(onSide(side, left)) << " at " << time;
        const float fine = peaksOf(exact, time - 1 / kRate, time + 1 / kRate, 4 * kRate).acceleration;
        if (fine < std::max(2.4F * coarse, kUnseenJump * 4 * static_cast<float>(kRate))) continue;
        ASSERT_LT(peaksOf(exact, time - 1 / kRate, time + 1 / kRate, 16 * kRate).acceleration, 2.4F * fine)
            << boneName(onSide(side, left)) << " at " << time;
      }
      if (left != kLeftHand) continue;
      const Peaks atSixty = peaksOf(position, 0, end, 60);
      EXPECT_LT(atSixty.speed, 3 * size);
      EXPECT_LT(atSixty.acceleration, 50 * size) << "at " << atSixty.accelerationTime;
    }
  }
}

void expectPlanIsTrue(const Show& show, const std::vector<Sent>& blocks, float size) {
  for (const Sent& sent : blocks) {
    for (const auto& [id, stroke] : sent.strokes) {
      const Outcome outcome = show.outcome(id);
      EXPECT_TRUE(std::ranges::is_sorted(outcome.sync)) << id;
      EXPECT_NEAR(outcome.sync[kStroke], stroke, 1e-6) << id;
      EXPECT_NE(outcome.status, Status::Failed) << outcome.reason;
      EXPECT_EQ(outcome.status == Status::Pruned,
                outcome.reason.find_first_of("0123456789") != std::string::npos)
          << outcome.reason;
      EXPECT_TRUE(outcome.status == Status::Pruned || outcome.sync[kStart] >= sent.time) << id;
    }
  }
  const Plan plan = show.plan();
  for (const Side side : kSides) {
    for (const ArmPhase& phase : plan.arms[side]) {
      if (phase.kind != PhaseKind::Transition || phase.end - phase.start < 0.1) continue;
      // One that a later block cut short may have been caught at its fastest.
      if (std::ranges::count(blocks, phase.end, &Sent::time) > 0) continue;
      const float distance = glm::distance(show.wrist(side, phase.start), show.wrist(side, phase.end));
      EXPECT_LT(distance / (phase.end - phase.start), 1.52 * size) << "at " << phase.start;
    }
  }
}

void checkRandomShows(const RepertoirePtr& repertoire, std::uint64_t firstSeed, int count) {
  const float size = repertoire->physique().size();
  for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
    SCOPED_TRACE(fmt::format("seed {} on {}", seed, repertoire->avatar().model.file));
    Random random(seed);
    std::vector<Sent> blocks = randomBlocks(*repertoire->packs().front(), random);
    std::string script;
    for (const Sent& sent : blocks) script += fmt::format("@{}\n{}", sent.time, sent.text());
    SCOPED_TRACE(script);
    Show show(repertoire, {.seed = seed});
    Show shuffled(repertoire, {.seed = seed});
    for (Sent& sent : blocks) {
      std::map<Seconds, HumanPose> before;
      for (int step = 1; step < 20 && sent.time > 0; ++step) {
        const Seconds past = sent.time * (1 - step * step / 400.0);
        before[past] = show.pose(past);
      }
      show.send(sent.text(), sent.time);
      for (const auto& [past, pose] : before)
        expectSamePose(show.pose(past), pose, fmt::format("the past changed at {}", past));
      std::ranges::reverse(sent.tags);
      shuffled.send(sent.text(), sent.time);
    }
    expectPlanIsTrue(show, blocks, size);
    expectContinuous(show, std::max(size, 1.0F));
    for (int step = 0; step < show.plan().duration * 6; ++step)
      expectSamePose(show.pose(step / 6.0), shuffled.pose(step / 6.0), "order mattered");
  }
}

TEST(RandomBlocks, OnSlimHeavyAndCartoonBodies) {
  checkRandomShows(repertoireOf(), 0, 40);
  checkRandomShows(repertoireOf(caricature(1.8F, 1, 1)), 1000, 15);
  checkRandomShows(repertoireOf(caricature(1.3F, 2.2F, 0.7F)), 2000, 15);
}

TEST(RandomBlocks, OfSmartBodysClipsOnRealRigs) {
  REQUIRE_CORPUS();
  const std::vector<std::filesystem::path> rigs = corpusRigs();
  const PackPtr brad = loadPack(corpus() / "smartbody" / "brad_idle03");
  for (std::size_t i = 0; i < rigs.size(); ++i) {
    checkRandomShows(repertoireOf(loadAvatar(rigs[i]), {i % 3 == 2 ? builtinPack() : brad}), 3000 + 100 * i,
                     3);
  }
}

TEST(RandomBlocks, GiveTheSamePosesAtAnyFrameRate) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Random random(seed);
    const std::vector<Sent> blocks = randomBlocks(*builtinPack(), random);
    Show baked;
    for (const Sent& sent : blocks) baked.send(sent.text(), sent.time);
    for (const int rate : {30, 60, 144}) {
      Show live;
      auto next = blocks.begin();
      for (int frame = 0; frame < baked.plan().duration * rate; ++frame) {
        const Seconds now = static_cast<double>(frame) / rate;
        for (; next != blocks.end() && next->time <= now; ++next) {
          live.performer().expire(next->time);
          live.send(next->text(), next->time);
        }
        const HumanPose pose = live.pose(now);
        if (frame % (rate / 6) == 0)
          expectSamePose(pose, baked.pose(now), fmt::format("seed {} at {} Hz, {} s", seed, rate, now));
      }
    }
  }
}

TEST(RandomBlocks, KeepTheHandsOutOfTheBodyAndEachOther) {
  for (const AvatarPtr& avatar : {mannequin(), caricature(1.8F, 1, 1), caricature(1.3F, 2.2F, 0.7F)}) {
    const RepertoirePtr repertoire = repertoireOf(avatar);
    for (std::uint64_t seed = 0; seed < 15; ++seed) {
      Random random(seed);
      Show show(repertoire);
      for (const Sent& sent : randomBlocks(*builtinPack(), random)) show.send(sent.text(), sent.time);
      for (int frame = 0; frame < show.plan().duration * 20; ++frame) {
        const Seconds time = frame / 20.0;
        ASSERT_LT(handDepth(show, time), 0.012F)
            << "seed " << seed << " at " << time << ", arms " << avatar->physique->size();
        ASSERT_GT(glm::distance(show.position(kLeftMiddleProximal, time),
                                show.position(kRightMiddleProximal, time)),
                  0.02F)
            << seed;
      }
    }
  }
}

}  // namespace
}  // namespace gestura::test
