// body/ik/avoidance.cpp, for all eight probes of the two hands at once.

struct ProbeLanes {
  Vec3s<Quad> palm;  ///< The wrists, then the knuckles.
  Vec3s<Quad> tips;  ///< Of the index fingers, then the little ones.
};

inline Wide probeRadii(int part) {
  constexpr auto kRadii = HandProbes::kRadii;
  return widened(rowOf({kRadii[0], kRadii[0], kRadii[1], kRadii[1]}),
                 rowOf({kRadii[2], kRadii[2], kRadii[3], kRadii[3]}), part);
}

/// Blends the ways out of several overlaps, lane by lane.
class EscapeLanes {
 public:
  EscapeLanes(Quad allowed, float softness)
      : allowed_(widened(allowed, allowed, 0)), softness_(softness - 2 * atMost(0, allowed_)) {}

  Wide allowed() const { return allowed_; }
  bool matters(Wide depth) const { return anyAbove(depth, allowed_); }
  bool isEmpty() const { return isEmpty_; }

  void add(Wide depth, Vec3s<Wide> normal) {
    const Wide excess = atLeast(0, depth - allowed_);
    const Wide squared = excess * excess;
    const Wide push =
        hn::IfThenElse(excess < softness_, squared * (0.5F / softness_), excess - softness_ * 0.5F);
    sum_ = sum_ + normal * (push * squared);
    weight_ = weight_ + squared;
    isEmpty_ = false;
  }

  /// `total` sums the lanes that belong together.
  template <typename Total>
  Vec3s<Quad> result(Total total) const {
    return Vec3s<Quad>{total(sum_.x), total(sum_.y), total(sum_.z)} * (1 / atLeast(1e-30F, total(weight_)));
  }

 private:
  Wide allowed_;
  Wide softness_;
  Vec3s<Wide> sum_ = all<Wide>(Vec3(0));
  Wide weight_ = all<Wide>(0);
  bool isEmpty_ = true;
};

inline Quad totalOfEachHand(Wide v) { return folded(v) + halvesSwapped(folded(v)); }
inline Quad totalOfBothHands(Wide v) { return totalOfEachHand(v) + sidesSwapped(totalOfEachHand(v)); }

class AvoidanceLanes {
 public:
  explicit AvoidanceLanes(const Physique& physique)
      : thickness_(physique.handRadius),
        softness_(kPushSoftness * physique.size()),
        near_(3 * physique.body.handLength(kLeft) * physique.handScale) {
    for (int i = 0; i < kVolumeCount; ++i) {
      const auto& [bone, bottom, top] = physique.volumes[i];
      const Vec3 narrowest = glm::min(bottom.radii, top.radii);
      const float least = std::min({narrowest.x, narrowest.y, narrowest.z});
      columns_[i] = {bone,
                     bottom,
                     {top.centre - bottom.centre, top.radii - bottom.radii},
                     1 / (top.centre.y - bottom.centre.y),
                     1 / least};
    }
  }

  /// Each hand's way out of the body and the other hand, in engine space. False if neither needs one.
  bool escape(const Trunk& trunk, const ProbeLanes& probes, Quad bodyOverlap, float handOverlap,
              Vec3s<Quad>& way) const {
    EscapeLanes fromBody(bodyOverlap, softness_);
    for (int part = 0; part < kParts; ++part) {
      const Vec3s<Wide> centres = widened(probes.palm, probes.tips, part);
      for (const Column& column : columns_)
        addColumn(column, trunk[column.bone], centres, probeRadii(part) * thickness_, fromBody);
    }
    EscapeLanes fromHand(all<Quad>(handOverlap), 2 * thickness_);
    const Vec3s<Quad> knuckles = each<secondHalf>(probes.palm);
    const Vec3s<Quad> apart = knuckles - each<sidesSwapped>(knuckles);
    if (anyAbove(all<Quad>(near_ * near_), dot(apart, apart))) {
      const Vec3s<Quad> tips = (probes.tips + each<halvesSwapped>(probes.tips)) * all<Quad>(0.5F);
      addOtherHand(each<firstHalf>(probes.palm), knuckles, probes, fromHand);
      addOtherHand(knuckles, tips, probes, fromHand);
    }
    if (fromBody.isEmpty() && fromHand.isEmpty()) return false;
    way = fromBody.result(totalOfEachHand) + fromHand.result(totalOfBothHands) * (outwards() * 0.5F);
    return true;
  }

 private:
  /// A Volume, in the terms that its distance is computed from.
  struct Column {
    Bone bone;
    Volume::End bottom;
    Volume::End rise;
    float perHeight;
    float perNarrowest;
  };

  static void addColumn(const Column& column, const BoneFrame& frame, Vec3s<Wide> centres, Wide radius,
                        EscapeLanes& escape) {
    const Quats<Wide> rotation = all<Wide>(frame.rotation);
    const Vec3s<Wide> local =
        inverse(rotation) * (centres - all<Wide>(frame.position)) - all<Wide>(column.bottom.centre);
    const Wide along = saturate(local.y * column.perHeight);
    const Wide taper = along * along * (3 - 2 * along);
    const Vec3s<Wide> offset = local - all<Wide>(column.rise.centre) * Vec3s<Wide>{taper, along, taper};
    const Vec3s<Wide> radii = all<Wide>(column.bottom.radii) + all<Wide>(column.rise.radii) * taper;
    const Vec3s<Wide> perRadii{1 / radii.x, 1 / radii.y, 1 / radii.z};
    Vec3s<Wide> scaled = offset * perRadii;
    scaled.y = scaled.y * 1.3F * hn::Abs(offset.y) / (hn::Abs(offset.y) + 0.3F * radii.y);
    // Outside, the distance is at least the narrowest radius times the level's excess over 1.
    const Wide farthest = 1 + atLeast(0, radius - escape.allowed()) * column.perNarrowest;
    if (!anyAbove(farthest * farthest, dot(scaled, scaled))) return;

    const Vec3s<Wide> gradient = scaled * perRadii;
    const Wide level = length(scaled);
    const Wide perSlope = 1 / length(gradient);
    const Wide depth = radius - level * (level - 1) * perSlope;
    if (escape.matters(depth))
      escape.add(depth, (rotation * gradient) * (ease(level * (1 / 0.6F)) * perSlope));
  }

  /// The segment is given for each hand, and met by the probes of the other.
  void addOtherHand(Vec3s<Quad> from, Vec3s<Quad> to, const ProbeLanes& probes, EscapeLanes& escape) const {
    const Vec3s<Quad> otherFrom = each<sidesSwapped>(from);
    const Vec3s<Quad> otherSpan = each<sidesSwapped>(to) - otherFrom;
    const Vec3s<Wide> span = widened(otherSpan, otherSpan, 0);
    for (int part = 0; part < kParts; ++part) {
      const Vec3s<Wide> probe = widened(probes.palm - otherFrom, probes.tips - otherFrom, part);
      const Vec3s<Wide> apart = probe - span * saturate(dot(probe, span) / atLeast(1e-9F, dot(span, span)));
      const Wide depth = (0.8F + probeRadii(part)) * thickness_ - length(apart);
      if (!escape.matters(depth)) continue;
      const Wide softened = hn::Sqrt(dot(apart, apart) + thickness_ * thickness_);
      escape.add(depth, apart * (widened(outwards(), outwards(), 0) / softened));
    }
  }

  std::array<Column, kVolumeCount> columns_{};
  float thickness_;  ///< Of a hand, as in HandProbes.
  float softness_;
  float near_;  ///< The knuckles' distance, beyond which the hands cannot touch.
};
