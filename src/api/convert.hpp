#pragma once

#include "api/footage.hpp"

namespace gestura::impl {

Footage convertFootage(const std::filesystem::path& motion, const ConvertOptions& options);

}  // namespace gestura::impl
