#include "stage/vector/vector_poser.hpp"

#include <concepts>
#include <cstring>

#include "stage/vector/strands.hpp"

// Highway compiles this file once for each set of instructions, in a namespace of that name. The .inc files
// are its parts, and rely on the headers above. Eight lanes are the most that one character fills, and a
// vector of unknown size cannot be a member.
#define HWY_DISABLED_TARGETS                                                                        \
  (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | \
   HWY_WASM_EMU256)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stage/vector/vector_poser.cpp"
#include <hwy/foreach_target.h>
// This one must follow.
#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace gestura::impl::HWY_NAMESPACE {
namespace {

// clang-format off
#include "stage/vector/lanes.inc"
#include "stage/vector/rows.inc"
#include "stage/vector/pairs.inc"
#include "stage/vector/trunk.inc"
#include "stage/vector/legs.inc"
#include "stage/vector/avoidance.inc"
#include "stage/vector/arms.inc"
#include "stage/vector/nodes.inc"
#include "stage/vector/world.inc"
// clang-format on

class VectorPoser final : public Poser {
 public:
  explicit VectorPoser(const Avatar& avatar)
      : Poser(avatar),
        trunk_(body()),
        legs_(body()),
        arms_(physique()),
        nodes_(avatar.rig),
        world_(avatar.rig.skeleton()) {}

  HWY_FLATTEN void betweenFrames(const HumanPose& from, const HumanPose& to, float amount,
                                 HumanPose& pose) const override {
    blendTrunks(from, to, amount, pose);
  }
  HWY_FLATTEN void bendTorso(const TorsoOffset& offset, HumanPose& pose) const override {
    trunk_.bend(offset, pose);
  }
  HWY_FLATTEN void placeTorso(const HumanPose& pose, Trunk& trunk) const override {
    trunk_.placeTorso(pose, trunk);
  }
  HWY_FLATTEN void placeHead(const HumanPose& pose, Trunk& trunk) const override {
    trunk_.placeHead(pose, trunk);
  }
  HWY_FLATTEN void keepFeet(const BoneFrame& hipsBefore, HumanPose& pose) const override {
    legs_.keepFeet(hipsBefore, pose);
  }
  HWY_FLATTEN void poseArms(const Trunk& trunk, const PerSide<ArmPose>& arms,
                            HumanPose& pose) const override {
    arms_.pose(trunk, arms, pose);
  }
  HWY_FLATTEN void toNodes(const HumanPose& pose, std::span<Transform> nodes) const override {
    nodes_.apply(pose, nodes);
  }
  HWY_FLATTEN void toWorld(std::span<const Transform> nodes, std::span<Mat4> world) const override {
    world_.compute(nodes, world);
  }

 private:
  TrunkLanes trunk_;
  LegLanes legs_;
  ArmLanes arms_;
  NodeLanes nodes_;
  WorldLanes world_;
};

std::unique_ptr<const Poser> makePoser(const Avatar& avatar) {
  return std::unique_ptr<const Poser>(new VectorPoser(avatar));
}

}  // namespace
}  // namespace gestura::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace gestura::impl {

std::vector<PoserMaker> vectorPoserMakers() {
  using Make = decltype(PoserMaker::make);
  const std::pair<std::int64_t, Make> built[] = {{HWY_AVX2, HWY_CHOOSE_AVX2(makePoser)},
                                                 {HWY_SSE4, HWY_CHOOSE_SSE4(makePoser)},
                                                 {HWY_NEON, HWY_CHOOSE_NEON(makePoser)}};
  std::vector<PoserMaker> makers;
  for (const auto& [target, make] : built) {
    if (make != nullptr && (HWY_SUPPORTED_TARGETS & target) != 0)
      makers.push_back({hwy::TargetName(target), make});
  }
  return makers;
}

}  // namespace gestura::impl
#endif
