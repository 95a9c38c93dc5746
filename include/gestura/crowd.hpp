#pragma once

#include <functional>
#include <span>

#include "gestura/character.hpp"

namespace gestura {

/// Calls `job` with each number below `count`, on any threads and in any order, and returns when all are
/// done. Wrap your engine's parallel loop in one, or take a threadPool.
using JobSystem = std::function<void(int count, const std::function<void(int)>& job)>;

/// `threads` counts the caller's. The others sleep between calls, and end with the last copy of the result.
/// Calls take turns, so a job must not make one. If jobs throw, the rest run, and the call then throws what
/// the lowest number did.
JobSystem threadPool(int threads);

/// Room for the poses of a crowd. Each span is shared equally among the characters, in their order, and a
/// share is as Character::pose takes it.
struct CrowdPoses {
  std::span<JointPose> local;
  std::span<WorldMatrix> world{};
  std::span<float> face{};

  /// Unless it is empty, what each gives to Character::setBase for this frame. It may be `local` itself.
  std::span<const JointPose> base{};
};

/// Advances and poses each character, with the same result on any threads. Without `jobs` it stays on the
/// caller's. A character's handlers are called where it is stepped. If one throws, the others are stepped,
/// and this then throws what the first in the crowd did.
void stepCrowd(std::span<Character> crowd, double seconds, const CrowdPoses& poses,
               const JobSystem& jobs = {});

/// The same for characters that lie anywhere in memory. None may be null, or be there twice.
void stepCrowd(std::span<Character* const> crowd, double seconds, const CrowdPoses& poses,
               const JobSystem& jobs = {});

}  // namespace gestura
