#pragma once

#include "behavior/block.hpp"
#include "body/ik/arm.hpp"
#include "gesture/asset/fitted_gesture.hpp"
#include "schedule/tracks/part_weights.hpp"

namespace gestura::impl::inline frame {

/// One gaze at one moment. Points are in engine space, and a flag is 0 or 1.
struct GazeGoal {
  Vec3 point;
  float headWeight;
  Vec3 eyesPoint;
  float eyesWeight;
  float torsoWeight;
  float torsoShare;  ///< Of the turn. Negative: as the angle calls for.
  float influence;   ///< An Influence.
  float hipsWeight;  ///< Of the part that falls to them.
  float letsGo;      ///< Head and torso return to where they look by themselves,
  float eyesLetGo;   ///< and the eyes.
  Vec2 padding;
};

/// One pointing gesture at one moment.
struct AimGoal {
  const FittedGesture* gesture;
  Vec3 target;
  float weight;  ///< Of turning the arm by what has changed since it was planned,
  float lock;    ///< and of lining it up exactly.
};

/// Up to `kMost` of something, of which the latest count. It allocates nothing.
template <typename Item, int kMost>
struct Latest {
  int count = 0;
  std::array<Item, kMost> items;

  Item& add() {
    if (count < kMost) return items[count++];
    std::shift_left(items.begin(), items.end(), 1);
    return items.back();
  }
  std::span<const Item> all() const { return std::span(items).first(count); }
};

/// All that one character's pose is solved from: plain data, which `sample` writes.
struct Goals {
  /// The base pose's trunk and legs, and after `solve` the whole result.
  HumanPose pose;
  PerSide<ArmPose> arms;
  TorsoOffset torso;
  PerSide<Vec4> shrug;  ///< What the torso has added to each arm's clavicle.
  Vec4 sway;            ///< Rotation vectors of the head: beneath the gazes,
  Vec4 nod;             ///< and above them.
  Vec4 eyes;  ///< Radians to the left and up, that are added last. Z is 0 if nobody will see the eyes.
  Latest<GazeGoal, 8> gazes;
  Latest<AimGoal, 4> aims;
  PartWeights weights;

  /// For `finish`.
  float eyesShown;
  float brows;
  float blink;
  float smile;
  PerSide<Quat> baseEyes;
};

}  // namespace gestura::impl::inline frame
