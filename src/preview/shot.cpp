#include "preview/shot.hpp"

#include "preview/footing.hpp"
#include "preview/render/render.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr int kTextureSide = 1024;
constexpr float kRoom = 0.06F;  ///< Share of the picture, above the character and at each side.

struct Extent {
  Bounds bounds;
  bool showsFeet = false;
};

/// Joints are followed through every frame; the surface, which is dearer, through a few.
Extent extentOf(const Subject& subject, const Rig& rig, const Reel& motion, bool isWide) {
  constexpr std::size_t kSurfaceSamples = 24;
  const Body& body = rig.body();
  Bounds all, hips;
  PerSide<Bounds> feet;
  for (std::size_t frame = 0; frame < motion.size(); ++frame) {
    const std::vector<Vec3> world = worldPositions(rig.skeleton(), motion[frame]);
    const auto at = [&](Bone bone) { return subject.placement().toLocal(world[rig.carrier(bone)]); };
    for (const Bone bone : kBones) all.include(at(bone));
    hips.include(at(kHips));
    for (const Side side : kSides) feet[side].include(at(onSide(side, kLeftFoot)));
    if (frame % (motion.size() / kSurfaceSamples + 1) != 0) continue;
    for (const Vec3 position : subject.posed(motion[frame]).positions) all.include(position);
  }
  const float stride = std::max(glm::length(feet[kLeft].size()), glm::length(feet[kRight].size()));
  if (isWide || stride > 0.25F * body.legLength()) return {all, true};
  const float reach = std::max(all.high.x - hips.centre().x, hips.centre().x - all.low.x);
  all.low.x = hips.centre().x - reach;
  all.high.x = hips.centre().x + reach;
  all.low.y = hips.low.y - 0.35F * body.legLength();
  return {all, false};
}

}  // namespace

Shot::Shot(const Model& model, const Rig& rig, const Reel& motion, const FaceMotion& face,
           const ShotOptions& options)
    : motion_(motion),
      face_(face),
      subject_(model, footing(rig, motion), options.onWarning, kTextureSide),
      backdrop_(options.width, options.height, options.background.value_or(kBackdrop)) {
  const auto [bounds, showsFeet] = extentOf(subject_, rig, motion, options.isWide);
  const Vec2 picture(options.width, options.height);
  const Vec2 room = picture * Vec2(1 - 2 * kRoom, showsFeet ? 1 - 2 * kRoom : 1 - kRoom);
  const Vec2 zooms = room / glm::max(Vec2(bounds.size()), Vec2(1e-3F));
  const float zoom = std::min(zooms.x, zooms.y);
  // A narrow picture has height to spare, which the legs fill first.
  const float spare = std::max(0.0F, room.y - zoom * bounds.high.y);
  camera_ = {.focus = {bounds.centre().x, bounds.high.y, 0},
             .pixel = {picture.x / 2, kRoom * picture.y + spare / 2},
             .zoom = zoom};
  bounds_ = bounds;
  bounds_.low.y = std::max(0.0F, bounds.high.y - picture.y / zoom);

  const auto floor = static_cast<int>(std::min(camera_.project(Vec3(0)).y, picture.y));
  if (!options.background) backdrop_.fill({0, floor, options.width, options.height - floor}, kFloor);
}

Canvas Shot::draw(std::size_t frame) const {
  Canvas canvas = backdrop_;
  const PosedVertices vertices = subject_.posed(motion_[frame], face_, frame);
  const Drawable drawable{subject_, vertices, subject_.triangles()};
  renderFrame(canvas, {&drawable, 1}, camera_, bounds_);
  return canvas;
}

}  // namespace gestura::impl::inline preview
