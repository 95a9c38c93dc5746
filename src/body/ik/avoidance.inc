// Keeping arms out of the body and each other, over lanes. The includer declares BoneFrame, HandProbes and
// SurfaceDistance.

SurfaceDistance distanceTo(const Volume& volume, LaneVec3 local) {
  const Vec3 rise = volume.top.centre - volume.bottom.centre;
  const LaneVec3 above = local - LaneVec3(volume.bottom.centre);
  const Lane along = saturate(above.y * (1 / rise.y));
  const Lane taper = along * along * (3 - 2 * along);  // It meets the domes without a crease.
  const LaneVec3 radii =
      LaneVec3(volume.bottom.radii) + LaneVec3(volume.top.radii - volume.bottom.radii) * taper;
  const LaneVec3 perRadii{1 / radii.x, 1 / radii.y, 1 / radii.z};
  LaneVec3 scaled = (above - LaneVec3(rise) * LaneVec3{taper, along, taper}) * perRadii;
  // The domes begin gently too, so that the way out turns without a jolt.
  scaled.y = scaled.y * 1.3F * abs(scaled.y) / (abs(scaled.y) + 0.3F);
  const LaneVec3 gradient = scaled * perRadii;
  const Lane level = length(scaled);
  const Lane perSlope = 1 / max(length(gradient), 1e-6F);
  return {select(level < 1e-7F, -radii.z, level * (level - 1) * perSlope),
          gradient * (ease(level * (1 / 0.6F)) * perSlope)};
}

/// Blends the ways out of several overlaps, the deepest counting most.
struct Escape {
  Lane allowed;
  Lane softness;
  Lane deepest = -1e9F;
  LaneVec3 sum = Vec3(0);
  Lane weight = 0.0F;

  /// A gap to keep is a cushion: the push builds up across it, and so comes more gently.
  Escape(Lane allowedDepth, Lane buildUp)
      : allowed(allowedDepth), softness(buildUp + 2 * max(-allowedDepth, 0.0F)) {}

  bool matters(Lane depth) {
    deepest = max(deepest, depth);
    return anyOf(depth > allowed);
  }

  void add(Lane depth, LaneVec3 normal) {
    const Lane excess = max(depth - allowed, 0.0F);
    const Lane squared = excess * excess;
    const Lane push = select(excess < softness, squared / (2 * softness), excess - softness * 0.5F);
    sum = sum + normal * (push * squared);
    weight = weight + squared;
  }

  LaneVec3 way() const { return sum * (1 / max(weight, 1e-30F)); }
};

inline void addSphere(const Volume& volume, const BoneFrame& frame, LaneVec3 centre, Lane radius,
                      Escape& escape) {
  const SurfaceDistance surface = distanceTo(volume, frame.toLocal(centre));
  const Lane depth = radius - surface.distance;
  if (escape.matters(depth)) escape.add(depth, frame.rotation * surface.normal);
}

/// `reach` is the sum of the two radii. `sign` is 1 to gather the sphere's way out, and -1 for the capsule's.
inline void addCapsule(LaneVec3 from, LaneVec3 to, LaneVec3 centre, Lane reach, float thickness, Lane sign,
                       Escape& escape) {
  const LaneVec3 span = to - from;
  const LaneVec3 probe = centre - from;
  // The nearest point slows before an end, so that the way out turns without a jolt.
  const Lane along = min(max(dot(probe, span) / max(dot(span, span), 1e-9F), -0.2F), 1.2F);
  const Lane before = max(0.2F - along, 0.0F);
  const Lane beyond = max(along - 0.8F, 0.0F);
  const LaneVec3 apart = probe - span * (along + (before * before - beyond * beyond) * 1.25F);
  const Lane depth = reach - length(apart);
  if (escape.matters(depth))
    escape.add(depth, apart * (sign / root(dot(apart, apart) + thickness * thickness)));
}

/// The other hand is its palm and, from there, its fingers.
inline void addOtherHand(const HandProbes& own, const HandProbes& other, Lane sign, Escape& escape) {
  const float thickness = own.thickness;
  const LaneVec3 tips = (other.centres[2] + other.centres[3]) * 0.5F;
  for (std::size_t i = 0; i < kProbeRadii.size(); ++i) {
    const Lane reach = thickness * (0.8F + kProbeRadii[i]);
    addCapsule(other.centres[0], other.centres[1], own.centres[i], reach, thickness, sign, escape);
    addCapsule(other.centres[1], tips, own.centres[i], reach, thickness, sign, escape);
  }
}

/// Both the hand and the forearm meet the other forearm.
inline void addOtherForearm(const Physique& physique, const HandProbes& own, const HandProbes& other,
                            Lane sign, Escape& escape) {
  const float radius = physique.forearmRadius();
  const auto add = [&](LaneVec3 centre, float ownRadius) GESTURA_LANES {
    addCapsule(other.elbow, other.centres[0], centre, radius + ownRadius, 0.8F * radius, sign, escape);
  };
  for (std::size_t i = 0; i < kProbeRadii.size(); ++i) add(own.centres[i], kProbeRadii[i] * own.thickness);
  for (const float along : {0.25F, 0.5F, 0.75F})
    add(own.elbow + (own.centres[0] - own.elbow) * along, radius);
}
