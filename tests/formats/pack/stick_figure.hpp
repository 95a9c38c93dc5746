#pragma once

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <string>
#include <string_view>

namespace gestura::test {

inline std::string skJoint(const std::string& name, double x, double y, double z,
                           const std::string& children = "") {
  return fmt::format("joint {}\n{{ offset {} {} {}\nchannel Quat\n{}}}\n", name, x, y, z, children);
}

/// A .sk in a T-pose, in metres, with SmartBody's standard names.
inline std::string stickFigure() {
  std::string arms;
  std::string legs;
  for (const double x : {1.0, -1.0}) {
    const std::string side = x > 0 ? "l_" : "r_";
    arms += skJoint(side + "shoulder", 0.19 * x, 0.15, 0,
                    skJoint(side + "elbow", 0.29 * x, 0, 0, skJoint(side + "wrist", 0.26 * x, 0, 0)));
    legs += skJoint(side + "hip", 0.09 * x, -0.05, 0,
                    skJoint(side + "knee", 0, -0.42, 0,
                            skJoint(side + "ankle", 0, -0.42, 0, skJoint(side + "toe", 0, -0.06, 0.13))));
  }
  const std::string head = skJoint("neck", 0, 0.2, 0, skJoint("skullbase", 0, 0.1, 0));
  return "# Units: m\nskeleton\nroot base\n{ offset 0 0.97 0\nchannel Quat\n" + legs +
         skJoint("spine1", 0, 0.1, 0, skJoint("spine2", 0, 0.2, 0, head + arms)) + "}\nend\n";
}

/// A .skm at 30 frames a second, in which the right arm swings forward by `radians` and back.
inline std::string armSwing(std::string_view trailer = "", double radians = 1.2, int frames = 61) {
  std::string text = fmt::format("SkMotion\nchannels 1\nr_shoulder Quat\nframes {}\n", frames);
  for (int frame = 0; frame < frames; ++frame) {
    text += fmt::format("kt {:.6f} fr 0 {:.6f} 0\n", frame / 30.0,
                        radians * std::pow(std::sin(std::numbers::pi * frame / 60), 2));
  }
  return text.append(trailer);
}

}  // namespace gestura::test
