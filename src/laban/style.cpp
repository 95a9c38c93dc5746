#include "laban/style.hpp"

namespace gestura::impl::inline laban {
namespace {

constexpr std::array kEffortDials{&Effort::space, &Effort::weight, &Effort::time, &Effort::flow};

}  // namespace

Manner combined(const Manner& a, const Manner& b) {
  Manner sum = a;
  for (const auto dial : kEffortDials)
    sum.effort.*dial = std::clamp(a.effort.*dial + b.effort.*dial, -1.0F, 1.0F);
  for (const auto dial : kShapeDials)
    sum.shape.*dial = std::clamp(a.shape.*dial + b.shape.*dial, -1.0F, 1.0F);
  sum.effort.overrides = b.effort.overrides.over(a.effort.overrides);
  return sum;
}

Style combined(const Style& a, const Style& b) {
  if (b == Style{}) return a;
  Style sum;
  for (const BodyPart part : kBodyParts) sum[part] = combined(a[part], b[part]);
  return sum;
}

Effort blend(const Effort& from, const Effort& to, float amount) {
  Effort effort{.overrides = from.overrides.towards(to.overrides, amount)};
  for (const auto dial : kEffortDials) effort.*dial = std::lerp(from.*dial, to.*dial, amount);
  return effort;
}

Shape blend(const Shape& from, const Shape& to, float amount) {
  Shape shape;
  for (const auto dial : kShapeDials) shape.*dial = std::lerp(from.*dial, to.*dial, amount);
  return shape;
}

}  // namespace gestura::impl::inline laban
