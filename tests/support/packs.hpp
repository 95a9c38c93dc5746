#pragma once

#include "gesture/asset/pack.hpp"

namespace gestura::test {

/// With its entries indexed, as a reader leaves them.
inline std::shared_ptr<const impl::Pack> indexed(impl::Pack pack) {
  pack.lexemeHashes.clear();
  for (const impl::MapEntry& entry : pack.entries) pack.lexemeHashes += impl::lexemeHash(entry.lexeme);
  return std::make_shared<const impl::Pack>(std::move(pack));
}

}  // namespace gestura::test
