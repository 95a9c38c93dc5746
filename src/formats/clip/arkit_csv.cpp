#include <fmt/format.h>

#include "body/rig/rig.hpp"
#include "core/text.hpp"
#include "formats/clip/face_tables.hpp"
#include "formats/model/decimal.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Importers go by a column's place as often as by its name.
// clang-format off
constexpr std::array<FaceShape, kFaceShapeCount> kArkitColumns{
    kEyeBlinkLeft, kEyeLookDownLeft, kEyeLookInLeft, kEyeLookOutLeft, kEyeLookUpLeft, kEyeSquintLeft, kEyeWideLeft,
    kEyeBlinkRight, kEyeLookDownRight, kEyeLookInRight, kEyeLookOutRight, kEyeLookUpRight, kEyeSquintRight,
    kEyeWideRight, kJawForward, kJawRight, kJawLeft, kJawOpen, kMouthClose, kMouthFunnel, kMouthPucker,
    kMouthRight, kMouthLeft, kMouthSmileLeft, kMouthSmileRight, kMouthFrownLeft, kMouthFrownRight,
    kMouthDimpleLeft, kMouthDimpleRight, kMouthStretchLeft, kMouthStretchRight, kMouthRollLower, kMouthRollUpper,
    kMouthShrugLower, kMouthShrugUpper, kMouthPressLeft, kMouthPressRight, kMouthLowerDownLeft,
    kMouthLowerDownRight, kMouthUpperUpLeft, kMouthUpperUpRight, kBrowDownLeft, kBrowDownRight, kBrowInnerUp,
    kBrowOuterUpLeft, kBrowOuterUpRight, kCheekPuff, kCheekSquintLeft, kCheekSquintRight, kNoseSneerLeft,
    kNoseSneerRight, kTongueOut};
// clang-format on
constexpr std::array kTurnedParts{"Head", "LeftEye", "RightEye"};

std::string arkitHeader() {
  std::string header = "Timecode,BlendShapeCount";
  for (const FaceShape shape : kArkitColumns) {
    const std::string_view name = shapeName(shape);
    header.append(",").append(uppered(name.substr(0, 1))).append(name.substr(1));
  }
  for (const char* part : kTurnedParts) header += fmt::format(",{0}Yaw,{0}Pitch,{0}Roll", part);
  return header + "\n";
}

/// The app counts sixtieths of a second, and thousandths of those, at whatever rate it records.
std::string timecodeOf(Seconds time) {
  const long long ticks = std::llround(time * 60'000);
  const long long seconds = ticks / 60'000;
  return fmt::format("{:02}:{:02}:{:02}:{:02}.{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60,
                     ticks / 1000 % 60, ticks % 1000);
}

/// Radians to the character's left, up, and towards its right shoulder.
Vec3 headTurn(const Rig& rig, const Pose& pose) {
  const Quat head = rig.readFrames(pose)[kHead].rotation;
  const Vec3 ahead = head * kZ;
  return {std::atan2(ahead.x, ahead.z), std::asin(std::clamp(ahead.y, -1.0F, 1.0F)),
          std::atan2((head * kX).y, (head * kY).y)};
}

}  // namespace

void writeArkitCsv(const Sink& sink, const Rig& rig, const Reel& motion, const Mask& mask) {
  std::array<FacePose, kVisemeCount> visemes;
  for (int viseme = 0; viseme < kVisemeCount; ++viseme)
    visemes[viseme] = visemeInShapes(static_cast<Viseme>(viseme));
  sink(arkitHeader());
  motion.forEach([&](std::size_t frame, const Pose& pose, const FacePose& face) {
    std::string row = fmt::format("{},{}", timecodeOf(motion.timeOf(frame)),
                                  kArkitColumns.size() + 3 * kTurnedParts.size());
    for (const FaceShape shape : kArkitColumns) {
      float weight = face.shapes[shape];
      for (int viseme = 0; viseme < kVisemeCount; ++viseme)
        weight += face.visemes[viseme] * visemes[viseme].shapes[shape];
      row += fmt::format(",{:.6f}", weight > 0 && !leavesAlone(mask, partsOf(shape)) ? saturate(weight) : 0);
    }
    appendDecimals(row, ',', mask.head ? Vec3(0) : headTurn(rig, pose));
    // The app's eyes count the other way from its head: to the right, and down.
    for (const Side side : kSides)
      appendDecimals(row, ',', mask.eyes ? Vec3(0) : Vec3(-lookOf(side, face), 0));
    sink(row + "\n");
  });
}

}  // namespace gestura::impl::inline formats
