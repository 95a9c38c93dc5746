#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "allocations.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {
using test::errorOf;
using testing::HasSubstr;

constexpr int kCount = 140;  // Enough for several batches.

/// On a repertoire of its own, so that threads also meet where gestures are first fitted.
struct Throng {
  Rig rig = Rig::mannequin();
  Repertoire repertoire{rig};
  std::vector<Character> characters;
  std::vector<JointPose> local{std::size_t{kCount} * rig.jointCount()};
  std::vector<WorldMatrix> world{local.size()};
  std::vector<float> face = std::vector<float>(kCount * rig.faceChannels().size());

  Throng() {
    for (int i = 0; i < kCount; ++i) {
      Settings settings = Settings().setSeed(i).setStyle(i % 2 == 0 ? "punch" : "", "");
      characters.emplace_back(repertoire, CharacterOptions{settings.setTarget("door", {1, 1, 2})});
    }
  }

  void direct(int i) {
    characters[i].perform(Script::parse(std::string("<gaze target='door'/><gesture lexeme='") +
                                        (i % 3 == 0 ? "WAVE" : "YOU") + "' stroke='" +
                                        std::to_string(0.9 + 0.01 * i) + "'/>"));
  }

  std::string bytes() const {
    const auto bytesOf = [](const auto& values) {
      return std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0]));
    };
    return bytesOf(local) + bytesOf(world) + bytesOf(face);
  }
};

TEST(Crowd, GivesTheBytesOfLoneCharactersOnAnyThreads) {
  Throng lone;
  const std::size_t joints = lone.rig.jointCount();
  const std::size_t channels = lone.rig.faceChannels().size();
  for (int i = 0; i < kCount; ++i) {
    lone.direct(i);
    lone.characters[i].advance(1);
    lone.characters[i].pose(std::span(lone.local).subspan(i * joints),
                            std::span(lone.world).subspan(i * joints),
                            std::span(lone.face).subspan(i * channels));
  }
  const JobSystem backwards = [](int count, const std::function<void(int)>& job) {
    while (count > 0) job(--count);
  };
  for (const JobSystem& jobs : {threadPool(2), threadPool(5), backwards}) {
    Throng crowd;
    jobs(kCount, [&](int i) { crowd.direct(i); });
    for (int step = 0; step < 4; ++step)
      stepCrowd(crowd.characters, 0.25, {crowd.local, crowd.world, crowd.face}, jobs);
    EXPECT_TRUE(crowd.bytes() == lone.bytes());
  }
}

TEST(Crowd, StepsWithoutAllocating) {
  Throng crowd;
  for (int i = 0; i < kCount; ++i) crowd.direct(i);
  const JobSystem jobs = threadPool(1);
  const std::size_t before = test::allocationCount();
  for (int step = 0; step < 5; ++step) stepCrowd(crowd.characters, 0.2, {crowd.local, crowd.world}, jobs);
  EXPECT_EQ(test::allocationCount(), before);
}

TEST(Crowd, StepsTheOthersWhenAHandlerThrows) {
  Throng crowd;
  for (const int i : {60, 5}) {
    crowd.characters[i] = Character(crowd.repertoire, {.onFeedback = [i](const std::string& xml) {
                                      if (xml.find("syncPointProgress") != std::string::npos &&
                                          xml.find(":stroke\"") != std::string::npos)
                                        throw Error("from " + std::to_string(i));
                                    }});
    crowd.characters[i].perform(Script::parse("<head lexeme='NOD' stroke='0.5'/>"));
  }
  EXPECT_EQ(errorOf([&] { stepCrowd(crowd.characters, 1, {crowd.local}, threadPool(3)); }), "from 5");
  for (const Character& character : crowd.characters) EXPECT_EQ(character.time(), 1);
  EXPECT_NE(crowd.local.back().translation, JointPose().translation);
}

TEST(Crowd, RefusesTooLittleRoomBeforeAnyClockMoves) {
  Throng crowd;
  const std::span local(crowd.local);
  EXPECT_THAT(errorOf([&] { stepCrowd(crowd.characters, 1, {local.subspan(1)}); }), HasSubstr("equally"));
  EXPECT_THAT(errorOf([&] { stepCrowd(crowd.characters, 1, {local.subspan(kCount)}); }), HasSubstr("room"));
  for (const Character& character : crowd.characters) EXPECT_EQ(character.time(), 0);
}

TEST(ThreadPool, RunsEveryJobOnceForSeveralCallers) {
  const JobSystem jobs = threadPool(3);
  std::array<std::atomic<int>, 50> runs{};
  const auto call = [&] {
    for (int round = 0; round < 100; ++round) jobs(50, [&](int i) { ++runs[i]; });
  };
  std::thread other(call);
  call();
  other.join();
  for (const std::atomic<int>& count : runs) EXPECT_EQ(count, 200);

  const auto failFrom7 = [](int i) {
    if (i >= 7) throw Error(std::to_string(i));
  };
  EXPECT_EQ(errorOf([&] { jobs(50, failFrom7); }), "7");
  EXPECT_THAT(errorOf([] { threadPool(0); }), HasSubstr("from 1"));
}

}  // namespace
}  // namespace gestura
