#include "frame/solve/solver.hpp"

#include <bit>

#include "body/ik/avoidance.hpp"
#include "core/simd/targets.hpp"
#include "frame/solve/aim.hpp"

// The .inc files are this one's parts, and rely on the headers above.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "frame/solve/solver.cpp"
#include <hwy/foreach_target.h>
// This one must follow.
#include <hwy/highway.h>

#undef GESTURA_HOT
#define GESTURA_HOT
#define GESTURA_LANES HWY_ATTR

HWY_BEFORE_NAMESPACE();
namespace gestura::impl::inline frame::HWY_NAMESPACE {
namespace {

// clang-format off
#include "core/simd/rows.inc"
#include "core/simd/lanes.inc"
#include "frame/solve/batch.inc"
#include "body/ik/arm.inc"
#include "body/ik/leg.inc"
#include "body/ik/avoidance.inc"
#include "frame/solve/torso_turn.inc"
#include "frame/solve/gaze.inc"
#include "frame/solve/trunk.inc"
#include "frame/solve/arms.inc"
// clang-format on

#if HWY_TARGET != HWY_EMU128 && !defined(__EMSCRIPTEN__)
HWY_FLATTEN
#endif
void solveBatch(const Physique& physique, const LimbMeasures& limbs, std::span<Goals> characters) {
  StackSlot<Goals> nowhere;
  Batch batch{physique, limbs, static_cast<int>(characters.size())};
  for (std::size_t i = 0; i < batch.goals.size(); ++i) {
    batch.goals[i] = &characters[std::min(i, characters.size() - 1)];
    batch.solved[i] = i < characters.size() ? &characters[i] : &nowhere.value;
  }

  Trunk trunk;
  TrunkSolver trunkSolver{batch};
  BoneFrame unmovedChest{Vec3(0), kNoRotation};
  if (std::ranges::any_of(characters, [](const Goals& own) {
        return own.arms[kLeft].worldFixed > 0 || own.arms[kRight].worldFixed > 0;
      })) {
    trunkSolver.place(kHips, kUpperChest, trunk);
    unmovedChest = trunk.spine[kUpperChest];
  }
  trunkSolver.solve(trunk);
  for (Goals& goals : characters) {
    if (goals.aims.count > 0) aimArms(physique.body, goals);
    for (const Side side : kSides) poseFingers(side, goals.arms[side].fingers, goals.pose);
  }
  ArmSolver{batch, trunk}.solve(unmovedChest);
}

void solveBatches(const Physique& physique, const LimbMeasures& limbs, std::span<Goals> characters) {
  for (std::size_t first = 0; first < characters.size(); first += kCharacters)
    solveBatch(physique, limbs,
               characters.subspan(first, std::min<std::size_t>(kCharacters, characters.size() - first)));
}

}  // namespace
}  // namespace gestura::impl::inline frame::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gestura::impl::inline frame {

HWY_EXPORT(solveBatches);

void solve(const Physique& physique, const LimbMeasures& limbs, std::span<Goals> characters) {
  HWY_DYNAMIC_DISPATCH(solveBatches)(physique, limbs, characters);
}

}  // namespace gestura::impl::inline frame
#endif
