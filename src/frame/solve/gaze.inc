// Spreads gazes over torso, head and eyes, in that order.

/// Radians to the left of +Z, and up.
struct Bearing {
  Lane yaw, pitch;

  Bearing operator+(Bearing other) const { return {yaw + other.yaw, pitch + other.pitch}; }
  Bearing operator-(Bearing other) const { return {yaw - other.yaw, pitch - other.pitch}; }
  Bearing operator*(Lane share) const { return {yaw * share, pitch * share}; }
};

inline Bearing select(LaneMask test, Bearing yes, Bearing no) {
  return {select(test, yes.yaw, no.yaw), select(test, yes.pitch, no.pitch)};
}

inline Bearing bearingOf(LaneVec3 way) {
  return {arcTangent(way.x, way.z), arcTangent(way.y, root(way.x * way.x + way.z * way.z))};
}

inline LaneVec3 forwardsOf(LaneQuat q) {
  return {q.x * q.z + q.w * q.y, q.y * q.z - q.w * q.x, 0.5F - q.x * q.x - q.y * q.y};  // Half as long.
}

inline LaneQuat turnTo(Bearing bearing) {
  const SineAndCosine yaw = halfAngle(bearing.yaw);
  const SineAndCosine pitch = halfAngle(bearing.pitch);
  return {yaw.cosine * pitch.cosine, -yaw.cosine * pitch.sine, yaw.sine * pitch.cosine,
          yaw.sine * pitch.sine};
}

inline Bearing limited(Bearing bearing, Vec2 knee, Vec2 limit) {
  return {limited(bearing.yaw, knee.x, limit.x), limited(bearing.pitch, knee.y, limit.y)};
}

/// `bearing`, less what the eyes manage of `way` where a gaze is theirs alone.
inline Bearing beyondEyes(Bearing bearing, Bearing way, Lane influence) {
  const LaneMask byEyes = influence < 0.5F;
  return anyOf(byEyes) ? select(byEyes, bearing - limited(way, {24, 16}, {30, 22}), bearing) : bearing;
}

/// The gazes of a batch, from the bottom up. A character with fewer has ones of no weight.
struct Gazes {
  struct Gaze {
    LaneVec3 point;
    Lane headWeight, torsoWeight, torsoShare, influence, hipsWeight, letsGo;
  };

  const Batch& batch;
  int count = 0;
  Gaze all[std::tuple_size_v<decltype(Goals::gazes.items)>];

  explicit Gazes(const Batch& of) : batch(of) {
    for (const Goals* goals : batch.goals) count = std::max(count, goals->gazes.count);
    for (int i = 0; i < count; ++i) {
      Lane headWeight;
      const LaneVec3 point =
          batch.loadVector([&](Goals& own, Side) { return &goalOf(own, i).point; }, &headWeight);
      const Columns torso = batch.load([&](Goals& own, Side) { return &goalOf(own, i).torsoWeight; });
      all[i] = {point,
                headWeight,
                torso.x,
                torso.y,
                torso.z,
                torso.w,
                batch.load([&](Goals& own, Side) { return &goalOf(own, i).letsGo; }).x};
    }
  }

  static const GazeGoal& goalOf(const Goals& goals, int i) {
    static constexpr GazeGoal kNone{
        .point = kZ, .eyesPoint = kZ, .influence = 1, .letsGo = 1, .eyesLetGo = 1};
    return i < goals.gazes.count ? goals.gazes.items[i] : kNone;
  }

  /// The torso takes its share, and what the neck cannot manage.
  TorsoTurn ofTorso(LaneQuat chest, LaneVec3 eyes) const {
    TorsoTurn sum{0.0F, {Vec3(0), Vec3(0), Vec3(0)}};
    for (const Gaze& gaze : std::span(all, count)) {
      const Bearing way = bearingOf(conjugate(chest) * (gaze.point - eyes));
      const Bearing bearing = beyondEyes(way, way, gaze.influence);
      const Lane share =
          select(gaze.torsoShare < 0, 0.3F * ease((abs(bearing.yaw) - 15 * kDegree) * (1 / (55 * kDegree))),
                 gaze.torsoShare);
      const Bearing byNeck =
          limited({bearing.yaw * (1 - share), bearing.pitch * (1 - 0.4F * share)}, {55, 35}, {70, 50});
      const Bearing part = limited(bearing - byNeck, {95, 25}, {115, 35}) * (1 - gaze.letsGo);
      const TorsoTurn own = torsoTurn(part.yaw, part.pitch, gaze.influence);
      sum.hips = sum.hips + (own.hips * gaze.hipsWeight - sum.hips) * gaze.torsoWeight;
      for (int i = 0; i < 3; ++i)
        sum.spine[i] = sum.spine[i] + (own.spine[i] - sum.spine[i]) * gaze.torsoWeight;
    }
    return sum;
  }

  /// `eyes` are midway between the two, in the head's frame.
  void turnHead(const BoneFrame& chest, Vec3 eyes, LaneQuat& neck, LaneQuat& head) const {
    if (count == 0) return;
    // All in the chest's frame.
    const Body& body = batch.physique.body;
    const LaneQuat unturned = neck * head;
    const Bearing own = bearingOf(forwardsOf(unturned));
    const LaneQuat undoOwn = conjugate(turnTo(own));
    const auto byNeck = [](LaneQuat turn) HWY_ATTR {
      const Lane share = copySign(0.45F, turn.w);
      return normalize({0.55F + turn.w * share, turn.x * share, turn.y * share, turn.z * share});
    };
    const LaneVec3 neckBone = neck * LaneVec3(body.offset(kHead));
    const LaneVec3 toEyes = unturned * LaneVec3(eyes);
    // The eyes sweep round this point, which hardly moves across the line of sight.
    const LaneVec3 behindEyes{neckBone.x, neckBone.y + eyes.y, neckBone.z};
    Bearing bearing = own;
    Lane weights = 0;
    for (const Gaze& gaze : std::span(all, count)) {
      const LaneVec3 target = chest.toLocal(gaze.point) - LaneVec3(body.offset(kNeck));
      const auto aimFrom = [&](LaneVec3 place) HWY_ATTR {
        const Bearing goal = bearingOf(target - place);
        return limited(beyondEyes(goal, goal - bearing, gaze.influence), {76, 58}, {88, 68});
      };
      const LaneQuat turn = turnTo(aimFrom(behindEyes)) * undoOwn;
      const Bearing goal = select(gaze.letsGo > 0, own, aimFrom(byNeck(turn) * neckBone + turn * toEyes));
      bearing = bearing + (goal - bearing) * gaze.headWeight;
      weights = weights + gaze.headWeight;
    }
    const LaneQuat turn = turnTo(bearing) * undoOwn;
    const LaneQuat turnedNeck = byNeck(turn) * neck;
    head = select(weights > 0, conjugate(turnedNeck) * (turn * unturned), head);
    neck = select(weights > 0, turnedNeck, neck);
  }

  /// Without a gaze the eyes look along `ahead`, whatever the head has done since.
  void turnEyes(const BoneFrame& head, LaneQuat ahead) const {
    const Columns aside = batch.load([](Goals& own, Side) { return &own.eyes; });
    const LaneMask areSeen = Lane(aside.z) > 0;
    if (!anyOf(areSeen)) return;
    const LaneQuat eye = batch.rotation(kLeftEye);
    const Bearing own = bearingOf(forwardsOf(conjugate(head.rotation) * ahead * eye));
    Bearing bearing = own;
    for (int i = 0; i < count; ++i) {
      Lane weight;
      const LaneVec3 point =
          batch.loadVector([&](Goals& of, Side) { return &goalOf(of, i).eyesPoint; }, &weight);
      const Lane letGo = batch.load([&](Goals& of, Side) { return &goalOf(of, i).letsGo; }).y;
      const Bearing goal = select(letGo > 0, own, bearingOf(head.toLocal(point) - batch.limbs.eye));
      bearing = bearing + (goal - bearing) * weight;
    }
    batch.setRotation(
        kLeftEye,
        select(areSeen, turnTo(limited(bearing + Bearing{aside.x, aside.y}, {30, 22}, {36, 28})), eye));
  }
};
