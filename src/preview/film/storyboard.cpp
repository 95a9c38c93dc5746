#include "preview/film/storyboard.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "preview/image/image_codec.hpp"
#include "preview/image/lettering.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr std::size_t kMostPanels = 96;
constexpr int kPanelWidth = 560, kPanelHeight = 400, kPanelCaption = 84, kPanelGap = 12, kBoardTitle = 48;

Canvas panelPicture(const FilmSet& set, const Camera& camera, const StoryPanel& panel) {
  Canvas picture(kPanelWidth, kPanelHeight + kPanelCaption, kPaper);
  picture.paste(set.draw(panel.time, camera, kPanelWidth, kPanelHeight), 0, 0);
  const std::vector<Whereabouts> cast = set.blocking().during(panel.time, panel.time);
  for (std::size_t index = 0; index < cast.size(); ++index) {
    constexpr TextStyle kName{9, kFaintInk};
    constexpr float kRoom = 120;
    const std::string& name = set.actors()[index].name;
    const Vec2 above = camera.project({cast[index].head.x, cast[index].upper.high.y, cast[index].head.z});
    drawText(picture, {above.x - std::min(kRoom, textWidth(name, kName)) / 2, std::max(14.0F, above.y - 7)},
             name, kName, kRoom);
  }
  const std::string time = fmt::format("{:.2f} s", panel.time);
  constexpr TextStyle kTime{10, kFaintInk};
  const float timeAt = kPanelWidth - textWidth(time, kTime);
  float baseline = kPanelHeight + 21;
  drawText(picture, {timeAt, baseline}, time, kTime);
  drawText(picture, {0, baseline}, panel.heading, {12, kInk, true}, timeAt - kPanelGap);
  for (const std::string_view row : split(panel.text, "\n"))
    drawText(picture, {0, baseline += 21}, row, {12, kInk}, kPanelWidth);
  return picture;
}

}  // namespace

std::string storyboardPng(const FilmSet& set, const std::string& title, std::span<const StoryPanel> panels,
                          const std::function<void(double done)>& onProgress) {
  const auto count = static_cast<int>(std::min(panels.size(), kMostPanels));
  const int columns = std::min(count, std::max(3, static_cast<int>(std::sqrt(count))));
  constexpr int kAcross = kPanelWidth + kPanelGap, kDown = kPanelHeight + kPanelCaption;
  Canvas board(columns * kAcross + kPanelGap, kBoardTitle + (count + columns - 1) / columns * kDown, kPaper);
  const std::string share =
      panels.size() > kMostPanels ? fmt::format(": {} of {} moments", count, panels.size()) : "";
  drawText(board, {kPanelGap, kBoardTitle - 16}, title + share, {17, kInk, true},
           board.bounds().size().x - 2 * kPanelGap);

  constexpr int kRoomForNames = 16;
  Camera camera = wideAngle(set.blocking().during(0, set.blocking().duration()))
                      .cameraFor(kPanelWidth, kPanelHeight - kRoomForNames);
  camera.pixel.y += kRoomForNames;
  for (int i = 0; i < count; ++i) {
    board.paste(panelPicture(set, camera, panels[i * panels.size() / count]),
                kPanelGap + i % columns * kAcross, kBoardTitle + i / columns * kDown);
    if (onProgress) onProgress(static_cast<double>(i + 1) / count);
  }
  return pngBytes(board);
}

}  // namespace gestura::impl::inline preview
