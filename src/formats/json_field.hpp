#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"

namespace gestura::impl {

/// A value in one of our own JSON files, which knows its path for messages. The document outlives it.
/// Asking for the wrong type throws Error.
class JsonField {
 public:
  JsonField(const nlohmann::ordered_json& value, std::string file, std::string path = "")
      : value_(&value), file_(std::move(file)), path_(std::move(path)) {}

  /// The file, with the path appended.
  Location where() const;
  [[noreturn]] void reject(std::string_view cause) const { fail(where(), cause); }

  bool isText() const;
  bool isNull() const;
  std::string text() const;
  bool flag() const;
  double number(double low, double high) const;
  std::vector<JsonField> items() const;
  std::vector<std::string> keys() const;

  std::optional<JsonField> find(const std::string& key) const;
  JsonField operator[](const std::string& key) const;
  std::string textOr(const std::string& key, std::string_view fallback) const;

  /// Rejects a key that is not among the space-separated `known`, and suggests the nearest.
  void allowOnly(std::string_view known) const;

  /// Rejects a document from a later release.
  void requireVersion(int latest) const;

 private:
  const nlohmann::ordered_json* value_;
  std::string file_;
  std::string path_;
};

}  // namespace gestura::impl
