#include "live/session/protocol/message.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <charconv>
#include <cmath>

#include "live/session/limits.hpp"

namespace gestura::live {

Json parseMessage(std::string_view text) {
  Json message = parseJson(text, "");
  if (!message.is_object()) throw Error("the message must be a JSON object");
  return message;
}

std::string documentOf(const JsonField& field) {
  return field.value().is_structured() ? jsonText(field.value()) : field.text();
}

std::uint64_t idOf(const JsonField& field) {
  if (field.value().is_number_unsigned()) return field.value().get<std::uint64_t>();
  constexpr double kLargestExact = 1ULL << 53;
  if (const auto* real = field.value().get_ptr<const double*>();
      real != nullptr && *real >= 0 && *real <= kLargestExact && *real == std::floor(*real))
    return static_cast<std::uint64_t>(*real);
  const std::string digits = field.isText() ? field.text() : "";
  std::uint64_t id = 0;
  const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), id);
  if (problem != std::errc() || end != digits.data() + digits.size())
    field.reject("must be a whole number from 0");
  return id;
}

Json problemOf(const std::string& message) {
  Json problem{{"message", message}};
  const std::string_view place = std::string_view(message).substr(0, message.find(':'));
  int line = 0;
  if ((place == kScriptName || place == "screenplay") && place.size() < message.size())
    std::from_chars(message.data() + place.size() + 1, message.data() + message.size(), line);
  if (line > 0) problem["line"] = line;
  return problem;
}

WarningHandler collectInto(Json& warnings) {
  return [&warnings](const std::string& message) { warnings.push_back(problemOf(message)); };
}

void checkName(const std::string& name, std::string_view kind) {
  const bool isPlain = std::ranges::none_of(name, [](unsigned char c) { return c < ' ' || c == '/'; }) &&
                       parseJson(jsonText(name), "") == name;
  if (name.empty() || name.size() > limits::kNameBytes || name == "*" || !isPlain) {
    throw Error(
        fmt::format("the name of {} is one line of 1 to {} bytes of UTF-8, without \"/\", and is not \"*\"",
                    kind, limits::kNameBytes));
  }
}

}  // namespace gestura::live
