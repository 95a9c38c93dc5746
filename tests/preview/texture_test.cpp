#include <fstream>
#include <iterator>

#include "preview/image/image_codec.hpp"
#include "preview/subject.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Image imageIn(const std::string& name) {
  std::ifstream file(test::sourceRoot() / "tests/compressed" / name, std::ios::binary);
  return {"image/" + name.substr(name.find('.') + 1), {std::istreambuf_iterator<char>(file), {}}};
}

std::vector<std::string> warningsOfDrawing(const std::vector<Image>& images) {
  Model model{.file = "anna.glb", .images = images};
  for (int i = 0; i < 2 * std::ssize(images); ++i) model.materials.push_back({.image = i / 2});
  test::Warnings warnings;
  const Subject subject(model, {}, warnings.handler());
  return warnings.messages;
}

TEST(Texture, ThoseThatCannotBeShownAreNamedOnceForEachReason) {
  EXPECT_THAT(
      warningsOfDrawing({imageIn("etc1s.ktx2"), imageIn("uastc.ktx2"), {"image/png", "\x89PNG"}}),
      ElementsAre(HasSubstr("anna.glb: 2 textures are drawn as plain clay: pictures cannot decode KTX2"),
                  HasSubstr("a texture is drawn as plain clay: the image is damaged")));
}

#ifdef GESTURA_WEBP

TEST(Texture, WebpIsDecodedUprightWithItsOpacity) {
  for (const char* name : {"lossy.webp", "lossless.webp"}) {
    const Texture texture = decodeTexture(imageIn(name), 16);
    EXPECT_EQ(texture.width, 16);
    EXPECT_LT(glm::distance(texture.at({0.5F, 0.25F}), Vec4(0, 1, 0, 1)), 0.03F) << name;
    EXPECT_LT(glm::distance(texture.at({0.5F, 0.75F}), Vec4(0, 0, 1, 0.5F)), 0.03F) << name;
  }
}

TEST(Texture, AWebpThatIsCutShortIsReported) {
  Image image = imageIn("lossy.webp");
  for (const std::size_t size : {image.bytes.size() / 2, std::size_t{12}}) {
    image.bytes.resize(size);
    EXPECT_THAT(warningsOfDrawing({image}), ElementsAre(HasSubstr("WebP image is damaged")));
  }
}

#else

TEST(Texture, WebpNamesTheOptionThatItNeeds) {
  EXPECT_THAT(warningsOfDrawing({imageIn("lossy.webp")}), ElementsAre(HasSubstr("GESTURA_WEBP")));
}

#endif

}  // namespace
}  // namespace gestura::impl
