#include "preview/player.hpp"

#include <fmt/format.h>

#include <array>
#include <span>
#include <string_view>

#include "core/embedded_file.hpp"
#include "formats/encodings.hpp"

namespace gestura::impl::inline preview {

/// The page that web/build.js writes.

namespace {

constexpr std::string_view kContentMark = "<!--content-->";

/// The page has an element with the decoder of each, whose id is the glTF extension's name.
constexpr std::array<std::string_view, 2> kDecodedExtensions{"KHR_draco_mesh_compression",
                                                             "KHR_texture_basisu"};

std::string replaced(std::string_view text, char character, std::string_view replacement) {
  std::string result;
  for (const char& next : text) result += next == character ? replacement : std::string_view(&next, 1);
  return result;
}

std::string placementJson(const PlayerContent& content) {
  const auto [position, rotation] = content.placement;
  return fmt::format(R"({{"position":[{},{},{}],"rotation":[{},{},{},{}],"height":{},"neck":{}}})",
                     position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w,
                     content.height, content.neckHeight);
}

void dropUnusedDecoders(std::string& page, std::string_view glb) {
  constexpr std::string_view kEnd = "</script>";
  for (const std::string_view extension : kDecodedExtensions) {
    if (glb.find(extension) != std::string_view::npos) continue;
    const std::size_t start = page.find(fmt::format("<script id=\"{}\"", extension));
    page.erase(start, page.find(kEnd, start) + kEnd.size() - start);
  }
}

}  // namespace

std::string playerHtml(const PlayerContent& content) {
  // Only "<" can end an element early, and JSON has it only inside strings, where it can be escaped.
  const std::string elements = fmt::format(
      "<title>{}</title>\n"
      "<script id=\"placement\" type=\"application/json\">{}</script>\n"
      "<script id=\"plan\" type=\"application/json\">{}</script>\n"
      "<script id=\"glb\" type=\"text/plain\">{}</script>\n"
      "<script id=\"wav\" type=\"text/plain\">{}</script>",
      replaced(replaced(content.title, '&', "&amp;"), '<', "&lt;"), placementJson(content),
      replaced(content.timelineJson, '<', "\\u003c"), toBase64(content.glb), toBase64(content.wav));
  std::string page(playerFiles().front().content);
  dropUnusedDecoders(page, content.glb);
  return page.replace(page.find(kContentMark), kContentMark.size(), elements);
}

}  // namespace gestura::impl::inline preview
