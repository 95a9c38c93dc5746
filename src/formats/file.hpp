#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/sink.hpp"
#include "formats/source_files.hpp"

namespace gestura::impl::inline formats {

/// Paths are UTF-8 wherever they are strings.
std::filesystem::path toPath(std::string_view utf8);
std::string toUtf8(const std::filesystem::path& path);

/// Lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

/// "-", which stands for standard input or output; or the name of either in /dev.
bool isStandardStream(const std::filesystem::path& path);

/// Or a standard stream, a terminal or another device: what has no size, and can be read only once.
bool isPipe(const std::filesystem::path& path);

/// Also reads a pipe, but no further once it has more than `most` bytes.
std::string readFile(const std::filesystem::path& path, std::size_t most = std::string::npos);

/// A file is replaced whole or not at all, and never if checkOverwrite objects. Missing folders are made,
/// links are followed, and a pipe is written to.
void writeFile(const std::filesystem::path& path, std::string_view bytes, const Sources& sources = {});

/// The same, as `write` makes the bytes. If it throws, the file is as it was, but a pipe has had a part.
void streamFile(const std::filesystem::path& path, const Writer& write, const Sources& sources = {});

/// Passes the bytes of a file or a pipe on, a block at a time.
void copyFile(const std::filesystem::path& path, const Sink& sink);

/// Removes what writeFile left in `folder` when it was killed. Nothing else may be writing there.
void removeDrafts(const std::filesystem::path& folder);

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

/// C's, since C++ streams bring all of <locale> into a page's download.
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// A file that grows, and keeps what it has if the program is cut short.
class GrowingFile {
 public:
  /// Replaces the file by `start`, as writeFile does.
  GrowingFile(const std::filesystem::path& path, std::string_view start, const Sources& sources = {});

  void append(std::string_view bytes);

 private:
  std::string name_;
  OpenFile file_;
};

/// `bytes` without a UTF-8 byte-order mark. Throws Error, naming `file`, for UTF-16.
std::string_view asText(std::string_view bytes, const std::string& file);

}  // namespace gestura::impl::inline formats
