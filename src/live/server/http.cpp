#include "live/server/http.hpp"

#include <sstream>

#include "formats/encodings.hpp"

namespace gestura::live {
namespace {

std::vector<std::string> decodedParts(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) {
    if (!part.empty()) parts.push_back(impl::percentDecoded(part));
  }
  return parts;
}

}  // namespace

std::vector<std::string> HttpRequest::path() const {
  return decodedParts(target.substr(0, target.find('?')), '/');
}

std::string HttpRequest::parameter(std::string_view name) const {
  const std::size_t query = target.find('?');
  if (query == std::string::npos) return "";
  for (const std::string& pair : decodedParts(target.substr(query + 1), '&')) {
    if (pair.starts_with(name) && pair.find('=') == name.size()) return pair.substr(name.size() + 1);
  }
  return "";
}

}  // namespace gestura::live
