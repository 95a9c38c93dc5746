#pragma once

#include <cstdint>

#include "laban/effort.hpp"
#include "laban/shape.hpp"

namespace gestura::impl::inline laban {

/// How one part of the body moves.
struct Manner {
  Effort effort;
  Shape shape;

  bool operator==(const Manner&) const = default;
};

/// The arms come first, so a Side indexes a Style too.
enum BodyPart : std::uint8_t { kLeftArm, kRightArm, kTorso };
inline constexpr std::array<BodyPart, 3> kBodyParts{kLeftArm, kRightArm, kTorso};

using Style = std::array<Manner, kBodyParts.size()>;

/// Dials add up and are clamped to [-1, 1]. Of two overrides, the second wins.
Manner combined(const Manner& a, const Manner& b);
Style combined(const Style& a, const Style& b);

Effort blend(const Effort& from, const Effort& to, float amount);
Shape blend(const Shape& from, const Shape& to, float amount);

}  // namespace gestura::impl::inline laban
