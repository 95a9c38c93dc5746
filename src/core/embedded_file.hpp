#pragma once

#include <string_view>

namespace gestura::impl {

/// A file compiled into the library by cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

}  // namespace gestura::impl
