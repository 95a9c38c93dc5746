#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace gestura {

/// Bad input. The message names the file, the line where there is one, and the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An output was not written, because it would have replaced a file that it was made from.
class OverwriteError : public Error {
 public:
  using Error::Error;
};

/// Receives each problem that was worked around. It may throw to make the problem fatal.
using WarningHandler = std::function<void(const std::string& message)>;

}  // namespace gestura
