#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "gestura/error.hpp"

namespace gestura {
namespace impl {
struct Access;
struct Block;
}  // namespace impl

/// One block of BML. It is constant, and copies share it.
class Script {
 public:
  /// Both throw Error for malformed text.
  static Script load(const std::filesystem::path& file, const WarningHandler& onWarning = {});
  static Script parse(std::string_view text, const WarningHandler& onWarning = {});

 private:
  friend struct impl::Access;
  explicit Script(std::shared_ptr<const impl::Block> block) : block_(std::move(block)) {}

  std::shared_ptr<const impl::Block> block_;
};

}  // namespace gestura
