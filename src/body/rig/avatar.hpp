#pragma once

#include <memory>

#include "body/face/face_rig.hpp"
#include "body/mapping/map_humanoid.hpp"
#include "body/model/model.hpp"
#include "body/rig/physique.hpp"
#include "body/rig/rig.hpp"

namespace gestura::impl::inline body {

/// A model that is ready to move: in metres, Y up, mapped to the humanoid, and with something to draw.
struct Avatar {
  Model model;
  Rig rig;
  std::shared_ptr<const Physique> physique;
  Mapping mapping;
  /// What was done to the file's own numbers.
  float metresPerUnit = 1;
  Vec3 up = kY;
  FaceRig face;
};

struct AvatarOptions {
  MappingOverride corrections;
  /// Lifts a skeleton that is centred on its pelvis onto Y = 0. A glTF file is never moved.
  bool standOnFloor = true;
};

/// Throws Error if the model is no humanoid. A model without a mesh is given the mannequin's figure.
Avatar makeAvatar(Model model, const AvatarOptions& options = {});

/// The mannequin's, which keypoint gestures are written for.
std::shared_ptr<const Physique> standardPhysique();

}  // namespace gestura::impl::inline body
