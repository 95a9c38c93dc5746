#pragma once

#include "body/model.hpp"
#include "formats/model/gltf/document.hpp"

namespace gestura::impl::gltf {

/// The document's node for each of the skeleton's.
using NodeIndices = std::vector<int>;

/// Adds the nodes that have no source in the document, and puts the skeleton in the scene.
NodeIndices writeNodes(Document& document, const Skeleton& skeleton);

/// Gives the scene one root, if the joints of one of `skins` would otherwise have none in common.
void joinSkinRoots(Document& document, const Skeleton& skeleton, std::span<const Skin> skins);

/// Gives the document's index of the skin.
int writeSkin(Document& document, const Skin& skin, const NodeIndices& nodes);

/// Adds the model's meshes from `first` on, with the skins, materials and images that they use.
void writeMeshes(Document& document, const Model& model, std::size_t first, const NodeIndices& nodes);

/// Makes `motion` the first animation. If nothing moves, it holds the rotation of `anchor`, a skeleton node.
void writeAnimation(Document& document, const Skeleton& skeleton, const BakedMotion& motion,
                    const NodeIndices& nodes, int anchor);

}  // namespace gestura::impl::gltf
