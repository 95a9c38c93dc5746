// The names of scalar.hpp and math.hpp, for a SIMD vector. It follows rows.inc.

using LaneMask = hn::Mask<hn::CappedTag<float, 8>>;

struct Lane {
  Wide v;

  Lane() = default;
  Lane(Wide wide) : v(wide) {}
  Lane(float x) : v(hn::Set(kWide, x)) {}

  /// In turn, through all lanes.
  Lane(const std::array<float, 2>& pair)
      : v(hn::BitCast(kWide, hn::Set(hn::Repartition<std::uint64_t, decltype(kWide)>(),
                                     std::bit_cast<std::uint64_t>(pair)))) {}
};

// clang-format off
inline Lane operator+(Lane a, Lane b) { return hn::Add(a.v, b.v); }
inline Lane operator-(Lane a, Lane b) { return hn::Sub(a.v, b.v); }
inline Lane operator*(Lane a, Lane b) { return hn::Mul(a.v, b.v); }
inline Lane operator/(Lane a, Lane b) { return hn::Div(a.v, b.v); }
inline Lane operator-(Lane a) { return hn::Neg(a.v); }
inline LaneMask operator<(Lane a, Lane b) { return hn::Lt(a.v, b.v); }
inline LaneMask operator>(Lane a, Lane b) { return hn::Gt(a.v, b.v); }
inline Lane min(Lane a, Lane b) { return hn::Min(a.v, b.v); }
inline Lane max(Lane a, Lane b) { return hn::Max(a.v, b.v); }
inline Lane abs(Lane a) { return hn::Abs(a.v); }
inline Lane copySign(Lane size, Lane sign) { return hn::CopySign(size.v, sign.v); }
inline Lane root(Lane a) { return hn::Sqrt(max(a, 0).v); }
inline Lane saturate(Lane a) { return min(max(a, 0), 1); }
inline Lane select(LaneMask test, Lane yes, Lane no) { return hn::IfThenElse(test, yes.v, no.v); }
inline bool anyOf(LaneMask test) { return !hn::AllFalse(kWide, test); }
// clang-format on

/// Swaps the lanes of each pair.
inline Lane swapped(Lane a) { return hn::Shuffle2301(a.v); }

inline Lane ease(Lane x) {
  const Lane u = saturate(x);
  return u * u * u * (10 + u * (6 * u - 15));
}

inline Lane softLimit(Lane x, Lane knee, Lane limit) {
  const Lane range = max(limit - knee, 1e-12F);
  const Lane u = min(max(x - knee, 0) / range, kTanhIsOne);
  const Lane s = u * u;
  return min(x, knee) +
         range * u * (135135 + s * (17325 + s * (378 + s))) / (135135 + s * (62370 + s * (3150 + s * 28)));
}

inline Lane arcTangent(Lane y, Lane x) {
  const Lane slope = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), 1e-30F);
  const Lane s2 = slope * slope;
  const Lane s4 = s2 * s2;
  const Lane low = (-0.3333314528F + 0.1999355085F * s2) + s4 * (-0.1420889944F + 0.1065626393F * s2);
  const Lane high = (-0.0752896400F + 0.0429096138F * s2) + s4 * (-0.0161657367F + 0.0028662257F * s2);
  const Lane small = slope + slope * s2 * (low + s4 * s4 * high);
  const Lane acute = select(abs(y) > abs(x), kPi / 2 - small, small);
  return copySign(select(x < 0, kPi - acute, acute), y);
}

struct LaneVec3 {
  Lane x, y, z;

  LaneVec3() = default;
  LaneVec3(Lane x, Lane y, Lane z) : x(x), y(y), z(z) {}
  LaneVec3(const Vec3& v) : x(v.x), y(v.y), z(v.z) {}
  LaneVec3(const std::array<std::array<float, 2>, 3>& pairs) : x(pairs[0]), y(pairs[1]), z(pairs[2]) {}
};

struct LaneQuat {
  Lane w, x, y, z;

  LaneQuat() = default;
  LaneQuat(Lane w, Lane x, Lane y, Lane z) : w(w), x(x), y(y), z(z) {}
  LaneQuat(const Quat& q) : w(q.w), x(q.x), y(q.y), z(q.z) {}
  LaneQuat(const Columns& c) : w(c.w), x(c.x), y(c.y), z(c.z) {}

  Columns columns() const { return {x.v, y.v, z.v, w.v}; }
};

// clang-format off
inline LaneVec3 operator+(LaneVec3 a, LaneVec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline LaneVec3 operator-(LaneVec3 a, LaneVec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline LaneVec3 operator*(LaneVec3 a, LaneVec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline LaneVec3 operator*(LaneVec3 a, Lane b) { return {a.x * b, a.y * b, a.z * b}; }
inline Lane dot(LaneVec3 a, LaneVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Lane length(LaneVec3 v) { return hn::Sqrt(dot(v, v).v); }
inline LaneVec3 swapped(LaneVec3 v) { return {swapped(v.x), swapped(v.y), swapped(v.z)}; }
inline LaneQuat conjugate(LaneQuat q) { return {q.w, -q.x, -q.y, -q.z}; }
// clang-format on

inline LaneVec3 select(LaneMask test, LaneVec3 yes, LaneVec3 no) {
  return {select(test, yes.x, no.x), select(test, yes.y, no.y), select(test, yes.z, no.z)};
}

inline LaneQuat select(LaneMask test, LaneQuat yes, LaneQuat no) {
  return {select(test, yes.w, no.w), select(test, yes.x, no.x), select(test, yes.y, no.y),
          select(test, yes.z, no.z)};
}

inline LaneVec3 cross(LaneVec3 a, LaneVec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline LaneVec3 across(LaneVec3 v, LaneVec3 axis) { return v - axis * dot(v, axis); }

inline LaneVec3 unitOr(LaneVec3 v, LaneVec3 fallback) {
  return select(dot(v, v) > 1e-14F, v * (1 / length(v)), fallback);
}

inline LaneQuat operator*(LaneQuat a, LaneQuat b) {
  return {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
          a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z, a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x};
}

inline LaneVec3 operator*(LaneQuat q, LaneVec3 v) {
  const LaneVec3 half = cross({q.x, q.y, q.z}, v);
  const LaneVec3 t = half + half;
  return {v.x + q.w * t.x + q.y * t.z - q.z * t.y, v.y + q.w * t.y + q.z * t.x - q.x * t.z,
          v.z + q.w * t.z + q.x * t.y - q.y * t.x};
}

inline LaneQuat normalize(LaneQuat q) {
  const Lane scale = 1 / Lane(hn::Sqrt((q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z).v));
  return {q.w * scale, q.x * scale, q.y * scale, q.z * scale};
}

struct SineAndCosine {
  Lane sine, cosine;
};

/// Of half an angle, up to a little over a half turn, given as its square. The sine is yet to be multiplied
/// by the angle.
inline SineAndCosine halfAngleOfSquare(Lane s) {
  const Lane s2 = s * s;
  return {
      (1.0F / 2 - s * (1.0F / 48)) +
          s2 * ((1.0F / 3840 - s * (1.0F / 645120)) + s2 * (1.0F / 185794560 - s * (1 / 8.305e10F))),
      (1 - s * (1.0F / 8)) + s2 * ((1.0F / 384 - s * (1.0F / 46080)) +
                                   s2 * ((1.0F / 10321920 - s * (1 / 3.7158912e9F)) + s2 * (1 / 1.962e12F)))};
}

/// Both may be their opposites, which gives the same rotation.
inline SineAndCosine halfAngle(Lane angle) {
  const Lane near = angle - Lane(hn::Round((angle * (0.5F / kPi)).v)) * (2 * kPi);
  const SineAndCosine half = halfAngleOfSquare(near * near);
  return {half.sine * near, half.cosine};
}

inline LaneQuat fromRotationVector(LaneVec3 v) {
  const SineAndCosine half = halfAngleOfSquare(dot(v, v));
  return {half.cosine, v.x * half.sine, v.y * half.sine, v.z * half.sine};
}

/// Opposites turn about Y.
inline LaneQuat rotationBetween(LaneVec3 from, LaneVec3 to) {
  const Lane lengths = root(max(dot(from, from) * dot(to, to), 1e-28F));
  const Lane w = lengths + dot(from, to);
  const LaneVec3 axis = cross(from, to);
  return normalize({w, axis.x, select(w < lengths * 1e-6F, lengths, axis.y), axis.z});
}
