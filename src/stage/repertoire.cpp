#include "stage/repertoire.hpp"

#include "gesture/idle.hpp"
#include "gesture/styling.hpp"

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

const FittedGesture& Repertoire::gesture(const Asset& asset, bool mirror) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = gestures_.find({&asset, mirror}); known != gestures_.end()) return known->second;
  const Gesture& source = asset.gesture.get();
  return gestures_[{&asset, mirror}] =
             mirror ? fitGesture(mirrored(source), physique()) : fitGesture(source, physique());
}

const FittedGesture* Repertoire::inPosture(const FittedGesture& plain, const BodyMotion& posture) const {
  const HumanPose& stance = posture.poses.front();
  const bool alike = std::ranges::all_of(std::array{kLeftUpperLeg, kRightUpperLeg}, [&](Bone thigh) {
    return angleBetween(stance.rotation[thigh], plain.stance.rotation[thigh]) < 50 * kDegree;
  });
  if (alike) return &plain;
  const std::lock_guard lock(mutex_);
  if (const auto known = seated_.find({&plain, &posture}); known != seated_.end()) return &known->second;
  FittedGesture moved = plain;
  moved.stance = stance;
  return &(seated_[{&plain, &posture}] = styleGesture(moved, physique(), {}, 0));
}

std::shared_ptr<const FittedGesture> Repertoire::styled(const FittedGesture& plain, const Style& style,
                                                        float restraint) const {
  if (style == Style{} && restraint == 0) return borrowed(plain);
  const std::lock_guard lock(mutex_);
  if (const auto known = styled_.find({&plain, style, restraint}); known != styled_.end())
    return known->second;
  // Dials can take any value, so this cache, unlike the others, has to forget.
  constexpr std::size_t kMostKept = 512;
  if (styled_.size() >= kMostKept) styled_.clear();
  return styled_[{&plain, style, restraint}] =
             std::make_shared<const FittedGesture>(styleGesture(plain, physique(), style, restraint));
}

std::shared_ptr<const BodyMotion> Repertoire::animation(const Asset& asset, const Style& style) const {
  const BodyMotion& plain = motion(asset, Use::Once);
  if (style == Style{}) return borrowed(plain);
  auto styled = std::make_shared<BodyMotion>(plain);
  styleMotion(*styled, physique(), style);
  return styled;
}

Idle Repertoire::idle(const Asset& asset, float restraint) const {
  return {&motion(asset, Use::Loop), restraint > 0 ? &motion(asset, Use::Still) : nullptr, restraint};
}

const BodyMotion& Repertoire::motion(const Asset& asset, Use use) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = motions_.find({&asset, use}); known != motions_.end()) return known->second;
  const HumanMotion& source = asset.motion.get();
  BodyMotion fitted =
      use == Use::Still
          ? retarget(breathingIdle(source.performer, poseOf(source.frames.front()), 0), physique())
          : retarget(source, physique());
  if (use != Use::Once) {
    pinRestingHands(physique(), fitted);
    closeLoop(fitted);
  }
  return motions_[{&asset, use}] = std::move(fitted);
}

}  // namespace gestura::impl
