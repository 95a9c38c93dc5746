#pragma once

#include <optional>
#include <string>
#include <vector>

#include "body/model/model.hpp"

namespace gestura::impl::inline body {

/// The user's corrections to what is worked out from a model.
struct MappingOverride {
  std::string file;
  /// A node's label, or an empty one to leave the role unmapped.
  PerBone<std::optional<std::string>> bones;
  std::optional<float> metresPerUnit;
  std::optional<Vec3> up;  ///< The file's own axis that points up.
};

struct Mapping {
  BoneMap bones;
  std::string method;               ///< "VRM metadata", "names and topology" or "topology".
  std::vector<std::string> doubts;  ///< Guesses that the user should check, and parts that will not move.
};

/// Gives the nodes their roles, judging by `pose`. Throws Error if the model is no humanoid.
Mapping mapHumanoid(const Model& model, const Pose& pose, const MappingOverride& corrections);

}  // namespace gestura::impl::inline body
