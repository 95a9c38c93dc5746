#pragma once

#include <span>
#include <string_view>

namespace gestura::impl::inline core {

/// A file compiled into the library by cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

}  // namespace gestura::impl::inline core

// The build writes these from packs/ and web/.
namespace gestura::impl {

std::span<const EmbeddedFile> builtinPackFiles();
std::span<const EmbeddedFile> deviceFiles();
std::span<const EmbeddedFile> directionFiles();
std::span<const EmbeddedFile> englishFiles();
std::span<const EmbeddedFile> languageFiles();
std::span<const EmbeddedFile> gretaFiles();
std::span<const EmbeddedFile> mouthFiles();
std::span<const EmbeddedFile> playerFiles();
std::span<const EmbeddedFile> styleFiles();

}  // namespace gestura::impl
