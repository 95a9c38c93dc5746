#include "formats/model/gltf/read/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace gestura::impl::inline formats::gltf {
namespace {

constexpr std::uint64_t kBytesOfAVertexOrFace = 32;  ///< About what the decoder holds for each.

[[noreturn]] void rejectDamaged(const JsonField& extension) { extension.reject("holds damaged Draco data"); }

/// Vertices and faces together. The decoder reserves memory for them before it sees whether they are there.
std::uint64_t claimedSize(const JsonField& extension, draco::DecoderBuffer data) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&data, &header).ok()) rejectDamaged(extension);
  if (header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 || header.version_minor != 2)
    extension.reject("must hold a mesh in Draco's bitstream 2.2");
  draco::GeometryMetadata metadata;
  if ((header.flags & METADATA_FLAG_MASK) != 0 &&
      !draco::MetadataDecoder().DecodeGeometryMetadata(&data, &metadata))
    rejectDamaged(extension);
  if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) data.Advance(1);  // The kind of traversal.
  std::uint32_t first = 0, second = 0;
  if (!draco::DecodeVarint(&first, &data) || !draco::DecodeVarint(&second, &data)) rejectDamaged(extension);
  return std::uint64_t{first} + second;
}

DecodedAccessor valuesOf(const JsonField& extension, const draco::PointAttribute& attribute,
                         std::uint32_t vertexCount) {
  const std::size_t width = attribute.num_components();
  DecodedAccessor values{width, std::vector<float>(vertexCount * width)};
  for (draco::PointIndex point(0); point < vertexCount; ++point) {
    const draco::AttributeValueIndex index = attribute.mapped_index(point);
    if (index.value() >= attribute.size() ||
        !attribute.ConvertValue(index, &values.numbers[point.value() * width]))
      rejectDamaged(extension);
  }
  return values;
}

}  // namespace

std::optional<DracoMesh> decodeDraco(const JsonField& root, const JsonField& primitive,
                                     BinaryReader& binary) {
  const JsonField extension = primitive["extensions"][kDracoExtension];
  const std::string_view bytes = binary.view(extension["bufferView"]);
  draco::DecoderBuffer data;
  data.Init(bytes.data(), bytes.size());
  binary.spend(extension, claimedSize(extension, data) * kBytesOfAVertexOrFace);
  draco::Mesh source;
  if (!draco::Decoder().DecodeBufferToGeometry(&data, &source).ok()) rejectDamaged(extension);

  DracoMesh mesh{source.num_points()};
  for (draco::FaceIndex face(0); face < source.num_faces(); ++face) {
    for (const draco::PointIndex& corner : source.face(face)) {
      if (corner >= source.num_points()) rejectDamaged(extension);
      mesh.triangles.push_back(corner.value());
    }
  }
  for (const std::string& name : extension["attributes"].keys()) {
    const JsonField index = primitive["attributes"][name];
    if (!index) continue;
    const JsonField uniqueId = extension["attributes"][name];
    const int found = source.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(uniqueId.whole()));
    if (found < 0) uniqueId.reject("is not an attribute of the Draco data");
    draco::PointAttribute& attribute = *source.attribute(found);
    // Encoders leave Draco's own flag unset.
    attribute.set_normalized(index.lookUp(root["accessors"])["normalized"].flagOr());
    binary.spend(uniqueId, std::uint64_t{source.num_points()} * attribute.num_components() * sizeof(float));
    mesh.attributes[index.indexIn(root["accessors"])] = valuesOf(extension, attribute, source.num_points());
  }
  return mesh;
}

}  // namespace gestura::impl::inline formats::gltf
