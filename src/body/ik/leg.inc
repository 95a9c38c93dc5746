// The leg's IK, over lanes. All is in engine space.

/// How far the hips must come down for a leg of this length to `span` the way from its foot to its hip joint.
inline Lane sinkFor(Lane leg, LaneVec3 span) {
  const Lane height = root(leg * leg - span.x * span.x - span.z * span.z);
  return max((span.y - height) * ease(4 * height / leg - 2),
             0.0F);  // A leg that is kicked out holds nothing up.
}

/// Turns `thigh` and `shin`, whose bones these are in the T-pose, so that the ankle comes as near to `span`
/// from the hip joint as it can. The knee stays in its plane.
inline void bendLeg(LaneVec3 thighBone, LaneVec3 shinBone, LaneVec3 span, LaneQuat& thigh, LaneQuat& shin) {
  const Lane upper = length(thighBone);
  const Lane lower = length(shinBone);
  const LaneVec3 knee = thigh * thighBone;
  const LaneVec3 calf = shin * shinBone;
  const LaneVec3 toAnkle = unitOr(knee + calf, -kY);
  const LaneVec3 toFoot = unitOr(span, -kY);

  // A straight leg bends towards its kneecap.
  const LaneVec3 bent = unitOr(across(knee + thigh * LaneVec3{0.0F, 0.0F, 0.05F * upper}, toAnkle), kZ);
  const LaneVec3 forwards =
      bent - (toAnkle + toFoot) * (dot(bent, toFoot) / max(1 + dot(toAnkle, toFoot), 1e-6F));
  const Lane distance = min(max(length(span), abs(upper - lower) + 1e-3F), upper + lower);
  const Lane along = (distance * distance + upper * upper - lower * lower) / (2 * distance);
  const LaneVec3 newKnee = toFoot * along + forwards * root(upper * upper - along * along);
  thigh = rotationBetween(knee, newKnee) * thigh;
  shin = rotationBetween(calf, toFoot * distance - newKnee) * shin;
}
