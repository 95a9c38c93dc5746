#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gestura/animation.hpp"
#include "gestura/character.hpp"

namespace gestura::live {

/// The start of a binary frame, which `characters` parts follow. docs/server.md has the layout.
void appendFrameHeader(std::string& bytes, std::size_t characters, std::uint32_t number);

/// Takes one character's poses, and packs each as its part of a frame.
class PosePacker {
 public:
  explicit PosePacker(const Rig& rig);

  void take(const Character& character);
  void take(const Animation& animation, std::size_t frame);
  void append(std::string& bytes, std::uint32_t id, double time);

  /// Of the last pose taken. What the character's mask names is NaN.
  const std::vector<JointPose>& local() const { return local_; }
  const std::vector<float>& face() const { return face_; }

 private:
  std::vector<JointPose> rest_;
  std::vector<JointPose> local_;
  std::vector<float> face_;

  /// What has left its rest at any time, and so is listed from then on.
  std::vector<char> rotated_;
  std::vector<char> translated_;
  std::vector<char> scaled_;
  std::vector<char> weighted_;
};

}  // namespace gestura::live
