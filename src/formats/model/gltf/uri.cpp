#include "formats/model/gltf/uri.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "body/model/motion_limits.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::gltf {
namespace {

std::string base64Decoded(std::string_view text, const Field& uri) {
  constexpr auto kDigitValues = [] {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> values{};
    values.fill(-1);
    for (int i = 0; i < 64; ++i) values[kDigits[i]] = i;
    return values;
  }();
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3);
  unsigned bits = 0;
  int bitCount = 0;
  for (const char digit : text) {
    if (digit == '=' || digit == '\n' || digit == '\r') continue;
    const int value = kDigitValues[static_cast<unsigned char>(digit)];
    if (value < 0) uri.reject("holds malformed base64");
    bits = bits << 6 | static_cast<unsigned>(value);
    bitCount += 6;
    if (bitCount < 8) continue;
    bitCount -= 8;
    bytes += static_cast<char>(bits >> bitCount);
  }
  return bytes;
}

}  // namespace

std::string percentDecoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = text.data() + i + 1;
    const bool isEscape = text[i] == '%' && i + 2 < text.size() &&
                          std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += isEscape ? static_cast<char>(byte) : text[i];
    if (isEscape) i += 2;
  }
  return decoded;
}

std::string readUri(const Field& uri, const std::filesystem::path& folder, const FileSource& files) {
  const std::string_view text = uri.textOr();
  if (sameIgnoringCase(text.substr(0, 5), "data:")) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) uri.reject("is a data: URI without data");
    const std::string data = percentDecoded(text.substr(comma + 1));
    return text.substr(0, comma).ends_with(";base64") ? base64Decoded(data, uri) : data;
  }
  std::string name = percentDecoded(text);
  std::ranges::replace(name, '\\', '/');
  if (name.starts_with('/') || name.find(':') < name.find('/')) {
    uri.reject(fmt::format("is \"{}\"; only data: URIs and paths relative to the file are read", text));
  }
  const std::filesystem::path path = folder / toPath(name);
  if (!files.has(path)) {
    uri.reject(fmt::format(
        "names \"{}\", which {}", name,
        files.isOnDisk() ? "is not beside the file" : "was not given; export the model as one GLB"));
  }
  return readFile(path, kMotionSizeLimit, files);
}

}  // namespace gestura::impl::gltf
