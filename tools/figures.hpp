#pragma once

#include <filesystem>
#include <memory>

#include "gesture/repertoire.hpp"

namespace gestura::impl {

/// Writes actions.png, faces.png and planner.svg into `folder`.
void writeFigures(const std::shared_ptr<const Repertoire>& repertoire, const std::filesystem::path& folder);

}  // namespace gestura::impl
