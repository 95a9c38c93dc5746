#include "api/additive.hpp"

namespace gestura::impl {

Footage overRestPose(const Footage& footage) {
  Footage additive = footage;
  additive.motion =
      footage.motion.changed([base = *footage.base, model = footage.model](
                                 std::size_t frame, std::span<Transform> nodes, FacePose* /*face*/) {
        const Pose under = base[frame];
        for (std::size_t node = 0; node < nodes.size(); ++node) {
          const Transform& rest = model->skeleton.nodes[node].rest;
          Transform& own = nodes[node];
          own.translation = rest.translation + (own.translation - under[node].translation);
          own.rotation = glm::normalize(rest.rotation * glm::conjugate(under[node].rotation) * own.rotation);
          own.scale = rest.scale + (own.scale - under[node].scale);
        }
      });
  return additive;
}

}  // namespace gestura::impl
