#include "live/session/protocol/pose_packet.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace gestura::live {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint16_t kVersion = 1;
constexpr float kUnset = std::numeric_limits<float>::quiet_NaN();

template <typename Value>
void put(char*& cursor, const Value& value) {
  std::memcpy(cursor, &value, sizeof value);
  cursor += sizeof value;
}

/// False for NaN.
template <std::size_t Size>
bool differs(const std::array<float, Size>& a, const std::array<float, Size>& b) {
  for (std::size_t i = 0; i < Size; ++i) {
    if (std::abs(a[i] - b[i]) > 1e-6F * (1 + std::abs(b[i]))) return true;
  }
  return false;
}

std::array<std::int16_t, 4> packed(const std::array<float, 4>& rotation) {
  std::array<std::int16_t, 4> whole{};
  for (std::size_t i = 0; i < 4; ++i) {
    const float scaled = std::clamp(rotation[i], -1.0F, 1.0F) * 32767;
    whole[i] = static_cast<std::int16_t>(scaled + std::copysign(0.5F, scaled));
  }
  return whole;
}

/// Writes the entries of one list, and returns their number.
template <typename HasMoved, typename ValueOf>
std::uint16_t putList(char*& cursor, std::vector<char>& listed, HasMoved hasMoved, ValueOf valueOf) {
  std::uint16_t count = 0;
  for (std::size_t i = 0; i < listed.size(); ++i) {
    if (listed[i] == 0 && !hasMoved(i)) continue;
    listed[i] = 1;
    put(cursor, static_cast<std::uint16_t>(i));
    put(cursor, valueOf(i));
    ++count;
  }
  return count;
}

}  // namespace

void appendFrameHeader(std::string& bytes, std::size_t characters, std::uint32_t number) {
  std::array<char, 8> header{};
  char* cursor = header.data();
  put(cursor, kVersion);
  put(cursor, static_cast<std::uint16_t>(characters));
  put(cursor, number);
  bytes.append(header.data(), header.size());
}

PosePacker::PosePacker(const Rig& rig)
    : rest_(rig.restPose()),
      local_(rest_.size(),
             {{kUnset, kUnset, kUnset}, {kUnset, kUnset, kUnset, kUnset}, {kUnset, kUnset, kUnset}}),
      face_(rig.faceChannels().size(), kUnset),
      rotated_(rest_.size()),
      translated_(rest_.size()),
      scaled_(rest_.size()),
      weighted_(face_.size()) {
  if (std::max(local_.size(), face_.size()) > std::numeric_limits<std::uint16_t>::max())
    throw Error("a rig with more than 65535 joints or face channels cannot be streamed");
}

void PosePacker::take(const Character& character) { character.pose(local_, {}, face_); }

void PosePacker::take(const Animation& animation, std::size_t frame) {
  animation.pose(frame, local_, {}, face_);
}

void PosePacker::append(std::string& bytes, std::uint32_t id, double time) {
  constexpr std::size_t kHeader = 20;
  constexpr std::size_t kMostPerJoint = 10 + 14 + 14;
  const std::size_t start = bytes.size();
  bytes.resize(start + kHeader + kMostPerJoint * local_.size() + 4 * face_.size());
  char* cursor = bytes.data() + start + kHeader;
  const auto putVectors = [&](std::vector<char>& listed, std::array<float, 3> JointPose::* part) {
    return putList(
        cursor, listed, [&](std::size_t i) { return differs(local_[i].*part, rest_[i].*part); },
        [&](std::size_t i) { return local_[i].*part; });
  };
  const std::array counts{
      putList(
          cursor, rotated_, [&](std::size_t i) { return differs(local_[i].rotation, rest_[i].rotation); },
          [&](std::size_t i) { return packed(local_[i].rotation); }),
      putVectors(translated_, &JointPose::translation), putVectors(scaled_, &JointPose::scale),
      putList(
          cursor, weighted_, [&](std::size_t i) { return face_[i] > 0; },
          [&](std::size_t i) {
            return static_cast<std::uint16_t>(std::lround(std::clamp(face_[i], 0.0F, 1.0F) * 65535));
          })};
  bytes.resize(static_cast<std::size_t>(cursor - bytes.data()));
  cursor = bytes.data() + start;
  put(cursor, id);
  put(cursor, time);
  put(cursor, counts);
}

}  // namespace gestura::live
