#include "gestura/style.hpp"

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "formats/script/style_text.hpp"

namespace gestura {

StyleText styleOf(const Settings& settings) {
  const impl::CharacterSettings& own = impl::Access::settings(settings);
  const impl::Style& style = own.style;
  impl::StyleChange whole;
  for (const impl::BodyPart part : impl::kBodyParts) {
    whole.effort[part] = style[part].effort;
    whole.shape[part] = style[part].shape;
  }
  StyleText text{effortText(whole), shapeText(whole)};
  if (own.busyHand)
    text.busyHand = !own.isBusy(impl::kLeft) ? "right" : own.isBusy(impl::kRight) ? "both" : "left";
  if (own.dominantHand) text.dominantHand = own.dominantHand == impl::kLeft ? "left" : "right";
  return text;
}

}  // namespace gestura
