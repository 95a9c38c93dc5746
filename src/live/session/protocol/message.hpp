#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gestura/settings.hpp"
#include "live/session/protocol/refusal.hpp"

namespace gestura::live {

using Json = nlohmann::json;

/// What messages call the script or text of a request.
inline constexpr const char* kScriptName = "script";

/// Throws Error unless `text` is a JSON object.
Json parseMessage(std::string_view text);

/// Bytes that are not UTF-8 are replaced.
std::string messageText(const Json& message);

/// An error or a warning: its `message`, and the script's `line` if it names one.
Json problemOf(const std::string& message);

/// Adds each warning to the list.
WarningHandler collectInto(Json& warnings);

std::string toBase64(std::string_view bytes);

/// Throws Error unless it is fit to be the name of `kind`, such as "a rig".
void checkName(const std::string& name, std::string_view kind);

/// One value in a request, which outlives it. Asking for the wrong type throws Error, with its path.
class Value {
 public:
  explicit Value(const Json& json, std::string path = "") : json_(&json), path_(std::move(path)) {}

  [[noreturn]] void reject(std::string_view cause) const;

  const Json& json() const { return *json_; }
  std::string text() const;
  bool flag() const;
  double number(double low, double high) const;

  /// A number such as 3 or 3.0, or its digits as text, which is how JavaScript keeps all of them.
  std::uint64_t whole() const;

  /// From base64.
  std::string bytes() const;

  /// A document inside the request, which may be written as JSON or as text.
  std::string document() const;

  /// The place of the text among `names`.
  int choice(std::initializer_list<std::string_view> names) const;

  template <std::size_t Size>
  std::array<float, Size> numbers() const {
    std::array<float, Size> values{};
    readNumbers(values);
    return values;
  }

  std::vector<Value> items() const;
  std::vector<std::pair<std::string, Value>> members() const;

  std::optional<Value> find(const std::string& key) const;
  Value operator[](const std::string& key) const;
  std::string textOr(const std::string& key, const std::string& fallback = "") const;

  /// The member in any form that a manifest takes, as text for Settings. Empty if there is none.
  std::string option(const std::string& key) const;
  bool flagOr(const std::string& key, bool fallback) const;

  /// Rejects a key that is not among the space-separated `known`.
  void allowOnly(std::string_view known) const;

 private:
  Value child(const Json& json, const std::string& key) const;
  void readNumbers(std::span<float> values) const;

  const Json* json_;
  std::string path_;
};

}  // namespace gestura::live
