#include "formats/user_text.hpp"

#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "core/unicode.hpp"
#include "formats/file.hpp"

namespace gestura::impl::inline formats {

std::size_t firstFaultIn(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (static_cast<signed char>(text[at]) > 0) continue;
    const std::size_t size = codePointAt(text, at).size;
    if (size == 1) return at;
    at += size - 1;
  }
  return std::string_view::npos;
}

std::string_view asUtf8(std::string_view bytes, const std::string& file, std::string_view advice) {
  const std::string_view text = asText(bytes, file);
  if (const std::size_t fault = firstFaultIn(text); fault != std::string_view::npos)
    fail({file, lineAt(text, fault)}, std::string(kNotUtf8).append(advice));
  return text;
}

std::string legible(std::string_view text) {
  std::string written;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, size] = codePointAt(text, at);
    const bool isAllowed =
        code < ' ' ? code == '\t' || code == '\n' || code == '\r' : code < kReplacement || code > 0xFFFF;
    written += isAllowed ? text.substr(at, size) : "\xEF\xBF\xBD";
    at += size;
  }
  return written;
}

std::string csvCell(std::string_view text) {
  const bool isFormula = text.find_first_of("\t\r\n") == 0 || trimmed(text).find_first_of("=+-@") == 0;
  std::string cell = (isFormula ? "'" : "") + legible(text);
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace gestura::impl::inline formats
