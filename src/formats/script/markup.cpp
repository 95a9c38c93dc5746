#include "formats/script/markup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "formats/rounding.hpp"

namespace gestura::impl::inline formats {

std::string plainName(std::string_view name) {
  std::string plain = lowered(name.substr(name.find(':') + 1));
  std::erase_if(plain, [](char c) { return c == '_' || c == '-'; });
  return plain;
}

bool samePlainName(std::string_view a, std::string_view b) {
  a.remove_prefix(a.find(':') + 1);
  b.remove_prefix(b.find(':') + 1);
  // 0 at the end.
  const auto take = [](std::string_view& name) {
    while (name.starts_with('_') || name.starts_with('-')) name.remove_prefix(1);
    if (name.empty()) return 0;
    const int byte = static_cast<unsigned char>(name.front());
    name.remove_prefix(1);
    return 1 + (byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
  };
  for (int letter = take(a); letter == take(b); letter = take(a)) {
    if (letter == 0) return true;
  }
  return false;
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

Attributes::Attributes(const Markup& element) : element_(element) {
  kAttributeLimit.check(element.attributes.size(), where());
}

Location Attributes::whereIs(const Markup::Attribute& attribute) const {
  return {where().file, attribute.line > 0 ? attribute.line : where().line};
}

Location Attributes::where(std::string_view names) const {
  for (const std::string_view name : split(names)) {
    for (const Markup::Attribute& attribute : element_.attributes) {
      if (samePlainName(attribute.name, name) && !trimmed(attribute.value).empty()) return whereIs(attribute);
    }
  }
  return where();
}

std::string_view Attributes::longText(std::string_view names) {
  std::string_view value;
  asked_.push_back(names);
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find(' '));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    for (std::size_t i = 0; i < element_.attributes.size(); ++i) {
      if (!samePlainName(element_.attributes[i].name, name)) continue;
      read_.set(i);
      if (value.empty()) value = trimmed(element_.attributes[i].value);
    }
  }
  return value;
}

std::string Attributes::text(std::string_view names) {
  const std::string_view value = longText(names);
  if (!kNameLimit.allows(value.size())) kNameLimit.refuse(where(names), split(names).front());
  return std::string(value);
}

std::vector<std::string> Attributes::list(std::string_view names) {
  const std::vector<std::string_view> items = split(longText(names), " ,\t\r\n");
  if (!kListLimit.allows(items.size())) kListLimit.refuse(where(names), split(names).front());
  for (const std::string_view item : items) kNameLimit.check(item.size(), where());
  return {items.begin(), items.end()};
}

std::optional<double> Attributes::seconds(std::string_view names) {
  const std::string value = text(names);
  if (!kTimeLimit.allows(parseNumber(value).value_or(0)))
    kTimeLimit.refuse(where(names), fmt::format("{}=\"{}\"", split(names).front(), value));
  return value.empty() ? std::nullopt : number(names, 0, kLatestTime);
}

std::optional<double> Attributes::number(std::string_view names, double low, double high) {
  const std::string value = text(names);
  if (value.empty()) return std::nullopt;
  const std::optional<double> number = parseNumber(value);
  if (!number || *number < low || *number > high) {
    fail(where(names),
         fmt::format("{}=\"{}\" must be a number from {} to {}", split(names).front(), value, low, high));
  }
  return number;
}

bool Attributes::flag(std::string_view names) {
  const std::string value = text(names);
  const std::optional<bool> on = parseSwitch(value);
  if (!on && !value.empty())
    fail(where(names), fmt::format("{}=\"{}\" must be true or false", split(names).front(), value));
  return on.value_or(false);
}

std::vector<std::pair<Location, std::string>> Attributes::unread() const {
  std::vector<std::pair<Location, std::string>> messages;
  for (std::size_t i = 0; i < element_.attributes.size(); ++i) {
    if (read_[i]) continue;
    const std::string& name = element_.attributes[i].name;
    const bool foreign = name.find(':') != std::string::npos && !name.starts_with("sbm:") &&
                         !name.starts_with("gestura:") && !name.starts_with("bmla:");
    if (foreign || name == "xmlns") continue;
    kNameLimit.check(name.size(), where());
    std::vector<std::string> known;
    for (const std::string_view names : asked_) {
      for (const std::string_view asked : split(names)) known.emplace_back(asked);
    }
    messages.emplace_back(
        whereIs(element_.attributes[i]),
        fmt::format("ignored the attribute {} of <{}>{}", name, element_.name, suggestion(name, known, 1)));
  }
  return messages;
}

}  // namespace gestura::impl::inline formats
