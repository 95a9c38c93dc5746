#pragma once

#include "core/counted.hpp"

namespace gestura::impl::inline core {

/// A value that is usually its default, and then takes only a null pointer. Copies share it.
template <typename Value>
class Sparse {
 public:
  Sparse() = default;
  Sparse(Value value) {
    if (value != kDefault) value_ = Counted(std::move(value));
  }

  const Value& operator*() const { return value_ ? *value_ : kDefault; }
  const Value* operator->() const { return &**this; }
  operator const Value&() const { return **this; }

  bool isDefault() const { return !value_; }

  /// Quicker than comparing, and false for equal values that were made apart.
  bool isCopyOf(const Sparse& other) const { return value_ == other.value_; }

 private:
  static inline const Value kDefault{};

  Counted<Value> value_;
};

}  // namespace gestura::impl::inline core
