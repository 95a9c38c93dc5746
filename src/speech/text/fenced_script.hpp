#pragma once

#include <optional>

#include "speech/text/sentences.hpp"

namespace gestura::impl::inline speech {

/// Of a fenced passage, without the name of its language.
std::string codeOf(const TextPassage& fenced);

/// Whether it is BML or a block in JSON, as opposed to other XML, JSON or code.
bool isScript(std::string_view code);

/// Whether a text opens as XML or JSON does, and not with an element of HTML or SSML, or a model's reasoning.
bool opensWithScript(std::string_view text);

struct FencedCode {
  std::string code;  ///< After as many line ends as came before it, so that its lines keep their numbers.
  bool isScript = false;
  bool isAmongWords = false;
};

/// The first script in a fence or after a model's reasoning, or else the first fenced code.
std::optional<FencedCode> fencedCodeIn(std::string_view text);

}  // namespace gestura::impl::inline speech
