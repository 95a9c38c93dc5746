#include "api/staging.hpp"

#include <fmt/core.h>

#include <charconv>

#include "api/usage.hpp"
#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/rounding.hpp"

namespace gestura::impl {
namespace {

std::optional<Paint> backgroundNamed(const std::string& given) {
  constexpr std::pair<std::string_view, Paint>
      kNamed[] = {{"transparent", Paint(0)}, {"white", rgb(0xFFFFFF)}, {"black", rgb(0x000000)},
                  {"grey", rgb(0x808080)},   {"gray", rgb(0x808080)},  {"green", rgb(0x00B140)},
                  {"blue", rgb(0x0047BB)}};  // Those two are for keying.
  std::string text = lowered(trimmed(given));
  if (text.empty() || text == "floor") return std::nullopt;
  for (const auto& [name, paint] : kNamed) {
    if (text == name) return paint;
  }
  if (text.starts_with('#')) text.erase(0, 1);
  if (text.size() == 3) text = {text[0], text[0], text[1], text[1], text[2], text[2]};
  std::uint32_t hex = 0;
  if (text.size() == 6 && std::from_chars(text.data(), text.data() + 6, hex, 16).ptr == text.data() + 6)
    return rgb(hex);
  throw Error(
      fmt::format("the background is \"{}\"; give floor, transparent, white, black, grey, green, blue, or a "
                  "colour such as #203040",
                  given));
}

}  // namespace

Staging stagingOf(const SaveOptions& options) {
  const std::string camera = lowered(trimmed(options.camera));
  if (!camera.empty() && camera != "cuts" && camera != "wide")
    throw Error(fmt::format("the camera is \"{}\"; give cuts or wide", options.camera));
  return {camera == "wide", backgroundNamed(options.background)};
}

void checkOptions(const SaveOptions& options, const std::filesystem::path& file) {
  if (stagingOf(options).isTransparent() && extensionOf(file) == ".mp4")
    fail({toUtf8(file)},
         "an MP4 cannot be transparent; write .webm or .mov, or give the background a colour");
}

std::string stagingJson(const Staging& staging, std::span<const Subtitle> subtitles,
                        std::span<const CameraCut> cuts) {
  const auto listOf = [](auto vector) {
    Json numbers = Json::array();
    for (int axis = 0; axis < vector.length(); ++axis) numbers.push_back(rounded(vector[axis]));
    return numbers;
  };
  Json json{{"wide", staging.isWide}, {"subtitles", Json::array()}, {"cuts", Json::array()}};
  if (staging.background) json["background"] = listOf(*staging.background);
  for (const Subtitle& subtitle : subtitles) {
    json["subtitles"].push_back({{"start", rounded(subtitle.start)},
                                 {"end", rounded(subtitle.end)},
                                 {"speaker", subtitle.speaker},
                                 {"text", subtitle.text}});
  }
  for (const CameraCut& cut : cuts) {
    json["cuts"].push_back({{"start", rounded(cut.start)},
                            {"eye", listOf(cut.angle.eye)},
                            {"target", listOf(cut.angle.target)},
                            {"halfSize", listOf(cut.angle.halfSize)}});
  }
  return jsonText(json);
}

}  // namespace gestura::impl
