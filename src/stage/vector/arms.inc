// body/ik/arm.cpp's solveArm and poseArm with keepHandsClear between them, for both arms at once.

inline void poseFingers(Side side, const HandShape& fingers, HumanPose& pose) {
  const Wide mirror = all<Wide>(outward(side));
  for (int next = 0; next < kFingerBoneCount; next += kWidth) {
    const int first = std::min(next, kFingerBoneCount - kWidth);
    const Quats<Wide> v = loadRows(&fingers[first], 3);
    storeRows(fromRotationVector(Vec3s<Wide>{v.x, v.y * mirror, v.z * mirror}),
              &pose.rotation[onSide(side, kLeftThumbMetacarpal) + first]);
  }
}

class ArmLanes {
 public:
  explicit ArmLanes(const Physique& physique)
      : avoidance_(physique),
        clavicleRoot_(asSides(offsetsOf(physique.body, kLeftShoulder))),
        clavicle_(asSides(offsetsOf(physique.body, kLeftUpperArm))),
        bones_(halves(length(offsetsOf(physique.body, kLeftLowerArm)),
                      length(offsetsOf(physique.body, kLeftHand)))),
        reach_(bones_ + halvesSwapped(bones_)),
        nearest_(hn::Abs(bones_ - halvesSwapped(bones_)) + 0.02F * reach_),
        unswivelled_(frameFromXY(kMiddleOfReach, glm::cross(kMiddleOfReach, -kY))) {
    const Body& body = physique.body;
    const Quad scale = all<Quad>(physique.handScale);
    palm_ = offsetsOf(body, kLeftMiddleProximal) * halves(all<Quad>(0), scale);
    knuckles_ =
        each<halves>(offsetsOf(body, kLeftIndexProximal), offsetsOf(body, kLeftLittleProximal)) * scale;
    for (int segment = 0; segment < 3; ++segment) {
      const auto lengths = [&](int finger) HWY_ATTR {
        return pairOf([&](Side side) {
          const Bone bone = fingerBone(side, finger, segment);
          return std::abs((segment < 2 ? body.joint[bone + 1] : body.fingertip[side][finger]).x -
                          body.joint[bone].x);
        });
      };
      segments_[segment] = halves(lengths(1), lengths(4)) * outwards() * scale;
    }
  }

  void pose(const Trunk& trunk, const PerSide<ArmPose>& arms, HumanPose& pose) const {
    static_assert(offsetof(ArmPose, swivel) == 12 && offsetof(ArmPose, upperRoll) == 16 &&
                  offsetof(ArmPose, deviation) == 28 && offsetof(ArmPose, clavicle) == 36);
    const auto& [left, right] = arms;
    for (const Side side : kSides) poseFingers(side, arms[side].fingers, pose);
    const Quats<Quad> place = loadPair(&left.wrist, &right.wrist);
    const auto [upperRoll, forearmRoll, twist, deviation] = loadPair(&left.upperRoll, &right.upperRoll);
    const Quats<Quad> rest = loadPair(&left.extension, &right.extension);

    const Hinges<Quad> swivelAndTwist = hingesOf(halves(place.w, twist));
    const Quats<Quad> swivelled = each<firstHalf>(thenAboutX(all<Quad>(unswivelled_), swivelAndTwist));
    Vec3s<Quad> wrist = shortOfFullFold(place.xyz());
    Solved solved = solve(wrist, swivelled);

    const Quats<Quad> clavicleAndBend = fromRotationVector(
        each<halves>(Vec3s<Quad>{rest.y, rest.z, rest.w}, Vec3s<Quad>{all<Quad>(0), deviation, rest.x}));
    const Quats<Quad> clavicle = each<firstHalf>(clavicleAndBend);
    const Quats<Quad> hand = each<secondHalf>(afterAboutX(swivelAndTwist, clavicleAndBend));

    const Quats<Quad> chest = all<Quad>(trunk[kUpperChest].rotation);
    const Vec3s<Quad> origin = all<Quad>(trunk[kUpperChest].position) +
                               chest * asSides(clavicleRoot_ + clavicle * clavicle_ + solved.wrist);
    const Quats<Quad> handInWorld = chest * asSides(each<secondHalf>(solved.bones) * hand);
    const ProbeLanes probes{origin + handInWorld * palm_, origin + handInWorld * fingertips(pose)};
    const Quad bodyOverlap = loadPair(&left.bodyOverlap, &right.bodyOverlap).x;
    if (Vec3s<Quad> way;
        avoidance_.escape(trunk, probes, bodyOverlap, std::max(left.handOverlap, right.handOverlap), way))
      solved = solve(shifted(wrist, asSides(inverse(chest) * way)), swivelled);

    const Hinges<Quad> rolls = hingesOf(halves(upperRoll, forearmRoll));
    const Quats<Quad> rolled = thenAboutX(solved.bones, rolls);
    const Quats<Quad> parents = each<halves>(clavicle, each<firstHalf>(rolled));
    storeBones(asSides(inverse(parents) * rolled), kLeftUpperArm, kLeftLowerArm, pose);
    storeBones(asSides(each<halves>(clavicle, afterAboutX({hn::Neg(rolls.sine), rolls.cosine}, hand))),
               kLeftShoulder, kLeftHand, pose);
  }

 private:
  struct Solved {
    Vec3s<Quad> wrist;
    Quats<Quad> bones;  ///< The upper arms, then the forearms.
  };

  static Quats<Quad> afterAboutX(Hinges<Quad> h, Quats<Quad> q) {
    return {h.cosine * q.x + h.sine * q.w, h.cosine * q.y - h.sine * q.z, h.cosine * q.z + h.sine * q.y,
            h.cosine * q.w - h.sine * q.x};
  }

  Vec3s<Quad> shortOfFullFold(Vec3s<Quad> wrist) const {
    if (!anyAbove(0.09F * reach_ * reach_, dot(wrist, wrist))) return wrist;
    wrist.z = wrist.z + 1e-7F;  // A wrist on the shoulder goes forwards.
    const Quad distance = length(wrist);
    return wrist * (hn::Neg(softLimit(hn::Neg(distance), -0.3F * reach_, -0.24F * reach_)) / distance);
  }

  /// Each bone is the plane of the arm, turned about the elbow's hinge by its corner of the triangle.
  Solved solve(Vec3s<Quad> wrist, Quats<Quad> swivelled) const {
    const Quad away = length(wrist);
    const Quats<Quad> plane = rotationBetween(all<Quad>(kMiddleOfReach), wrist, away) * swivelled;
    const Quad distance = hn::Min(hn::Max(away, nearest_), reach_);
    const Quad sineSquared =
        (reach_ - distance) * (halvesSwapped(bones_) + distance - bones_) / (4 * distance * bones_);
    return {wrist * (distance / away),
            thenAboutY(plane, {root(sineSquared) * rowOf({1, 1, -1, -1}), root(1 - sineSquared)})};
  }

  /// In each hand's own frame.
  Vec3s<Quad> fingertips(const HumanPose& pose) const {
    Vec3s<Quad> tip = all<Quad>(Vec3(0));
    for (int segment = 2; segment >= 0; --segment) {
      const auto turn = [&](Side side, int finger) {
        return &pose.rotation[fingerBone(side, finger, segment)];
      };
      tip.x = tip.x + segments_[segment];
      tip = loadFour(turn(kLeft, 1), turn(kRight, 1), turn(kLeft, 4), turn(kRight, 4)) * tip;
    }
    return knuckles_ + tip;
  }

  /// As shiftWrist.
  Vec3s<Quad> shifted(Vec3s<Quad> wrist, Vec3s<Quad> shift) const {
    const Quad before = length(wrist);
    const Vec3s<Quad> moved = wrist + shift;
    const Quad after = length(moved);
    const Quad swung = before + (after - before) * ease(5 - before * (5 / reach_));
    return moved * (softLimit(swung, before, before + (reach_ - before) * 0.7F) / after);
  }

  AvoidanceLanes avoidance_;
  Vec3s<Quad> clavicleRoot_;  ///< From the chest, as a left arm.
  Vec3s<Quad> clavicle_;
  Quad bones_;  ///< The lengths of the upper arms, then the forearms.
  Quad reach_;
  Quad nearest_;
  Quat unswivelled_;  ///< The plane of an arm that points to the middle of its reach.
  Vec3s<Quad> palm_;  ///< In each hand's own frame, as in ProbeLanes.
  Vec3s<Quad> knuckles_;
  Quad segments_[3];  ///< Of the index fingers, then the little ones, along X.
};
