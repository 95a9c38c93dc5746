#pragma once

#include <optional>
#include <string>
#include <vector>

#include "body/face/face.hpp"
#include "body/rig/avatar.hpp"
#include "core/limits.hpp"

namespace gestura::impl::inline body {

inline constexpr Limit kWeightLimit{200'000'000, "morph weights in all frames together",
                                    "lower the frame rate"};

/// What a clip does to a face, at evenly spaced times from 0.
struct FaceTake {
  /// A morph or an expression that leaves its rest.
  struct Control {
    std::string name;
    int morph = -1;  ///< Among the source's. -1 for an expression.
    float rest = 0;
    std::vector<float> weights;
    std::optional<FacePose> meaning;  ///< At a weight of 1. Mirrored if the take is.
    bool isRepeat = false;            ///< Another mesh, such as the skin, says the same as this one's teeth.
  };

  std::size_t frameCount = 0;
  double fps = 60;
  bool isMirrored = false;
  std::vector<Control> controls;
  std::vector<PerSide<Vec2>> looks;  ///< Each eye's line of sight. Empty unless bones or a lookAt move it.
  bool looksByBones = false;
  std::vector<float> jaw;  ///< How far its bone opens the mouth, from 0 to 1. Empty if it is still.

  bool isStill() const { return controls.empty() && looks.empty() && jaw.empty(); }
};

/// `performer` is null if the model is no humanoid.
FaceTake readFace(const Model& model, const Avatar* performer, const Clip& clip, double fps, bool mirror);

}  // namespace gestura::impl::inline body
