#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/limits.hpp"

namespace gestura::impl {

/// A value in one of our own JSON files, which knows its path for messages. The document outlives it.
/// Asking for the wrong type throws Error.
class JsonField {
 public:
  JsonField(const nlohmann::ordered_json& value, std::string file);

  const nlohmann::ordered_json& value() const { return *value_; }

  /// The file, with the path appended.
  Location where() const;
  [[noreturn]] void reject(std::string_view cause) const { fail(where(), cause); }

  bool isText() const;
  bool isNull() const;
  std::string text() const;
  std::string name() const;  ///< Text within kNameLimit, without the spaces around it.
  bool flag() const;
  double number(double low, double high) const;
  std::vector<JsonField> items(const Limit& limit = kJsonValueLimit) const;
  std::vector<std::string> keys() const;

  std::optional<JsonField> find(const std::string& key) const;
  JsonField operator[](const std::string& key) const;
  std::string textOr(const std::string& key, std::string_view fallback) const;
  bool isSet(const std::string& key) const;

  /// None if the key is absent.
  std::vector<JsonField> itemsAt(const std::string& key, const Limit& limit) const;

  /// Rejects a key that is not among the space-separated `known`, and suggests the nearest.
  void allowOnly(std::string_view known) const;

  /// Rejects a document from a later release.
  void requireVersion(int latest) const;

 private:
  std::string place() const;

  const nlohmann::ordered_json* value_;
  std::shared_ptr<const std::string> place_;  ///< For an item, its list's, which all the items share.
  std::optional<std::size_t> index_;
  bool isRoot_ = true;
};

}  // namespace gestura::impl
