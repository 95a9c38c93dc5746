// The body's types for several characters at once. A character has two neighbouring lanes, left and then
// right. What belongs to neither side is the same in both.

inline constexpr int kCharacters = kWidth / 2;

inline Lane outwards() { return std::array{1.0F, -1.0F}; }

/// Between the left-arm convention and each side's own.
inline LaneVec3 asSide(LaneVec3 v) { return {v.x * outwards(), v.y, v.z}; }
inline LaneQuat asSide(LaneQuat q) { return {q.w, q.x, q.y * outwards(), q.z * outwards()}; }

inline Lane ofSide(Side side, Lane v) { return side == kLeft ? hn::DupEven(v.v) : hn::DupOdd(v.v); }

/// Turns vectors that each hold one value of every character into ones that each hold every value of one
/// character. It is its own inverse.
inline std::array<Lane, kCharacters> regrouped(const std::array<Lane, kCharacters>& values) {
  constexpr hn::Repartition<std::uint64_t, decltype(kWide)> kPairs;
  const auto lower = [&](int i) HWY_ATTR {
    return hn::BitCast(kWide, hn::InterleaveLower(kPairs, hn::BitCast(kPairs, values[i].v),
                                                  hn::BitCast(kPairs, values[i + 1].v)));
  };
  const auto upper = [&](int i) HWY_ATTR {
    return hn::BitCast(kWide, hn::InterleaveUpper(kPairs, hn::BitCast(kPairs, values[i].v),
                                                  hn::BitCast(kPairs, values[i + 1].v)));
  };
#if HWY_MAX_BYTES > 16
  return {hn::ConcatLowerLower(kWide, lower(2), lower(0)), hn::ConcatLowerLower(kWide, upper(2), upper(0)),
          hn::ConcatUpperUpper(kWide, lower(2), lower(0)), hn::ConcatUpperUpper(kWide, upper(2), upper(0))};
#else
  return {lower(0), upper(0)};
#endif
}

/// One character's two lanes, throughout.
inline Lane ofCharacter(int character, const Lane& v) {
  return std::bit_cast<std::array<std::array<float, 2>, kCharacters>>(v)[character];
}

struct BoneFrame {
  LaneVec3 position;
  LaneQuat rotation;

  LaneVec3 toWorld(LaneVec3 local) const { return position + rotation * local; }
  LaneVec3 toLocal(LaneVec3 world) const { return conjugate(rotation) * (world - position); }
  BoneFrame child(LaneVec3 offset, LaneQuat turn) const { return {toWorld(offset), rotation * turn}; }

  BoneFrame of(Side side) const {
    return picked([&](Lane v) HWY_ATTR { return ofSide(side, v); });
  }

  template <typename Pick>
  BoneFrame picked(Pick own) const {
    return {{own(position.x), own(position.y), own(position.z)},
            {own(rotation.w), own(rotation.x), own(rotation.y), own(rotation.z)}};
  }
};

struct Trunk {
  std::array<BoneFrame, kHead + 1> spine;
  BoneFrame thigh;

  BoneFrame operator[](Bone bone) const { return bone <= kHead ? spine[bone] : thigh.of(sideOf(bone)); }
};

struct ArmLengths {
  Lane upper, lower;

  Lane reach() const { return upper + lower; }
};

struct ArmPose {
  LaneVec3 wrist, clavicle;
  Lane swivel, upperRoll, forearmRoll, twist, deviation, extension;
  Lane bodyOverlap, handOverlap, contact, worldFixed, forearmOverlap, elbowOverlap, hosted;
};

struct SolvedArm {
  LaneVec3 elbow, wrist;
  LaneQuat upper, lower, hand;
};

struct HandProbes {
  std::array<LaneVec3, 4> centres;
  LaneVec3 elbow;
  float thickness;
};

struct SurfaceDistance {
  Lane distance;
  LaneVec3 normal;
};

/// Carries goals into lanes, and rotations back.
struct Batch {
  const Physique& physique;
  const LimbMeasures& limbs;
  int count;
  std::array<Goals*, kCharacters> solved;  ///< Where there are too few, the rest lead nowhere.
  std::array<Goals*, kCharacters> goals;   ///< Where there are too few, the last is repeated.

  /// `rowOf(goals, side)` gives the address of four floats.
  template <typename RowOf>
  Columns load(RowOf rowOf) const {
    return loadColumns([&](int lane) { return rowOf(*goals[lane / 2], kSides[lane % 2]); });
  }

  /// Sets `fourth` to the float that follows.
  template <typename RowOf>
  LaneVec3 loadVector(RowOf rowOf, Lane* fourth = nullptr) const {
    const Columns columns = load(rowOf);
    if (fourth != nullptr) *fourth = columns.w;
    return {columns.x, columns.y, columns.z};
  }

  /// `bone` is a left one, or of neither side.
  LaneQuat rotation(Bone bone) const {
    return load(
        [&](Goals& own, Side side) { return &own.pose.rotation[isSided(bone) ? onSide(side, bone) : bone]; });
  }

  void setRotation(Bone bone, LaneQuat rotation) const {
    storeColumns(rotation.columns(), [&](int lane) {
      return &solved[lane / 2]->pose.rotation[isSided(bone) ? onSide(kSides[lane % 2], bone) : bone];
    });
  }
};
