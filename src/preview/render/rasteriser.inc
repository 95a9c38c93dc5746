// Finds the nearest triangle at each sample of a picture. It follows lanes.inc.

inline constexpr hn::RebindToUnsigned<decltype(kWide)> kWords;
inline constexpr hn::RebindToSigned<decltype(kWide)> kIntegers;
inline constexpr float kNoDepth = -1e30F;  ///< Greater is nearer.

using Floats = std::array<float, kWidth>;
using Integers = std::array<std::int32_t, kWidth>;

inline void store(Lane lane, Floats& floats) { hn::StoreU(lane.v, kWide, floats.data()); }
inline void store(Lane lane, Integers& integers) {
  hn::StoreU(hn::ConvertTo(kIntegers, lane.v), kIntegers, integers.data());
}
inline Lane load(const float* floats) { return hn::LoadU(kWide, floats); }
inline Lane roundedDown(Lane a) { return hn::Floor(a.v); }

/// Bit n is lane n.
inline unsigned bitsOf(LaneMask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(kWide, mask, bytes.data());
  return bytes[0];
}

/// The rows that `rowAt` gives for each lane, without their fourth floats.
template <typename RowAt>
LaneVec3 loadVectors(RowAt rowAt) {
  const Columns columns = loadColumns(rowAt);
  return {columns.x, columns.y, columns.z};
}

/// A drawable as a camera sees it. The centres of samples are at whole numbers.
struct Projection {
  const Drawable* drawable;
  std::vector<Vec4> places;  ///< Right, down and depth.

  Projection(const Drawable& seen, const Camera& camera) : drawable(&seen) {
    const std::vector<Vec3>& positions = seen.vertices.positions;
    const Camera own = camera;  // Which the places cannot overwrite, so that it stays in registers.
    places.resize(positions.size());
    for (std::size_t i = 0; i < positions.size(); ++i)
      places[i] = Vec4(own.project(positions[i]) - Vec3(0.5F, 0.5F, 0), 0);
  }
};

struct Piece {
  const Triangle* triangle;
  const Projection* projection;

  const Subject& subject() const { return projection->drawable->subject; }
};

/// The corners of a triangle in each lane.
struct Corners {
  LaneVec3 a, b, c;

  template <typename PieceAt>
  static Corners of(PieceAt pieceAt) {
    const auto corner = [&](int k) HWY_ATTR {
      return loadVectors([&](int lane) HWY_ATTR {
        const Piece piece = pieceAt(lane);
        return &piece.projection->places[piece.triangle->corners[k]];
      });
    };
    return {corner(0), corner(1), corner(2)};
  }

  /// Twice the areas that a point makes with the side across from each corner.
  LaneVec3 areasAt(Lane x, Lane y) const {
    const Lane ax = a.x - x, ay = a.y - y, bx = b.x - x, by = b.y - y, cx = c.x - x, cy = c.y - y;
    return {bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx};
  }
};

/// The samples of `clip` that each lane's triangle may cover, with both ends included.
struct Reach {
  Lane left, top, right, bottom;
  Lane area;            ///< Twice that of the triangle, with a sign.
  unsigned covers = 0;  ///< The lanes that have any.

  Reach(const Corners& corners, Rect clip) {
    const auto& [a, b, c] = corners;
    const Vec2 low = clip.corner(), high = low + clip.size() - 1.0F;
    left = max(-roundedDown(-min(a.x, min(b.x, c.x))), low.x);
    top = max(-roundedDown(-min(a.y, min(b.y, c.y))), low.y);
    right = min(roundedDown(max(a.x, max(b.x, c.x))), high.x);
    bottom = min(roundedDown(max(a.y, max(b.y, c.y))), high.y);
    area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    // The area of a triangle at no finite place fails its tests.
    covers = bitsOf(min(right - left, bottom - top) > -0.5F) & bitsOf(abs(area) > 1e-9F) &
             bitsOf(abs(area) < 1e30F);
  }
};

/// A rectangle of samples. Each row has kWidth more at its end, for the lanes that pass the edge.
struct DepthImage {
  Rect area;
  int stride = 0;
  std::vector<float> depths;

  /// Which piece is there, and above kIslandShift a hash of its island. Left as it was where there is no
  /// depth.
  std::vector<std::uint32_t> marks;
  static constexpr int kIslandShift = 24;
  static constexpr std::uint32_t kMostPieces = 1U << kIslandShift;

  void clear(Rect rect, bool withMarks) {
    area = rect;
    stride = rect.width + kWidth;
    const std::size_t count = static_cast<std::size_t>(stride) * rect.height;
    depths.resize(std::max(depths.size(), count + kWidth));
    for (std::size_t at = 0; at < count; at += kWidth) hn::StoreU(Lane(kNoDepth).v, kWide, &depths[at]);
    if (withMarks) marks.resize(depths.size());
  }

  std::size_t indexOf(int x, int y) const {
    return static_cast<std::size_t>(y - area.y) * stride + (x - area.x);
  }
};

/// What varies evenly across each lane's triangle, from the top left of its reach.
struct Slopes {
  Floats first, right, down;

  void set(Lane atFirst, Lane perColumn, Lane perRow) {
    store(atFirst, first);
    store(perColumn, right);
    store(perRow, down);
  }
};

/// Several triangles, ready to be drawn one by one.
struct Setup {
  Integers left, top, right, bottom;
  std::array<Slopes, 3> shares;
  Slopes depth;
  Floats nearest;

  Setup(const Corners& corners, const Reach& reach) {
    constexpr float kOverlap = 2e-3F;  // Samples beyond each side, so that rounding leaves no gap at it.
    const auto& [a, b, c] = corners;
    const Lane scale = 1 / reach.area;
    const LaneVec3 first = corners.areasAt(reach.left, reach.top) * scale;
    const LaneVec3 perColumn = LaneVec3(b.y - c.y, c.y - a.y, a.y - b.y) * scale;
    const LaneVec3 perRow = LaneVec3(c.x - b.x, a.x - c.x, b.x - a.x) * scale;
    shares[0].set(first.x + kOverlap * (abs(perColumn.x) + abs(perRow.x)), perColumn.x, perRow.x);
    shares[1].set(first.y + kOverlap * (abs(perColumn.y) + abs(perRow.y)), perColumn.y, perRow.y);
    shares[2].set(first.z + kOverlap * (abs(perColumn.z) + abs(perRow.z)), perColumn.z, perRow.z);
    const LaneVec3 rise(0, b.z - a.z, c.z - a.z);
    depth.set(a.z + dot(first, rise), dot(perColumn, rise), dot(perRow, rise));
    store(max(a.z, max(b.z, c.z)), nearest);
    store(reach.left, left);
    store(reach.top, top);
    store(reach.right, right);
    store(reach.bottom, bottom);
  }
};

/// Those of `samples` at which the piece has no hole.
inline LaneMask withoutHoles(Piece piece, LaneMask samples, Lane second, Lane third) {
  Floats seconds, thirds, kept{};
  store(second, seconds);
  store(third, thirds);
  for (unsigned bits = bitsOf(samples); bits != 0; bits &= bits - 1) {
    const int lane = std::countr_zero(bits);
    kept[lane] = piece.subject().isSolidAt(*piece.triangle, {seconds[lane], thirds[lane]}) ? 1 : 0;
  }
  return load(kept.data()) > 0;
}

template <bool kWithMarks, bool kHasHoles>
void drawTriangle(const Setup& setup, int lane, Piece piece, std::uint32_t mark, DepthImage& image) {
  const int columns = setup.right[lane] - setup.left[lane] + 1,
            rows = setup.bottom[lane] - setup.top[lane] + 1;
  const std::size_t corner = image.indexOf(setup.left[lane], setup.top[lane]), stride = image.stride;
  float* const depths = image.depths.data();
  std::uint32_t* const marks = image.marks.data();
  const auto& [a, b, c] = setup.shares;
  const Lane downA = a.down[lane], downB = b.down[lane], downC = c.down[lane],
             downDepth = setup.depth.down[lane];
  const Lane nearest = setup.nearest[lane];  // The plane of a sliver runs away within the overlap.
  for (int column = 0; column < columns; column += kWidth) {
    const Lane x = hn::Iota(kWide, 0) + Lane(static_cast<float>(column)).v;
    const auto atTop = [&](const Slopes& slopes)
                           HWY_ATTR { return slopes.first[lane] + x * slopes.right[lane]; };
    const Lane topA = atTop(a), topB = atTop(b), topC = atTop(c), topDepth = atTop(setup.depth);
    Lane y = 0;
    for (std::size_t at = corner + column, end = at + rows * stride; at < end; at += stride, y = y + 1) {
      const Lane second = topB + y * downB, third = topC + y * downC;
      const Lane depth = min(topDepth + y * downDepth, nearest), old = load(depths + at);
      LaneMask wins = hn::And(min(topA + y * downA, min(second, third)) > 0, depth > old);
      if constexpr (kHasHoles) {
        if (!anyOf(wins)) continue;
        wins = withoutHoles(piece, wins, second, third);
      }
      hn::StoreU(select(wins, depth, old).v, kWide, depths + at);
      if constexpr (kWithMarks) {
        hn::StoreU(hn::IfThenElse(hn::RebindMask(kWords, wins), hn::Set(kWords, mark),
                                  hn::LoadU(kWords, marks + at)),
                   kWords, marks + at);
      }
    }
  }
}

/// Calls `visit(first, corners, reach)` for each kWidth of `count` pieces of which any covers a sample.
template <typename PieceAt, typename Visit>
void forEachReach(std::size_t count, PieceAt pieceAt, Rect clip, Visit visit) {
  for (std::size_t first = 0; first < count; first += kWidth) {
    const Corners corners =
        Corners::of([&](int lane) HWY_ATTR { return pieceAt(std::min(first + lane, count - 1)); });
    Reach reach(corners, clip);
    if (count - first < kWidth) reach.covers &= (1U << (count - first)) - 1;
    if (reach.covers != 0) visit(first, corners, reach);
  }
}

template <bool kWithMarks, typename PieceAt>
void drawPieces(std::size_t count, PieceAt pieceAt, DepthImage& image) {
  forEachReach(count, pieceAt, image.area,
               [&](std::size_t first, const Corners& corners, const Reach& reach) HWY_ATTR {
                 const Setup setup(corners, reach);
                 for (unsigned bits = reach.covers; bits != 0; bits &= bits - 1) {
                   const int lane = std::countr_zero(bits);
                   const Piece piece = pieceAt(first + lane);
                   const auto mark = static_cast<std::uint32_t>(first + lane) |
                                     std::uint32_t{piece.triangle->island} << DepthImage::kIslandShift;
                   if (piece.triangle->hasHoles) {
                     drawTriangle<kWithMarks, true>(setup, lane, piece, mark, image);
                   } else {
                     drawTriangle<kWithMarks, false>(setup, lane, piece, mark, image);
                   }
                 }
               });
}

/// Some rows of a picture, few enough for their samples to stay in the cache.
struct Band {
  std::vector<Piece> pieces;
  int left = std::numeric_limits<int>::max();  ///< Of the samples that they reach.
  int right = std::numeric_limits<int>::min();
};

/// Sorts the triangles into bands of `rows` samples, each of which also sees `margin` samples round it.
inline std::vector<Band> bandsOf(std::span<const Projection> projections, int width, int height, int rows,
                                 int margin) {
  std::vector<Band> bands((height + rows - 1) / rows);
  const Rect clip{-margin, -margin, width + 2 * margin, height + 2 * margin};
  const float perRow = 1 / static_cast<float>(rows), slack = static_cast<float>(margin);
  for (const Projection& projection : projections) {
    const std::span<const Triangle> triangles = projection.drawable->triangles;
    const auto pieceAt = [&](std::size_t index) HWY_ATTR { return Piece{&triangles[index], &projection}; };
    forEachReach(
        triangles.size(), pieceAt, clip, [&](std::size_t first, const Corners&, const Reach& reach) HWY_ATTR {
          Integers left, right, firstBand, lastBand;
          store(reach.left, left);
          store(reach.right, right);
          store(max((reach.top - slack + 0.5F) * perRow, 0), firstBand);
          store(min((reach.bottom + slack + 0.5F) * perRow, static_cast<float>(bands.size() - 1)), lastBand);
          for (unsigned bits = reach.covers; bits != 0; bits &= bits - 1) {
            const int lane = std::countr_zero(bits);
            for (int index = firstBand[lane]; index <= lastBand[lane]; ++index) {
              Band& band = bands[index];
              if (band.pieces.size() < DepthImage::kMostPieces) band.pieces.push_back(pieceAt(first + lane));
              band.left = std::min(band.left, left[lane]);
              band.right = std::max(band.right, right[lane]);
            }
          }
        });
  }
  return bands;
}
