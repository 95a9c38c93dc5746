#include "speech/text/fenced_script.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "speech/text/html.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

/// The tag that a text opens with, or nothing.
std::string_view firstTagOf(std::string_view text) {
  text = trimmed(text);
  return text.substr(0, elementLength({text}));
}

/// The place after the first end tag of reasoning, with or without a start tag. 0 for none.
std::size_t endOfReasoning(std::string_view text) {
  for (std::size_t at = text.find("</"); at != text.npos; at = text.find("</", at + 1)) {
    const std::string_view tag = firstTagOf(text.substr(at));
    if (!tag.empty() && elementOf(tag) == Element::Reasoning) return at + tag.size();
  }
  return 0;
}

}  // namespace

std::string codeOf(const TextPassage& fenced) {
  const std::string& text = fenced.text;
  return text.substr(std::min(text.find_first_of("\n<{"), text.size()));
}

bool isScript(std::string_view code) {
  code = trimmed(code);
  if (code.starts_with('{'))
    return code.find("\"behaviors\"") != code.npos && code.find("\"kind\"") != code.npos;
  while (code.starts_with("<?") || code.starts_with("<!"))
    code = trimmed(code.substr(std::min(code.find('>'), code.size() - 1) + 1));
  if (!code.starts_with('<')) return false;
  constexpr std::string_view kRoots = " bml act gesture pointing speech facelexeme facefacs gaze posture ";
  const std::string name = elementName(code);
  return kRoots.find(" " + name + " ") != kRoots.npos ||
         (name == "head" && code.substr(0, code.find('>')).find("lexeme") != code.npos);
}

bool opensWithScript(std::string_view text) {
  text = trimmed(text);
  if (text.size() < 2) return false;
  if (text[0] == '<') {
    const std::string_view tag = firstTagOf(text);
    return (isLetter(text[1]) || isOneOf(text[1], "_?!/")) &&
           (tag.empty() || elementOf(tag) == Element::Unknown);
  }
  // Anything else in braces is JSON, so that a malformed block is an error, and is not read aloud.
  const std::size_t close = text.find_first_of("\"':\n{}", 1);
  return text[0] == '{' && !(isLetter(text[1]) && close != text.npos && text[close] == '}');
}

std::optional<FencedCode> fencedCodeIn(std::string_view text) {
  if (const std::size_t end = isScript(text) ? 0 : endOfReasoning(text); end > 0) {
    const auto lines = static_cast<std::size_t>(std::ranges::count(text.substr(0, end), '\n'));
    if (isScript(text.substr(end)))
      return FencedCode{std::string(lines, '\n').append(text.substr(end)), true};
  }
  if (text.find("```") == text.npos && text.find("~~~") == text.npos) return std::nullopt;
  std::optional<FencedCode> found;
  bool hasWords = false;
  for (const TextPassage& passage : splitPassages(text)) {
    if (passage.kind == TextPassage::Kind::Prose) {
      hasWords = hasWords || !splitWords(passage.text).empty();
    } else if (const std::string code = codeOf(passage); !found || (!found->isScript && isScript(code))) {
      found = {std::string(static_cast<std::size_t>(passage.linesBefore), '\n') + code, isScript(code)};
    }
  }
  if (found) found->isAmongWords = hasWords;
  return found;
}

}  // namespace gestura::impl::inline speech
