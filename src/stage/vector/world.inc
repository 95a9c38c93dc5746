// computeWorld. Each row of a vector follows its own strand of the skeleton, such as a finger.

class WorldLanes {
 public:
  explicit WorldLanes(const Skeleton& skeleton) {
    const std::vector<int> order = inStrands(skeleton, kRows);
    const std::size_t count = order.size() / kRows;
    batches_.resize((count + 3) / 4);
    for (std::size_t i = 0; i < 4 * batches_.size(); ++i) {
      Step& step = batches_[i / 4][i % 4];
      step.continues = i > 0 && i < count;
      for (int row = 0; row < kRows; ++row) {
        const std::size_t at = std::min(i, count - 1) * kRows + row;
        const int parent = skeleton.nodes[order[at]].parent;
        step.locals[row] = order[at] * sizeof(Transform);
        step.worlds[row] = order[at] * sizeof(Mat4);
        step.parents[row] = parent;
        step.continues = step.continues && parent == order[at - kRows];
      }
    }
  }

  void compute(std::span<const Transform> nodes, std::span<Mat4> world) const {
    Quats<Wide> columns{};
    for (const Batch& batch : batches_) {
      const Axes axes = axesOf(batch, nodes.data());
      take<0>(batch, axes, nodes.data(), world.data(), columns);
      take<1>(batch, axes, nodes.data(), world.data(), columns);
      take<2>(batch, axes, nodes.data(), world.data(), columns);
      take<3>(batch, axes, nodes.data(), world.data(), columns);
    }
  }

 private:
  struct Step {
    std::array<std::uint32_t, kRows> locals;  ///< In bytes, as are the next.
    std::array<std::uint32_t, kRows> worlds;
    std::array<int, kRows> parents;
    bool continues;  ///< The parents are the nodes of the step before.
  };
  using Batch = std::array<Step, 4>;

  /// The columns of a batch's local matrices, with a lane for each step.
  struct Axes {
    Vec3s<Wide> x, y, z;
  };

  static Wide rowsAt(const Step& step, const Transform* nodes, std::uint32_t field) {
    return loadWide(&atByte(&atByte(nodes, step.locals.front()), field),
                    &atByte(&atByte(nodes, step.locals.back()), field));
  }

  static Axes axesOf(const Batch& batch, const Transform* nodes) {
    const auto lanesAt = [&](std::uint32_t field) HWY_ATTR {
      return transposed<Wide>({rowsAt(batch[0], nodes, field), rowsAt(batch[1], nodes, field),
                               rowsAt(batch[2], nodes, field), rowsAt(batch[3], nodes, field)});
    };
    const auto [x, y, z, w] = lanesAt(offsetof(Transform, rotation));
    const auto [unused, scaleX, scaleY, scaleZ] = lanesAt(offsetof(Transform, scale) - sizeof(float));
    const Wide x2 = x + x;
    const Wide y2 = y + y;
    const Wide z2 = z + z;
    return {Vec3s<Wide>{1 - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2} * scaleX,
            Vec3s<Wide>{x * y2 - w * z2, 1 - x * x2 - z * z2, y * z2 + w * x2} * scaleY,
            Vec3s<Wide>{x * z2 + w * y2, y * z2 - w * x2, 1 - x * x2 - y * y2} * scaleZ};
  }

  /// `columns` come in as those of the step before, and go out as this one's.
  template <int kStep>
  void take(const Batch& batch, const Axes& axes, const Transform* nodes, Mat4* world,
            Quats<Wide>& columns) const {
    const Step& step = batch[kStep];
    if (!step.continues) {
      const Mat4& first = step.parents.front() == kNoNode ? identity_ : world[step.parents.front()];
      const Mat4& last = step.parents.back() == kNoNode ? identity_ : world[step.parents.back()];
      columns = {loadWide(&first[0], &last[0]), loadWide(&first[1], &last[1]), loadWide(&first[2], &last[2]),
                 loadWide(&first[3], &last[3])};
    }
    const auto turned = [&](const Vec3s<Wide>& axis) HWY_ATTR {
      return columns.x * hn::Broadcast<kStep>(axis.x) + columns.y * hn::Broadcast<kStep>(axis.y) +
             columns.z * hn::Broadcast<kStep>(axis.z);
    };
    columns = {turned(axes.x), turned(axes.y), turned(axes.z),
               transformedPoint(columns, rowsAt(step, nodes, 0))};
    Mat4& first = atByte(world, step.worlds.front());
    Mat4& last = atByte(world, step.worlds.back());
    storeWide(columns.x, &first[0], &last[0]);
    storeWide(columns.y, &first[1], &last[1]);
    storeWide(columns.z, &first[2], &last[2]);
    storeWide(columns.w, &first[3], &last[3]);
  }

  std::vector<Batch> batches_;
  Mat4 identity_{1};
};
