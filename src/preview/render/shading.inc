// From samples to the pixels of a canvas. It follows lighting.inc.

/// The samples of one pixel that show one surface. They are shaded once, at one of them.
struct Fragment {
  Piece piece;
  float x, y;  ///< That sample.
  int column;  ///< The pixel.
  float coverage;
  float shade;  ///< Below 1 on a contour.
};

struct Surfaces {
  LaneVec3 position, normal, color;
  Lane roughness;
};

/// What `camera`, whose pixels are samples, sees at kWidth fragments.
inline Surfaces surfacesAt(const Fragment* fragments, const Camera& camera) {
  const auto pieceAt = [&](int lane) HWY_ATTR { return fragments[lane].piece; };
  const Corners seen = Corners::of(pieceAt);
  const Columns samples = loadColumns([&](int lane) HWY_ATTR { return &fragments[lane].x; });
  const LaneVec3 magnified = LaneVec3(1, 1, 1) + LaneVec3(seen.a.z, seen.b.z, seen.c.z) * camera.convergence;
  LaneVec3 shares = seen.areasAt(samples.x, samples.y);
  shares = shares * magnified * copySign(1, shares.x + shares.y + shares.z);
  shares = {max(shares.x, 1e-20F), max(shares.y, 0), max(shares.z, 0)};
  shares = shares * (1 / (shares.x + shares.y + shares.z));
  const auto mixed = [&](LaneVec3 a, LaneVec3 b, LaneVec3 c)
                         HWY_ATTR { return a * shares.x + b * shares.y + c * shares.z; };
  const auto interpolated = [&](auto valuesOf) HWY_ATTR {
    const auto corner = [&](int k) HWY_ATTR {
      return loadVectors(
          [&](int lane) HWY_ATTR { return &valuesOf(pieceAt(lane))[pieceAt(lane).triangle->corners[k]]; });
    };
    return mixed(corner(0), corner(1), corner(2));
  };

  const auto unprojected = [&](LaneVec3 place, Lane magnification) HWY_ATTR {
    return LaneVec3((place.x + (0.5F - camera.pixel.x)) * (1 / camera.zoom),
                    ((camera.pixel.y - 0.5F) - place.y) * (1 / camera.zoom), place.z) *
           (1 / magnification);
  };
  const auto turnedBack = [&](LaneVec3 v) HWY_ATTR {
    return LaneVec3(camera.axes[0]) * v.x + LaneVec3(camera.axes[1]) * v.y + LaneVec3(camera.axes[2]) * v.z;
  };
  const LaneVec3 a = unprojected(seen.a, magnified.x), b = unprojected(seen.b, magnified.y),
                 c = unprojected(seen.c, magnified.z);
  const LaneVec3 face = cross(b - a, c - a);
  const LaneVec3 visibleFace = turnedBack(face * copySign(1, face.z - dot(face, a) * camera.convergence));
  const LaneVec3 smooth =
      interpolated([](Piece piece) HWY_ATTR { return piece.projection->drawable->vertices.normals.data(); });
  const LaneVec3 normal =
      select(dot(smooth, smooth) > 0, smooth * copySign(1, dot(smooth, visibleFace)), visibleFace);

  std::array<const Finishing*, kWidth> finishings;
  bool anyTextured = false, anyTinted = false;
  for (int lane = 0; lane < kWidth; ++lane) {
    finishings[lane] = &pieceAt(lane).subject().finishingOf(*pieceAt(lane).triangle);
    anyTextured |= finishings[lane]->texture != nullptr;
    anyTinted |= finishings[lane]->hasVertexColors;
  }
  const Columns finishing = loadColumns([&](int lane) HWY_ATTR { return &finishings[lane]->color; });
  LaneVec3 color(finishing.x, finishing.y, finishing.z);
  if (anyTinted)
    color = color * interpolated([](Piece piece) HWY_ATTR { return piece.subject().colors().data(); });
  if (anyTextured) {
    const LaneVec3 uv = interpolated([](Piece piece) HWY_ATTR { return piece.subject().uvs().data(); });
    const auto repeated = [](Lane x) HWY_ATTR { return select(abs(x) < 1e9F, x - roundedDown(x), 0); };
    Floats u, v;
    store(repeated(uv.x), u);
    store(repeated(uv.y), v);
    const std::array<float, 256>& table = linearTable();
    std::array<Vec4, kWidth> texels;
    for (int lane = 0; lane < kWidth; ++lane) {
      const Texture* texture = finishings[lane]->texture;
      texels[lane] = texture == nullptr ? Vec4(1) : linearOf(texture->texelAt({u[lane], v[lane]}), table);
    }
    color = color * loadVectors([&](int lane) HWY_ATTR { return &texels[lane]; });
  }
  return {turnedBack(mixed(a, b, c)) + camera.focus, normal * (1 / length(normal)), color, finishing.w};
}

/// Draws with `kSide` samples along each side of a pixel.
template <int kSide>
class Painter {
 public:
  Painter(Canvas& canvas, std::span<const Drawable> drawables, const Camera& camera, const Bounds* shadowed,
          const Retouch& retouch)
      : canvas_(canvas),
        drawables_(drawables),
        camera_(camera),
        retouch_(retouch),
        lighting_(drawables, camera, shadowed),
        contourStep_(kContourStep / camera.zoom) {
    camera_.pixel *= static_cast<float>(kSide);
    camera_.zoom *= kSide;
  }

  void paint() {
    std::vector<Projection> projections;
    projections.reserve(drawables_.size());
    for (const Drawable& drawable : drawables_) projections.emplace_back(drawable, camera_);
    const std::vector<Band> bands = bandsOf(projections, kSide * canvas_.width(), kSide * canvas_.height(),
                                            kSide * kBandRows, kContourSamples);
    for (std::size_t index = 0; index < bands.size(); ++index) {
      if (!bands[index].pieces.empty()) paint(bands[index], static_cast<int>(index) * kBandRows);
    }
  }

 private:
  static constexpr int kBandRows = 16;         ///< Pixels.
  static constexpr int kContourSamples = 2;    ///< Width of the line.
  static constexpr float kContourStep = 2.5F;  ///< The jump in depth that draws it, in pixels.
  static constexpr float kContourShade = 0.62F;
  static constexpr int kSamples = kSide * kSide;

  void paint(const Band& band, int top) {
    const int left = std::max(band.left, 0) / kSide;
    const int columns = std::min(band.right / kSide + 1, canvas_.width()) - left;
    const int rows = std::min(kBandRows, canvas_.height() - top);
    if (columns <= 0) return;
    const int padded = (columns + kWidth - 1) / kWidth * kWidth;
    image_.clear({kSide * left - kContourSamples, kSide * top - kContourSamples,
                  kSide * padded + 2 * kContourSamples, kSide * rows + 2 * kContourSamples},
                 true);
    drawPieces<true>(
        band.pieces.size(), [&](std::size_t index) HWY_ATTR { return band.pieces[index]; }, image_);
    fragments_.resize(
        std::max<std::size_t>(fragments_.size(), static_cast<std::size_t>(kSamples) * columns + kWidth));
    for (int row = top; row < top + rows; ++row) {
      Fragment* end = fragments_.data();
      for (int column = left; column < left + columns; column += kWidth)
        end = addFragments(band, column, std::min(kWidth, left + columns - column), row, end);
      paintRow({fragments_.data(), end}, row);
    }
  }

  /// 0 where there is nothing, and less than 1 where the surface falls away by more than its slope explains.
  Lane shadesFrom(const float* depths) const {
    const std::ptrdiff_t down = std::ptrdiff_t{kContourSamples} * image_.stride;
    const Lane depth = load(depths);
    const Lane around = min(load(depths - kContourSamples) + load(depths + kContourSamples),
                            load(depths - down) + load(depths + down));
    return select(depth > kNoDepth, select(around < 2 * depth - contourStep_, Lane(kContourShade), 1), 0);
  }

  /// Of up to kWidth pixels. Gives the new end.
  Fragment* addFragments(const Band& band, int first, int count, int row, Fragment* end) const {
    const std::size_t corner = image_.indexOf(kSide * first, kSide * row), stride = image_.stride;
    std::array<std::array<float, std::size_t{kSide} * kWidth>, kSide> shades;
    unsigned any = 0, plain = ~0U;  // A bit for each column of samples.
    for (int y = 0; y < kSide; ++y) {
      unsigned plainInRow = 0;
      for (int x = 0; x < kSide * kWidth; x += kWidth) {
        const Lane shade = shadesFrom(&image_.depths[corner + y * stride + x]);
        hn::StoreU(shade.v, kWide, &shades[y][x]);
        any |= bitsOf(shade > 0) << x;
        plainInRow |= bitsOf(shade > kContourShade) << x;
      }
      plain &= plainInRow;
    }
    constexpr unsigned kOfPixel = (1U << kSide) - 1;
    for (int pixel = 0; pixel < count && any != 0; ++pixel, any >>= kSide, plain >>= kSide) {
      if ((any & kOfPixel) == 0) continue;
      const std::uint32_t* marks = &image_.marks[corner + std::size_t{kSide} * pixel];
      const auto markOf = [&](int sample)
                              HWY_ATTR { return marks[sample / kSide * stride + sample % kSide]; };
      const auto shadeOf = [&](int sample)
                               HWY_ATTR { return shades[sample / kSide][kSide * pixel + sample % kSide]; };
      const auto fragmentAt = [&](int sample, int samples) HWY_ATTR {
        const int x = kSide * (first + pixel) + sample % kSide, y = kSide * row + sample / kSide;
        return Fragment{band.pieces[markOf(sample) % DepthImage::kMostPieces],
                        static_cast<float>(x),
                        static_cast<float>(y),
                        first + pixel,
                        static_cast<float>(samples) / kSamples,
                        shadeOf(sample)};
      };
      std::uint32_t differences = 0;
      HWY_UNROLL(9)
      for (int sample = 1; sample < kSamples; ++sample) differences |= markOf(sample) ^ marks[0];
      if ((plain & kOfPixel) == kOfPixel && differences < DepthImage::kMostPieces) {
        *end++ = fragmentAt(kSide == 2 ? 0 : kSamples / 2, kSamples);
        continue;
      }
      for (unsigned rest = (1U << kSamples) - 1; rest != 0;) {
        const int sample = std::countr_zero(rest);
        unsigned alike = 0;
        for (int other = sample; other < kSamples; ++other) {
          const bool isAlike =
              (markOf(other) ^ markOf(sample)) < DepthImage::kMostPieces && shadeOf(other) == shadeOf(sample);
          alike |= static_cast<unsigned>(isAlike) << other;
        }
        if (shadeOf(sample) > 0) *end++ = fragmentAt(sample, std::popcount(alike));
        rest &= ~alike;
      }
    }
    return end;
  }

  /// There is room for kWidth more fragments behind them.
  void paintRow(std::span<Fragment> fragments, int row) {
    if (fragments.empty()) return;
    std::fill_n(fragments.data() + fragments.size(), kWidth,
                Fragment{fragments.back().piece, fragments.back().x, fragments.back().y, -1});
    const std::span<const std::uint8_t> srgb = srgbTable();
    const auto levelOf = [&](Lane linear) HWY_ATTR {
      return select(linear > 0, min(linear, 1), 0) * static_cast<float>(srgb.size() - 1);
    };
    Vec4 sum(0);  // Of one pixel, with colour multiplied by opacity.
    for (std::size_t first = 0; first < fragments.size(); first += kWidth) {
      const Fragment* batch = &fragments[first];
      const Surfaces surfaces = surfacesAt(batch, camera_);
      const LaneVec3 light =
          lighting_.shade(surfaces.position, surfaces.normal, surfaces.color, surfaces.roughness);
      Integers red, green, blue;
      store(levelOf(light.x), red);
      store(levelOf(light.y), green);
      store(levelOf(light.z), blue);
      Floats x, y, z;
      store(surfaces.position.x, x);
      store(surfaces.position.y, y);
      store(surfaces.position.z, z);
      for (int lane = 0; lane < kWidth && batch[lane].column >= 0; ++lane) {
        const Fragment& fragment = batch[lane];
        const std::array bytes{srgb[red[lane]], srgb[green[lane]], srgb[blue[lane]]};
        if (fragment.coverage * fragment.shade == 1 && !retouch_) {
          canvas_.set(fragment.column, row, bytes);
          continue;
        }
        Paint paint(Vec3(bytes[0], bytes[1], bytes[2]) * (1.0F / 255), 1);
        if (retouch_) paint = retouch_({x[lane], y[lane], z[lane]}, paint);
        sum += paint.a * fragment.coverage * Vec4(Vec3(paint) * fragment.shade, 1);
        if (batch[lane + 1].column == fragment.column) continue;
        if (sum.a > 0) canvas_.blend(fragment.column, row, Paint(Vec3(sum) / sum.a, sum.a));
        sum = Vec4(0);
      }
    }
  }

  Canvas& canvas_;
  std::span<const Drawable> drawables_;
  Camera camera_;  ///< With a pixel for each sample.
  const Retouch& retouch_;
  Lighting lighting_;
  float contourStep_;  ///< Metres.
  DepthImage image_;
  std::vector<Fragment> fragments_;
};
