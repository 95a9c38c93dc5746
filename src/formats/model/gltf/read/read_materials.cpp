#include "formats/model/gltf/read/reading.hpp"
#include "formats/model/gltf/uri.hpp"
#include "formats/model/image_type.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

JsonField specularGlossiness(const JsonField& material) {
  return material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
}

/// A missing texture spoils only the look, so it is a warning.
std::string readImageFile(Reading& reading, const JsonField& image) {
  std::string bytes;
  try {
    bytes = readUri(image["uri"], reading.folder, reading.files);
  } catch (const Error& error) {
    warn(reading.warnings, {}, std::string(error.what()) + "; the texture is left out");
    return {};
  }
  reading.binary.spend(image, bytes.size());
  if (!imageType(bytes).empty()) return bytes;
  warn(reading.warnings, {},
       image["uri"].message("is not an image that glTF can hold; the texture is left out"));
  return {};
}

Image readImage(Reading& reading, const JsonField& image) {
  std::string bytes =
      image["uri"] ? readImageFile(reading, image) : std::string(reading.binary.view(image["bufferView"]));
  if (!image["uri"]) reading.binary.spend(image, bytes.size());
  return {std::string(imageType(bytes)), std::move(bytes)};
}

int imageOf(const JsonField& root, const JsonField& reference) {
  if (!reference) return -1;
  const JsonField texture = reference["index"].lookUp(root["textures"]);
  if (texture["source"]) return texture["source"].indexIn(root["images"]);
  for (const char* extension : {"EXT_texture_webp", "KHR_texture_basisu", "EXT_texture_avif"}) {
    if (const JsonField source = texture["extensions"][extension]["source"])
      return source.indexIn(root["images"]);
  }
  return -1;
}

Material readMaterial(const JsonField& root, const JsonField& source) {
  const JsonField metallic = source["pbrMetallicRoughness"];
  const JsonField color =
      specularGlossiness(source) ? specularGlossiness(source)["diffuseFactor"] : metallic["baseColorFactor"];
  Material material{.name = std::string(source["name"].textOr()),
                    .color = color.vectorOr(Vec4(1)),
                    .image = imageOf(root, baseColorTexture(source)),
                    .roughness = metallic["roughnessFactor"].numberOr(1)};
  if (source["alphaMode"].textOr("OPAQUE") != "OPAQUE")
    material.alphaCutoff = source["alphaCutoff"].numberOr(0.5F);
  return material;
}

}  // namespace

JsonField baseColorTexture(const JsonField& material) {
  const JsonField diffuse = specularGlossiness(material)["diffuseTexture"];
  return diffuse ? diffuse : material["pbrMetallicRoughness"]["baseColorTexture"];
}

void readMaterials(Reading& reading, Model& model) {
  for (const JsonField& image : reading.root["images"].items())
    model.images.push_back(readImage(reading, image));
  for (const JsonField& source : reading.root["materials"].items()) {
    Material material = readMaterial(reading.root, source);
    if (material.image >= 0 && model.images[material.image].bytes.empty()) material.image = -1;
    model.materials.push_back(std::move(material));
  }
}

}  // namespace gestura::impl::inline formats::gltf
