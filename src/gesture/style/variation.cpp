#include "gesture/style/variation.hpp"

#include <span>

namespace gestura::impl::inline gesture {
namespace {

/// The box that wrist and fingertips keep to in the stroke, from between the shoulders, as for a left arm.
std::pair<Vec3, Vec3> boundsOf(const FittedGesture& gesture, const Body& body, Side side,
                               const Occasion& occasion, float shrink) {
  const ArmLengths lengths(body, side);
  const Vec3 shoulder = std::abs(body.joint[kLeftUpperArm].x) * kX;
  const Quat lean = glm::angleAxis(occasion.lean, kX);
  std::pair<Vec3, Vec3> box(Vec3(1e9F), Vec3(-1e9F));
  const std::vector<ArmPose>& frames = gesture.arms[side].frames;
  for (auto i = &gesture.frameAt(side, kStrokeStart) - frames.data();
       i <= &gesture.frameAt(side, kStrokeEnd) - frames.data(); i += 2) {
    SolvedArm arm = solveArm(lengths, frames[i]);
    arm.wrist += shoulderInChest(body, side, frames[i].clavicle) - shoulderInChest(body, side, Vec3(0));
    const ArmVariation shrunk{.shrink = shrink};
    const int frame = static_cast<int>(i);
    arm.wrist += offsetOf(gesture.bases[side], occasion.style->arms[side],
                          {{frame, frame, frame, frame}, {1}}, &shrunk)
                     .wrist;
    for (const Vec3 point : {arm.wrist, arm.wrist + arm.hand * kX * lengths.hand})
      box = {glm::min(box.first, shoulder + lean * point), glm::max(box.second, shoulder + lean * point)};
  }
  return box;
}

/// Shrinks the stroke as far as it must, and then moves it in.
void keepIn(const Occasion& occasion, const FittedGesture& gesture, const Body& body, Side side,
            ArmVariation& varied) {
  const View& view = *occasion.view;
  constexpr float kMargin = 0.05F;  // For the trunk's sway.
  const Vec3 low = Vec3(-1, kMargin - view.below, -1) * gesture.size;
  const Vec3 high = Vec3(view.width / 2 - kMargin, view.above - 1.5F * kMargin, 1) * gesture.size;
  auto [from, to] = boundsOf(gesture, body, side, occasion, 0);
  const float hand = body.handLength(side);
  const float path = std::max(to.y - from.y - hand, 1e-3F);
  varied.shrink = std::max(varied.shrink, std::min(1 - (high.y - low.y - hand) / path, 0.8F));
  std::tie(from, to) = boundsOf(gesture, body, side, occasion, varied.shrink);
  Vec3& shift = varied.raised.wrist;
  shift.x = std::min(shift.x, high.x - to.x);
  const float before = shift.y;
  // Where it is too tall even so, the stroke itself is what must be seen.
  const float stroke = gesture.frameAt(side, kStroke).wrist.y;
  const float under = high.y - to.y;
  const float over = low.y - from.y;
  shift.y = stroke > 0 ? std::min(std::max(shift.y, over), under) : std::max(std::min(shift.y, under), over);
  shift.z += 0.15F * std::max(0.0F, shift.y - before);  // Clear of the chest.
}

/// Turns the wrist so that the hand, which has moved, points as it did.
void keepAim(const ArmPose& stroke, const ArmLengths& lengths, ArmOffset& offset) {
  ArmPose moved = stroke;
  moved.wrist = shortOfFullReach(stroke.wrist + offset.wrist, glm::length(stroke.wrist), lengths.reach());
  orientHand(lengths, solveArm(lengths, stroke).hand, moved);
  offset.twist += moved.twist - stroke.twist;
  offset.deviation += moved.deviation - stroke.deviation;
  offset.extension += moved.extension - stroke.extension;
}

/// Size, place, palm and fingers go together: a larger stroke is higher, wider and more open.
ArmVariation habitOf(const Speaker& speaker, Random& random) {
  const auto within = [&](float most) { return random.between(-most, most); };
  const float vigour = within(1);
  const Vec3 place{0.05F * speaker.width + 0.012F * vigour + within(0.025F),
                   0.05F * speaker.height + 0.015F * vigour + within(0.035F),
                   0.01F * vigour + within(0.025F)};
  return {{.wrist = place,
           .swivel = within(6) * kDegree,
           .twist = within(11) * kDegree,
           .extension = within(5) * kDegree,
           .opening = (4 * speaker.openness + 3 * vigour + within(3) - 6) * kDegree},
          {},
          std::clamp(0.08F + 0.6F * (1 - speaker.size) - 0.17F * vigour, -0.3F, 0.5F)};
}

}  // namespace

Variation variationFor(const FittedGesture& gesture, PerSide<bool> moves, const Body& body,
                       const Occasion& occasion, Random random) {
  Variation variation;
  ArmVariation shared = occasion.speaker != nullptr ? habitOf(*occasion.speaker, random) : ArmVariation{};
  shared.shrink = std::clamp(shared.shrink + occasion.shrink, -0.4F, 0.7F);
  // Of two hands, one does less: the left if this is positive.
  const float lopsided =
      occasion.speaker != nullptr && moves[kLeft] && moves[kRight] ? random.between(-1, 1) : 0;
  for (const Side side : kSides) {
    if (!moves[side]) continue;
    const ArmPose& stroke = gesture.frameAt(side, kStroke);
    ArmVariation& varied = variation[side] = shared;
    Vec3& shift = varied.raised.wrist *= gesture.size;
    // A hand near the midline has the other beside it, and one near the body has no room behind it.
    const float apart =
        easeBetween(0.06F, 0.2F, (stroke.wrist.x + std::abs(body.joint[kLeftUpperArm].x)) / gesture.size);
    shift.x *= apart;
    shift.z = std::max(shift.z, -0.1F * std::max(0.0F, stroke.wrist.z - 0.2F * gesture.size));
    if (occasion.speaker != nullptr) shift.y += apart * random.between(-0.015F, 0.015F) * gesture.size;
    const float less = apart * (outward(side) * lopsided > 0 ? 0.4F + 0.6F * std::abs(lopsided) : 0);
    shift += (Vec3(0.02F, -0.33F, 0.24F) * gesture.size - stroke.wrist) * Vec3(0.4F, 0.2F, 0.2F) * less;
    varied.raised.twist += 12 * kDegree * less;
    const float swing = outward(side) * occasion.addressee;
    shift += glm::angleAxis(swing, kY) * stroke.wrist - stroke.wrist;
    if (occasion.view) keepIn(occasion, gesture, body, side, varied);
    // A hand that is to touch something would have to make up the difference in a hurry.
    const std::span raised(&gesture.frameAt(side, kStrokeStart), &gesture.frameAt(side, kRelax) + 1);
    const float contact = saturate(std::ranges::max(raised, {}, &ArmPose::contact).contact);
    // Hands that touch only each other can go aside, or rise into view, together.
    if ((occasion.view || swing != 0) && contact > 0 && moves[opposite(side)] &&
        std::ranges::max(raised, {}, &ArmPose::bodyOverlap).bodyOverlap < -0.02F * gesture.size) {
      const float rise = occasion.view ? shift.y : 0;
      const float aside = 0.3F * gesture.size * std::sin(swing);
      varied.lift.wrist = Vec3(aside, rise, 0.15F * std::max(0.0F, rise)) * contact;
      keepAim(stroke, ArmLengths(body, side), varied.lift);
    }
    varied.raised = weightedSum(Term{1 - contact, varied.raised});
    if (swing == 0 && shift != Vec3(0)) keepAim(stroke, ArmLengths(body, side), varied.raised);
  }
  return variation;
}

}  // namespace gestura::impl::inline gesture
