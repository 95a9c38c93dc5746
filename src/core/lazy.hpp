#pragma once

#include <functional>
#include <mutex>
#include <optional>

namespace gestura::impl::inline core {

/// A constant that is computed on first use, by whichever thread asks first.
template <typename Value>
class Lazy {
 public:
  explicit Lazy(std::function<Value()> compute) : compute_(std::move(compute)) {}

  const Value& get() const {
    const std::lock_guard lock(mutex_);
    if (!value_) value_.emplace(compute_());
    return *value_;
  }

 private:
  std::function<Value()> compute_;
  mutable std::mutex mutex_;
  mutable std::optional<Value> value_;
};

}  // namespace gestura::impl::inline core
