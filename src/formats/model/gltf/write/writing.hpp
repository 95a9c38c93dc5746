#pragma once

#include "body/face/face_motion.hpp"
#include "body/model/model.hpp"
#include "formats/model/gltf/write/document.hpp"

namespace gestura::impl::inline formats::gltf {

/// The document's node for each of the skeleton's.
using NodeIndices = std::vector<int>;

/// A node of the document whose mesh has a run of the model's morphs.
struct MorphHolder {
  int node = kNoNode;
  int firstMorph = 0;
  int morphCount = 0;
};
using MorphHolders = std::vector<MorphHolder>;

/// The weights of all the morphs of one of the document's nodes.
struct WeightTrack {
  int node = kNoNode;
  std::vector<std::size_t> frames;
  std::vector<float> weights;  ///< Frame after frame.
};

/// Adds the nodes that have no source in the document, and puts the skeleton in the scene.
NodeIndices writeNodes(Document& document, const Skeleton& skeleton);

/// Gives the scene one root, if the joints of one of `skins` would otherwise have none in common.
void joinSkinRoots(Document& document, const Skeleton& skeleton, std::span<const Skin> skins);

/// Gives the document's index of the skin.
int writeSkin(Document& document, const Skin& skin, const NodeIndices& nodes);

/// Adds the model's meshes from `first` on, with the skins, materials and images that they use.
MorphHolders writeMeshes(Document& document, const Model& model, std::size_t first, const NodeIndices& nodes);

/// Gives the `targets` of the mesh's primitive.
Json writeTargets(Document& document, const Mesh& mesh);

/// For the holders whose morphs leave their rest, without the frames in which nothing changes.
std::vector<WeightTrack> weightTracks(const Model& model, const FaceMotion& face,
                                      const MorphHolders& holders);

/// Makes `motion` the first animation. If nothing moves, it holds the rotation of `anchor`, a skeleton node.
void writeAnimation(Document& document, const Skeleton& skeleton, const BakedMotion& motion,
                    const NodeIndices& nodes, int anchor, std::span<const WeightTrack> weights = {});

/// Gives a VRMA's `skeleton` and `motion` a node for each expression that moves and for the gaze, and names
/// them in its `extension`.
void addVrmaFace(const FaceMotion& face, Skeleton& skeleton, BakedMotion& motion, Json& extension);

}  // namespace gestura::impl::inline formats::gltf
