#pragma once

#include "body/rig/avatar.hpp"

namespace gestura::impl::inline body {

/// What makeAvatar does before it adds a figure, measures the physique and rigs the face.
Avatar bindAvatar(Model model, const AvatarOptions& options);

}  // namespace gestura::impl::inline body
