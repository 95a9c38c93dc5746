#include "gesture/repertoire.hpp"

#include "gesture/asset/idle.hpp"

namespace gestura::impl::inline gesture {

Repertoire::Repertoire(std::shared_ptr<const Avatar> avatar, Packs packs)
    : avatar_(std::move(avatar)),
      limbs_(physique()),
      packs_(retimed(std::move(packs))),
      seated_(writtenPosture("seated", {.seated = true})) {
  const auto first = std::ranges::find_if(packs_, [](const auto& pack) { return !pack->postures.empty(); });
  firstPosture_ = first != packs_.end() ? (*first)->postures.front() : writtenPosture("neutral");
}

const std::shared_ptr<const FittedGesture>& Repertoire::gesture(
    GestureForm form, const std::shared_ptr<const BodyMotion>& posture) const {
  if (!posture) {
    return gestures_.get({form, {}}, [&] {
      if (form.endsRaised) return endingRaised(physique().body, *gesture({form.asset, form.mirror}));
      if (form.holdsReady) return withoutStroke(physique(), *gesture({form.asset, form.mirror}));
      const Gesture& source = form.asset->gesture.get();
      return form.mirror ? fitGesture(mirrored(source), physique()) : fitGesture(source, physique());
    });
  }
  const std::shared_ptr<const FittedGesture>& plain = gesture(form);
  constexpr float kWithinFiftyDegrees = 0.90630779F;  // The cosine of half that.
  const HumanPose& stance = posture->poses.front();
  if (std::ranges::all_of(std::array{kLeftUpperLeg, kRightUpperLeg}, [&](Bone thigh) {
        return std::abs(glm::dot(stance.rotation[thigh], plain->stance.rotation[thigh])) >
               kWithinFiftyDegrees;
      }))
    return plain;
  return gestures_.get({form, posture}, [&] { return refitGesture(*plain, physique(), stance); });
}

const std::shared_ptr<const StylableMotion>& Repertoire::animation(const Asset& asset) const {
  return animations_.get(&asset, [&] {
    return StylableMotion(retarget(asset.motion.get(), physique(), Height::AsMade), physique());
  });
}

Idle Repertoire::idle(const Asset& asset, float restraint) const {
  const auto loop = [&](bool still) {
    return loops_.get({&asset, still}, [&] {
      const HumanMotion& source = asset.motion.get();
      BodyMotion fitted = still ? retarget(breathingIdle(source.performer, poseOf(source.frames.front()), 0),
                                           physique(), Height::AsMade)
                                : retarget(source, physique(), Height::AsMade);
      pinRestingHands(physique(), fitted);
      closeLoop(fitted);
      return fitted;
    });
  };
  return {loop(false), restraint > 0 ? loop(true) : nullptr, restraint, asset.isWritten, asset.isSeated};
}

}  // namespace gestura::impl::inline gesture
