#pragma once

#include <cstdint>
#include <string>

#include "gestura/error.hpp"

namespace gestura::live {

enum class HttpStatus : std::uint16_t {
  Ok = 200,
  BadRequest = 400,
  Unauthorized = 401,
  Forbidden = 403,
  NotFound = 404,
  MethodNotAllowed = 405,
  Conflict = 409,
  TooLarge = 413,
  TooMany = 429,
  HeaderTooLarge = 431,
  InternalError = 500,
  Unavailable = 503
};

/// An error whose status says more than that the request is bad.
class Refusal : public Error {
 public:
  Refusal(HttpStatus status, const std::string& message) : Error(message), status_(status) {}

  HttpStatus status() const { return status_; }

 private:
  HttpStatus status_;
};

}  // namespace gestura::live
