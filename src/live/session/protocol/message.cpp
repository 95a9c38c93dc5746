#include "live/session/protocol/message.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>
#include <charconv>
#include <cmath>

#include "live/session/limits.hpp"

namespace gestura::live {
namespace {
namespace base64 = boost::beast::detail::base64;

/// Copying and printing a value recurse, though parsing does not.
bool isDeeperThan(const Json& json, int depth) {
  if (!json.is_structured()) return false;
  return depth == 0 || std::any_of(json.begin(), json.end(),
                                   [&](const Json& inner) { return isDeeperThan(inner, depth - 1); });
}

}  // namespace

Json parseMessage(std::string_view text) {
  Json message;
  try {
    message = Json::parse(text, nullptr, true, true);
  } catch (const Json::exception& error) {
    constexpr std::size_t kLongestCause = 200;
    const std::string_view cause = error.what();
    throw Error(fmt::format("malformed JSON: {}", cause.substr(cause.find(']') + 2, kLongestCause)));
  }
  if (!message.is_object()) throw Error("the message must be a JSON object");
  if (isDeeperThan(message, limits::kNesting))
    throw Error(fmt::format("the message nests more than {} deep", limits::kNesting));
  return message;
}

std::string messageText(const Json& message) {
  return message.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json problemOf(const std::string& message) {
  Json problem{{"message", message}};
  const std::string place = fmt::format("{}:", kScriptName);
  int line = 0;
  if (message.starts_with(place))
    std::from_chars(message.data() + place.size(), message.data() + message.size(), line);
  if (line > 0) problem["line"] = line;
  return problem;
}

WarningHandler collectInto(Json& warnings) {
  return [&warnings](const std::string& message) { warnings.push_back(problemOf(message)); };
}

std::string toBase64(std::string_view bytes) {
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

void checkName(const std::string& name, std::string_view kind) {
  const bool isPlain = std::ranges::none_of(name, [](unsigned char c) { return c < ' ' || c == '/'; }) &&
                       Json::parse(messageText(name)) == name;
  if (name.empty() || name.size() > limits::kNameBytes || name == "*" || !isPlain) {
    throw Error(
        fmt::format("the name of {} is one line of 1 to {} bytes of UTF-8, without \"/\", and is not \"*\"",
                    kind, limits::kNameBytes));
  }
}

void Value::reject(std::string_view cause) const {
  throw Error(path_.empty() ? fmt::format("the request {}", cause) : fmt::format("\"{}\" {}", path_, cause));
}

std::string Value::text() const {
  if (!json_->is_string()) reject("must be text");
  return json_->get<std::string>();
}

bool Value::flag() const {
  if (!json_->is_boolean()) reject("must be true or false");
  return json_->get<bool>();
}

double Value::number(double low, double high) const {
  if (!json_->is_number() || json_->get<double>() < low || json_->get<double>() > high)
    reject(fmt::format("must be a number from {} to {}", low, high));
  return json_->get<double>();
}

std::uint64_t Value::whole() const {
  if (json_->is_number_unsigned()) return json_->get<std::uint64_t>();
  constexpr double kLargestExact = 1ULL << 53;
  if (const auto* real = json_->get_ptr<const double*>();
      real != nullptr && *real >= 0 && *real <= kLargestExact && *real == std::floor(*real))
    return static_cast<std::uint64_t>(*real);
  const std::string digits = json_->is_string() ? text() : "";
  std::uint64_t value = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (problem != std::errc() || end != digits.data() + digits.size()) reject("must be a whole number from 0");
  return value;
}

std::string Value::bytes() const {
  std::string digits = text();
  std::erase_if(digits, [](char c) { return c == '\n' || c == '\r' || c == '='; });
  std::string decoded(digits.size(), '\0');
  const auto [written, read] = base64::decode(decoded.data(), digits.data(), digits.size());
  if (read != digits.size()) reject("must be base64");
  decoded.resize(written);
  return decoded;
}

std::string Value::document() const { return json_->is_structured() ? messageText(*json_) : text(); }

int Value::choice(std::initializer_list<std::string_view> names) const {
  const auto found = std::ranges::find(names, json_->is_string() ? text() : "");
  if (found == names.end()) reject(fmt::format("must be one of {}", fmt::join(names, ", ")));
  return static_cast<int>(found - names.begin());
}

void Value::readNumbers(std::span<float> values) const {
  constexpr double kLargest = 1e9;
  const auto isFit = [](const Json& item) {
    return item.is_number() && std::abs(item.get<double>()) <= kLargest;
  };
  if (!json_->is_array() || json_->size() != values.size() ||
      !std::all_of(json_->begin(), json_->end(), isFit))
    reject(fmt::format("must be a list of {} numbers, none beyond {:g}", values.size(), kLargest));
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = (*json_)[i].get<float>();
}

std::vector<Value> Value::items() const {
  if (!json_->is_array()) reject("must be a list");
  std::vector<Value> items;
  items.reserve(json_->size());
  for (const Json& item : *json_) items.emplace_back(item, fmt::format("{}[{}]", path_, items.size()));
  return items;
}

Value Value::child(const Json& json, const std::string& key) const {
  return Value(json, path_.empty() ? key : fmt::format("{}.{}", path_, key));
}

std::vector<std::pair<std::string, Value>> Value::members() const {
  if (!json_->is_object()) reject("must be an object");
  std::vector<std::pair<std::string, Value>> members;
  members.reserve(json_->size());
  for (const auto& member : json_->items())
    members.emplace_back(member.key(), child(member.value(), member.key()));
  return members;
}

std::optional<Value> Value::find(const std::string& key) const {
  if (!json_->is_object()) reject("must be an object");
  const auto found = json_->find(key);
  return found == json_->end() ? std::nullopt : std::optional(child(*found, key));
}

Value Value::operator[](const std::string& key) const {
  std::optional<Value> value = find(key);
  if (!value) reject(fmt::format("needs \"{}\"", key));
  return std::move(*value);
}

std::string Value::textOr(const std::string& key, const std::string& fallback) const {
  const std::optional<Value> value = find(key);
  return value ? value->text() : fallback;
}

std::string Value::option(const std::string& key) const {
  const std::optional<Value> value = find(key);
  return value ? optionText(messageText(value->json())) : "";
}

bool Value::flagOr(const std::string& key, bool fallback) const {
  const std::optional<Value> value = find(key);
  return value ? value->flag() : fallback;
}

void Value::allowOnly(std::string_view known) const {
  const std::string spaced = fmt::format(" {} ", known);
  for (const auto& [key, value] : members()) {
    const bool isKnown = !key.empty() && key.find(' ') == std::string::npos &&
                         spaced.find(fmt::format(" {} ", key)) != std::string::npos;
    if (!isKnown)
      value.reject(known.empty() ? "is unknown; there are no keys"
                                 : fmt::format("is unknown; the keys are: {}", known));
  }
}

}  // namespace gestura::live
