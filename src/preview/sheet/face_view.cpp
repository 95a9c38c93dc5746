#include "preview/sheet/face_view.hpp"

#include "preview/render/render.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl::inline preview {

Canvas faceView(const Subject& subject, const Rig& rig, const Still& still, Vec3 direction, int width,
                int height) {
  constexpr float kRoom = 1.15F;
  const std::vector<Triangle> head = subject.trianglesUnder(rig.carrier(kHead));
  // Long hair belongs to the head too, but no chin hangs far below the joint.
  const float lowest = still.joints[kHead].y - 0.6F * (rig.body().headTop.y - rig.body().joint[kHead].y);
  Bounds bounds;
  bounds.include(still.joints[kHead]);
  for (const Triangle& triangle : head) {
    const Vec3 position = still.vertices.positions[triangle.corners[0]];
    if (position.y > lowest) bounds.include(position);
  }
  Canvas canvas(width, height, kBackdrop);
  const Camera camera{.axes = viewFrom(direction),
                      .focus = bounds.centre(),
                      .pixel = canvas.bounds().centre(),
                      .zoom = static_cast<float>(height) / (kRoom * std::max(bounds.size().y, 1e-3F))};
  render(canvas, {subject, still.vertices, head}, camera);
  return canvas;
}

}  // namespace gestura::impl::inline preview
