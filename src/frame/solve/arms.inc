// Clavicles to fingertips, kept out of the body and each other.

/// Here the lanes are one hand's joints.
inline void poseFingers(Side side, const HandShape& fingers, HumanPose& pose) {
  for (int next = 0; next < kFingerBoneCount; next += kWidth) {
    const int first = std::min(next, kFingerBoneCount - kWidth);
    const Columns v = loadColumns([&](int lane) { return &fingers[first + lane]; });
    storeColumns(fromRotationVector({v.x, Lane(v.y) * outward(side), Lane(v.z) * outward(side)}).columns(),
                 [&](int lane) { return &pose.rotation[onSide(side, kLeftThumbMetacarpal) + first + lane]; });
  }
}

inline ArmPose loadArms(const Batch& batch) {
  static_assert(offsetof(impl::ArmPose, swivel) == 12 && offsetof(impl::ArmPose, extension) == 32 &&
                offsetof(impl::ArmPose, bodyOverlap) == 48 && offsetof(impl::ArmPose, hosted) == 72);
  const auto row = [&](int index) HWY_ATTR {
    return batch.load(
        [&](Goals& own, Side side) { return reinterpret_cast<const float*>(&own.arms[side]) + 4 * index; });
  };
  const Columns a = row(0), b = row(1), c = row(2), d = row(3), e = row(4);
  return {{a.x, a.y, a.z}, {c.y, c.z, c.w}, a.w, b.x, b.y, b.z, b.w, c.x, d.x, d.y, d.z, d.w, e.x, e.y, e.z};
}

struct ArmSolver {
  const Batch& batch;
  const Trunk& trunk;
  const Physique& physique = batch.physique;
  const LimbMeasures& limbs = batch.limbs;
  const BoneFrame& chest = trunk.spine[kUpperChest];
  const ArmLengths lengths{limbs.upperArm, limbs.forearm};
  ArmPose arm = loadArms(batch);
  Lane yielding = 1 - saturate(arm.hosted);
  LaneVec3 shoulder = shoulderFor(arm.clavicle);
  std::array<LaneVec3, 2> fingertips{fingertip(0, 1), fingertip(1, 4)};

  /// In the chest's frame, as a left arm.
  LaneVec3 shoulderFor(LaneVec3 clavicle) const {
    return asSide(limbs.clavicleRoot) + fromRotationVector(clavicle) * asSide(limbs.clavicle);
  }

  /// In the hand's frame.
  LaneVec3 fingertip(int probe, int finger) const {
    LaneVec3 tip = Vec3(0);
    for (int bone = 2; bone >= 0; --bone) {
      tip.x = tip.x + limbs.fingers[probe].bones[bone];
      tip = batch.rotation(fingerBone(kLeft, finger, bone)) * tip;
    }
    return tip + limbs.fingers[probe].root;
  }

  /// A hand that touches something stays put as the torso moves its clavicle, and one that is fixed in the
  /// world as the torso moves at all.
  void followTorso(const BoneFrame& unmovedChest) {
    const LaneVec3 shrug = batch.loadVector([](Goals& own, Side side) { return &own.shrug[side]; });
    const LaneMask isFixed = arm.worldFixed > 0;
    const LaneMask stays = hn::Or(isFixed, hn::And(abs(arm.contact) > 0, isNonZero(shrug)));
    if (!anyOf(stays)) return;
    const LaneVec3 onChest = shoulderFor(arm.clavicle - shrug) + arm.wrist;
    LaneVec3 wrist = arm.wrist + (onChest - shoulder - arm.wrist) * arm.contact;
    if (anyOf(isFixed)) {
      const LaneVec3 stayed = asSide(chest.toLocal(unmovedChest.toWorld(asSide(onChest))));
      wrist = select(isFixed, wrist + (stayed - shoulder - wrist) * saturate(arm.worldFixed), wrist);
    }
    arm.wrist = select(stays, shortOfFullReach(wrist, length(arm.wrist), lengths.reach()), arm.wrist);
  }

  HandProbes probesOf(const SolvedArm& solved) const {
    const BoneFrame hand = chest.child(asSide(shoulder + solved.wrist), asSide(solved.hand));
    return {{hand.position, hand.toWorld(limbs.knuckle), hand.toWorld(fingertips[0]),
             hand.toWorld(fingertips[1])},
            chest.toWorld(asSide(shoulder + solved.elbow)),
            physique.handRadius};
  }

  /// Adds those of `spheres` that may be in each of the first `count` volumes. All lie within `reach` of
  /// `centre`.
  void addVolumes(std::span<const LaneVec3> spheres, std::span<const float> radii, float thickness,
                  LaneVec3 centre, float reach, int count, Escape& escape) const {
    const Lane margin = reach - min(escape.allowed, reach);
    for (int i = 0; i < count; ++i) {
      const Volume& volume = physique.volumes[i];
      const BoneFrame frame = trunk[volume.bone];
      const LaneVec3 local = frame.toLocal(centre) - limbs.boxes[i].centre;
      const Vec3 half = limbs.boxes[i].half;
      const LaneVec3 outside{max(abs(local.x) - half.x, 0), max(abs(local.y) - half.y, 0),
                             max(abs(local.z) - half.z, 0)};
      const LaneMask isNear = hn::Not(dot(outside, outside) > margin * margin);
      if (!anyOf(isNear)) continue;
      for (std::size_t k = 0; k < spheres.size(); ++k)
        addSphere(volume, frame, spheres[k], select(isNear, radii[k] * thickness, -1e3F), escape);
    }
  }

  Escape fromBody(const HandProbes& hand, Lane allowed) const {
    Escape escape(allowed, kPushSoftness * limbs.size);
    addVolumes(hand.centres, kProbeRadii, hand.thickness, hand.centres[1], limbs.handReach, kVolumeCount,
               escape);
    return escape;
  }

  /// Each arm's part of the way out of the other. One that is the host's leaves all of it to the other.
  LaneVec3 fromOtherArm(const HandProbes& own, const SolvedArm& solved) const {
    // How near to the midline, or past it, the two come together.
    const LaneVec3 outward = chest.rotation * LaneVec3{outwards(), 0, 0};
    const Lane inmost = min(shoulder.x + min(solved.elbow.x, solved.wrist.x) - physique.forearmRadius(),
                            dot(own.centres[1] - chest.position, outward) - limbs.handReach);
    const LaneMask isNear = inmost + swapped(inmost) < 0.05F * limbs.size;
    if (!anyOf(isNear)) return Vec3(0);
    HandProbes other{.elbow = swapped(own.elbow), .thickness = own.thickness};
    for (std::size_t i = 0; i < own.centres.size(); ++i) other.centres[i] = swapped(own.centres[i]);
    const auto wayOf = [](const Escape& escape) HWY_ATTR {
      return (escape.sum - swapped(escape.sum)) * (1 / max(escape.weight + swapped(escape.weight), 1e-30F));
    };
    const auto greater = [](Lane own) HWY_ATTR {
      const Lane gap = own - swapped(own);
      return (own + swapped(own) + root(gap * gap + 1e-4F) - 0.01F) * 0.5F;  // Without a corner.
    };
    Escape hands(greater(arm.handOverlap), 2 * own.thickness);
    addOtherHand(own, other, 1, hands);
    Escape forearms(greater(arm.forearmOverlap), 3 * physique.forearmRadius());
    addOtherForearm(physique, own, other, 1, forearms);
    const Lane yields = 1.001F - saturate(arm.hosted);
    return select(isNear, (wayOf(hands) + wayOf(forearms)) * (yields / (yields + swapped(yields))), Vec3(0));
  }

  /// An arm that is the host's stays where it is, however near the body.
  void push(LaneVec3 way) {
    way = way * yielding;
    const LaneMask moves = isNonZero(way);
    if (!anyOf(moves)) return;
    const LaneVec3 before = arm.wrist;
    shiftWrist(lengths, asSide(conjugate(chest.rotation) * way), arm);
    arm.wrist = select(moves, arm.wrist, before);
  }

  /// It keeps no state, and is continuous in its inputs.
  void avoid() {
    const SolvedArm solved = solveArm(lengths, arm);
    const HandProbes hand = probesOf(solved);
    const Escape body = fromBody(hand, arm.bodyOverlap);
    push(body.way() + fromOtherArm(hand, solved));

    Escape elbow(arm.elbowOverlap, 2 * kPushSoftness * limbs.size);
    addVolumes({&hand.elbow, 1}, std::array{1.0F}, physique.elbowRadius, hand.elbow, physique.elbowRadius,
               kChestVolume + 1, elbow);
    if (anyOf(elbow.weight > 0)) {
      LaneVec3 shift = asSide(conjugate(chest.rotation) * (elbow.way() * yielding));
      arm.swivel = select(elbow.weight > 0, arm.swivel + swivelFor(lengths, solved, shift), arm.swivel);
    }

    // One push leaves a hand that was deep inside somewhat short, since the hand turns as it goes.
    const Lane allowed = max(arm.bodyOverlap, 0);
    const Lane again = ease((body.deepest - allowed) * (1 / (1.5F * kPushSoftness * limbs.size)));
    if (anyOf(again > 0)) push(fromBody(probesOf(solveArm(lengths, arm)), allowed).way() * again);
  }

  void solve(const BoneFrame& unmovedChest) {
    followTorso(unmovedChest);
    arm.wrist = shortOfFullFold(arm.wrist, 0.3F * lengths.reach(), 0.24F * lengths.reach());
    avoid();
    int bone = kLeftShoulder;
    for (const LaneQuat& rotation : armRotations(arm, solveArm(lengths, arm)))
      batch.setRotation(kBones[bone++], asSide(rotation));
  }
};
