#include "preview/sheet/body_view.hpp"

#include "preview/render/render.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr float kSideRoom = 0.03F, kHeadRoom = 0.035F, kFloorRoom = 0.045F;  ///< Shares of the picture.
constexpr float kSoleTolerance = 0.006F;                                     ///< Share of the height in view.

void drawFloor(Canvas& canvas, const Camera& camera, const Still& still, float stature) {
  const auto line = static_cast<int>(camera.pixel.y);
  Canvas floor(canvas.width(), std::max(1, canvas.height() - line), kFloor);
  const auto shadow = [&](Vec3 above, Vec2 radii, float darkness) {
    floor.smudge({camera.project(above).x, 0}, radii * stature * camera.zoom, Paint(Vec3(kInk), darkness));
  };
  shadow(still.joints[kHips], {0.26F, 0.045F}, 0.25F);
  for (const Side side : kSides) {
    for (const Bone bone : {kLeftFoot, kLeftToes}) {
      const Vec3 joint = still.joints[onSide(side, bone)];
      shadow(joint, {0.075F, 0.022F}, 0.35F * easeBetween(0.16, 0.04, joint.y / stature));
    }
  }
  floor.fill({0, 0, floor.width(), 1}, kFaintInk);
  canvas.paste(floor, 0, line);
}

/// Strong up to the still's time and faint after it.
void drawTrail(Canvas& canvas, const Camera& camera, const StripMotion& motion, const Still& still, Side side,
               float weight) {
  const float thickness = weight * std::clamp(static_cast<float>(canvas.width()) / 120, 1.0F, 2.2F);
  const Vec2 wrist = camera.project(still.joints[onSide(side, kLeftHand)]);
  const std::span<const Vec3> trail = motion.trail(side);
  const std::size_t passed = motion.trailCountBy(still.time);
  Polyline past, future{wrist};
  for (std::size_t i = 0; i < trail.size(); ++i)
    (i < passed ? past : future).emplace_back(camera.project(trail[i] + still.station));
  past.push_back(wrist);
  const Vec3 color = kSidePaint[side];
  canvas.stroke({&future, 1}, 0.8F * thickness, Paint(color, 0.35F * weight));
  canvas.stroke({&past, 1}, thickness, Paint(color, 0.9F * weight));
  canvas.dot(wrist, 1.4F * thickness, Paint(color, weight));
}

}  // namespace

BodyFraming frameBody(const Bounds& bounds, int width, int mostHeight) {
  const Vec2 room(width, mostHeight);
  const Vec3 size = glm::max(Vec3(1e-3F), bounds.size());
  const float zoom = std::min(room.x * (1 - 2 * kSideRoom) / std::max(size.x, size.z),
                              room.y * (1 - kHeadRoom - kFloorRoom) / size.y);
  if (!std::isnormal(zoom)) return {width, mostHeight, 1, room.y};
  const float floor = std::round(kHeadRoom * room.y + bounds.high.y * zoom);
  return {width, static_cast<int>(floor - bounds.low.y * zoom + kFloorRoom * room.y) + 1, zoom, floor};
}

Canvas bodyView(const Subject& subject, const StripMotion& motion, const Still& still,
                const BodyFraming& framing, Vec3 direction) {
  Canvas canvas(framing.width, framing.height, kBackdrop);
  const Camera camera{.axes = viewFrom(direction),
                      .focus = still.station + across(motion.bounds().centre(), kY),
                      .pixel = {canvas.bounds().centre().x, framing.floor},
                      .zoom = framing.zoom};
  const float stature = motion.bounds().size().y;
  drawFloor(canvas, camera, still, stature);
  render(canvas, {subject, still.vertices, subject.triangles()}, camera, [&](Vec3 position, Paint paint) {
    return position.y < -kSoleTolerance * stature ? glm::mix(paint, kSunken, 0.7F) : paint;
  });
  for (const Side side : kSides) {
    const bool farSide = direction.x * outward(side) < 0;
    drawTrail(canvas, camera, motion, still, side, farSide ? 0.55F : 1);
  }
  return canvas;
}

}  // namespace gestura::impl::inline preview
