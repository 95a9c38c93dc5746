#pragma once

#include <memory>
#include <type_traits>

namespace gestura::impl::inline core {

/// Room on the stack for a value that is seldom needed. Unlike a std::optional, it costs nothing until then.
template <typename Value>
union StackSlot {
  static_assert(std::is_trivially_destructible_v<Value>);

  StackSlot() {}  // NOLINT(modernize-use-equals-default): that one would be deleted.
  const Value& hold(const Value& given) { return *std::construct_at(&value, given); }

  Value value;
};

}  // namespace gestura::impl::inline core
