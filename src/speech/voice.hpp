#pragma once

#include <string_view>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline speech {

/// A speech synthesiser.
class Voice {
 public:
  virtual ~Voice() = default;

  /// Its words are those of splitWords(). A text that the voice cannot pronounce gets no audio.
  virtual Utterance speak(std::string_view text) const = 0;

  /// The same voice, which gives `deferred` in place of `audio` if it can. It lives as long as this one.
  virtual const Voice* deferring() const { return this; }
};

}  // namespace gestura::impl::inline speech
