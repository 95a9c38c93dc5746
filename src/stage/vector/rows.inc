// Between memory, where the four floats of a value make a row, and lanes.

inline Quad loadRow(const void* row) { return hn::LoadU(kQuad, static_cast<const float*>(row)); }
inline void storeRow(Quad v, void* row) { hn::StoreU(v, kQuad, static_cast<float*>(row)); }
inline Quad rowOf(const Vec4& v) { return loadRow(&v); }

/// Of each four lanes.
template <Lanes V>
Quats<V> transposed(Quats<V> m) {
  const hn::DFromV<V> d;
  const V a = hn::InterleaveLower(d, m.x, m.z);
  const V b = hn::InterleaveLower(d, m.y, m.w);
  const V c = hn::InterleaveUpper(d, m.x, m.z);
  const V e = hn::InterleaveUpper(d, m.y, m.w);
  return {hn::InterleaveLower(d, a, b), hn::InterleaveUpper(d, a, b), hn::InterleaveLower(d, c, e),
          hn::InterleaveUpper(d, c, e)};
}

/// How many Wide vectors eight values take.
inline constexpr int kParts = 8 / kWidth;

#if HWY_MAX_BYTES > 16
inline Wide widened(Quad low, Quad high, int /*part*/) { return hn::Combine(kWide, high, low); }
inline Quad folded(Wide v) { return hn::LowerHalf(kQuad, v) + hn::UpperHalf(kQuad, v); }
#else
inline Wide widened(Quad low, Quad high, int part) { return part == 0 ? low : high; }
inline Quad folded(Wide v) { return v; }
#endif

inline Vec3s<Wide> widened(Vec3s<Quad> low, Vec3s<Quad> high, int part) {
  return {widened(low.x, high.x, part), widened(low.y, high.y, part), widened(low.z, high.z, part)};
}

/// How many rows a Wide holds. Where that is one, `first` and `last` below are the same.
inline constexpr int kRows = kWidth / 4;

inline Wide loadWide(const void* first, const void* last) {
  return widened(loadRow(first), loadRow(last), 0);
}

inline void storeWide(Wide rows, void* first, [[maybe_unused]] void* last) {
#if HWY_MAX_BYTES > 16
  storeRow(hn::LowerHalf(kQuad, rows), first);
  storeRow(hn::UpperHalf(kQuad, rows), last);
#else
  storeRow(rows, first);
#endif
}

/// Spares the multiplication that an index takes.
template <typename Value>
Value& atByte(Value* first, std::uint32_t offset) {
  using Byte = std::conditional_t<std::is_const_v<Value>, const std::byte, std::byte>;
  return *reinterpret_cast<Value*>(reinterpret_cast<Byte*>(first) + offset);
}

inline Quats<Quad> columnsOf(const Mat4& m) { return {rowOf(m[0]), rowOf(m[1]), rowOf(m[2]), rowOf(m[3])}; }

/// A matrix times a row, in each four lanes.
template <Lanes V>
V combination(Quats<V> columns, V v) {
  return columns.x * hn::Broadcast<0>(v) + columns.y * hn::Broadcast<1>(v) + columns.z * hn::Broadcast<2>(v) +
         columns.w * hn::Broadcast<3>(v);
}

template <Lanes V>
V transformedPoint(Quats<V> columns, V v) {
  return columns.w + columns.x * hn::Broadcast<0>(v) + columns.y * hn::Broadcast<1>(v) +
         columns.z * hn::Broadcast<2>(v);
}

/// kWidth rows, `stride` floats apart. The rows of Vec3s overlap, so a float must follow the last.
inline Quats<Wide> loadRows(const void* first, std::ptrdiff_t stride) {
  const auto rows = [&](int i) HWY_ATTR {
    const float* row = static_cast<const float*>(first) + i * stride;
    return loadWide(row, row + (kWidth - 4) * stride);
  };
  return transposed<Wide>({rows(0), rows(1), rows(2), rows(3)});
}

inline void storeRows(Quats<Wide> lanes, Quat* first) {
  const Quats<Wide> rows = transposed(lanes);
#if HWY_MAX_BYTES > 16
  hn::StoreU(hn::ConcatLowerLower(kWide, rows.y, rows.x), kWide, &first[0].x);
  hn::StoreU(hn::ConcatLowerLower(kWide, rows.w, rows.z), kWide, &first[2].x);
  hn::StoreU(hn::ConcatUpperUpper(kWide, rows.y, rows.x), kWide, &first[4].x);
  hn::StoreU(hn::ConcatUpperUpper(kWide, rows.w, rows.z), kWide, &first[6].x);
#else
  storeRow(rows.x, first);
  storeRow(rows.y, first + 1);
  storeRow(rows.z, first + 2);
  storeRow(rows.w, first + 3);
#endif
}
