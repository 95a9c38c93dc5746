#include "preview/image/canvas.hpp"

#include <limits>

namespace gestura::impl::inline preview {
namespace {

float distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 span = to - from;
  const float along = saturate(glm::dot(point - from, span) / std::max(glm::dot(span, span), 1e-12F));
  return glm::distance(point, from + along * span);
}

Vec2 pixelCentre(int x, int y) { return Vec2(x, y) + 0.5F; }

}  // namespace

Canvas::Canvas(int width, int height, Paint background)
    : width_(width), height_(height), channels_(background.a == 0 ? 4 : 3), bytes_(offsetOf(0, height)) {
  if (channels_ == 3) fill(bounds(), background);
}

void Canvas::blend(int x, int y, Paint paint, float coverage) {
  if (x < 0 || y < 0 || x >= width_ || y >= height_) return;
  const auto byteOf = [](float value) {
    return static_cast<std::uint8_t>(std::min(255.0F, std::max(0.0F, value + 0.5F)));
  };
  float share = paint.a * coverage;
  std::uint8_t* pixel = &bytes_[offsetOf(x, y)];
  if (channels_ == 4 && share > 0) {
    const float opacity = glm::mix(static_cast<float>(pixel[3]) / 255, 1.0F, share);
    pixel[3] = byteOf(255 * opacity);
    share /= opacity;
  }
  for (int channel = 0; channel < 3; ++channel)
    pixel[channel] = byteOf(glm::mix(static_cast<float>(pixel[channel]), 255 * paint[channel], share));
}

void Canvas::fill(Rect rect, Paint paint) {
  const Rect area = covering(rect.corner(), rect.corner() + rect.size());
  const int painted = paint.a == 1 ? std::min(1, area.width) : area.width;  // The rest of a row is copied.
  const std::size_t length = offsetOf(area.width, 0);
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.x + painted; ++x) blend(x, y, paint);
    std::uint8_t* row = bytes_.data() + offsetOf(area.x, y);
    for (std::size_t done = offsetOf(painted, 0); done < length; done *= 2)
      std::copy_n(row, std::min(done, length - done), row + done);
  }
}

void Canvas::stroke(std::span<const Polyline> lines, float thickness, Paint paint) {
  const float reach = thickness / 2 + 0.5F;
  Vec2 low(std::numeric_limits<float>::max()), high = -low;
  for (const Polyline& line : lines) {
    for (const Vec2 point : line) {
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
  }
  const Rect area = covering(low - reach, high + reach);
  std::vector<float> coverage(static_cast<std::size_t>(area.width) * area.height);
  const auto at = [&](int x, int y) -> float& { return coverage[(y - area.y) * area.width + x - area.x]; };
  for (const Polyline& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const Vec2 from = line[i == 0 ? 0 : i - 1], to = line[i];
      if (!std::isfinite(glm::dot(from, to))) continue;
      const Rect near = covering(glm::min(from, to) - reach, glm::max(from, to) + reach);
      for (int y = near.y; y < near.bottom(); ++y) {
        for (int x = near.x; x < near.right(); ++x)
          at(x, y) = std::max(at(x, y), saturate(reach - distanceToSegment(pixelCentre(x, y), from, to)));
      }
    }
  }
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x) {
      if (at(x, y) > 0) blend(x, y, paint, at(x, y));
    }
  }
}

void Canvas::dot(Vec2 centre, float radius, Paint paint) {
  const Polyline point{centre};
  stroke({&point, 1}, 2 * radius, paint);
}

void Canvas::smudge(Vec2 centre, Vec2 radii, Paint paint) {
  const Rect area = covering(centre - radii, centre + radii);
  for (int y = area.y; y < area.bottom(); ++y) {
    for (int x = area.x; x < area.right(); ++x)
      blend(x, y, paint, ease(1 - glm::length((pixelCentre(x, y) - centre) / radii)));
  }
}

void Canvas::paste(const Canvas& source, int x, int y) {
  const Rect area = covering(Vec2(x, y), Vec2(x, y) + source.bounds().size());
  for (int row = area.y; area.width > 0 && row < area.bottom(); ++row) {
    std::copy_n(&source.bytes_[source.offsetOf(area.x - x, row - y)], area.width * channels_,
                &bytes_[offsetOf(area.x, row)]);
  }
}

Rect Canvas::covering(Vec2 low, Vec2 high) const {
  // fmax and fmin, unlike clamp, turn NaN into a bound.
  const auto within = [](float value, int limit) {
    return static_cast<int>(std::fmin(std::fmax(value, 0.0F), static_cast<float>(limit)));
  };
  const int x = within(std::floor(low.x), width_), y = within(std::floor(low.y), height_);
  return {x, y, std::max(0, within(std::ceil(high.x), width_) - x),
          std::max(0, within(std::ceil(high.y), height_) - y)};
}

}  // namespace gestura::impl::inline preview
