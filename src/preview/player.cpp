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

void writeBase64Element(const Sink& sink, std::string_view attributes, const Writer& write) {
  sink(fmt::format("\n<script {} type=\"text/plain\">", attributes));
  constexpr std::size_t kBlock = 3 << 14;  // Whole groups of three.
  std::string pending;
  const auto encode = [&](std::string_view bytes) {
    while (pending.size() + bytes.size() >= kBlock) {
      const std::size_t wanted = kBlock - pending.size();
      sink(toBase64(pending.append(bytes.substr(0, wanted))));
      bytes.remove_prefix(wanted);
      pending.clear();
    }
    pending += bytes;
  };
  if (write) write(encode);
  sink(toBase64(pending) + "</script>");
}

void dropDecoder(std::string& page, std::string_view extension) {
  constexpr std::string_view kEnd = "</script>";
  const std::size_t start = page.find(fmt::format("<script id=\"{}\"", extension));
  page.erase(start, page.find(kEnd, start) + kEnd.size() - start);
}

}  // namespace

void writePlayer(const Sink& sink, const PlayerContent& content) {
  const std::string_view page = playerFiles().front().content;
  const std::size_t mark = page.find(kContentMark);
  // Only "<" can end an element early, and JSON has it only inside strings, where it can be escaped.
  sink(
      fmt::format("{}<title>{}</title>\n"
                  "<script id=\"placement\" type=\"application/json\">{}</script>\n"
                  "<script id=\"staging\" type=\"application/json\">{}</script>\n"
                  "<script id=\"plan\" type=\"application/json\">{}</script>",
                  page.substr(0, mark), replaced(replaced(content.title, '&', "&amp;"), '<', "&lt;"),
                  placementJson(content), replaced(content.stagingJson, '<', "\\u003c"),
                  replaced(content.timelineJson, '<', "\\u003c")));

  std::string opening;  // The first piece of a GLB has all of its JSON.
  writeBase64Element(sink, R"(id="glb")", [&](const Sink& encode) {
    if (!content.glb) return;
    content.glb([&](std::string_view bytes) {
      if (opening.empty()) opening = bytes;
      encode(bytes);
    });
  });
  writeBase64Element(
      sink,
      fmt::format(R"(id="sound" data-type="{}" data-lead="{}")", content.sound.mediaType, content.sound.lead),
      content.sound.write);

  std::string rest(page.substr(mark + kContentMark.size()));
  for (const std::string_view extension : kDecodedExtensions) {
    if (opening.find(extension) == std::string::npos) dropDecoder(rest, extension);
  }
  sink(rest);
}

}  // namespace gestura::impl::inline preview
