#pragma once

#include "scene/party.hpp"

namespace gestura::impl::inline scene {

/// What one character does, without a block, about what is said or done in its scene.
struct Response {
  /// Turns to a character or a target, and stays so. An empty name is nobody.
  struct Turn {
    std::string name;
    float chestShare = 0;
  };

  /// Looks there with eyes and head, and back. Without a name it is at the `point`, in the scene.
  struct Glance {
    std::string name;
    Vec3 point{0};
    Seconds hold = 0;
    float headShare = 0;
  };

  struct Expression {
    FacePose face;
    Seconds hold = 0;
  };

  using Action = std::variant<Turn, Glance, Expression, HeadBehavior, Attention>;

  Seconds time;  ///< When it begins, on the scene's clock.
  const Participant* who;
  Action action;
  std::int64_t cause = 0;  ///< What it answers, and goes with.

  /// Whether it lasts until another of its kind.
  bool isLasting() const {
    return std::holds_alternative<Turn>(action) || std::holds_alternative<Attention>(action);
  }
};

/// Seconds from the start of a HeadBehavior to its first peak.
inline constexpr Seconds kNodLead = 0.31;

/// Begins it now.
void carryOut(const Response& response);

}  // namespace gestura::impl::inline scene
