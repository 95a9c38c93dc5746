#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace gestura::impl {

/// Another program, started without a shell, that reads what we write.
class Process {
 public:
  /// The first argument is sought on PATH. Whatever the program prints replaces `log`.
  Process(std::vector<std::string> arguments, const std::filesystem::path& log);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Kills a program that has not finished.
  ~Process();

  bool isStarted() const { return id_ > 0; }

  /// False if it does not read.
  bool write(std::span<const std::uint8_t> bytes) const;

  /// Ends its input and waits. True if it was started, and succeeded.
  bool finish();

 private:
  int id_ = -1;
  int input_ = -1;
};

}  // namespace gestura::impl
