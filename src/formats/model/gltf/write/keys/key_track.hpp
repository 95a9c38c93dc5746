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
  bool isShort = false;               ///< Its values are rotations that 16 bits hold.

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

/// `value`, and if it is a rotation, on the same side as `other`.
inline Vec4 besides(Vec4 other, Vec4 value, KeyTrack::Path path) {
  return path == KeyTrack::kRotation && glm::dot(value, other) < 0 ? -value : value;
}

/// True within the rounding of a few float operations.
inline bool isRoundingOf(Vec4 value, Vec4 reference) {
  return glm::distance(value, reference) <= 1e-6F * std::max(1.0F, glm::length(reference));
}

inline constexpr float kShortUnit = 32767;

inline glm::vec<4, std::int16_t> toShorts(Vec4 rotation) {
  return glm::floor(glm::clamp(rotation, -1.0F, 1.0F) * kShortUnit + 0.5F);
}

/// How far a fitted weight may be from the given one. For a jaw that opens by 4 cm, that is 0.4 mm.
inline constexpr float kWeightTolerance = 0.01F;

}  // namespace gestura::impl::inline formats::gltf
