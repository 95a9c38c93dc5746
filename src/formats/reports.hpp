#pragma once

#include <string>

#include "body/rig/avatar.hpp"
#include "schedule/plan.hpp"

namespace gestura::impl::inline formats {

std::string planJson(const Plan& plan);

/// Each lexeme and type on offer, in the packs' order.
std::string lexiconJson(const Packs& packs);
std::string lexiconText(const Packs& packs);

/// The mapping and what is doubtful about it, and the marks of the clip `take`, if there is a clip.
std::string inspectionJson(const Avatar& avatar, const std::string& take);
std::string inspectionText(const Avatar& avatar, const std::string& take);

}  // namespace gestura::impl::inline formats
