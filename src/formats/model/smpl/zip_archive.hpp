#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gestura::impl::inline formats {

/// Reads the members of a zip file in memory, stored or deflated. Everything throws Error.
class ZipArchive {
 public:
  /// `bytes` outlive it. `file` is for messages.
  ZipArchive(std::string_view bytes, std::string file);
  ~ZipArchive();

  const std::vector<std::string>& names() const { return names_; }

  /// Starts on a member, and gives the size that it claims to unpack to.
  double open(std::size_t member);

  /// Fills `bytes` with what comes next. Nothing else is unpacked.
  void read(std::span<char> bytes);

  /// Verifies the checksum of a member that has been read to its end.
  void close();

 private:
  struct State;

  void require(bool isSound) const;

  std::string file_;
  std::unique_ptr<State> state_;
  std::vector<std::string> names_;
};

}  // namespace gestura::impl::inline formats
