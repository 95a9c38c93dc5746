#include "stage/repertoire.hpp"

#include "gesture/asset/idle.hpp"
#include "gesture/style/styling.hpp"

namespace gestura::impl {
namespace {

/// Points without owning, and so without a count that threads would contend for.
template <typename Value>
std::shared_ptr<const Value> borrowed(const Value& value) {
  return {std::shared_ptr<const Value>(), &value};
}

}  // namespace

Repertoire::Repertoire(std::shared_ptr<const Avatar> avatar, Packs packs, PoserMaker makePoser)
    : avatar_(std::move(avatar)), poser_(makePoser.make(*avatar_)), packs_(retimed(std::move(packs))) {
  const auto first = std::ranges::find_if(packs_, [](const auto& pack) { return !pack->postures.empty(); });
  firstPosture_ = first != packs_.end() ? (*first)->postures.front() : writtenPosture("neutral");
}

std::uint64_t Repertoire::Key::hash() const { return std::hash<const void*>()(source) + variant; }

std::uint64_t Repertoire::StyleKey::hash() const {
  std::uint64_t hash = std::hash<const void*>()(source);
  const auto add = [&](float dial) { hash = 31 * hash + static_cast<std::uint32_t>((dial + 1) * 0x1p24F); };
  for (const auto& [effort, shape] : style) {
    for (const float dial : {effort.space, effort.weight, effort.time, effort.flow, shape.horizontal,
                             shape.vertical, shape.sagittal, shape.reach})
      add(dial);
    for (std::size_t i = 0; i < kParameters.size() && !effort.overrides.empty(); ++i)
      add(effort.overrides[i].value_or(0));
  }
  add(restraint);
  return hash;
}

const FittedGesture& Repertoire::gesture(const Asset& asset, bool mirror) const {
  return *gestures_.get({.source = &asset, .variant = mirror ? 1 : 0}, [&] {
    const Gesture& source = asset.gesture.get();
    return mirror ? fitGesture(mirrored(source), physique()) : fitGesture(source, physique());
  });
}

const FittedGesture& Repertoire::inPosture(const FittedGesture& plain, const BodyMotion& posture) const {
  const HumanPose& stance = posture.poses.front();
  constexpr float kWithinFiftyDegrees = 0.90630779F;  // The cosine of half that.
  const bool alike = std::ranges::all_of(std::array{kLeftUpperLeg, kRightUpperLeg}, [&](Bone thigh) {
    return std::abs(glm::dot(stance.rotation[thigh], plain.stance.rotation[thigh])) > kWithinFiftyDegrees;
  });
  if (alike) return plain;  // NOLINT(bugprone-return-const-ref-from-parameter): it is the repertoire's own.
  return *gestures_.get({&plain, &posture}, [&] {
    FittedGesture moved = plain;
    moved.stance = stance;
    return styleGesture(moved, physique(), {}, 0);
  });
}

std::shared_ptr<const FittedGesture> Repertoire::styled(const FittedGesture& plain, const Style& style,
                                                        float restraint) const {
  if (restraint == 0 && style == Style{}) return borrowed(plain);
  return styledGestures_.get({&plain, style, restraint},
                             [&] { return styleGesture(plain, physique(), style, restraint); });
}

std::shared_ptr<const BodyMotion> Repertoire::animation(const Asset& asset, const Style& style) const {
  const BodyMotion& plain = motion(asset, Use::Once);
  if (style == Style{}) return borrowed(plain);
  return styledMotions_.get({&plain, style}, [&] {
    BodyMotion styled = plain;
    styleMotion(styled, physique(), style);
    return styled;
  });
}

Idle Repertoire::idle(const Asset& asset, float restraint) const {
  return {&motion(asset, Use::Loop), restraint > 0 ? &motion(asset, Use::Still) : nullptr, restraint};
}

const BodyMotion& Repertoire::motion(const Asset& asset, Use use) const {
  return *motions_.get({.source = &asset, .variant = static_cast<int>(use)}, [&] {
    const HumanMotion& source = asset.motion.get();
    BodyMotion fitted =
        use == Use::Still
            ? retarget(breathingIdle(source.performer, poseOf(source.frames.front()), 0), physique())
            : retarget(source, physique());
    if (use != Use::Once) {
      pinRestingHands(physique(), fitted);
      closeLoop(fitted);
    }
    return fitted;
  });
}

}  // namespace gestura::impl
