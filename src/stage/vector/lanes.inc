// core/math.hpp for several values at once.

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::Full128<float> kQuad;
inline constexpr hn::CappedTag<float, 8> kWide;
using Quad = hn::Vec<hn::Full128<float>>;
using Wide = hn::Vec<hn::CappedTag<float, 8>>;  ///< Four lanes or eight.
inline constexpr int kWidth = sizeof(Wide) / sizeof(float);

template <typename V>
concept Lanes = std::same_as<V, Quad> || std::same_as<V, Wide>;

template <Lanes V>
V all(float x) {
  return hn::Set(hn::DFromV<V>(), x);
}

/// A class, since Clang will not consider an operator that might have no class among its operands.
struct Scalar {
  Scalar(float x) : value(x) {}
  float value;
};

// clang-format off
template <Lanes V> V operator+(V a, Scalar b) { return a + all<V>(b.value); }
template <Lanes V> V operator-(V a, Scalar b) { return a - all<V>(b.value); }
template <Lanes V> V operator*(V a, Scalar b) { return a * all<V>(b.value); }
template <Lanes V> V operator+(Scalar a, V b) { return all<V>(a.value) + b; }
template <Lanes V> V operator-(Scalar a, V b) { return all<V>(a.value) - b; }
template <Lanes V> V operator*(Scalar a, V b) { return all<V>(a.value) * b; }
template <Lanes V> V operator/(Scalar a, V b) { return all<V>(a.value) / b; }
template <Lanes V> V atLeast(float least, V v) { return hn::Max(v, all<V>(least)); }
template <Lanes V> V atMost(float most, V v) { return hn::Min(v, all<V>(most)); }
template <Lanes V> V saturate(V v) { return atMost(1, atLeast(0, v)); }
template <Lanes V> bool anyAbove(V a, V b) { return !hn::AllFalse(hn::DFromV<V>(), a > b); }
// clang-format on

/// Zero for what rounding has made negative.
template <Lanes V>
V root(V v) {
  return hn::Sqrt(atLeast(0, v));
}

template <Lanes V>
V ease(V x) {
  const V u = saturate(x);
  return u * u * u * (10 + u * (6 * u - 15));
}

template <Lanes V>
V softLimit(V x, V knee, V limit) {
  const V range = atLeast(1e-12F, limit - knee);
  const V u = atMost(kTanhIsOne, atLeast(0, x - knee) / range);
  const V s = u * u;
  return hn::Min(x, knee) +
         range * u * (135135 + s * (17325 + s * (378 + s))) / (135135 + s * (62370 + s * (3150 + s * 28)));
}

template <Lanes V>
struct Vec3s {
  V x, y, z;
};

template <Lanes V>
struct Quats {
  V x, y, z, w;

  Vec3s<V> xyz() const { return {x, y, z}; }
};

// clang-format off
template <Lanes V> Vec3s<V> all(const Vec3& v) { return {all<V>(v.x), all<V>(v.y), all<V>(v.z)}; }
template <Lanes V> Quats<V> all(const Quat& q) { return {all<V>(q.x), all<V>(q.y), all<V>(q.z), all<V>(q.w)}; }
template <Lanes V> Vec3s<V> operator+(Vec3s<V> a, Vec3s<V> b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
template <Lanes V> Vec3s<V> operator-(Vec3s<V> a, Vec3s<V> b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
template <Lanes V> Vec3s<V> operator*(Vec3s<V> a, Vec3s<V> b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
template <Lanes V> Vec3s<V> operator*(Vec3s<V> a, V b) { return {a.x * b, a.y * b, a.z * b}; }
template <Lanes V> V dot(Vec3s<V> a, Vec3s<V> b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
// clang-format on

template <Lanes V>
Vec3s<V> cross(Vec3s<V> a, Vec3s<V> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Never zero, so that it can be divided by.
template <Lanes V>
V length(Vec3s<V> v) {
  return hn::Sqrt(atLeast(1e-14F, dot(v, v)));
}

template <Lanes V>
Vec3s<V> unit(Vec3s<V> v) {
  return v * (1 / length(v));
}

template <Lanes V>
Quats<V> operator*(Quats<V> a, Quats<V> b) {
  return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
          a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// The opposite of the conjugate, which is the same rotation.
template <Lanes V>
Quats<V> inverse(Quats<V> q) {
  return {q.x, q.y, q.z, hn::Neg(q.w)};
}

template <Lanes V>
Vec3s<V> operator*(Quats<V> q, Vec3s<V> v) {
  const Vec3s<V> half = cross(q.xyz(), v);
  const Vec3s<V> t = half + half;
  return {v.x + q.w * t.x + q.y * t.z - q.z * t.y, v.y + q.w * t.y + q.z * t.x - q.x * t.z,
          v.z + q.w * t.z + q.x * t.y - q.y * t.x};
}

/// A rotation about one axis: the sine and cosine of half its angle.
template <Lanes V>
struct Hinges {
  V sine, cosine;
};

template <Lanes V>
Quats<V> thenAboutX(Quats<V> q, Hinges<V> h) {
  return {q.x * h.cosine + q.w * h.sine, q.y * h.cosine + q.z * h.sine, q.z * h.cosine - q.y * h.sine,
          q.w * h.cosine - q.x * h.sine};
}

template <Lanes V>
Quats<V> thenAboutY(Quats<V> q, Hinges<V> h) {
  return {q.x * h.cosine - q.z * h.sine, q.y * h.cosine + q.w * h.sine, q.z * h.cosine + q.x * h.sine,
          q.w * h.cosine - q.y * h.sine};
}

/// Of angles up to a little over a half turn, given as their squares. The sine is yet to be multiplied by the
/// angle.
template <Lanes V>
Hinges<V> hingesOfSquares(V s) {
  const V s2 = s * s;
  return {
      (1.0F / 2 - s * (1.0F / 48)) +
          s2 * ((1.0F / 3840 - s * (1.0F / 645120)) + s2 * (1.0F / 185794560 - s * (1 / 8.305e10F))),
      (1 - s * (1.0F / 8)) + s2 * ((1.0F / 384 - s * (1.0F / 46080)) +
                                   s2 * ((1.0F / 10321920 - s * (1 / 3.7158912e9F)) + s2 * (1 / 1.962e12F)))};
}

template <Lanes V>
Hinges<V> hingesOf(V angle) {
  const V near = angle - hn::Round(angle * (0.5F / kPi)) * (2 * kPi);
  const Hinges<V> h = hingesOfSquares(near * near);
  return {h.sine * near, h.cosine};
}

template <Lanes V>
Quats<V> fromRotationVector(Vec3s<V> v) {
  const Hinges<V> h = hingesOfSquares(dot(v, v));
  return {v.x * h.sine, v.y * h.sine, v.z * h.sine, h.cosine};
}

/// The shortest turn between two vectors whose lengths multiply to `lengths`. Opposites turn about Y.
template <Lanes V>
Quats<V> rotationBetween(Vec3s<V> from, Vec3s<V> to, V lengths) {
  const V w = lengths + dot(from, to);
  Vec3s<V> axis = cross(from, to);
  axis.y = hn::IfThenElse(w < lengths * 1e-6F, lengths, axis.y);
  const V scale = 1 / hn::Sqrt(dot(axis, axis) + w * w);
  return {axis.x * scale, axis.y * scale, axis.z * scale, w * scale};
}
