// Limbs go in pairs: the lanes are left, right, left, right. The two halves are alike, or else hold two
// things for which the arithmetic is the same, such as the thighs and the shins.

inline Quad halves(Quad first, Quad second) { return hn::ConcatUpperLower(kQuad, second, first); }
inline Quad firstHalf(Quad v) { return hn::ConcatLowerLower(kQuad, v, v); }
inline Quad secondHalf(Quad v) { return hn::ConcatUpperUpper(kQuad, v, v); }
inline Quad halvesSwapped(Quad v) { return hn::Shuffle1032(v); }
inline Quad sidesSwapped(Quad v) { return hn::Shuffle2301(v); }
inline Quad outwards() { return rowOf({1, -1, 1, -1}); }

/// Does one of the above to every component.
template <auto kChange, typename... Values>
auto each(Values... values) {
  if constexpr ((std::same_as<Values, Quats<Quad>> && ...)) {
    return Quats<Quad>{kChange(values.x...), kChange(values.y...), kChange(values.z...),
                       kChange(values.w...)};
  } else {
    return Vec3s<Quad>{kChange(values.x...), kChange(values.y...), kChange(values.z...)};
  }
}

inline Quats<Quad> loadFour(const void* a, const void* b, const void* c, const void* d) {
  return transposed<Quad>({loadRow(a), loadRow(b), loadRow(c), loadRow(d)});
}

inline Quats<Quad> loadPair(const void* left, const void* right) {
  const Quad low = hn::InterleaveLower(kQuad, loadRow(left), loadRow(right));
  const Quad high = hn::InterleaveUpper(kQuad, loadRow(left), loadRow(right));
  return {firstHalf(low), secondHalf(low), firstHalf(high), secondHalf(high)};
}

inline Quats<Quad> loadBones(const HumanPose& pose, Bone left) {
  return loadPair(&pose.rotation[left], &pose.rotation[onSide(kRight, left)]);
}

/// `first` and `second` are the left bones that the halves go to.
inline void storeBones(Quats<Quad> lanes, Bone first, Bone second, HumanPose& pose) {
  const Quats<Quad> rows = transposed(lanes);
  storeRow(rows.x, &pose.rotation[first]);
  storeRow(rows.y, &pose.rotation[onSide(kRight, first)]);
  storeRow(rows.z, &pose.rotation[second]);
  storeRow(rows.w, &pose.rotation[onSide(kRight, second)]);
}

/// What `valueOf(side)` gives: a float or a Vec3.
template <typename ValueOf>
auto pairOf(ValueOf valueOf) {
  const auto left = valueOf(kLeft);
  const auto right = valueOf(kRight);
  if constexpr (std::same_as<decltype(left), const float>) {
    return rowOf({left, right, left, right});
  } else {
    const Vec4 rows[] = {Vec4(left, 0), Vec4(right, 0)};
    return loadPair(&rows[0], &rows[1]).xyz();
  }
}

/// Between the left-arm convention and each side's own.
inline Vec3s<Quad> asSides(Vec3s<Quad> v) { return {v.x * outwards(), v.y, v.z}; }
inline Quats<Quad> asSides(Quats<Quad> q) { return {q.x, q.y * outwards(), q.z * outwards(), q.w}; }

inline Vec3s<Quad> offsetsOf(const Body& body, Bone left) {
  return pairOf([&](Side side) { return body.offset(onSide(side, left)); });
}
