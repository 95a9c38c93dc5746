#pragma once

#include "core/limits.hpp"
#include "frame/performer.hpp"

namespace gestura::impl::inline scene {

inline constexpr Limit kCastLimit{32, "characters in a scene", "split the scene"};

/// Stands for every character, as an addressee.
inline constexpr std::string_view kEverybody = "all";
bool isEverybody(std::string_view name);

/// A seed of its own for each name, however that is typed.
std::uint64_t seedFor(std::string_view name, std::uint64_t seed);

/// A character in a scene.
struct Participant {
  std::string name;
  std::shared_ptr<Performer> performer;
  Seconds* clock = nullptr;  ///< The character's own. It lives as long as the performer.
  BoneFrame place;           ///< Takes its rig's world to the scene's.
  bool isPlaced = false;     ///< By the user, and not as one of the group.
  Seconds lastClock = 0;     ///< When the scene last looked.
  Vec3 eyes{0};              ///< In the scene, as the others have them.

  /// For its responses.
  std::uint64_t seed() const { return seedFor(name, performer->settings().seed); }

  /// Takes its engine space to the scene's.
  BoneFrame footing() const;
};

/// Who is in a scene, and where. It keeps every character's targets for the others and for the scene's
/// points.
class Party {
 public:
  /// Without a `place` it joins the group. Throws Error for a name or a performer that is taken.
  Participant& add(const std::string& name, std::shared_ptr<Performer> performer, Seconds* clock,
                   const std::optional<BoneFrame>& place);
  void remove(const Participant& member);

  const std::vector<std::shared_ptr<Participant>>& members() const { return members_; }
  std::vector<std::string> names() const;

  /// In any case. The first gives null, and the second throws Error.
  Participant* find(std::string_view name) const;
  Participant& named(std::string_view name) const;

  void place(Participant& member, const BoneFrame& place);

  /// The same by where its soles are, and the way that it faces: radians from +Z to +X.
  void stand(Participant& member, Vec3 soles, float facing);

  /// With a `time`, the point eases there by then.
  void setTarget(std::string_view name, Vec3 position, std::optional<Seconds> time = {});

  /// Tells the others of eyes that have moved. Allocates only as their targets grow.
  void followEyes();

  /// The characters and targets that a list with commas names, without `speaker`. Throws Error.
  std::vector<std::string> addressees(std::string_view list, const Participant& speaker) const;

  /// Moves every clock on to that time of the scene's.
  void moveClocks(Seconds time);

  /// Moves its own on by the most that the host has advanced a character.
  void followClocks();

  /// Takes a time on that member's clock to the scene's, and back.
  Seconds offsetOf(const Participant& member) const { return now - *member.clock; }

  Seconds now = 0;

 private:
  void arrange();
  void showTo(const Participant& member) const;
  void tell(const Participant& member, std::string_view name, Vec3 position) const;

  std::vector<std::shared_ptr<Participant>> members_;
  std::vector<std::pair<std::string, Vec3>> targets_;
};

}  // namespace gestura::impl::inline scene
