#include "formats/json.hpp"

#include "core/diagnostics.hpp"
#include "formats/file.hpp"

namespace gestura::impl {

Json parseJson(std::string_view bytes, const std::string& file) {
  const std::string_view text = asText(bytes, file);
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
