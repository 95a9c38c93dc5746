#include "preview/render/render.hpp"

#include <bit>
#include <limits>

#include "core/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "preview/render/render.cpp"
#include <hwy/foreach_target.h>
// This one must follow.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gestura::impl::inline preview::HWY_NAMESPACE {
namespace {

// clang-format off
#include "core/simd/rows.inc"
#include "core/simd/lanes.inc"
#include "preview/render/rasteriser.inc"
#include "preview/render/lighting.inc"
#include "preview/render/shading.inc"
// clang-format on

HWY_FLATTEN void paintStill(Canvas& canvas, const Drawable& drawable, const Camera& camera,
                            const Retouch& retouch) {
  Painter<3>(canvas, {&drawable, 1}, camera, nullptr, retouch).paint();
}

HWY_FLATTEN void paintFrame(Canvas& canvas, std::span<const Drawable> drawables, const Camera& camera,
                            const Bounds& shadowed) {
  Painter<2>(canvas, drawables, camera, &shadowed, {}).paint();
}

}  // namespace
}  // namespace gestura::impl::inline preview::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gestura::impl::inline preview {

HWY_EXPORT(paintStill);
HWY_EXPORT(paintFrame);

void render(Canvas& canvas, const Drawable& drawable, const Camera& camera, const Retouch& retouch) {
  HWY_DYNAMIC_DISPATCH(paintStill)(canvas, drawable, camera, retouch);
}

void renderFrame(Canvas& canvas, std::span<const Drawable> drawables, const Camera& camera,
                 const Bounds& shadowed) {
  HWY_DYNAMIC_DISPATCH(paintFrame)(canvas, drawables, camera, shadowed);
}

}  // namespace gestura::impl::inline preview
#endif
