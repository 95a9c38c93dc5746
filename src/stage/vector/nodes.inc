// Rig::apply and computeWorld.

class NodeLanes {
 public:
  explicit NodeLanes(const Rig& rig) : rig_(rig) {
    for (const Node& node : rig.skeleton().nodes) parents_.push_back(node.parent);
    PerBone<bool> needed{};
    for (const Rig::Drive& drive : rig.drives()) {
      Carry carry{.bone = drive.bone, .node = drive.node, .drive = &drive};
      for (int axis = 0; axis < 4; ++axis) {
        Quat unit(0, 0, 0, 0);
        unit[axis] = 1;
        carry.matrix[axis] = std::bit_cast<Vec4>(drive.intoParent * unit * drive.fromRest);
      }
      (drive.direct ? direct_ : indirect_).push_back(carry);
      if (drive.direct) continue;
      needed[drive.bone] = needed[drive.pivot] = true;
      if (drive.above >= 0)
        needed[rig.drives()[drive.above].bone] = needed[rig.drives()[drive.above].pivot] = true;
      placesBones_ = placesBones_ || (drive.slides && (drive.pivot != kHips || drive.above >= 0));
    }
    for (int bone = kBoneCount - 1; bone > kHips; --bone) {
      if (!needed[bone]) continue;
      const Bone parent = parentOf(static_cast<Bone>(bone));
      needed[parent] = true;
      links_.insert(links_.begin(),
                    {Vec4(rig.body().offset(static_cast<Bone>(bone)), 0), static_cast<Bone>(bone), parent});
    }
  }

  void apply(const HumanPose& pose, std::span<Transform> nodes) const {
    std::memcpy(static_cast<void*>(nodes.data()), rig_.tPose().data(), parents_.size() * sizeof(Transform));
    applyIndirect(pose, nodes);
    for (const Carry& carry : direct_) carry.set(loadRow(&pose.rotation[carry.bone]), nodes);
  }

  void toWorld(std::span<const Transform> nodes, std::span<Mat4> world) const {
    const int count = static_cast<int>(parents_.size());
    if (count < kWidth) return computeWorld(rig_.skeleton(), nodes, world);
    Quats<Quad> above{};  // The columns of the last matrix, which is most often the next one's parent.
    for (int node = 0; node < count;) {
      const int first = std::min(node, count - kWidth);
      alignas(Wide) float axes[9][kWidth];
      storeAxes(&nodes[first], axes);
      for (; node < first + kWidth; ++node) {
        const int parent = parents_[node];
        if (parent == kNoNode || parent != node - 1) {
          const Mat4& matrix = parent == kNoNode ? identity_ : world[parent];
          above = {rowOf(matrix[0]), rowOf(matrix[1]), rowOf(matrix[2]), rowOf(matrix[3])};
        }
        const auto axis = [&](int column) HWY_ATTR {
          const int lane = node - first;
          return above.x * axes[column][lane] + above.y * axes[3 + column][lane] +
                 above.z * axes[6 + column][lane];
        };
        const Vec3& place = nodes[node].translation;
        above = {axis(0), axis(1), axis(2),
                 above.w + above.x * place.x + above.y * place.y + above.z * place.z};
        storeRow(above.x, &world[node][0]);
        storeRow(above.y, &world[node][1]);
        storeRow(above.z, &world[node][2]);
        storeRow(above.w, &world[node][3]);
      }
    }
  }

 private:
  /// Takes a rotation in engine axes to a node's own.
  struct Carry {
    Mat4 matrix;  ///< A drive's `intoParent` and `fromRest` in one.
    Bone bone;
    int node;
    const Rig::Drive* drive;

    void set(Quad q, std::span<Transform> nodes) const {
      storeRow(rowOf(matrix[0]) * hn::Broadcast<0>(q) + rowOf(matrix[1]) * hn::Broadcast<1>(q) +
                   rowOf(matrix[2]) * hn::Broadcast<2>(q) + rowOf(matrix[3]) * hn::Broadcast<3>(q),
               &nodes[node].rotation);
    }
  };

  /// A bone whose frame an indirect drive needs.
  struct Link {
    Vec4 offset;
    Bone bone;
    Bone parent;
  };

  /// The local matrices of kWidth nodes, by rows.
  static void storeAxes(const Transform* nodes, float (&axes)[9][kWidth]) {
    static_assert(sizeof(Transform) == 40 && offsetof(Transform, scale) == 28);
    const auto [x, y, z, w] = loadRows(&nodes->rotation, 10);
    const auto [unused, scaleX, scaleY, scaleZ] = loadRows(&nodes->rotation.w, 10);
    const Wide x2 = x + x;
    const Wide y2 = y + y;
    const Wide z2 = z + z;
    hn::Store((1 - y * y2 - z * z2) * scaleX, kWide, axes[0]);
    hn::Store((x * y2 - w * z2) * scaleY, kWide, axes[1]);
    hn::Store((x * z2 + w * y2) * scaleZ, kWide, axes[2]);
    hn::Store((x * y2 + w * z2) * scaleX, kWide, axes[3]);
    hn::Store((1 - x * x2 - z * z2) * scaleY, kWide, axes[4]);
    hn::Store((y * z2 - w * x2) * scaleZ, kWide, axes[5]);
    hn::Store((x * z2 - w * y2) * scaleX, kWide, axes[6]);
    hn::Store((y * z2 + w * x2) * scaleY, kWide, axes[7]);
    hn::Store((1 - x * x2 - y * y2) * scaleZ, kWide, axes[8]);
  }

  void applyIndirect(const HumanPose& pose, std::span<Transform> nodes) const {
    FrameRows frames[kBoneCount];
    frames[kHips] = hipsOf(pose);
    for (const Link& link : links_) {
      const FrameRows& parent = frames[link.parent];
      frames[link.bone].rotation = product(parent.rotation, loadRow(&pose.rotation[link.bone]));
      if (placesBones_)
        frames[link.bone].position = parent.position + rotated(parent.rotation, rowOf(link.offset));
    }
    const auto turnOf = [&](const Rig::Drive& drive) HWY_ATTR {
      if (drive.twistShare == 0) return frames[drive.bone].rotation;
      const auto [sine, cosine] = sineAndCosine(rig_.twistOf(drive, pose) / 2);
      const Quad q = frames[drive.bone].rotation;
      return q * cosine + hn::Shuffle0123(q) * rowOf({1, 1, -1, -1}) * sine;
    };
    for (const Carry& carry : indirect_) {
      const Rig::Drive& drive = *carry.drive;
      const Rig::Drive* above = drive.above < 0 ? nullptr : &rig_.drives()[drive.above];
      const Quad undoAbove = above == nullptr ? rowOf({0, 0, 0, 1}) : conjugate(turnOf(*above));
      carry.set(product(undoAbove, turnOf(drive)), nodes);
      if (!drive.slides) continue;
      Quad place =
          frames[drive.pivot].position + rotated(frames[drive.bone].rotation, rowOf(Vec4(drive.offset, 0)));
      if (above != nullptr)
        place = rowOf(Vec4(rig_.body().joint[above->pivot], 0)) +
                rotated(undoAbove, place - frames[above->pivot].position);
      const Mat4& space = drive.toParentSpace;
      Vec4 translation;
      storeRow(rowOf(space[3]) + rowOf(space[0]) * hn::Broadcast<0>(place) +
                   rowOf(space[1]) * hn::Broadcast<1>(place) + rowOf(space[2]) * hn::Broadcast<2>(place),
               &translation);
      nodes[drive.node].translation = translation;
    }
  }

  const Rig& rig_;
  std::vector<int> parents_;
  std::vector<Carry> direct_;
  std::vector<Carry> indirect_;
  std::vector<Link> links_;  ///< Parents first.
  bool placesBones_ = false;
  Mat4 identity_{1};
};
