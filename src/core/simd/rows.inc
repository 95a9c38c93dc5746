// Between memory, where the four floats of a value make a row, and SIMD vectors.

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::Full128<float> kRow;
inline constexpr hn::CappedTag<float, 8> kWide;
using Row = hn::Vec<hn::Full128<float>>;
using Wide = hn::Vec<hn::CappedTag<float, 8>>;
inline constexpr int kWidth = sizeof(Wide) / sizeof(float);  ///< Four or eight.
inline constexpr int kRows = kWidth / 4;

inline Row loadRow(const void* row) { return hn::LoadU(kRow, static_cast<const float*>(row)); }
inline void storeRow(Row v, void* row) { hn::StoreU(v, kRow, static_cast<float*>(row)); }
inline Row rowOf(const Vec4& v) { return loadRow(&v); }

// Where a Wide holds one row, `first` and `last` are the same.
#if HWY_MAX_BYTES > 16
inline Wide loadWide(const void* first, const void* last) {
  return hn::Combine(kWide, loadRow(last), loadRow(first));
}
inline void storeWide(Wide rows, void* first, void* last) {
  storeRow(hn::LowerHalf(kRow, rows), first);
  storeRow(hn::UpperHalf(kRow, rows), last);
}
#else
inline Wide loadWide(const void* first, const void* /*last*/) { return loadRow(first); }
inline void storeWide(Wide rows, void* first, void* /*last*/) { storeRow(rows, first); }
#endif

struct Columns {
  Wide x, y, z, w;
};

/// Of each four lanes.
inline Columns transposed(Columns m) {
  const Wide a = hn::InterleaveLower(kWide, m.x, m.z);
  const Wide b = hn::InterleaveLower(kWide, m.y, m.w);
  const Wide c = hn::InterleaveUpper(kWide, m.x, m.z);
  const Wide d = hn::InterleaveUpper(kWide, m.y, m.w);
  return {hn::InterleaveLower(kWide, a, b), hn::InterleaveUpper(kWide, a, b),
          hn::InterleaveLower(kWide, c, d), hn::InterleaveUpper(kWide, c, d)};
}

/// `rowAt(lane)` gives the address of each lane's four floats.
template <typename RowAt>
Columns loadColumns(RowAt rowAt) {
  const auto rows = [&](int i) HWY_ATTR { return loadWide(rowAt(i), rowAt(i + kWidth - 4)); };
  return transposed({rows(0), rows(1), rows(2), rows(3)});
}

template <typename RowAt>
void storeColumns(Columns columns, RowAt rowAt) {
  const Columns rows = transposed(columns);
  const auto store = [&](Wide v, int i) HWY_ATTR { storeWide(v, rowAt(i), rowAt(i + kWidth - 4)); };
  store(rows.x, 0);
  store(rows.y, 1);
  store(rows.z, 2);
  store(rows.w, 3);
}
