#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/math.hpp"

namespace gestura::impl::inline preview {

/// sRGB and opacity, each from 0 to 1.
using Paint = Vec4;

constexpr Paint rgb(std::uint32_t hex, float opacity = 1) {
  const auto channel = [hex](int shift) { return static_cast<float>((hex >> shift) & 0xFFU) / 255; };
  return {channel(16), channel(8), channel(0), opacity};
}

/// Whole pixels, from the top left.
struct Rect {
  int x = 0, y = 0, width = 0, height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  Vec2 corner() const { return {x, y}; }
  Vec2 size() const { return {width, height}; }
  Vec2 centre() const { return corner() + size() / 2.0F; }
};

using Polyline = std::vector<Vec2>;

/// A picture. Drawing is anti-aliased, and whatever falls outside is dropped.
class Canvas {
 public:
  /// It is opaque, unless the background has no opacity at all.
  Canvas(int width, int height, Paint background);

  int width() const { return width_; }
  int height() const { return height_; }
  Rect bounds() const { return {0, 0, width_, height_}; }

  /// Rows of red, green and blue, from the top. A canvas that is not opaque has a fourth channel.
  std::span<const std::uint8_t> bytes() const { return bytes_; }
  std::vector<std::uint8_t> takeBytes() && { return std::move(bytes_); }
  int channels() const { return channels_; }

  /// The pixel must be on the canvas.
  void set(int x, int y, std::array<std::uint8_t, 3> color) {
    std::uint8_t* pixel = &bytes_[offsetOf(x, y)];
    if (channels_ == 4) pixel[3] = 255;
    std::ranges::copy(color, pixel);
  }

  void blend(int x, int y, Paint paint, float coverage = 1);
  void fill(Rect rect, Paint paint);

  /// With round ends and joins, so that a line of one point is a dot. Crossings are painted once.
  void stroke(std::span<const Polyline> lines, float thickness, Paint paint);
  void dot(Vec2 centre, float radius, Paint paint);

  /// An ellipse that fades from its centre to nothing.
  void smudge(Vec2 centre, Vec2 radii, Paint paint);

  /// `source` has as many channels.
  void paste(const Canvas& source, int x, int y);

  /// The pixels of the canvas that touch the box between two corners.
  Rect covering(Vec2 low, Vec2 high) const;

 private:
  std::size_t offsetOf(int x, int y) const { return (static_cast<std::size_t>(y) * width_ + x) * channels_; }

  int width_, height_, channels_;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace gestura::impl::inline preview
