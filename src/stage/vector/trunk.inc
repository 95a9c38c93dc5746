// Chains of bones, where each waits for its parent. Here a vector holds one whole rotation or position.

inline Quad product(Quad a, Quad b) {
  return (hn::Broadcast<3>(a) * b + hn::Broadcast<0>(a) * (hn::Shuffle0123(b) * rowOf({1, -1, 1, -1}))) +
         (hn::Broadcast<1>(a) * (hn::Shuffle1032(b) * rowOf({1, 1, -1, -1})) +
          hn::Broadcast<2>(a) * (hn::Shuffle2301(b) * rowOf({-1, 1, 1, -1})));
}

inline Quad conjugate(Quad q) { return q * rowOf({-1, -1, -1, 1}); }

inline Quad rotated(Quad q, Quad v) {
  static constexpr std::array<std::int32_t, 4> kYzx{1, 2, 0, 3};
  const auto yzx = [](Quad a)
                       HWY_ATTR { return hn::TableLookupLanes(a, hn::SetTableIndices(kQuad, kYzx.data())); };
  const auto crossed = [&](Quad a) HWY_ATTR { return yzx(q * yzx(a) - yzx(q) * a); };
  const Quad t = crossed(v + v);
  return v + hn::Broadcast<3>(q) * t + crossed(t);
}

/// A BoneFrame. The last lane of the position means nothing.
struct FrameRows {
  Quad position;
  Quad rotation;

  FrameRows child(Quad offset, const Quat& turn) const {
    return {position + rotated(rotation, offset), product(rotation, loadRow(&turn))};
  }

  void store(BoneFrame& frame) const {
    storeRow(position, &frame);
    storeRow(rotation, &frame.rotation);
  }
};

inline FrameRows hipsOf(const HumanPose& pose) { return {loadRow(&pose), loadRow(&pose.rotation[kHips])}; }

inline void blendTrunks(const HumanPose& from, const HumanPose& to, float amount, HumanPose& pose) {
  const auto dots = [](Wide a, Wide b) HWY_ATTR {
    const Wide pairs = a * b + hn::Shuffle2301(a * b);
    return pairs + hn::Shuffle1032(pairs);
  };
  const auto blendFrom = [&](int bone) HWY_ATTR {
    const Wide a = hn::LoadU(kWide, &from.rotation[bone].x);
    const Wide b = hn::LoadU(kWide, &to.rotation[bone].x);
    const Wide chord = a * (1 - amount) + b * hn::CopySignToAbs(all<Wide>(amount), dots(a, b));
    hn::StoreU(chord / hn::Sqrt(dots(chord, chord)), kWide, &pose.rotation[bone].x);
  };
  storeRow(loadRow(&from) + (loadRow(&to) - loadRow(&from)) * amount, &pose);
  for (int bone = kHips; bone <= kLeftToes; bone += kRows) blendFrom(bone);
  for (int bone = kRightEye; bone <= kRightToes; bone += kRows)
    blendFrom(std::min(bone, kRightToes + 1 - kRows));
}

class TrunkLanes {
 public:
  explicit TrunkLanes(const Body& body) : legLength_(body.legLength()) {
    for (int bone = kHips; bone <= kHead; ++bone)
      spine_[bone] = Vec4(body.offset(static_cast<Bone>(bone)), 0);
    for (const Side side : kSides) thighs_[side] = Vec4(body.offset(onSide(side, kLeftUpperLeg)), 0);
  }

  void bend(const TorsoOffset& offset, HumanPose& pose) const {
    static_assert(sizeof(TorsoOffset) >= offsetof(TorsoOffset, turns) + 8 * sizeof(Vec3) + sizeof(float));
    storeRow(loadRow(&pose) + loadRow(&offset) * rowOf(Vec4(Vec3(legLength_), 0)), &pose);
    for (int bone = kHips; bone <= kHead; bone += kWidth) {
      const Wide inTorso = hn::IfThenElseZero(hn::FirstN(kWide, kHead + 1 - bone), all<Wide>(1));
      const Quats<Wide> turns = fromRotationVector(loadRows(&offset.turns[bone], 3).xyz() * inTorso);
      storeRows(loadRows(&pose.rotation[bone], 4) * turns, &pose.rotation[bone]);
    }
  }

  void placeTorso(const HumanPose& pose, Trunk& trunk) const {
    const FrameRows hips = hipsOf(pose);
    hips.store(trunk.spine[kHips]);
    placeSpine<kSpine, kUpperChest>(hips, pose, trunk);
    for (const Side side : kSides)
      hips.child(rowOf(thighs_[side]), pose.rotation[onSide(side, kLeftUpperLeg)]).store(trunk.thighs[side]);
  }

  void placeHead(const HumanPose& pose, Trunk& trunk) const {
    const BoneFrame& chest = trunk.spine[kUpperChest];
    placeSpine<kNeck, kHead>({loadRow(&chest), loadRow(&chest.rotation)}, pose, trunk);
  }

 private:
  template <int kFirst, int kLast>
  void placeSpine(FrameRows parent, const HumanPose& pose, Trunk& trunk) const {
    const FrameRows frame = parent.child(rowOf(spine_[kFirst]), pose.rotation[kFirst]);
    frame.store(trunk.spine[kFirst]);
    if constexpr (kFirst < kLast) placeSpine<kFirst + 1, kLast>(frame, pose, trunk);
  }

  std::array<Vec4, kHead + 1> spine_{};  ///< Each joint from its parent.
  PerSide<Vec4> thighs_{};
  float legLength_;
};
