// Rig::apply.

class NodeLanes {
 public:
  explicit NodeLanes(const Rig& rig) : rig_(rig) {
    PerBone<bool> needed{};
    std::vector<Carry> direct;
    for (const Rig::Drive& drive : rig.drives()) {
      Carry carry{.drive = &drive};
      for (int axis = 0; axis < 4; ++axis) {
        Quat unit(0, 0, 0, 0);
        unit[axis] = 1;
        carry.matrix[axis] = std::bit_cast<Vec4>(drive.intoParent * unit * drive.fromRest);
      }
      (drive.direct ? direct : indirect_).push_back(carry);
      if (drive.direct) continue;
      needed[drive.bone] = needed[drive.pivot] = true;
      if (drive.above >= 0)
        needed[rig.drives()[drive.above].bone] = needed[rig.drives()[drive.above].pivot] = true;
      placesBones_ = placesBones_ || (drive.slides && (drive.pivot != kHips || drive.above >= 0));
    }
    for (std::size_t first = 0; first < direct.size(); first += kRows) {
      Carries& carries = direct_.emplace_back();
      for (int row = 0; row < kRows; ++row) {
        const Carry& carry = direct[std::min(first + row, direct.size() - 1)];
        for (int axis = 0; axis < 4; ++axis) carries.matrices[axis][row] = carry.matrix[axis];
        carries.bones[row] = carry.drive->bone;
        carries.nodes[row] = carry.drive->node * sizeof(Transform);
      }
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
    std::memcpy(static_cast<void*>(nodes.data()), rig_.tPose().data(),
                rig_.tPose().size() * sizeof(Transform));
    applyIndirect(pose, nodes);
    for (const auto& [matrices, bones, places] : direct_) {
      const auto column = [&matrices = matrices](int axis)
                              HWY_ATTR { return hn::Load(kWide, &matrices[axis][0].x); };
      const Wide q = loadWide(&pose.rotation[bones.front()], &pose.rotation[bones.back()]);
      storeWide(combination<Wide>({column(0), column(1), column(2), column(3)}, q),
                &atByte(nodes.data(), places.front()).rotation,
                &atByte(nodes.data(), places.back()).rotation);
    }
  }

 private:
  /// Takes a rotation in engine axes to a node's own.
  struct Carry {
    Mat4 matrix;  ///< A drive's `intoParent` and `fromRest` in one.
    const Rig::Drive* drive;
  };

  /// Those of direct drives, as many as fill a vector.
  struct Carries {
    alignas(Wide) std::array<std::array<Vec4, kRows>, 4> matrices;
    std::array<std::uint32_t, kRows> bones;
    std::array<std::uint32_t, kRows> nodes;  ///< In bytes.
  };

  /// A bone whose frame an indirect drive needs.
  struct Link {
    Vec4 offset;
    Bone bone;
    Bone parent;
  };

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
      storeRow(combination(columnsOf(carry.matrix), product(undoAbove, turnOf(drive))),
               &nodes[drive.node].rotation);
      if (!drive.slides) continue;
      Quad place =
          frames[drive.pivot].position + rotated(frames[drive.bone].rotation, rowOf(Vec4(drive.offset, 0)));
      if (above != nullptr)
        place = rowOf(Vec4(rig_.body().joint[above->pivot], 0)) +
                rotated(undoAbove, place - frames[above->pivot].position);

      Vec4 translation;
      storeRow(transformedPoint(columnsOf(drive.toParentSpace), place), &translation);
      nodes[drive.node].translation = translation;
    }
  }

  const Rig& rig_;
  std::vector<Carries> direct_;
  std::vector<Carry> indirect_;
  std::vector<Link> links_;  ///< Parents first.
  bool placesBones_ = false;
};
