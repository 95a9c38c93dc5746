#pragma once

#include "live/server/http.hpp"
#include "live/server/options.hpp"

namespace gestura::live {

/// Decides from its header whether a request is heard. Any page in the user's browser can send to loopback,
/// and can make its own name resolve there; `Origin` shows the first and `Host` the second.
class AccessCheck {
 public:
  /// Throws Error for an origin that is none.
  explicit AccessCheck(const AccessOptions& access);

  /// Throws Refusal.
  void check(const HttpRequest& request) const;

  /// Whether it comes from a page elsewhere that has been allowed, and so needs CORS headers.
  bool isFromGuest(const HttpRequest& request) const;

 private:
  bool isOurs(const std::string& name, const HttpRequest& request) const;

  std::string host_;
  std::string token_;
  std::vector<std::string> origins_;
};

}  // namespace gestura::live
