#pragma once

#include <string_view>

namespace gestura::impl::inline formats {

inline constexpr std::string_view kPngType = "image/png";
inline constexpr std::string_view kJpegType = "image/jpeg";

/// The MIME type of an image that glTF can hold, from its signature. Empty for anything else.
inline std::string_view imageType(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return kPngType;
  if (bytes.starts_with("\xFF\xD8\xFF")) return kJpegType;
  if (bytes.size() < 12) return {};
  if (bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") return "image/webp";
  if (bytes.starts_with("\xABKTX 20")) return "image/ktx2";
  if (bytes.substr(4, 8) == "ftypavif") return "image/avif";
  if (bytes.starts_with("DDS ")) return "image/vnd-ms.dds";
  return {};
}

}  // namespace gestura::impl::inline formats
