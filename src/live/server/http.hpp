#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "live/session/protocol/refusal.hpp"

namespace gestura::live {

struct HttpRequest {
  std::string method;
  std::string target;
  std::string host;
  std::optional<std::string> origin;
  std::string authorization;
  std::string localAddress;  ///< Ours, on this connection.
  std::string body;

  /// The parts between the slashes, and a parameter of the query. Both are decoded.
  std::vector<std::string> path() const;
  std::string parameter(std::string_view name) const;
};

struct HttpResponse {
  HttpStatus status = HttpStatus::Ok;
  std::string type = "application/json";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

}  // namespace gestura::live
