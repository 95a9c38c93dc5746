#pragma once

#include "speech/senses/parsed_text.hpp"

namespace gestura::impl::inline speech {

/// The things that have been given a place to the left or the right.
struct Places {
  struct Thing {
    std::string name;
    Side side;
  };

  std::vector<Thing> things;
  std::size_t idleWords = 0;  ///< Since one was last spoken of.
};

/// Gives alternatives a side each, and goes back there when one is mentioned. What depicts it is made on that
/// side too. `suggestions` are those of the sentence.
void findPlaces(const ParsedText& parsed, const Clauses& sentence, Places& places,
                std::vector<Suggestion>& suggestions);

}  // namespace gestura::impl::inline speech
