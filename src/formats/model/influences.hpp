#pragma once

#include <cstdint>

#include "body/model/model.hpp"

namespace gestura::impl::inline formats {

/// Gathers the joints that move one vertex, and keeps the strongest four.
class Influences {
 public:
  void add(std::uint16_t joint, float weight) {
    if (!(weight > 0)) return;
    int weakest = 0;
    for (int slot = 0; slot < 4; ++slot) {
      if (weights_[slot] > 0 && joints_[slot] == joint) {
        weights_[slot] += weight;
        return;
      }
      if (weights_[slot] < weights_[weakest]) weakest = slot;
    }
    if (weight <= weights_[weakest]) return;
    joints_[weakest] = joint;
    weights_[weakest] = weight;
  }

  /// The weights sum to 1. A vertex without any follows the skin's first joint.
  void appendTo(Mesh& mesh) const {
    const float sum = weights_.x + weights_.y + weights_.z + weights_.w;
    mesh.joints.push_back(joints_);
    mesh.weights.push_back(sum > 0 ? weights_ / sum : Vec4(1, 0, 0, 0));
  }

 private:
  std::array<std::uint16_t, 4> joints_{};
  Vec4 weights_{0};
};

}  // namespace gestura::impl::inline formats
