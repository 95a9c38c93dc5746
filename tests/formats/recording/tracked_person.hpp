#pragma once

#include <fmt/core.h>

#include "core/math.hpp"
#include "core/text.hpp"
#include "gestura/recording.hpp"
#include "support/files.hpp"

namespace gestura::test {

/// Somebody who stands 2.4 m from a sensor and swings the right forearm, in the joints of a device.
class TrackedPerson {
 public:
  static constexpr int kFrames = 12;

  explicit TrackedPerson(const std::string& name) : device(Device::load(name)) {
    for (int frame = 0; frame < kFrames; ++frame) {
      for (int joint = 0; joint < jointCount(); ++joint) {
        impl::Vec3 point = place(impl::lowered(device.jointName(joint)), static_cast<float>(frame));
        if (name != "mediapipe") point += impl::Vec3(0.1F + 0.002F * static_cast<float>(frame), -0.2F, 2.4F);
        const bool yDown = name == "mediapipe" || name == "azure-kinect";
        positions_.push_back(yDown ? point * impl::Vec3(-1, -1, 1) : point);
      }
    }
  }

  int jointCount() const { return device.jointCount(); }
  impl::Vec3 position(int frame, int joint) const { return positions_[frame * jointCount() + joint]; }
  static int state(int frame, int joint) { return joint == 5 + frame % 3 ? 1 : 2; }

  /// Y runs along the bone that reaches the joint.
  impl::Quat orientation(int frame, int joint) const {
    const int parent = device.jointParent(joint);
    const impl::Vec3 bone = parent < 0 ? impl::kY : position(frame, joint) - position(frame, parent);
    return impl::rotationBetween(impl::kY, bone) * glm::angleAxis(0.7F, impl::kY);
  }

  /// Each joint by `pattern`, which may use {x}, {y}, {z}, {state}, {qx}, {qy}, {qz}, {qw}, {name} and {n}.
  std::string joints(int frame, const std::string& pattern, const std::string& between,
                     float unit = 1) const {
    std::string text;
    for (int joint = 0; joint < jointCount(); ++joint) {
      const impl::Vec3 p = position(frame, joint) / unit;
      const impl::Quat q = orientation(frame, joint);
      text += (joint > 0 ? between : "") +
              fmt::format(fmt::runtime(pattern), fmt::arg("x", p.x), fmt::arg("y", p.y), fmt::arg("z", p.z),
                          fmt::arg("state", state(frame, joint)), fmt::arg("qx", q.x), fmt::arg("qy", q.y),
                          fmt::arg("qz", q.z), fmt::arg("qw", q.w), fmt::arg("name", device.jointName(joint)),
                          fmt::arg("n", joint + 1));
    }
    return text;
  }

  /// What `line` gives for each frame, one after another.
  template <typename Line>
  static std::string eachFrame(Line line, const std::string& between = "\n") {
    std::string text;
    for (int frame = 0; frame < kFrames; ++frame) text += (frame > 0 ? between : "") + line(frame);
    return text;
  }

  struct Expected {
    double rate = 30;
    bool states = false;
    bool orientations = false;
  };

  /// Whether the first body of each frame is this person.
  testing::AssertionResult isIn(const Recording& recording, const Expected& expected) const {
    if (recording.frameCount() != kFrames || recording.device().jointCount() != jointCount()) {
      return testing::AssertionFailure()
             << recording.frameCount() << " frames of " << recording.device().name();
    }
    for (int frame = 0; frame < kFrames; ++frame) {
      const JointsState body = recording.frame(frame).front();
      const double time = body.time - recording.frame(0).front().time;
      if (std::abs(time - frame / expected.rate) > 1e-3)
        return testing::AssertionFailure() << "frame " << frame << " at " << time;
      for (int joint = 0; joint < jointCount(); ++joint) {
        const auto& [p, q, tracking] = body.joints.at(joint);
        const float turn = glm::dot(impl::Quat(q[3], q[0], q[1], q[2]), orientation(frame, joint));
        const char* wrong =
            glm::distance(impl::Vec3(p[0], p[1], p[2]), position(frame, joint)) > 1e-4F ? "position"
            : static_cast<int>(tracking) != (expected.states ? state(frame, joint) : 2) ? "state"
            : std::abs(turn - (expected.orientations ? 1.0F : 0.0F)) > 1e-4F            ? "orientation"
                                                                                        : nullptr;
        if (wrong != nullptr)
          return testing::AssertionFailure() << wrong << " of joint " << joint << " in frame " << frame;
      }
    }
    return testing::AssertionSuccess();
  }

  Device device;

 private:
  /// From the hips, in a Kinect's axes.
  static impl::Vec3 place(const std::string& name, float frame) {
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    const float side = has("left") ? -1.0F : has("right") ? 1.0F : 0.0F;
    const float swing = side > 0 ? 0.3F + 0.1F * frame : 0.2F;
    const impl::Vec3 forearm(0.2F * side, -0.98F * std::cos(swing), -0.98F * std::sin(swing));
    const impl::Vec3 elbow(0.23F * side, 0.22F, 0.03F);
    for (const auto& [part, reach] : {std::pair{"elbow", 0.0F},
                                      {"wrist", 0.25F},
                                      {"tip", 0.4F},
                                      {"hand", 0.31F},
                                      {"thumb", 0.33F},
                                      {"pinky", 0.34F},
                                      {"t_index", 0.35F}}) {
      if (has(part) && !has("foot")) return elbow + reach * forearm;
    }
    using Place = std::pair<const char*, impl::Vec3>;
    for (const auto& [part, point] : {Place{"shoulder", {0.18F, 0.48F, 0.01F}},
                                      {"clavicle", {0.04F, 0.46F, 0}},
                                      {"hip", {0.09F, 0, 0.005F}},
                                      {"knee", {0.1F, -0.42F, -0.04F}},
                                      {"ankle", {0.11F, -0.82F, 0.02F}},
                                      {"heel", {0.11F, -0.86F, 0.06F}},
                                      {"foot", {0.12F, -0.86F, -0.08F}},
                                      {"neck", {0, 0.54F, 0.01F}},
                                      {"pelvis", {0, 0.02F, 0}},
                                      {"base", {0, 0.02F, 0}},
                                      {"chest", {0, 0.35F, 0}},
                                      {"spine", {0, 0.2F, 0.02F}},
                                      {"torso", {0, 0.24F, 0}},
                                      {"head", {0, 0.66F, 0}}}) {
      if (has(part)) return point * impl::Vec3(side, 1, 1);
    }
    return {0.04F * side, 0.68F, -0.08F};
  }

  std::vector<impl::Vec3> positions_;
};

}  // namespace gestura::test
