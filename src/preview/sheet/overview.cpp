#include "preview/sheet/overview.hpp"

#include <fmt/format.h>

#include "preview/image/lettering.hpp"
#include "preview/sheet/body_view.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr int kMostTiles = 600, kLeastColumns = 8;
constexpr int kTileWidth = 196, kTileHeight = 200, kCaptionHeight = 40, kGap = 4, kTitleHeight = 44;
constexpr float kTop = 1.2F, kBottom = 0.4F;  ///< Of the view, in heights of the character.

Canvas tileOf(const Subject& subject, const Rig& rig, const Reel& motion, const SheetStrip& strip,
              const FaceMotion& face) {
  const std::array ends = strip.moments.empty() ? std::array{strip.peak, strip.peak}
                                                : std::array{strip.moments.front(), strip.moments.back()};
  const StripMotion path(subject, rig, motion, ends, face);
  const float zoom = kTileHeight / ((kTop - kBottom) * rig.body().headTop.y);
  const BodyFraming framing{kTileWidth, kTileHeight, zoom, kTileHeight * kTop / (kTop - kBottom)};
  Canvas tile(kTileWidth, kTileHeight + kCaptionHeight, kPaper);
  tile.paste(bodyView(subject, path, path.stillAt(strip.peak.time), framing, kZ), 0, 0);
  drawText(tile, {0, kTileHeight + 15}, strip.peak.label, {11, kInk, true}, kTileWidth);
  drawText(tile, {0, kTileHeight + 31}, fmt::format("{:.2f} s", strip.peak.time), {10, kFaintInk});
  return tile;
}

}  // namespace

Canvas overviewPicture(const Subject& subject, const Rig& rig, const Reel& motion,
                       std::span<const SheetStrip> strips, const SheetOptions& options) {
  const auto count = static_cast<int>(std::min<std::size_t>(strips.size(), kMostTiles));
  const int columns = std::max(kLeastColumns, static_cast<int>(std::sqrt(count)));
  constexpr int kAcross = kTileWidth + kGap, kDown = kTileHeight + kCaptionHeight;
  Canvas sheet(columns * kAcross + kGap, kTitleHeight + (count + columns - 1) / columns * kDown, kPaper);
  const std::string share = strips.size() > kMostTiles ? fmt::format("{} of ", count) : "";
  drawText(sheet, {kGap, kTitleHeight - 14},
           fmt::format("The strokes of {}{} gestures", share, strips.size()), {17, kInk, true});
  for (int i = 0; i < count; ++i) {
    sheet.paste(tileOf(subject, rig, motion, strips[i * strips.size() / count], options.face),
                kGap + i % columns * kAcross, kTitleHeight + i / columns * kDown);
    if (options.onProgress) options.onProgress(static_cast<double>(i + 1) / count);
  }
  return sheet;
}

}  // namespace gestura::impl::inline preview
