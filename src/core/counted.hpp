#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace gestura::impl::inline core {

/// A shared value that is copied on writing, or null. It takes half the room of a shared_ptr, of which a
/// character would keep hundreds.
template <typename Value>
class Counted {
 public:
  Counted() = default;
  Counted(std::nullptr_t) {}
  explicit Counted(Value value) : box_(new Box{std::move(value)}) {}

  Counted(const Counted& other) noexcept : box_(other.box_) {
    if (box_ != nullptr) box_->owners.fetch_add(1, std::memory_order_relaxed);
  }
  Counted(Counted&& other) noexcept : box_(std::exchange(other.box_, nullptr)) {}
  Counted& operator=(Counted other) noexcept {
    std::swap(box_, other.box_);
    return *this;
  }
  ~Counted() {
    if (box_ != nullptr) release(box_);
  }

  explicit operator bool() const { return box_ != nullptr; }
  bool operator==(const Counted&) const = default;

  const Value* get() const { return box_ != nullptr ? &box_->value : nullptr; }
  const Value& operator*() const { return box_->value; }
  const Value* operator->() const { return &box_->value; }

  /// Makes the value its own first, if it is shared.
  Value& edit() {
    if (box_->owners > 1) *this = Counted(box_->value);
    return box_->value;
  }

 private:
  struct Box {
    [[no_unique_address]] Value value;  ///< The count may fit in its padding.
    std::atomic<std::uint32_t> owners = 1;
  };

  [[gnu::noinline]] static void release(Box* box) {
    if (--box->owners == 0) delete box;
  }

  Box* box_ = nullptr;
};

}  // namespace gestura::impl::inline core
