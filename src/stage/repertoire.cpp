#include "stage/repertoire.hpp"

#include "gesture/idle.hpp"

namespace gestura::impl {

Repertoire::Repertoire(std::shared_ptr<const Avatar> avatar, Packs packs)
    : avatar_(std::move(avatar)), packs_(std::move(packs)) {
  const auto first = std::ranges::find_if(packs_, [](const auto& pack) { return !pack->postures.empty(); });
  firstPosture_ = first != packs_.end() ? (*first)->postures.front() : neutralPosture("neutral");
}

const FittedGesture& Repertoire::gesture(const Asset& asset, bool mirror) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = gestures_.find({&asset, mirror}); known != gestures_.end()) return known->second;
  const Gesture& source = asset.gesture.get();
  return gestures_[{&asset, mirror}] =
             mirror ? fitGesture(mirrored(source), physique()) : fitGesture(source, physique());
}

const BodyMotion& Repertoire::motion(const Asset& asset, bool loops) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = motions_.find({&asset, loops}); known != motions_.end()) return known->second;
  BodyMotion fitted = retarget(asset.motion.get(), physique());
  if (loops) closeLoop(fitted);
  return motions_[{&asset, loops}] = std::move(fitted);
}

}  // namespace gestura::impl
