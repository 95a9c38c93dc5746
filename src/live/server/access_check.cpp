#include "live/server/access_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace gestura::live {
namespace {

std::string lowerCase(std::string text) {
  std::ranges::transform(text, text.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return text;
}

/// The name and the port of "http://name:80" or "[::1]:80".
struct Authority {
  std::string name;
  std::string port;

  explicit Authority(const std::string& text) : name(lowerCase(text)) {
    if (const std::size_t scheme = name.find("://"); scheme != std::string::npos) name.erase(0, scheme + 3);
    if (const std::size_t colon = name.find_last_not_of("0123456789");
        colon < name.size() && name[colon] == ':') {
      port = name.substr(colon + 1);
      name.resize(colon);
    }
    if (name.starts_with('[') && name.ends_with(']')) name = name.substr(1, name.size() - 2);
  }
};

/// As a browser sends it.
std::string canonicalOrigin(const std::string& given) {
  std::string origin = lowerCase(given);
  if (origin.ends_with('/')) origin.pop_back();
  if ((origin.starts_with("http://") && origin.ends_with(":80")) ||
      (origin.starts_with("https://") && origin.ends_with(":443")))
    origin.resize(origin.rfind(':'));
  const std::string name = Authority(origin).name;
  if (name.empty() || name.find_first_of("/*?#@ ") != std::string::npos)
    throw Error(fmt::format("\"{}\" is no origin; name each in full, as in http://localhost:5173", given));
  return origin;
}

/// Takes as long however much of it is right.
bool matches(std::string_view given, std::string_view secret) {
  std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i)
    difference |= static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  return difference == 0;
}

}  // namespace

AccessCheck::AccessCheck(const AccessOptions& access)
    : host_(lowerCase(access.host)), token_(access.token), origins_(access.origins.size()) {
  std::ranges::transform(access.origins, origins_.begin(), canonicalOrigin);
}

bool AccessCheck::isOurs(const std::string& name, const HttpRequest& request) const {
  return name == "localhost" || name == "127.0.0.1" || name == "::1" || name == host_ ||
         name == request.localAddress;
}

bool AccessCheck::isFromGuest(const HttpRequest& request) const {
  if (!request.origin) return false;
  const std::string origin = lowerCase(*request.origin);
  return std::ranges::any_of(origins_, [&](const std::string& allowed) {
    return origin == allowed || origin == "http://" + allowed || origin == "https://" + allowed;
  });
}

void AccessCheck::check(const HttpRequest& request) const {
  const Authority host(request.host);
  const bool isNamed = std::ranges::any_of(
      origins_, [&](const std::string& origin) { return Authority(origin).name == host.name; });
  if (!isOurs(host.name, request) && !isNamed) {
    throw Refusal(
        HttpStatus::Forbidden,
        fmt::format("this server does not go by the name \"{}\"; --allow-origin can add it", request.host));
  }
  if (request.origin && !isFromGuest(request)) {
    const Authority page(*request.origin);
    const bool isOwnPage = request.origin->starts_with("http://") && page.port == host.port &&
                           (page.name == host.name || isOurs(page.name, request));
    if (!isOwnPage) {
      throw Refusal(HttpStatus::Forbidden,
                    fmt::format("pages from \"{}\" may not use this server; --allow-origin can let them",
                                *request.origin));
    }
  }

  // A browser's preflight carries no credentials.
  if (token_.empty() || request.method == "OPTIONS" || request.path() == std::vector<std::string>{"health"})
    return;
  constexpr std::string_view kScheme = "bearer ";
  const bool inHeader = lowerCase(request.authorization).starts_with(kScheme);
  const std::string given =
      inHeader ? request.authorization.substr(kScheme.size()) : request.parameter("token");
  // A browser writes a space as "+", and a person pastes a "+" as it is.
  std::string spaced = given;
  std::ranges::replace(spaced, '+', ' ');
  if (!matches(given, token_) && !matches(spaced, token_))
    throw Refusal(HttpStatus::Unauthorized,
                  "give the server's token, as \"Authorization: Bearer TOKEN\" or ?token=TOKEN");
}

}  // namespace gestura::live
