// How a turn of the chest is shared among the joints beneath it, over lanes.

/// `angle`, eased into its range. `knee` and `limit` are in degrees.
inline Lane limited(Lane angle, float knee, float limit) {
  const auto isBeyond = abs(angle) > knee * kDegree;
  if (!anyOf(isBeyond)) return angle;
  const Lane size = softLimit(abs(angle), knee * kDegree, limit * kDegree);
  return select(isBeyond, select(angle < 0.0F, -size, size), angle);
}

struct TorsoTurn {
  Lane hips;                      ///< Radians to the left.
  std::array<LaneVec3, 3> spine;  ///< Rotation vectors.
};

/// With the joints down to `influence`, and lower ones once those are spent.
inline TorsoTurn torsoTurn(Lane yaw, Lane pitch, Lane influence) {
  const auto is = [&](Influence which)
                      GESTURA_LANES { return abs(influence - static_cast<float>(which)) < 0.5F; };
  const Lane twist = limited(select(is(Influence::Whole), 0.6F * yaw, yaw), 40, 62);
  const LaneVec3 turn{-pitch * abs(halfAngle(yaw).cosine), twist, 0.0F};
  const auto share = [&](float ofShoulders, float usual) GESTURA_LANES {
    return turn * select(is(Influence::Shoulder), Lane(ofShoulders), Lane(usual));
  };
  return {yaw - twist, {share(0.1F, 0.33F), share(0.35F, 0.34F), share(0.55F, 0.33F)}};
}
