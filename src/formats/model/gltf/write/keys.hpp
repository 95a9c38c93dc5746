#pragma once

#include <array>
#include <vector>

#include "formats/model/gltf/write/document.hpp"
#include "formats/spool.hpp"

namespace gestura::impl::inline formats::gltf {

/// The keys of one channel of an animation.
struct KeyTrack {
  enum Path : std::uint8_t { kTranslation, kRotation, kScale, kWeights };
  static constexpr std::array kNodePaths{kTranslation, kRotation, kScale};

  int node;  ///< Of the skeleton; or for weights, of the document.
  Path path;
  Tape values;                        ///< Floats.
  std::vector<std::uint32_t> frames;  ///< Empty: it has a key on every frame.

  /// The floats in an element of its accessor.
  std::size_t width() const { return path == kWeights ? 1 : path == kRotation ? 4 : 3; }

  void add(const Vec4& value) { values.addAll(std::span(&value.x, width())); }

  /// Gives an empty track a key at each end.
  void hold(Vec4 value, std::size_t frameCount) {
    frames = {0};
    if (frameCount > 1) frames.push_back(static_cast<std::uint32_t>(frameCount - 1));
    for (std::size_t key = 0; key < frames.size(); ++key) add(value);
  }
};

/// A rotation in glTF's order, or a vector and a zero.
inline Vec4 valueOf(const Transform& transform, KeyTrack::Path path) {
  if (path == KeyTrack::kRotation) return toComponents(glm::normalize(transform.rotation));
  return {path == KeyTrack::kScale ? transform.scale : transform.translation, 0};
}

}  // namespace gestura::impl::inline formats::gltf
