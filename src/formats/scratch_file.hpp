#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace gestura::impl::inline formats {

/// A private temporary file. Where the system allows, it has no name, and so outlives no crash. Its methods
/// throw Error, and several threads may read at once.
class ScratchFile {
 public:
  /// Null where there is no room for temporary files, as in a page.
  static std::unique_ptr<ScratchFile> open();

  virtual ~ScratchFile() = default;
  virtual void append(std::string_view bytes) = 0;
  virtual void read(std::uint64_t offset, std::span<char> room) const = 0;
};

}  // namespace gestura::impl::inline formats
