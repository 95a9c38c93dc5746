#pragma once

#include <cstdint>
#include <string_view>

namespace gestura::impl {

/// Tells whether content has changed. It is the same on every machine, and no defence against forgery.
class Digest {
 public:
  /// Has taken in the number of this release.
  static Digest ofRelease();

  Digest& add(std::uint64_t number);
  Digest& add(std::string_view bytes);

  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace gestura::impl
