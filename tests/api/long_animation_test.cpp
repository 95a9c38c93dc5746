#include <future>

#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

/// Ten minutes, which is too long to be stored, over a clip.
Animation longOverAClip(const test::Scratch& scratch, double waveAt,
                        const std::shared_ptr<int>& heldByHandler = {}) {
  const Repertoire repertoire(Rig::mannequin());
  const Script wave = Script::parse(R"(<gesture lexeme="WAVE"/>)");
  Animation::render(repertoire, {{wave}}).save(scratch.path("base.glb"), {.animationOnly = true});
  RenderOptions options;
  options.character.settings.setOver(scratch.path("base.glb"));
  options.character.onWarning = [heldByHandler](const std::string&) {};
  return Animation::render(repertoire, {{wave}, {wave, waveAt}}, options);
}

std::vector<WorldMatrix> placesIn(const Animation& animation, std::size_t first, std::size_t last) {
  const std::size_t joints = animation.jointNames().size();
  std::vector<JointPose> local(joints);
  std::vector<WorldMatrix> world(joints * (last - first));
  for (std::size_t frame = last; frame-- > first;)
    animation.pose(frame, local, std::span(world).subspan((frame - first) * joints, joints));
  return world;
}

TEST(LongAnimation, GivesEachThreadTheFramesThatAShortOneStores) {
  const test::Scratch scratch, other;
  const Animation animation = longOverAClip(scratch, 600);
  const std::vector<WorldMatrix> stored = placesIn(longOverAClip(other, 20), 0, 600);
  auto beside = std::async(std::launch::async, placesIn, animation, 0, 600);
  EXPECT_TRUE(placesIn(animation, 0, 600) == stored);
  EXPECT_TRUE(beside.get() == stored);
}

TEST(LongAnimation, KeepsNoHandlerAndCanBeStoppedAsItIsWritten) {
  const test::Scratch scratch;
  const auto held = std::make_shared<int>();
  const Animation animation = longOverAClip(scratch, 600, held);
  EXPECT_EQ(held.use_count(), 1);
  const ProgressHandler stop = [](double done) {
    if (done > 0.01) throw Error("stopped");
  };
  for (const char* name : {"a.glb", "a.vrma", "a.bvh", "a.csv"})
    EXPECT_EQ(test::errorOf([&] { animation.save(scratch.path(name), {.onProgress = stop}); }), "stopped");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scratch.path())), 1);
}

}  // namespace
}  // namespace gestura
