#include "formats/script/xml_element.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace gestura::impl {

std::string plainName(std::string_view name) {
  std::string plain = lowered(name.substr(name.find(':') + 1));
  std::erase_if(plain, [](char c) { return c == '_' || c == '-'; });
  return plain;
}

XmlElement::XmlElement(pugi::xml_node node, Location where) : node_(node), where_(std::move(where)) {
  std::vector<std::string_view> names;
  for (const pugi::xml_attribute attribute : node.attributes()) names.emplace_back(attribute.name());
  std::ranges::sort(names);
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
    fail(where_, fmt::format("malformed XML: <{}> has two {} attributes", node.name(), *twice));
  }
}

std::string XmlElement::text(std::string_view names) {
  std::string value;
  for (const std::string_view name : split(names)) {
    asked_.emplace_back(name);
    const std::string wanted = plainName(name);
    for (const pugi::xml_attribute attribute : node_.attributes()) {
      if (value.empty() && plainName(attribute.name()) == wanted) value = trimmed(attribute.value());
    }
  }
  return value;
}

std::optional<double> XmlElement::number(std::string_view names, double low, double high) {
  const std::string value = text(names);
  if (value.empty()) return std::nullopt;
  const std::optional<double> number = parseNumber(value);
  if (!number || *number < low || *number > high) {
    fail(where_,
         fmt::format("{}=\"{}\" must be a number from {} to {}", split(names).front(), value, low, high));
  }
  return number;
}

void XmlElement::warnOfUnread(const WarningHandler& warnings) const {
  for (const pugi::xml_attribute attribute : node_.attributes()) {
    const std::string_view name = attribute.name();
    const bool foreign = name.find(':') != std::string_view::npos && !name.starts_with("sbm:") &&
                         !name.starts_with("gestura:");
    const std::string plain = plainName(name);
    if (foreign || name == "xmlns" || std::ranges::count(asked_, plain, plainName) > 0) continue;
    warn(warnings, where_,
         fmt::format("ignored the attribute {} of <{}>{}", name, node_.name(), suggestion(name, asked_, 1)));
  }
}

}  // namespace gestura::impl
