// Key, fill and rim lights that turn with the camera. It follows rasteriser.inc.

/// What the key light reaches. Its shadows are soft.
class Shadows {
 public:
  /// Without `shadowed` they are fitted to the triangles.
  Shadows(std::span<const Drawable> drawables, Vec3 light, const Bounds* shadowed)
      : view_{.axes = viewFrom(light), .pixel = Vec2(kSide / 2.0F)} {
    const Bounds bounds = shadowed != nullptr ? seenBounds(*shadowed) : seenBounds(drawables);
    view_.focus = view_.axes * bounds.centre();
    view_.zoom = kSide / std::max({bounds.size().x, bounds.size().y, 1e-3F});
    image_.clear({-kBorder, -kBorder, kSide + 2 * kBorder, kSide + 2 * kBorder}, false);
    for (const Drawable& drawable : drawables) {
      const Projection projection(drawable, view_);
      const auto pieceAt = [&](std::size_t index)
                               HWY_ATTR { return Piece{&drawable.triangles[index], &projection}; };
      drawPieces<false>(drawable.triangles.size(), pieceAt, image_);
    }
  }

  /// From 0, in shadow, to 1.
  Lane reaching(LaneVec3 position, LaneVec3 normal) const {
    const float texel = 1 / view_.zoom;
    const LaneVec3 offset = position + normal * (2 * texel) - view_.focus;
    const Lane x = dot(offset, view_.axes[0]) * view_.zoom + (kSide / 2.0F - 0.5F);
    const Lane y = (kSide / 2.0F - 0.5F) - dot(offset, view_.axes[1]) * view_.zoom;
    const Lane depth = dot(offset, view_.axes[2]) + 1.5F * texel;
    constexpr float kFurthest = kSide / 2.0F + kBorder - 3;
    const LaneMask isWithin = hn::And(abs(x - kSide / 2.0F) < kFurthest, abs(y - kSide / 2.0F) < kFurthest);
    const Lane column = roundedDown(x), row = roundedDown(y), pastColumn = x - column, pastRow = y - row;
    Integers corners;
    store(select(isWithin, (row + (kBorder - 1)) * static_cast<float>(image_.stride) + column + (kBorder - 1),
                 0),
          corners);
    // A box three texels wide that slides smoothly over four.
    const auto litIn = [&](int down) HWY_ATTR {
      const Columns blockers = loadColumns(
          [&](int lane) HWY_ATTR { return &image_.depths[corners[lane] + down * image_.stride]; });
      return select(blockers.x < depth, 1 - pastColumn, 0) + select(blockers.y < depth, Lane(1), 0) +
             select(blockers.z < depth, Lane(1), 0) + select(blockers.w < depth, pastColumn, 0);
    };
    return select(isWithin,
                  (litIn(0) * (1 - pastRow) + litIn(1) + litIn(2) + litIn(3) * pastRow) * (1.0F / 9), 1);
  }

 private:
  static constexpr int kSide = 320, kBorder = 4;  ///< Texels.

  Bounds seenBounds(const Bounds& box) const {
    Bounds bounds;
    for (int corner = 0; corner < 8; ++corner) bounds.include(box.corner(corner) * view_.axes);
    return bounds;
  }

  Bounds seenBounds(std::span<const Drawable> drawables) const {
    Bounds bounds;
    for (const Drawable& drawable : drawables) {
      for (const Triangle& triangle : drawable.triangles) {
        for (const std::uint32_t corner : triangle.corners)
          bounds.include(drawable.vertices.positions[corner] * view_.axes);
      }
    }
    return bounds;
  }

  Camera view_;
  DepthImage image_;
};

class Lighting {
 public:
  Lighting(std::span<const Drawable> drawables, const Camera& camera, const Bounds* shadowed)
      : eye_(camera.axes[2]),
        key_(camera.axes * glm::normalize(Vec3(-0.45F, 0.55F, 0.75F))),
        fill_(camera.axes * glm::normalize(Vec3(0.75F, -0.1F, 0.6F))),
        rim_(camera.axes * glm::normalize(Vec3(0.8F, 0.4F, -0.5F))),
        halfway_(glm::normalize(eye_ + key_)),
        shadows_(drawables, key_, shadowed) {}

  /// The linear light that points of that colour send to the camera.
  LaneVec3 shade(LaneVec3 position, LaneVec3 normal, LaneVec3 color, Lane roughness) const {
    constexpr Vec3 kKeyLight{0.86F, 0.83F, 0.78F};
    constexpr Vec3 kFillLight{0.17F, 0.19F, 0.23F};
    constexpr Vec3 kRimLight{0.30F, 0.32F, 0.36F};
    constexpr Vec3 kSkyLight{0.36F, 0.37F, 0.40F};
    constexpr Vec3 kGroundLight{0.19F, 0.17F, 0.16F};
    const auto facing = [&](Vec3 light) HWY_ATTR { return max(dot(normal, light), 0); };
    const Lane key = facing(key_), upward = 0.5F + 0.5F * normal.y;
    const Lane reaching = select(key > 0, shadows_.reaching(position, normal), 0);
    const LaneVec3 diffuse = LaneVec3(kGroundLight) * (1 - upward) + LaneVec3(kSkyLight) * upward +
                             LaneVec3(kKeyLight) * (key * (0.3F + 0.7F * reaching)) +
                             LaneVec3(kFillLight) * facing(fill_);
    // Schlick's stand-in for a power of the cosine.
    const Lane gloss = 1 - saturate(roughness);
    const Lane sharpness = 10 + 300 * gloss * gloss;
    const Lane aligned = facing(halfway_);
    const Lane highlight = aligned / (sharpness - sharpness * aligned + aligned);
    const Lane rim = facing(rim_) * (1 - facing(eye_));
    return color * diffuse + LaneVec3(kKeyLight) * (0.4F * gloss * highlight * highlight * reaching) +
           LaneVec3(kRimLight) * (color + LaneVec3(0.35F, 0.35F, 0.35F)) * rim;
  }

 private:
  Vec3 eye_, key_, fill_, rim_, halfway_;
  Shadows shadows_;
};
