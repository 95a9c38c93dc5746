#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "gestura/pack.hpp"
#include "gestura/script.hpp"
#include "gestura/settings.hpp"

namespace gestura {
namespace impl {
struct CharacterState;
}


/// A joint in its parent's space, as glTF has it.
struct JointPose {
  std::array<float, 3> translation;
  std::array<float, 4> rotation;  ///< x, y, z, w.
  std::array<float, 3> scale;
};

/// Column-major, in metres with Y up.
using WorldMatrix = std::array<float, 16>;

/// A character that performs live. One thread at a time may use it.
class Character {
 public:
  explicit Character(const Repertoire& repertoire, const CharacterOptions& options = {});
  ~Character();
  Character(Character&&) noexcept;
  Character& operator=(Character&&) noexcept;

  /// Plans the block from the present moment, together with whatever is still under way.
  void perform(const Script& script);

  /// Turns the dials, written as for Settings::setStyle. The torso follows at once, and the arms from the
  /// next gesture that has not begun. Throws Error.
  void setStyle(std::string_view effort, std::string_view shape);

  /// Moves the clock on. The size of the steps has no effect on the motion.
  void advance(double seconds);

  /// The present pose. `local` has room for the rig's jointCount(); so has `world`, unless it is empty.
  /// Allocates nothing and takes no lock.
  void pose(std::span<JointPose> local, std::span<WorldMatrix> world = {}) const;

  /// The plan, as JSON, of the last block and of all that was still under way when it came.
  std::string plan() const;

 private:
    friend struct impl::Access;

  std::shared_ptr<impl::CharacterState> state_;
};

}  // namespace gestura
