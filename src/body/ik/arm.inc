// The arm's IK, over lanes. The includer declares ArmLengths, ArmPose and SolvedArm.

LaneVec3 shortOfFullReach(LaneVec3 wrist, Lane usual, Lane reach) {
  const Lane distance = length(wrist);
  if (!anyOf(distance > usual)) return wrist;
  const Lane eased = softLimit(distance, usual, usual + (reach - usual) * 0.7F);
  return select(distance > usual, wrist * (eased / distance), wrist);
}

LaneVec3 shortOfFullFold(LaneVec3 wrist, Lane easy, Lane tightest) {
  const Lane distance = length(wrist);
  if (!anyOf(distance < easy)) return wrist;
  return select(distance < easy, unitOr(wrist, kZ) * -softLimit(-distance, -easy, -tightest), wrist);
}

LaneQuat thenAboutX(LaneQuat q, Lane angle) {
  const auto [sine, cosine] = halfAngle(angle);
  return {q.w * cosine - q.x * sine, q.x * cosine + q.w * sine, q.y * cosine + q.z * sine,
          q.z * cosine - q.y * sine};
}

GESTURA_HOT SolvedArm solveArm(const ArmLengths& lengths, const ArmPose& arm) {
  // The plane of an arm that points to the middle of its reach, with its elbow down.
  constexpr Quat kUnswivelled{0.65328148F, -0.65328148F, -0.27059805F, -0.27059805F};
  const Lane reach = lengths.reach();
  const LaneVec3 toWrist = unitOr(arm.wrist, -kY);
  const Lane distance =
      min(max(length(arm.wrist), abs(lengths.upper - lengths.lower) + 0.02F * reach), reach);
  const LaneQuat plane = rotationBetween(kMiddleOfReach, toWrist) * thenAboutX(kUnswivelled, arm.swivel);

  // Each bone is that plane, turned about the elbow's hinge by its corner of the triangle.
  const auto turned = [&](Lane own, Lane other, float sign) GESTURA_LANES {
    const Lane sineSquared = (reach - distance) * (other + distance - own) / (4 * distance * own);
    const Lane sine = sign * root(sineSquared);
    const Lane cosine = root(1 - sineSquared);
    return LaneQuat{plane.w * cosine - plane.y * sine, plane.x * cosine - plane.z * sine,
                    plane.y * cosine + plane.w * sine, plane.z * cosine + plane.x * sine};
  };
  const LaneQuat upper = turned(lengths.upper, lengths.lower, 1);
  const LaneQuat lower = turned(lengths.lower, lengths.upper, -1);
  const LaneVec3 alongUpper{0.5F - upper.y * upper.y - upper.z * upper.z,
                            upper.x * upper.y + upper.w * upper.z, upper.x * upper.z - upper.w * upper.y};
  return {alongUpper * (2 * lengths.upper), toWrist * distance, upper, lower,
          thenAboutX(lower, arm.twist) * fromRotationVector(LaneVec3{0.0F, arm.deviation, arm.extension})};
}

std::array<LaneQuat, 4> armRotations(const ArmPose& arm, const SolvedArm& solved) {
  const LaneQuat clavicle = fromRotationVector(arm.clavicle);
  const LaneQuat upper = thenAboutX(solved.upper, arm.upperRoll);
  const LaneQuat lower = thenAboutX(solved.lower, arm.forearmRoll);
  return {clavicle, conjugate(clavicle) * upper, conjugate(upper) * lower, conjugate(lower) * solved.hand};
}

void shiftWrist(const ArmLengths& lengths, LaneVec3 shift, ArmPose& arm) {
  const Lane before = length(arm.wrist);
  const LaneVec3 moved = arm.wrist + shift;
  // Near full reach a millimetre at the wrist is a centimetre at the elbow.
  const Lane room = ease(5 - 5 * before / lengths.reach());
  const LaneVec3 swung = unitOr(moved, -kY) * (before + (length(moved) - before) * room);
  arm.wrist = shortOfFullReach(swung, before, lengths.reach());
}

Lane swivelFor(const ArmLengths& lengths, const SolvedArm& solved, LaneVec3& elbowShift) {
  const LaneVec3 perRadian = cross(solved.wrist, solved.elbow) * (1 / length(solved.wrist));
  const Lane swivel =
      dot(elbowShift, perRadian) / (dot(perRadian, perRadian) + 0.04F * lengths.reach() * lengths.reach());
  elbowShift = elbowShift - perRadian * swivel;
  return swivel;
}
