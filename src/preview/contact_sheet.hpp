#pragma once

#include <span>
#include <string>
#include <vector>

#include "body/clip.hpp"
#include "body/model.hpp"
#include "body/rig.hpp"

namespace gestura::impl {

struct SheetMoment {
  Seconds time = 0;
  std::string label;
};

/// Moments that share a title and a scale: usually the sync points of one gesture.
struct SheetStrip {
  std::string title;
  std::vector<SheetMoment> moments;
};

/// A PNG file with a column for each moment: the character from the front and from the side, with the trails
/// of its wrists, and both hands close up.
std::string contactSheetPng(const Model& model, const Rig& rig, const BakedMotion& motion,
                            std::span<const SheetStrip> strips);

}  // namespace gestura::impl
