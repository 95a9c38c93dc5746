#include "preview/sheet/hand_view.hpp"

#include "preview/render/render.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl::inline preview {

HandView::HandView(const Subject& subject, const Rig& rig, Side side)
    : subject_(subject),
      side_(side),
      hand_(subject.trianglesUnder(
          rig.carrier(onSide(side, rig.bones().has(onSide(side, kLeftHand)) ? kLeftHand : kLeftLowerArm)))),
      handAndForearm_(subject.trianglesUnder(rig.carrier(onSide(side, kLeftLowerArm)))) {
  // On a skinned hand, a rigid mesh is something that it holds.
  if (std::ranges::none_of(hand_, &Triangle::skinned)) return;
  for (std::vector<Triangle>* triangles : {&hand_, &handAndForearm_})
    std::erase_if(*triangles, [](const Triangle& triangle) { return !triangle.skinned; });
}

Bounds HandView::boundsIn(const Still& still) const {
  Bounds bounds;
  bounds.include(still.joints[onSide(side_, kLeftHand)]);
  for (const Triangle& triangle : hand_) {
    for (const std::uint32_t corner : triangle.corners) bounds.include(still.vertices.positions[corner]);
  }
  return bounds;
}

float HandView::sizeIn(const Still& still) const {
  const Vec3 size = boundsIn(still).size();
  const float forearm =
      glm::distance(still.joints[onSide(side_, kLeftLowerArm)], still.joints[onSide(side_, kLeftHand)]);
  return std::max({0.5F * forearm, size.x, size.y, size.z});
}

Canvas HandView::draw(const Still& still, Vec3 direction, float size, int width, int height) const {
  Canvas canvas(width, height, kBackdrop);
  const Camera camera{.axes = viewFrom(direction),
                      .focus = boundsIn(still).centre(),
                      .pixel = canvas.bounds().centre(),
                      .zoom = static_cast<float>(std::min(width, height)) / size};
  const Vec3 wrist = still.joints[onSide(side_, kLeftHand)];
  const Vec3 upTheArm = unitOr(still.joints[onSide(side_, kLeftLowerArm)] - wrist, kY);
  // The forearm fades out, but fingers that bend back beside it must not.
  const float handReach = glm::length(boundsIn(still).size()) / 2;
  // A forearm that points at the camera would hide the hand, so the hand is to show through it.
  if (glm::dot(upTheArm, camera.axes[2]) > 0.3F) render(canvas, {subject_, still.vertices, hand_}, camera);
  render(canvas, {subject_, still.vertices, handAndForearm_}, camera, [&](Vec3 position, Paint paint) {
    const float onWrist = easeBetween(0.55F * size, 0.2F * size, glm::dot(position - wrist, upTheArm));
    const float onHand =
        easeBetween(1.1F * handReach, 0.9F * handReach, glm::distance(position, camera.focus));
    return Paint(Vec3(paint), std::max(onWrist, onHand));
  });
  return canvas;
}

}  // namespace gestura::impl::inline preview
