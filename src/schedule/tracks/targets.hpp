#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "body/rig/body.hpp"

namespace gestura::impl::inline schedule {

/// What is looked or pointed at: a named target, or else a fixed point in engine space.
struct Focus {
  int target = -1;
  Vec3 point{0};
};

/// The named points of the host's world, as functions of time.
class Targets {
 public:
  /// `placement` takes engine space to that world.
  explicit Targets(const BoneFrame& placement) : placement_(placement) {}

  /// It eases there between the time that it was last put somewhere and `time`.
  void arriveAt(std::string_view name, Vec3 position, Seconds time);

  /// It has always been there.
  void putAt(std::string_view name, Vec3 position);

  /// It sets out now: briefly for a small step of a target that is tracked, at an arm's pace for a jump.
  void moveTo(std::string_view name, Vec3 position, Seconds now);

  /// A name, in any case, or "x,y,z".
  std::optional<Focus> find(std::string_view name) const;
  std::string explainMiss(std::string_view name) const;

  /// In engine space. Allocates nothing.
  Vec3 at(const Focus& focus, Seconds time) const;

 private:
  struct Step {
    Seconds start;
    Seconds end;
    Vec3 from;  ///< The goal before it.
    Vec3 by;
    Seconds lastEnd;  ///< Of this step or any before it.
  };
  struct Target {
    std::string name;
    Vec3 goal;  ///< Where it is once every step is over.
    Seconds lastSet;
    std::vector<Step> steps;  ///< In order of their starts.

    void step(Seconds start, Seconds end, Vec3 to, Seconds now);
  };

  int indexOf(std::string_view name) const;

  /// Null, after adding it, for a new name.
  Target* known(std::string_view name, Vec3 goal, Seconds time);

  BoneFrame placement_;
  std::vector<Target> targets_;
};

}  // namespace gestura::impl::inline schedule
