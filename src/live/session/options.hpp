#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gestura/animation.hpp"

namespace gestura::live {

/// Takes each pose of one rig. What the character's mask names is NaN.
using PoseSink =
    std::function<void(double time, std::span<const JointPose> local, std::span<const float> face)>;
using PoseSinkMaker = std::function<PoseSink(const Rig& rig)>;

/// How much a session holds at once. The defaults are the server's.
struct Capacity {
  std::size_t characters = 1000;
  std::size_t rigs = 128;
  std::size_t rigMegabytes = 512;
};

/// A session is a set of characters that take JSON commands, whether those come over a network or not.
struct SessionOptions {
  Rig rig = Rig::mannequin();
  std::vector<Pack> packs;
  std::filesystem::path ownPack;  ///< A pack.json, which need not exist. It is searched before the others.
  Settings settings;
  Capacity capacity;
  std::vector<PoseSinkMaker> sinks;  ///< For the default character.

  /// Hears, on any thread, of what no request can be told.
  WarningHandler onWarning;
};

}  // namespace gestura::live
