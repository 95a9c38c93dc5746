#include "gestura/style.hpp"

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "formats/script/style_text.hpp"

namespace gestura {

StyleText styleOf(const Settings& settings) {
  const impl::Style& style = impl::Access::settings(settings).style;
  impl::StyleChange whole;
  for (const impl::BodyPart part : impl::kBodyParts) {
    whole.effort[part] = style[part].effort;
    whole.shape[part] = style[part].shape;
  }
  return {effortText(whole), shapeText(whole)};
}

}  // namespace gestura
