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

  /// Whether anything within `reach` of `centre` may be deeper in a volume than is `allowed`.
  LaneMask isNear(int volume, const BoneFrame& frame, LaneVec3 centre, float reach, Lane allowed) const {
    const Lane margin = reach - min(allowed, reach);
    const LaneVec3 local = frame.toLocal(centre) - limbs.boxes[volume].centre;
    const Vec3 half = limbs.boxes[volume].half;
    const LaneVec3 outside{max(abs(local.x) - half.x, 0), max(abs(local.y) - half.y, 0),
                           max(abs(local.z) - half.z, 0)};
    return hn::Not(dot(outside, outside) > margin * margin);
  }

  /// Few hands are near any one volume, so each that is has the lanes to itself, for its probes.
  Escape fromBody(const HandProbes& hand, Lane allowed, float softness) const {
    std::array<BoneFrame, kVolumeCount> frames;
    std::array<Lane, kVolumeCount> nearness;
    std::array<std::uint8_t, kVolumeCount> nearLanes{};
    unsigned anyLanes = 0;
    for (int i = 0; i < kVolumeCount; ++i) {
      frames[i] = trunk[physique.volumes[i].bone];
      const LaneMask near = isNear(i, frames[i], hand.centres[1], limbs.handReach, allowed);
      nearness[i] = select(near, 0, -1e3F);
      std::array<std::uint8_t, 8> bits;
      hn::StoreMaskBits(kWide, near, bits.data());
      anyLanes |= nearLanes[i] = bits[0];
    }
    Escape whole(allowed, softness);
    for (std::size_t first = 0; first < kProbeRadii.size() && anyLanes != 0; first += kCharacters) {
      using Lanes = std::array<Lane, kCharacters>;
      const auto probes = [&](auto valueOf) HWY_ATTR {
        Lanes values;
        for (int k = 0; k < kCharacters; ++k) values[k] = valueOf(first + k);
        return regrouped(values);
      };
      const Lanes x = probes([&](std::size_t k) HWY_ATTR { return hand.centres[k].x; });
      const Lanes y = probes([&](std::size_t k) HWY_ATTR { return hand.centres[k].y; });
      const Lanes z = probes([&](std::size_t k) HWY_ATTR { return hand.centres[k].z; });
      const Lane radii =
          probes([&](std::size_t k) HWY_ATTR { return Lane(kProbeRadii[k] * hand.thickness); })[0];
      std::array<Lanes, 5> found;
      for (int character = 0; character < kCharacters; ++character) {
        const auto own = [&](const Lane& v) HWY_ATTR { return ofCharacter(character, v); };
        Escape escape(own(allowed), softness);
        for (int i = 0; i < kVolumeCount && character < batch.count; ++i) {
          if ((nearLanes[i] >> 2 * character & 3) != 0)
            addSphere(physique.volumes[i], frames[i].picked(own), {x[character], y[character], z[character]},
                      radii + own(nearness[i]), escape);
        }
        int part = 0;
        for (const Lane& value : {escape.sum.x, escape.sum.y, escape.sum.z, escape.weight, escape.deepest})
          found[part++][character] = value;
      }
      for (Lanes& part : found) part = regrouped(part);
      for (int k = 0; k < kCharacters; ++k) {
        whole.sum = whole.sum + LaneVec3{found[0][k], found[1][k], found[2][k]};
        whole.weight = whole.weight + found[3][k];
        whole.deepest = max(whole.deepest, found[4][k]);
      }
    }
    return whole;
  }

  /// Each arm's part of the way out of the other. One that is the host's leaves all of it to the other.
  LaneVec3 fromOtherArm(const HandProbes& own, const SolvedArm& solved) const {
    // How near to the midline, or past it, the two come together.
    const LaneVec3 outward = chest.rotation * LaneVec3{outwards(), 0, 0};
    const Lane inmost = min(shoulder.x + min(solved.elbow.x, solved.wrist.x) - physique.forearmRadius(),
                            dot(own.centres[1] - chest.position, outward) - limbs.handReach);
    const LaneMask meet = inmost + swapped(inmost) < 0.05F * limbs.size;
    if (!anyOf(meet)) return Vec3(0);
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
    return select(meet, (wayOf(hands) + wayOf(forearms)) * (yields / (yields + swapped(yields))), Vec3(0));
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
    const float softness = kPushSoftness * limbs.size;
    const Escape body = fromBody(hand, arm.bodyOverlap, softness);
    push(body.way() + fromOtherArm(hand, solved));

    Escape elbow(arm.elbowOverlap, 2 * softness);
    for (int i = 0; i <= kChestVolume; ++i) {
      const BoneFrame& frame = trunk.spine[physique.volumes[i].bone];
      const LaneMask near = isNear(i, frame, hand.elbow, physique.elbowRadius, elbow.allowed);
      if (anyOf(near))
        addSphere(physique.volumes[i], frame, hand.elbow, select(near, physique.elbowRadius, -1e3F), elbow);
    }
    if (anyOf(elbow.weight > 0)) {
      LaneVec3 shift = asSide(conjugate(chest.rotation) * (elbow.way() * yielding));
      arm.swivel = select(elbow.weight > 0, arm.swivel + swivelFor(lengths, solved, shift), arm.swivel);
    }

    // One push leaves a hand that was deep inside somewhat short, since the hand turns as it goes.
    const Lane allowed = max(arm.bodyOverlap, 0);
    const Lane again = ease((body.deepest - allowed) * (1 / softness));
    if (anyOf(again > 0))
      push(fromBody(probesOf(solveArm(lengths, arm)), allowed, 0.6F * softness).way() * again);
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
