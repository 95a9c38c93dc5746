#include "formats/model/assimp/gltf_image.hpp"

#include <stb_image.h>

#include "formats/model/model_test.hpp"

#ifdef GESTURA_ASSIMP

namespace gestura::impl {
namespace {

/// A TGA of 16 by 16, whose rows run from the bottom: a blue half and then a red one.
std::string tgaOf(int channels) {
  std::string tga(18, '\0');
  tga[2] = 2;
  tga[12] = tga[14] = 16;
  tga[16] = static_cast<char>(8 * channels);
  for (int pixel = 0; pixel < 256; ++pixel)
    tga.append(pixel < 128 ? "\xFF\0\0\x40" : "\0\0\xFF\xFF", channels);
  return tga;
}

Vec4 firstPixelOfRow(const Image& image, std::ptrdiff_t row) {
  int width = 0, height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> texels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(image.bytes.data()),
                            static_cast<int>(image.bytes.size()), &width, &height, nullptr, 4),
      stbi_image_free);
  const stbi_uc* texel = texels.get() + row * width * 4;
  return {texel[0], texel[1], texel[2], texel[3]};
}

TEST(GltfImage, ATgaIsConvertedUprightWithItsOpacity) {
  const Image opaque = gltfImage(tgaOf(3)).value(), translucent = gltfImage(tgaOf(4)).value();
  EXPECT_EQ(opaque.mimeType, "image/jpeg");
  EXPECT_THAT(firstPixelOfRow(opaque, 0), isNear(Vec4(255, 0, 0, 255), 3));
  EXPECT_THAT(firstPixelOfRow(opaque, 15), isNear(Vec4(0, 0, 255, 255), 3));
  EXPECT_EQ(translucent.mimeType, "image/png");
  EXPECT_EQ(firstPixelOfRow(translucent, 15), Vec4(0, 0, 255, 64));
  EXPECT_EQ(gltfImage(translucent.bytes).value().bytes, translucent.bytes);
}

TEST(GltfImage, WhatIsNoImageGivesNothing) {
  EXPECT_FALSE(gltfImage(""));
  EXPECT_FALSE(gltfImage("DDS and more that is no picture"));
}

}  // namespace
}  // namespace gestura::impl

#endif
