#pragma once

#include "body/model/model.hpp"

namespace gestura::impl::inline body {

/// The pose that the skin was bound in, which a file saved mid-animation does not have at rest.
Pose bindPose(const Model& model);

}  // namespace gestura::impl::inline body
