#pragma once

#include <vector>

#include "preview/image/canvas.hpp"

namespace gestura::impl::inline preview {

/// In glyph units, with Y up from the baseline.
inline constexpr float kCapitalHeight = 14;

/// The centre lines of a letter, from X = 0 to `width`.
struct Glyph {
  std::vector<Polyline> lines;
  float width = 0;
};

/// Accents are left off Latin letters. Any other character beyond ASCII is an empty box.
const Glyph& glyphOf(char32_t character);

}  // namespace gestura::impl::inline preview
