#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "body/face/face_motion.hpp"
#include "body/model/model.hpp"
#include "body/model/reel.hpp"
#include "body/rig/rig.hpp"

namespace gestura::impl::inline preview {

struct SheetMoment {
  Seconds time = 0;
  std::string label;
};

/// Moments that share a title and a scale: usually the sync points of one gesture.
struct SheetStrip {
  std::string title;
  std::vector<SheetMoment> moments;
  SheetMoment peak;  ///< Stands for the strip in an overview.
};

struct SheetOptions {
  FaceMotion face;
  std::function<void(double done)> onProgress;
  WarningHandler onWarning;
};

/// With more strips than this, a sheet would be too small to read, and becomes an overview.
inline constexpr std::size_t kMostStrips = 24;

/// A PNG file with a column for each moment: the character from the front and from the side, with the trails
/// of its wrists, and both hands and any moving face close up.
std::string contactSheetPng(const Model& model, const Rig& rig, const Reel& motion,
                            std::span<const SheetStrip> strips, const SheetOptions& options = {});

}  // namespace gestura::impl::inline preview
