#pragma once

#include <string>
#include <vector>

#include "body/rig/avatar.hpp"

namespace gestura::test {

/// How one family of rigs names and arranges its joints.
///
/// Each line of `chains` is a parent and the chain below it, joined by " > ". A new joint is its name, then
///   =role              it plays that role, and stands on the standard body's joint; or
///   @role              it moves with that bone, and stands on its joint,
///   @role:0.5          or that far along the bone,
///   @role+x,y,z        or that many metres away, on the left side.
/// Roles are written without their side. A leading "!" makes a joint that moves no skin. A line with "$" is
/// made for both sides, and one with "%" for the four fingers, whose roles are then 0, 1 and 2.
struct Scheme {
  std::string name;
  impl::PerSide<std::string> sides;
  std::vector<std::string> fingers;
  std::string chains;
  bool skinned = true;
};

const std::vector<Scheme>& schemes();
const Scheme& scheme(const std::string& name);

enum class Stance : std::uint8_t { T, A, ArmsDown, PalmsForward };

struct RigOptions {
  Stance stance = Stance::T;
  bool named = true;
  float unitsPerMetre = 1;
  impl::Quat orientation = impl::kNoRotation;  ///< From Y up, facing +Z.
  bool reflected = false;                      ///< By a negative scale on the root.
  bool savedMidAnimation = false;
  std::vector<impl::Bone> without;  ///< Left bones; whatever moves with them is left out on both sides.
  float legScale = 1;
  std::string extraChains;
};

struct SyntheticRig {
  impl::Model model;
  impl::BoneMap truth;
  std::vector<impl::Bone> carriers;  ///< The bone that each node should move with.
  /// Each node's own axes to those of its carrier, in which the T-pose has no rotation.
  std::vector<impl::Mat3> boneAxes;
};

/// Every joint has arbitrary axes.
SyntheticRig buildRig(const Scheme& scheme, const RigOptions& options = {});

/// No joint is at rest, and the two sides differ.
impl::HumanPose livelyPose(const impl::Body& body);

/// One line for each role that differs.
std::string differences(const impl::Skeleton& skeleton, const impl::BoneMap& found,
                        const impl::BoneMap& truth);

}  // namespace gestura::test
