#include "preview/contact_sheet.hpp"

#include "preview/footing.hpp"
#include "preview/image/image_codec.hpp"
#include "preview/sheet/overview.hpp"
#include "preview/sheet/sheet_style.hpp"
#include "preview/sheet/strip_picture.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr float kMostPixels = 36e6F;
constexpr float kMostTallness = 6;  ///< Height over width, beyond which strips stand side by side.

/// No less than the strips' height in one pile, at a scale of 1.
float pileHeight(std::span<const SheetStrip> strips) {
  std::size_t bands = 0;
  for (const SheetStrip& strip : strips)
    bands += std::max<std::size_t>(1, (strip.moments.size() + kMostColumns - 1) / kMostColumns);
  return static_cast<float>(bands) * kMostBandHeight;
}

/// In reading order, `abreast` to a row.
Canvas tiled(std::span<const Canvas> pictures, std::size_t abreast) {
  std::vector<int> tops{0};
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    if (i % abreast == 0) tops.push_back(tops.back());
    tops.back() = std::max(tops.back(), tops[i / abreast] + pictures[i].height());
  }
  const int width = std::ranges::max_element(pictures, {}, &Canvas::width)->width();
  Canvas sheet(width * static_cast<int>(abreast), tops.back(), kPaper);
  for (std::size_t i = 0; i < pictures.size(); ++i)
    sheet.paste(pictures[i], width * static_cast<int>(i % abreast), tops[i / abreast]);
  return sheet;
}

}  // namespace

std::string contactSheetPng(const Model& model, const Rig& rig, const Reel& motion,
                            std::span<const SheetStrip> strips, const SheetOptions& options) {
  const Subject subject(model, footing(rig, motion), options.onWarning);
  if (strips.size() > kMostStrips) return pngBytes(overviewPicture(subject, rig, motion, strips, options));

  const SheetStrip untitled;
  if (strips.empty()) strips = {&untitled, 1};
  const float height = pileHeight(strips);
  const float scale = std::min(1.0F, std::sqrt(kMostPixels / (height * kStripWidth)));
  const auto abreast = static_cast<std::size_t>(std::ceil(std::sqrt(height / (kMostTallness * kStripWidth))));

  std::vector<Canvas> pictures;
  for (const SheetStrip& strip : strips) {
    pictures.push_back(stripPicture(subject, rig, motion, strip, scale, options.face));
    if (options.onProgress)
      options.onProgress(static_cast<double>(pictures.size()) / static_cast<double>(strips.size()));
  }
  return pngBytes(tiled(pictures, std::min(abreast, strips.size())));
}

}  // namespace gestura::impl::inline preview
