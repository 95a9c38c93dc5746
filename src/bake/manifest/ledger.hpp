#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gestura::impl {

/// What baking a row had to tell.
struct RowMessages {
  std::vector<std::string> warnings;
  std::vector<std::string> sharedWarnings;         ///< Of its character and packs.
  std::vector<std::array<std::string, 3>> pruned;  ///< Each gesture's id, lexeme and reason.
};

/// What has been baked from one manifest: a file that gains a line as each row is done, and so outlasts a
/// kill. Several threads may use it.
class Ledger {
 public:
  /// Lines that cannot be read are dropped, so that their rows are baked again.
  explicit Ledger(std::filesystem::path file);

  /// Unset unless `outputs` were made from inputs of that `digest`, and are still as they were made.
  std::optional<RowMessages> find(const std::vector<std::string>& outputs, std::uint64_t digest) const;

  /// Once `outputs` have been written with `contents`, but for any that were not needed. False if the file
  /// cannot be written.
  bool record(const std::vector<std::string>& outputs, std::span<const std::string> contents,
              std::uint64_t digest, const RowMessages& messages);

 private:
  struct Stamp {
    std::uint64_t digest = 0;
    std::uintmax_t size = 0;
    std::int64_t time = 0;  ///< While this and the size stay, the file need not be read.
  };
  struct Entry {
    std::uint64_t digest = 0;
    std::vector<Stamp> outputs;
    RowMessages messages;
  };

  /// From the ledger's folder, so that the folder can move.
  std::vector<std::string> keyOf(const std::vector<std::string>& outputs) const;

  std::filesystem::path file_;
  std::map<std::vector<std::string>, Entry> entries_;  ///< Of earlier runs.
  std::string kept_;                                   ///< Their lines, until the file is first written.
  std::mutex mutex_;
  std::ofstream stream_;
};

}  // namespace gestura::impl
