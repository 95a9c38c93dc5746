#pragma once

#include <optional>
#include <string_view>

#include "core/diagnostics.hpp"
#include "core/math.hpp"

namespace gestura::impl::inline speech {

/// Adds up what one block is to say, so that too much is refused before a voice sets to work on it.
class SpeechTally {
 public:
  /// Without a `length` it estimates one. Throws Error beyond the limits.
  void add(std::string_view text, std::optional<Seconds> length, const Location& where);

 private:
  std::size_t bytes_ = 0;
  std::size_t words_ = 0;
  Seconds length_ = 0;
};

}  // namespace gestura::impl::inline speech
