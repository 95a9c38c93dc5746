#pragma once

#include <string>
#include <string_view>

#include "core/math.hpp"

/// What HTML, SSML and the elements that language models write mean to speech. Each `tag` is from "<" to ">".
namespace gestura::impl::inline speech {

enum class Element : std::uint8_t {
  Unknown,
  Inline,  ///< It changes nothing.
  Emphasis,
  Block,      ///< A pause parts it from what is around it.
  Pause,      ///< SSML's <break>.
  Unspoken,   ///< Code, whose contents are left out.
  Reasoning,  ///< A model's thoughts, which are left out too.
};

/// In lower case.
std::string elementName(std::string_view tag);
Element elementOf(std::string_view tag);

/// Of a <break>, by its `time` or its `strength`.
Seconds pauseOf(std::string_view time, std::string_view strength);
Seconds pauseOf(std::string_view tag);

/// What "&amp;" or "&#233;" stands for. One that is not known comes back as it is.
std::string entityText(std::string_view entity);

}  // namespace gestura::impl::inline speech
