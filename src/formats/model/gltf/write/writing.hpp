#pragma once

#include "body/face/face_motion.hpp"
#include "body/model/model.hpp"
#include "formats/model/gltf/write/document.hpp"

namespace gestura::impl::inline formats::gltf {

class StandIns;

/// The document's node for each of the skeleton's.
using NodeIndices = std::vector<int>;

/// A node of the document whose mesh has a run of the model's morphs.
struct MorphHolder {
  int node = kNoNode;
  int firstMorph = 0;
  int morphCount = 0;

  /// Of a weight for each of the model's morphs.
  std::span<const float> own(std::span<const float> weights) const {
    return weights.subspan(firstMorph, morphCount);
  }
};
using MorphHolders = std::vector<MorphHolder>;

/// What an animation moves of one character.
struct Animated {
  const Skeleton& skeleton;
  const Reel& motion;
  const NodeIndices& nodes;
  int anchor = 0;  ///< If nothing moves, the animation holds the rotation of this node of the skeleton.

  // For the weights of morphs.
  const Model* model = nullptr;
  FaceMotion face;
  MorphHolders holders;

  std::vector<int> dials;  ///< Nodes whose translation stands for a weight, as in a VRMA.
};

enum class Meshes : std::uint8_t { kWhole, kStandIns, kNone };

/// All of a GLB but our animations. Its nodes have the same indices whatever its meshes are.
struct StaticScene {
  Document document;
  NodeIndices nodes;
  MorphHolders holders;
};

StaticScene writeModel(const Model& model, Meshes meshes);

/// Adds the nodes that have no source in the document, and puts the skeleton in the scene.
NodeIndices writeNodes(Document& document, const Skeleton& skeleton);

/// Gives the scene one root, if the joints of one of `skins` would otherwise have none in common.
void joinSkinRoots(Document& document, const Skeleton& skeleton, std::span<const Skin> skins);

/// Gives the document's index of the skin.
int writeSkin(Document& document, const Skin& skin, const NodeIndices& nodes);

/// Adds the model's meshes from `first` on, with the skins, materials and images that they use. Or with
/// `standIns` adds only those, to a document that has all the model's skins.
MorphHolders writeMeshes(Document& document, const Model& model, std::size_t first, const NodeIndices& nodes,
                         StandIns* standIns = nullptr);

/// Gives the `targets` of the mesh's primitive.
Json writeTargets(Document& document, const Mesh& mesh);

/// Appends one animation of the whole `cast`, with the name of its first motion, and gives its index.
int writeAnimation(Document& document, std::span<const Animated> cast, bool compact);

/// Moves it ahead of the other animations.
void makeFirst(Document& document, int animation);

}  // namespace gestura::impl::inline formats::gltf
