#pragma once

#include <glm/vec3.hpp>

#include "preview/image/canvas.hpp"

namespace gestura::test {

inline glm::ivec3 pixelAt(const impl::Canvas& canvas, int x, int y) {
  const std::uint8_t* bytes = &canvas.bytes()[(static_cast<std::size_t>(y) * canvas.width() + x) * 3];
  return {bytes[0], bytes[1], bytes[2]};
}

/// How many pixels' worth of a white canvas have lost their blue.
inline double inkedArea(const impl::Canvas& canvas) {
  double area = 0;
  for (std::size_t i = 2; i < canvas.bytes().size(); i += 3) area += 1 - canvas.bytes()[i] / 255.0;
  return area;
}

}  // namespace gestura::test
