#include "capture/filter/leg_calmer.hpp"

namespace gestura::impl::inline capture {

void LegCalmer::calm(const Cues& cues, const Footing& footing, float seconds, HumanPose& pose) {
  // Radians a second, which move an ankle by 4 cm in a thirtieth.
  constexpr std::array kSlowest{1.3F, 1.3F, 4.5F};
  const Vec3 move = footing.root - root_.value_or(footing.root);
  for (const Side side : kSides) {
    Leg& leg = legs_[side];
    // Over a planted foot the hips decide, and near full stretch each centimetre of height is degrees.
    const float planted = leg.lags ? 0 : footing.feet[side].ankleHeld;
    const float forced = planted * (5 * std::abs(move.y) + glm::length(move));
    const float doubt = root_ ? easeBetween(1, 0.7, cues[onSide(side, kLegTrackedCue)].value.x) : 0;
    Quat wanted = pose.rotation[kHips];
    Quat parent = wanted;
    leg.lags = false;
    for (std::size_t i = 0; i < leg.bones.size(); ++i) {
      Quat& local = pose.rotation[onSide(side, kLeftUpperLeg) + i];
      Quat& bone = leg.bones[i];
      wanted *= local;
      const float excess =
          doubt > 0 ? doubt * angleBetween(bone, wanted) / (kSlowest[i] * seconds + forced) : 0;
      bone = excess > 1 ? blend(bone, wanted, 1 / excess) : wanted;
      leg.lags = leg.lags || excess > 2;
      local = glm::conjugate(parent) * bone;
      parent = bone;
    }
  }
  // The hips do not sink to reach a foot that the leg is not at yet.
  const float most = legs_[kLeft].lags || legs_[kRight].lags ? 0.3F * seconds : INFINITY;
  rise_ += std::clamp(pose.hips.y - footing.root.y - rise_, -most, most);
  pose.hips.y = footing.root.y + rise_;
  root_ = footing.root;
}

}  // namespace gestura::impl::inline capture
