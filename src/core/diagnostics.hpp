#pragma once

#include <string>
#include <string_view>

#include "gestura/error.hpp"

namespace gestura::impl::inline core {

/// Where in the user's input something came from.
struct Location {
  std::string file;
  int line = 0;  ///< From 1; 0 when the input has no lines.
};

/// "file:line: message", leaving out the parts that are unknown.
std::string located(const Location& where, std::string_view message);

[[noreturn]] void fail(const Location& where, std::string_view message);

/// Does nothing if `handler` is empty.
void warn(const WarningHandler& handler, const Location& where, std::string_view message);

/// The line, from 1, that holds byte `offset`.
int lineAt(std::string_view text, std::size_t offset);

}  // namespace gestura::impl::inline core
