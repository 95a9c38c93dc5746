#include "preview/image/lettering.hpp"

#include <string>

#include "core/unicode.hpp"
#include "preview/image/glyphs.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr float kLetterGap = 3.7F;  ///< In glyph units, between centre lines.

/// A run of malformed bytes gives one character.
std::u32string decodeUtf8(std::string_view text) {
  std::u32string characters;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = codePointAt(text, at);
    if (code != kReplacement || !characters.ends_with(kReplacement)) characters += code;
    at += size;
  }
  return characters;
}

float advanceOf(char32_t character, const TextStyle& style) {
  return (glyphOf(character).width + kLetterGap + (style.bold ? 0.4F : 0)) * style.size / kCapitalHeight;
}

float widthOf(std::u32string_view characters, const TextStyle& style) {
  float width = 0;
  for (const char32_t character : characters) width += advanceOf(character, style);
  return width;
}

std::u32string fitted(std::u32string characters, const TextStyle& style, float room) {
  float width = widthOf(characters, style);
  if (width <= room) return characters;
  constexpr std::u32string_view kDots = U"...";
  for (width += widthOf(kDots, style); width > room && !characters.empty(); characters.pop_back())
    width -= advanceOf(characters.back(), style);
  return characters.append(kDots);
}

}  // namespace

float textWidth(std::string_view text, const TextStyle& style) { return widthOf(decodeUtf8(text), style); }

void drawText(Canvas& canvas, Vec2 origin, std::string_view text, const TextStyle& style, float room) {
  const float unit = style.size / kCapitalHeight;
  const float thickness = (style.bold ? 2.3F : 1.7F) * unit;
  Vec2 pen = glm::round(origin) + Vec2(unit * kLetterGap, -thickness) / 2.0F;
  for (const char32_t character : fitted(decodeUtf8(text), style, room)) {
    std::vector<Polyline> lines = glyphOf(character).lines;
    for (Polyline& line : lines) {
      for (Vec2& point : line) point = pen + Vec2(unit, -unit) * point;
    }
    canvas.stroke(lines, thickness, style.paint);
    pen.x += advanceOf(character, style);
  }
}

}  // namespace gestura::impl::inline preview
