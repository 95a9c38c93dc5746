#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "body/face/face.hpp"
#include "body/rig/bone.hpp"

namespace gestura::impl::inline body {

/// One of BML's face lexemes or an emotion, at an amount of 1. Ignores case.
std::optional<FacePose> faceLexeme(std::string_view name);

std::vector<std::string> faceLexemeNames();

/// An action unit of FACS at full intensity, on one side or, without one, both. Unset if ARKit's shapes
/// cannot show it.
std::optional<FacePose> actionUnit(int au, std::optional<Side> side);

}  // namespace gestura::impl::inline body
