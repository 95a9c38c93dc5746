#pragma once

#include <fmt/core.h>

#include "formats/model/read_model.hpp"
#include "support/files.hpp"

namespace gestura::impl {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Matches a glm vector.
template <typename Vector>
auto isNear(Vector expected, float tolerance = 1e-4F) {
  return testing::ResultOf(
      fmt::format("distance from ({}, {}, ...)", expected.x, expected.y),
      [=](Vector actual) { return glm::distance(actual, expected); }, testing::Le(tolerance));
}

inline auto isAt(float x, float y, float z) { return isNear(Vec3(x, y, z)); }

inline Quat turn(float degrees, Vec3 axis) { return glm::angleAxis(degrees * kDegree, axis); }

/// In the world, in the model's first clip, or at rest if it has none.
inline Vec3 positionOf(const Model& model, std::string_view name, float time = 0) {
  const Skeleton& skeleton = model.skeleton;
  const Pose pose = model.clips.empty() ? skeleton.restPose() : samplePose(skeleton, model.clips[0], time);
  return worldPositions(skeleton, pose).at(skeleton.find(name));
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_THAT(text, HasSubstr(std::string(from)));
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

/// What `part` gives for each index below `count`, one after another.
template <typename Part>
std::string repeated(int count, Part part) {
  std::string text;
  for (int index = 0; index < count; ++index) text += part(index);
  return text;
}

inline std::string repeated(int count, const char* part) {
  return repeated(count, [&](int) { return part; });
}

class ModelTest : public testing::Test {
 protected:
  Model read(const std::string& name, std::string_view content) {
    return readModel(scratch.write(name, content), {.warn = warnings.handler()});
  }

  std::string errorReading(const std::string& name, std::string_view content) {
    return test::errorOf([&] { read(name, content); });
  }

  /// Every prefix of up to `length` bytes is an Error.
  void expectTruncationsFail(const std::string& name, std::string_view content, std::size_t length) {
    for (std::size_t size = 0; size < length; ++size) {
      EXPECT_THAT(errorReading(name, content.substr(0, size)), HasSubstr(name + ":")) << size << " bytes";
    }
  }

  test::Scratch scratch;
  test::Warnings warnings;
};

}  // namespace gestura::impl
