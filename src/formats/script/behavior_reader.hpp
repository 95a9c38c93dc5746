#pragma once

#include "formats/script/bml.hpp"
#include "formats/script/markup.hpp"

namespace gestura::impl::inline formats {

enum class Dialect : std::uint8_t { Standard, SmartBody, Greta };

struct ReadingContext {
  Dialect dialect;
  const AudioSource& audio;
  std::function<void(Trouble trouble, const Location& where, const std::string& message)> complain;
};

/// The action and style of one element; its id and times are the caller's to read. Nothing, after one
/// complaint, if it cannot be performed.
std::optional<Behavior> readBehavior(const Markup& element, Attributes& attributes,
                                     const ReadingContext& context);

StyleChange readStyle(Attributes& attributes);

/// The child <description> with the highest priority among those whose type has `format` in it, or null.
const Markup* bestDescription(const Markup& element, std::string_view format);

SpeechBehavior readSpeech(const Markup& element, Attributes& attributes, const ReadingContext& context);

}  // namespace gestura::impl::inline formats
