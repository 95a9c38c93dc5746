#include "gesture_tile.hpp"

#include <fmt/core.h>

#include "api/access.hpp"
#include "core/text.hpp"
#include "frame/performer.hpp"
#include "preview/footing.hpp"
#include "preview/image/lettering.hpp"
#include "preview/sheet/body_view.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl {
namespace {

constexpr float kZoom = 165;   ///< Pixels to the metre.
constexpr float kTop = 2.14F;  ///< Metres above the floor.
constexpr int kCaptionHeight = 26;
constexpr Seconds kFingersArrive = 0.07;

Reel baked(const Performer& performer) {
  const Rig& rig = performer.repertoire().avatar().rig;
  BakedMotion motion{.fps = 60};
  std::vector<FacePose> faces;
  HumanPose pose;
  for (std::size_t frame = 0; frame < frameCount(performer.plan().duration, motion.fps); ++frame) {
    const Seconds time = static_cast<double>(frame) / motion.fps;
    performer.poseAt(time, pose);
    faces.push_back(performer.faceAt(time, pose));
    rig.apply(pose, motion.frames.emplace_back(rig.skeleton().restPose()));
  }
  return {std::move(motion), std::move(faces)};
}

}  // namespace

Canvas gestureTile(const std::shared_ptr<const Repertoire>& repertoire, const std::string& attributes,
                   std::string caption, Vec3 seenFrom, bool timed) {
  Performer performer(repertoire, {.policy = GesturePolicy::First});
  const Script script = Script::parse("<gesture " + attributes + "/>");
  performer.perform(Access::block(script), 0);
  const Outcome outcome = performer.plan().outcomes.begin()->second;
  const SyncTimes& sync = outcome.sync;
  if (timed) caption += fmt::format(": {:.1f} s, {:.1f} m/s", sync[kEnd], outcome.peakSpeed);
  const Reel motion = baked(performer);

  const Avatar& avatar = repertoire->avatar();
  const Subject subject(avatar.model, footing(avatar.rig, motion));
  const std::array<SheetMoment, 2> ends{{{sync[kStart]}, {sync[kEnd]}}};
  const StripMotion strip(subject, avatar.rig, motion, ends, {&avatar.face, &motion});
  const BodyFraming framing{kTileWidth, kTileHeight - kCaptionHeight, kZoom, kTop * kZoom};

  Canvas tile(kTileWidth, kTileHeight, kPaper);
  tile.paste(bodyView(subject, strip, strip.stillAt(sync[kStroke] + kFingersArrive), framing, seenFrom), 0,
             0);
  const TextStyle style{.size = 11, .paint = kInk, .bold = true};
  drawText(tile, {(kTileWidth - textWidth(caption, style)) / 2, kTileHeight - 9}, caption, style);
  return tile;
}

}  // namespace gestura::impl
