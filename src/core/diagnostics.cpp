#include "core/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gestura::impl::inline core {

std::string located(const Location& where, std::string_view message) {
  if (where.file.empty()) return std::string(message);
  if (where.line == 0) return fmt::format("{}: {}", where.file, message);
  return fmt::format("{}:{}: {}", where.file, where.line, message);
}

void fail(const Location& where, std::string_view message) { throw Error(located(where, message)); }

void warn(const WarningHandler& handler, const Location& where, std::string_view message) {
  if (handler) handler(located(where, message));
}

int lineAt(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace gestura::impl::inline core
