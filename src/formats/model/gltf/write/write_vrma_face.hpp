#pragma once

#include "formats/model/gltf/write/writing.hpp"

namespace gestura::impl::inline formats::gltf {

/// The face in a VRMA: a node for each expression that moves, and one for the gaze.
class VrmaFace {
 public:
  /// Reads all the frames, to see what moves.
  explicit VrmaFace(const FaceMotion& face);

  /// Appends them to `skeleton`, and names them in the file's `extension`. Gives those of the expressions.
  std::vector<int> addNodes(Skeleton& skeleton, Json& extension) const;

  /// `nodes` are those that were appended.
  void place(std::size_t frame, const FacePose& pose, std::span<Transform> nodes) const;

 private:
  const FaceRig& rig() const { return presets_ ? *presets_ : *face_.rig; }
  std::size_t slotOf(std::string_view name) const;

  /// For each name, and one more that stands for the channels that are no expression.
  std::vector<float> weigh(std::size_t frame, const FacePose& pose) const;

  FaceMotion face_;
  std::optional<FaceRig> presets_;   ///< For a character without expressions of its own.
  std::vector<std::string> names_;   ///< Sorted.
  std::vector<std::size_t> slots_;   ///< For each of the rig's channels, an index among the names.
  std::vector<std::size_t> moving_;  ///< Likewise.
  bool looks_ = false;
};

}  // namespace gestura::impl::inline formats::gltf
