#include "formats/json.hpp"

#include "core/diagnostics.hpp"
#include "formats/file.hpp"

namespace gestura::impl {
namespace {

/// Copying and printing JSON recurse, so deep nesting would overflow the stack.
void checkNesting(std::string_view text, const std::string& file) {
  constexpr int kDeepest = 200;
  int depth = 0;
  bool inString = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      inString = !inString;
    } else if (inString) {
      if (c == '\\') ++i;
    } else if (c == '/') {
      const bool isBlockComment = text.substr(i).starts_with("/*");
      const std::size_t end = isBlockComment ? text.find("*/", i + 2) : text.find_first_of("\r\n", i);
      if (end == std::string_view::npos) return;
      i = isBlockComment ? end + 1 : end;
    } else if (c == ']' || c == '}') {
      depth = std::max(depth - 1, 0);
    } else if ((c == '[' || c == '{') && ++depth > kDeepest) {
      fail({file, lineAt(text, i)}, "malformed JSON: it is nested too deeply");
    }
  }
}

}  // namespace

Json parseJson(std::string_view bytes, const std::string& file) {
  const std::string_view text = asText(bytes, file);
  checkNesting(text, file);
  try {
    return Json::parse(text, nullptr, true, true);
  } catch (const Json::parse_error& error) {
    const std::string_view message = error.what();
    constexpr std::size_t kLongestCause = 200;  // The library quotes the token, which may be a whole buffer.
    const std::string cause(message.substr(message.find(": ") + 2, kLongestCause));
    fail({file, lineAt(text, error.byte - 1)}, "malformed JSON: " + cause);
  } catch (const Json::out_of_range&) {
    fail({file}, "malformed JSON: a number is too large");
  }
}

std::string jsonText(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace gestura::impl
