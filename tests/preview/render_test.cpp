#include "preview/render/render.hpp"

#include <gtest/gtest.h>

#include "pixels.hpp"
#include "preview/image/image_codec.hpp"

namespace gestura::impl {
namespace {

using test::inkedArea;
using test::pixelAt;

constexpr Vec4 kRed{1, 0, 0, 1}, kGreen{0, 1, 0, 1};

/// A square that faces +Z, `side` metres wide.
Mesh& addSquare(Model& model, float side, float z, Vec4 color) {
  const float half = side / 2;
  model.materials.push_back({.color = color, .roughness = 1});
  return model.meshes.emplace_back(
      Mesh{.material = static_cast<int>(model.materials.size()) - 1,
           .positions = {{-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, half, z}},
           .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
           .indices = {0, 1, 2, 0, 2, 3}});
}

/// 100 pixels square, at 50 to the metre.
Canvas pictureOf(const Model& model, Vec3 direction = kZ) {
  Canvas canvas(100, 100, rgb(0xFFFFFF));
  const Subject subject(model, {});
  render(canvas, {subject, subject.posed(model.skeleton.restPose()), subject.triangles()},
         {.axes = viewFrom(direction), .pixel = {50, 50}, .zoom = 50});
  return canvas;
}

bool isRed(glm::ivec3 pixel) { return pixel.r > 2 * pixel.g; }
bool isGreen(glm::ivec3 pixel) { return pixel.g > 2 * pixel.r; }

TEST(Render, ATurnedSquareCoversItsAreaWithSoftEdges) {
  Model model;
  model.skeleton.nodes.push_back({.rest = {.rotation = glm::angleAxis(0.4F, kZ)}});
  addSquare(model, 1, 0, kRed).node = 0;
  const Canvas picture = pictureOf(model);
  EXPECT_NEAR(inkedArea(picture), 50 * 50, 5);
  int partial = 0;
  for (int i = 0; i < 100 * 100; ++i) partial += pixelAt(picture, i % 100, i / 100).b % 255 != 0 ? 1 : 0;
  EXPECT_GT(partial, 100);
}

TEST(Render, TheNearerSurfaceWinsFromEitherSide) {
  Model model;
  addSquare(model, 1, 0.1F, kRed);
  addSquare(model, 1, 0, kGreen);
  EXPECT_TRUE(isRed(pixelAt(pictureOf(model, kZ), 50, 50)));
  EXPECT_TRUE(isGreen(pixelAt(pictureOf(model, -kZ), 50, 50)));
}

TEST(Render, ANearObjectShadesWhatLiesBelowAndRightOfIt) {
  Model model;
  addSquare(model, 1.9F, 0, kGreen);
  addSquare(model, 0.3F, 0.6F, kRed);
  const Canvas picture = pictureOf(model);
  EXPECT_LT(pixelAt(picture, 68, 72).g, pixelAt(picture, 32, 28).g - 25);
}

TEST(Render, ATextureIsUpright) {
  Canvas image(16, 16, rgb(0x00FF00));
  image.fill({0, 0, 8, 8}, rgb(0xFF0000));
  Model model{.images = {{"image/png", pngBytes(image)}}};
  addSquare(model, 1, 0, Vec4(1));
  model.materials[0].image = 0;
  const Canvas picture = pictureOf(model);
  EXPECT_TRUE(isRed(pixelAt(picture, 38, 38)));
  EXPECT_TRUE(isGreen(pixelAt(picture, 62, 38)));
  EXPECT_TRUE(isGreen(pixelAt(picture, 38, 62)));
}

TEST(Render, ADamagedTextureLeavesThePlainColour) {
  Model model{.images = {{"image/png", "not an image"}}};
  addSquare(model, 1, 0, kRed);
  model.materials[0].image = 0;
  EXPECT_TRUE(isRed(pixelAt(pictureOf(model), 50, 50)));
}

TEST(Render, OpacityCutsHolesOnlyWhereTheMaterialAsks) {
  Model model;
  addSquare(model, 1, 0, kRed).colors = {{1, 1, 1, 0}, Vec4(1), Vec4(1), {1, 1, 1, 0}};
  EXPECT_NEAR(inkedArea(pictureOf(model)), 2500, 5);
  model.materials[0].alphaCutoff = 0.6F;
  EXPECT_NEAR(inkedArea(pictureOf(model)), 1000, 5);
}

TEST(Render, InPerspectiveWhatIsNearIsLargeAndWhatIsBehindIsNotSeen) {
  const auto areaAt = [](float z) {
    Model model;
    addSquare(model, 0.5F, z, kRed);
    const Subject subject(model, {});
    const PosedVertices vertices = subject.posed(model.skeleton.restPose());
    const Drawable square{subject, vertices, subject.triangles()};
    Canvas canvas(100, 100, rgb(0xFFFFFF));
    renderFrame(canvas, {&square, 1}, {.pixel = {50, 50}, .zoom = 48, .convergence = 0.5F},
                {Vec3(-1), Vec3(1)});
    return inkedArea(canvas);
  };
  EXPECT_NEAR(areaAt(0), 24 * 24, 5);
  EXPECT_NEAR(areaAt(1), 48 * 48, 5);
  EXPECT_EQ(areaAt(3), 0);
}

TEST(Render, TrianglesAtNoFinitePlaceAreSkipped) {
  Model model;
  addSquare(model, 1, 0, kRed);
  addSquare(model, NAN, 0, kGreen);
  addSquare(model, INFINITY, 0, kGreen);
  EXPECT_NEAR(inkedArea(pictureOf(model)), 2500, 5);
}

}  // namespace
}  // namespace gestura::impl
