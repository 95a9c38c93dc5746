#pragma once

#include <span>

#include "behavior/block.hpp"

namespace gestura::impl::inline scene {

/// Whom a speech is for, and whom it speaks of. Times are seconds from the start of its audio.
struct Addressing {
  struct Person {
    Seconds time;
    std::string name;
    std::size_t word = 0;
  };

  std::vector<Person> addressed;  ///< Each until the next. The first is from the start.
  std::vector<Person> mentioned;

  /// Null if it is for nobody.
  const std::string* addresseeAt(Seconds time) const;
};

/// A sentence that calls one of the `others` by name is for them, and so are those after it. Until then the
/// speech is shared among `to`, of whom `turn` says who comes first.
Addressing addressingOf(std::string_view text, std::span<const Word> words, const Prosody& prosody,
                        std::span<const std::string> to, std::span<const std::string> others,
                        std::size_t turn);

}  // namespace gestura::impl::inline scene
