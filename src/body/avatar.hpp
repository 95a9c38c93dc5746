#pragma once

#include <optional>
#include <string>
#include <vector>

#include "body/model.hpp"
#include "body/rig.hpp"

namespace gestura::impl {

/// A model that is ready to move: in metres, Y up, mapped to the humanoid, and with something to draw.
struct Avatar {
  Model model;
  Rig rig;
};

/// Throws Error if the model is no humanoid. A model without a mesh is given the mannequin's figure.
Avatar makeAvatar(Model model);

}  // namespace gestura::impl
