// Hips to head, and the legs beneath them.

inline LaneMask isNonZero(LaneVec3 v) { return dot(v, v) > 0; }

/// `rotation`, and then `turn` in its own frame.
inline LaneQuat turnedBy(LaneQuat rotation, LaneVec3 turn) {
  const LaneMask turns = isNonZero(turn);
  return anyOf(turns) ? select(turns, rotation * fromRotationVector(turn), rotation) : rotation;
}

struct TrunkSolver {
  const Batch& batch;
  const Body& body = batch.physique.body;
  LaneVec3 hips = batch.loadVector([](Goals& own, Side) { return &own.pose.hips; });
  std::array<LaneQuat, kHead + 1> turns{batch.rotation(kHips),  batch.rotation(kSpine),
                                        batch.rotation(kChest), batch.rotation(kUpperChest),
                                        batch.rotation(kNeck),  batch.rotation(kHead)};

  void place(Bone first, Bone last, Trunk& trunk) const {
    if (first == kHips) trunk.spine[kHips] = {hips, turns[kHips]};
    for (int bone = std::max(first, kSpine); bone <= last; ++bone)
      trunk.spine[bone] = trunk.spine[bone - 1].child(body.offset(kBones[bone]), turns[bone]);
  }

  void bend() {
    hips = hips + batch.loadVector([](Goals& own, Side) { return &own.torso.hips; }) * batch.limbs.legLength;
    for (int bone = kHips; bone <= kHead; ++bone)
      turns[bone] =
          turnedBy(turns[bone], batch.loadVector([&](Goals& own, Side) { return &own.torso.turns[bone]; }));
  }

  /// Shares a rotation vector between neck and head.
  void turnHead(Vec4 Goals::* turn) {
    const LaneVec3 whole = batch.loadVector([&](Goals& own, Side) { return &(own.*turn); });
    turns[kNeck] = turnedBy(turns[kNeck], whole * 0.35F);
    turns[kHead] = turnedBy(turns[kHead], whole * 0.65F);
  }

  /// Bends the legs so that the feet are where they were before the hips left `before`. Returns the thigh's
  /// rotation.
  LaneQuat keepFeet(const BoneFrame& before) {
    const LaneQuat thigh = batch.rotation(kLeftUpperLeg);
    const LaneQuat& pelvis = turns[kHips];
    const LaneMask moved =
        hn::Or(isNonZero(hips - before.position),
               isNonZero(LaneVec3{pelvis.x, pelvis.y, pelvis.z} -
                         LaneVec3{before.rotation.x, before.rotation.y, before.rotation.z}));
    if (!anyOf(moved)) return thigh;
    const LimbMeasures& limbs = batch.limbs;
    const LaneQuat knee = batch.rotation(kLeftLowerLeg);
    const LaneQuat ankle = batch.rotation(kLeftFoot);
    // In the frame of the hips.
    LaneQuat upper = thigh;
    LaneQuat lower = thigh * knee;
    const LaneQuat foot = conjugate(pelvis) * before.rotation * (lower * ankle);
    LaneVec3 span =
        hips + pelvis * LaneVec3(limbs.hip) -
        before.toWorld(LaneVec3(limbs.hip) + upper * LaneVec3(limbs.thigh) + lower * LaneVec3(limbs.shin));
    const Lane needed = select(moved, sinkFor(limbs.leg, span), 0);
    const Lane sink = max(needed, swapped(needed));
    hips.y = hips.y - sink;
    span.y = span.y - sink;
    bendLeg(limbs.thigh, limbs.shin, conjugate(pelvis) * (span * -1), upper, lower);
    batch.setRotation(kLeftLowerLeg, select(moved, conjugate(upper) * lower, knee));
    batch.setRotation(kLeftFoot, select(moved, conjugate(lower) * foot, ankle));
    batch.setRotation(kLeftUpperLeg, select(moved, upper, thigh));
    return select(moved, upper, thigh);
  }

  void solve(Trunk& trunk) {
    const BoneFrame unmovedHips{hips, turns[kHips]};
    bend();
    turnHead(&Goals::sway);

    const Gazes gazes(batch);
    const Vec3 eyes = (body.offset(kLeftEye) + body.offset(kRightEye)) / 2.0F;
    if (gazes.count > 0) {
      place(kHips, kHead, trunk);
      const TorsoTurn turn =
          gazes.ofTorso(trunk.spine[kUpperChest].rotation, trunk.spine[kHead].toWorld(eyes));
      turns[kHips] = turnedBy(turns[kHips], {0, turn.hips, 0});
      for (int i = 0; i < 3; ++i) turns[kSpine + i] = turnedBy(turns[kSpine + i], turn.spine[i]);
    }
    const LaneQuat thigh = keepFeet(unmovedHips);
    place(kHips, kUpperChest, trunk);
    trunk.thigh = trunk.spine[kHips].child(batch.limbs.hip, thigh);

    gazes.turnHead(trunk.spine[kUpperChest], eyes, turns[kNeck], turns[kHead]);
    const LaneQuat ahead = trunk.spine[kUpperChest].rotation * turns[kNeck] * turns[kHead];
    turnHead(&Goals::nod);
    place(kNeck, kHead, trunk);
    gazes.turnEyes(trunk.spine[kHead], ahead);

    // The fourth float lands on the first rotation, which comes next.
    storeColumns({hips.x.v, hips.y.v, hips.z.v, hips.z.v},
                 [&](int lane) { return &batch.solved[lane / 2]->pose.hips; });
    for (int bone = kHips; bone <= kHead; ++bone) batch.setRotation(kBones[bone], turns[bone]);
  }
};
