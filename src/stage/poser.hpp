#pragma once

#include <memory>
#include <span>
#include <vector>

#include "body/rig/avatar.hpp"
#include "body/ik/avoidance.hpp"
#include "gesture/asset/torso.hpp"

namespace gestura::impl {

/// Every bone but those of the arms.
inline constexpr std::array kTrunkBones{kHips,         kSpine,    kChest,    kUpperChest,    kNeck,
                                        kHead,         kJaw,      kLeftEye,  kRightEye,      kLeftUpperLeg,
                                        kLeftLowerLeg, kLeftFoot, kLeftToes, kRightUpperLeg, kRightLowerLeg,
                                        kRightFoot,    kRightToes};

/// The arithmetic of a frame, on one avatar, which must outlive it. This class does it in plain scalar code,
/// and is the judge of those in vector/. A rotation that they give may be its quaternion's opposite.
class Poser {
 public:
  explicit Poser(const Avatar& avatar)
      : avatar_(avatar),
        physique_(*avatar.physique),
        armLengths_{body().armLength(kLeft), body().armLength(kRight)} {}
  virtual ~Poser() = default;
  Poser(const Poser&) = delete;
  Poser& operator=(const Poser&) = delete;

  const Avatar& avatar() const { return avatar_; }
  const Physique& physique() const { return physique_; }
  const Body& body() const { return physique_.body; }
  float armLength(Side side) const { return armLengths_[side]; }

  /// Sets all of `pose` but the arms, from two neighbouring frames of a motion.
  virtual void betweenFrames(const HumanPose& from, const HumanPose& to, float amount, HumanPose& pose) const;

  virtual void bendTorso(const TorsoOffset& offset, HumanPose& pose) const;

  /// As Trunk's functions of the same names.
  virtual void placeTorso(const HumanPose& pose, Trunk& trunk) const;
  virtual void placeHead(const HumanPose& pose, Trunk& trunk) const;

  /// Bends the legs so that the feet are where they were before the hips left `hipsBefore`.
  virtual void keepFeet(const BoneFrame& hipsBefore, HumanPose& pose) const;

  /// Moves the hands out of the body and each other, and sets the clavicles, arms and fingers.
  virtual void poseArms(const Trunk& trunk, const PerSide<ArmPose>& arms, HumanPose& pose) const;

  virtual void toNodes(const HumanPose& pose, std::span<Transform> nodes) const;
  virtual void toWorld(std::span<const Transform> nodes, std::span<Mat4> world) const;

 private:
  const Avatar& avatar_;
  const Physique& physique_;
  PerSide<float> armLengths_;
};

struct PoserMaker {
  const char* instructions;  ///< Such as "AVX2", or "plain".
  std::unique_ptr<const Poser> (*make)(const Avatar& avatar);
};

/// Those that this processor can run: the fastest first, and the plain one last.
std::vector<PoserMaker> poserMakers();

}  // namespace gestura::impl
