#include "figures.hpp"

#include <fmt/core.h>

#include "face_chart.hpp"
#include "formats/file.hpp"
#include "formats/script/bml.hpp"
#include "frame/performer.hpp"
#include "gesture_tile.hpp"
#include "preview/image/image_codec.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl {
namespace {

std::string gridOf(const std::vector<Canvas>& tiles) {
  constexpr int kColumns = 4;
  const auto count = static_cast<int>(tiles.size());
  Canvas grid(kColumns * kTileWidth, (count + kColumns - 1) / kColumns * kTileHeight, kPaper);
  for (int i = 0; i < count; ++i) grid.paste(tiles[i], i % kColumns * kTileWidth, i / kColumns * kTileHeight);
  return pngBytes(grid);
}

constexpr std::array kPhaseNames{"preparation", "hold", "stroke", "transition", "retraction"};
constexpr std::array kPhaseColors{"#8a94a6", "#e0a020", "#d6157e", "#1668dc", "#3aa17e"};

/// The right wrist's height over `baseline`, coloured by phase.
std::string heightCurve(const std::shared_ptr<const Repertoire>& repertoire, double gap, int baseline) {
  Performer performer(repertoire, {});
  const std::string script =
      fmt::format("<gesture lexeme='OFFER' stroke='1.1'/><gesture lexeme='STOP' stroke='{}'/>", 1.1 + gap);
  performer.perform(parseBml(script, "", {}), 0);
  const auto height = [&](Seconds time) {
    HumanPose pose;
    performer.poseAt(time, pose);
    return boneFrames(repertoire->physique().body, pose)[kRightHand].position.y;
  };
  std::string svg = fmt::format("<text x='10' y='{}'>{} s apart</text>\n", baseline - 25, gap);
  const Plan plan = performer.plan();
  for (const ArmPhase& phase : plan.arms[kRight]) {
    svg += fmt::format("<polyline fill='none' stroke-width='3' stroke='{}' points='",
                       kPhaseColors[static_cast<int>(phase.kind)]);
    for (int step = 0; step <= 16; ++step) {
      const Seconds time = std::lerp(phase.start, phase.end, step / 16.0);
      svg += fmt::format("{:.1f},{:.1f} ", 100 + 120 * time, baseline - 170.0 * (height(time) - height(0)));
    }
    svg += "'/>\n";
  }
  return svg;
}

std::string plannerSvg(const std::shared_ptr<const Repertoire>& repertoire) {
  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='430' font-family='sans-serif' "
      "font-size='14'>\n"
      "<rect width='800' height='430' fill='white'/>\n";
  int baseline = 0;
  for (const double gap : {0.8, 1.5, 2.2, 3.0}) svg += heightCurve(repertoire, gap, baseline += 95);
  for (std::size_t kind = 0; kind < kPhaseNames.size(); ++kind) {
    svg += fmt::format("<text x='{}' y='415' font-weight='bold' fill='{}'>{}</text>\n", 110 + 130 * kind,
                       kPhaseColors[kind], kPhaseNames[kind]);
  }
  return svg + "</svg>\n";
}

}  // namespace

void writeFigures(const std::shared_ptr<const Repertoire>& repertoire, const std::filesystem::path& folder) {
  std::vector<Canvas> tiles;
  for (const std::string action : {"punch", "dab", "slash", "flick", "press", "glide", "wring", "float"}) {
    tiles.push_back(gestureTile(repertoire, "lexeme='CHOP' effort='" + action + "'", action,
                                glm::normalize(kZ - 2.0F * kX), true));
  }
  writeFile(folder / "actions.png", gridOf(tiles));
  writeFile(folder / "planner.svg", plannerSvg(repertoire));
  writeFile(folder / "faces.png", pngBytes(faceChart(repertoire->avatar())));
}

}  // namespace gestura::impl
