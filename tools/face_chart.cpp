#include "face_chart.hpp"

#include "body/face/face_lexicon.hpp"
#include "preview/image/lettering.hpp"
#include "preview/sheet/face_view.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl {

Canvas faceChart(const Avatar& avatar, int tileSide, Vec3 direction) {
  constexpr int kColumns = 8, kCaptionHeight = 24;
  std::vector<std::string> names;
  std::vector<FacePose> faces;
  for (int viseme = 0; viseme < kVisemeCount; ++viseme) {
    names.emplace_back(visemeName(static_cast<Viseme>(viseme)));
    faces.emplace_back().visemes[viseme] = 1;
  }
  for (const std::string& name : faceLexemeNames()) {
    names.push_back(name);
    faces.push_back(faceLexeme(name).value_or(FacePose()));
  }
  BakedMotion motion{.fps = 1};
  for (const FacePose& face : faces) {
    HumanPose pose = tPose(avatar.rig.body());
    avatar.face.turnJaw(face, pose);
    avatar.rig.apply(pose, motion.frames.emplace_back(avatar.rig.tPose()));
  }

  const Subject subject(avatar.model, avatar.rig.placement());
  const Reel reel(motion, faces);
  const StripMotion strip(subject, avatar.rig, reel, std::array<SheetMoment, 1>{}, {&avatar.face, &reel});
  const auto count = static_cast<int>(faces.size());
  const int pitch = tileSide + kCaptionHeight;
  Canvas chart(kColumns * tileSide, (count + kColumns - 1) / kColumns * pitch, kPaper);
  for (int i = 0; i < count; ++i) {
    const int left = i % kColumns * tileSide, top = i / kColumns * pitch;
    chart.paste(faceView(subject, avatar.rig, strip.stillAt(i), direction, tileSide, tileSide), left, top);
    TextStyle style{.size = 9, .paint = kInk, .bold = true};
    const auto room = static_cast<float>(tileSide - 8);
    style.size *= std::min(1.0F, room / textWidth(names[i], style));
    drawText(chart, Vec2(left + 4, top + tileSide + 15) + Vec2((room - textWidth(names[i], style)) / 2, 0),
             names[i], style);
  }
  return chart;
}

}  // namespace gestura::impl
