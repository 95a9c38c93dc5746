#pragma once

#include <limits>
#include <string_view>

#include "preview/image/canvas.hpp"

namespace gestura::impl::inline preview {

struct TextStyle {
  float size = 11;  ///< Height of a capital, in pixels.
  Paint paint = rgb(0x000000);
  bool bold = false;
};

/// `text` is UTF-8.
float textWidth(std::string_view text, const TextStyle& style);

/// Writes one line from the left end of its baseline, cut short with dots if wider than `room`.
void drawText(Canvas& canvas, Vec2 origin, std::string_view text, const TextStyle& style,
              float room = std::numeric_limits<float>::infinity());

}  // namespace gestura::impl::inline preview
