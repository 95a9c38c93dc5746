#include <hwy/targets.h>

#include "core/random.hpp"
#include "support/show.hpp"

namespace gestura::test {
namespace {
using namespace impl;

/// Makes Highway choose each set of instructions that the processor has, in turn.
void forEachTarget(const std::function<void()>& run) {
  for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    const std::int64_t target = left & -left;
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target | HWY_EMU128);
    run();
    hwy::SetSupportedTargetsForTest(0);
  }
}

Vec3 within(float most, Random& random) {
  return {random.between(-most, most), random.between(-most, most), random.between(-most, most)};
}

void expectTheSameOnEveryTarget(const AvatarPtr& avatar) {
  Show show(repertoireOf(avatar));
  show.send(
      R"(<bml xmlns:gestura="urn:gestura:bml:1" gestura:effort="weight=0.6" gestura:shape="vertical=0.5">
      <gaze target="-3,1,-1" start="0.2" end="3" influence="WHOLE"/><head lexeme="NOD" stroke="1"/>
      <gesture lexeme="ME" stroke="1"/><gesture lexeme="CLAP" stroke="2.4"/>
      <pointing target="2,2,1" stroke="4"/><postureShift start="4"><stance type="SITTING"/></postureShift></bml>)");
  for (int frame = 0; frame < 30; ++frame) {
    const std::vector<Mat4> usual = show.world(frame / 5.0);
    forEachTarget([&] {
      const std::vector<Mat4> world = show.world(frame / 5.0);
      // At full stretch, the last bit of a length is a third of a millimetre at the elbow or knee.
      for (std::size_t node = 0; node < world.size(); ++node)
        ASSERT_LT(glm::distance(world[node][3], usual[node][3]), 0.001F)
            << "node " << node << ", frame " << frame;
    });
  }
}

TEST(Solver, GivesOnePerformanceOnEverySetOfInstructions) { expectTheSameOnEveryTarget(mannequin()); }

TEST(Solver, DoesSoOnEveryRig) {
  REQUIRE_CORPUS();
  for (const std::filesystem::path& file : corpusRigs()) {
    SCOPED_TRACE(file.filename());
    expectTheSameOnEveryTarget(loadAvatar(file));
  }
}

TEST(WorldMatrices, AreProductsOfLocalOnesAtAnyScaleAndCount) {
  Random random(1);
  for (const int count : {1, 7, 8, 9, 31}) {
    Skeleton skeleton;
    Pose nodes;
    std::vector<Mat4> expected;
    for (int node = 0; node < count; ++node) {
      const int parent = static_cast<int>(random.below(node + 1)) - 1;
      skeleton.nodes.push_back({.parent = parent});
      nodes.push_back({within(0.2F, random), fromRotationVector(within(3, random)),
                       Vec3(random.below(4) == 0 ? -1 : 1, 1, 1) + within(0.2F, random)});
      expected.push_back((parent == kNoNode ? Mat4(1) : expected[parent]) * toMatrix(nodes.back()));
    }
    forEachTarget([&] {
      const std::vector<Mat4> world = worldMatrices(skeleton, nodes);
      for (int node = 0; node < count; ++node) {
        for (int column = 0; column < 4; ++column)
          ASSERT_LT(glm::distance(world[node][column], expected[node][column]), 1e-5F)
              << node << " of " << count;
      }
    });
  }
}

}  // namespace
}  // namespace gestura::test
