// body/ik/leg.cpp's plantFeet, for both legs at once and in the frame of the hips.

class LegLanes {
 public:
  explicit LegLanes(const Body& body)
      : hip_(offsetsOf(body, kLeftUpperLeg)),
        bones_(each<halves>(offsetsOf(body, kLeftLowerLeg), offsetsOf(body, kLeftFoot))),
        thigh_(firstHalf(length(bones_))),
        shin_(secondHalf(length(bones_))) {}

  void keepFeet(const BoneFrame& before, HumanPose& pose) const {
    const Quats<Quad> thigh = loadBones(pose, kLeftUpperLeg);
    const Quats<Quad> shin = thigh * loadBones(pose, kLeftLowerLeg);
    const Quats<Quad> turns = each<halves>(thigh, shin);
    const Vec3s<Quad> bones = turns * bones_;
    const Vec3s<Quad> ankle = bones + each<halvesSwapped>(bones);

    const Quats<Quad> hips = all<Quad>(pose.rotation[kHips]);
    const Quats<Quad> hipsBefore = all<Quad>(before.rotation);
    Vec3s<Quad> span =
        all<Quad>(before.position) - all<Quad>(pose.hips) - hips * hip_ + hipsBefore * (hip_ + ankle);
    const Quad sink = sinkFor(span);
    span.y = span.y + sink;
    storeRow(loadRow(&pose) - sink * rowOf({0, 1, 0, 0}), &pose);

    // A straight leg bends towards its kneecap.
    const Vec3s<Quad> toAnkle = unit(ankle);
    const Vec3s<Quad> kneecap = each<firstHalf>(bones) + axisZ(thigh) * (0.05F * thigh_);
    const Vec3s<Quad> bent = unit(kneecap - toAnkle * dot(kneecap, toAnkle));

    const Quad away = length(span);
    const Vec3s<Quad> toFoot = (inverse(hips) * span) * (1 / away);
    const Vec3s<Quad> forwards =
        bent - (toAnkle + toFoot) * (dot(bent, toFoot) / atLeast(1e-6F, 1 + dot(toAnkle, toFoot)));
    const Quad distance = hn::Min(hn::Max(away, hn::Abs(thigh_ - shin_) + 1e-3F), thigh_ + shin_);
    const Quad along = (distance * distance + thigh_ * thigh_ - shin_ * shin_) / (distance + distance);
    const Quad aside = root(thigh_ * thigh_ - along * along);
    const Vec3s<Quad> goals =
        toFoot * halves(along, distance - along) + forwards * halves(aside, hn::Neg(aside));

    const Quad lengths = halves(thigh_, shin_);
    const Quats<Quad> turned = rotationBetween(bones, goals, lengths * lengths) * turns;
    const Quats<Quad> foot = (inverse(hips) * hipsBefore) * (shin * loadBones(pose, kLeftFoot));
    storeBones(each<firstHalf>(turned), kLeftUpperLeg, kLeftUpperLeg, pose);
    storeBones(inverse(turned) * each<halves>(each<secondHalf>(turned), foot), kLeftLowerLeg, kLeftFoot,
               pose);
  }

 private:
  static Vec3s<Quad> axisZ(Quats<Quad> q) {
    return {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)};
  }

  /// How far the hips must come down for both legs to `span` the way to their feet.
  Quad sinkFor(Vec3s<Quad> span) const {
    const Quad leg = thigh_ + shin_;
    if (!anyAbove(dot(span, span), leg * leg)) return all<Quad>(0);
    const Quad height = root(leg * leg - span.x * span.x - span.z * span.z);
    const Quad sink = atLeast(0, (hn::Neg(span.y) - height) * ease(height * (4 / leg) - 2));
    return hn::Max(sink, sidesSwapped(sink));
  }

  Vec3s<Quad> hip_;    ///< Its joint, from the hips.
  Vec3s<Quad> bones_;  ///< The thighs, then the shins.
  Quad thigh_;         ///< Lengths.
  Quad shin_;
};
