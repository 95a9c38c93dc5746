#include "formats/script/markup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "formats/rounding.hpp"

namespace gestura::impl {

std::string plainName(std::string_view name) {
  std::string plain = lowered(name.substr(name.find(':') + 1));
  std::erase_if(plain, [](char c) { return c == '_' || c == '-'; });
  return plain;
}

Markup& Markup::set(std::string_view attribute, std::string_view value, Attribute::Type type) {
  if (!value.empty()) attributes.push_back({std::string(attribute), std::string(value), type});
  return *this;
}

Markup& Markup::set(std::string_view attribute, const std::vector<std::string>& items) {
  return set(attribute, joined(items, ","), Attribute::Type::List);
}

Markup& Markup::set(std::string_view attribute, double number) {
  return set(attribute, decimalText(number), Attribute::Type::Literal);
}

std::string Attributes::text(std::string_view names) {
  std::string value;
  for (const std::string_view name : split(names)) {
    asked_.emplace_back(name);
    const std::string wanted = plainName(name);
    for (const Markup::Attribute& attribute : element_.attributes) {
      if (value.empty() && plainName(attribute.name) == wanted) value = trimmed(attribute.value);
    }
  }
  return value;
}

std::vector<std::string> Attributes::list(std::string_view names) {
  const std::string value = text(names);
  const std::vector<std::string_view> items = split(value, " ,\t\r\n");
  return {items.begin(), items.end()};
}

std::optional<double> Attributes::number(std::string_view names, double low, double high) {
  const std::string value = text(names);
  if (value.empty()) return std::nullopt;
  const std::optional<double> number = parseNumber(value);
  if (!number || *number < low || *number > high) {
    fail(where(),
         fmt::format("{}=\"{}\" must be a number from {} to {}", split(names).front(), value, low, high));
  }
  return number;
}

bool Attributes::flag(std::string_view names) {
  const std::string value = text(names);
  const std::optional<bool> on = parseSwitch(value);
  if (!on && !value.empty())
    fail(where(), fmt::format("{}=\"{}\" must be true or false", split(names).front(), value));
  return on.value_or(false);
}

std::vector<std::string> Attributes::unread() const {
  std::vector<std::string> messages;
  for (const Markup::Attribute& attribute : element_.attributes) {
    const std::string& name = attribute.name;
    const bool foreign = name.find(':') != std::string::npos && !name.starts_with("sbm:") &&
                         !name.starts_with("gestura:") && !name.starts_with("bmla:");
    if (foreign || name == "xmlns" || std::ranges::count(asked_, plainName(name), plainName) > 0) continue;
    messages.push_back(
        fmt::format("ignored the attribute {} of <{}>{}", name, element_.name, suggestion(name, asked_, 1)));
  }
  return messages;
}

}  // namespace gestura::impl
