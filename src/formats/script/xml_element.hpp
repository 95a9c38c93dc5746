#pragma once

#include <pugixml.hpp>

#include <optional>
#include <string>
#include <vector>

#include "core/diagnostics.hpp"

namespace gestura::impl {

/// A name without its namespace prefix, in lower case and without "_" and "-": the form in which dialects
/// agree.
std::string plainName(std::string_view name);

/// An element whose attributes are read by their plain names, and which knows those that were not read.
class XmlElement {
 public:
  XmlElement(pugi::xml_node node, Location where);

  const Location& where() const { return where_; }

  /// The first of the space-separated `names` that is present, trimmed; else empty.
  std::string text(std::string_view names);

  /// Throws Error unless it is a number from `low` to `high`.
  std::optional<double> number(std::string_view names, double low, double high);

  /// One warning each. Attributes of other namespaces are left to their owners.
  void warnOfUnread(const WarningHandler& warnings) const;

 private:
  pugi::xml_node node_;
  Location where_;
  std::vector<std::string> asked_;
};

}  // namespace gestura::impl
