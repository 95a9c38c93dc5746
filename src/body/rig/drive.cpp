#include "body/rig/drive.hpp"

#include <bit>

#include "core/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/rig/drive.cpp"
#include <hwy/foreach_target.h>
// This one must follow.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gestura::impl::inline body::HWY_NAMESPACE {
namespace {

#include "core/simd/rows.inc"

// Bones wait for their parents, so here a row holds one whole rotation or position.

inline Row product(Row a, Row b) {
  return (hn::Broadcast<3>(a) * b + hn::Broadcast<0>(a) * (hn::Shuffle0123(b) * rowOf({1, -1, 1, -1}))) +
         (hn::Broadcast<1>(a) * (hn::Shuffle1032(b) * rowOf({1, 1, -1, -1})) +
          hn::Broadcast<2>(a) * (hn::Shuffle2301(b) * rowOf({-1, 1, 1, -1})));
}

inline Row rotated(Row q, Row v) {
  static constexpr std::array<std::int32_t, 4> kYzx{1, 2, 0, 3};
  const auto yzx = [](Row a)
                       HWY_ATTR { return hn::TableLookupLanes(a, hn::SetTableIndices(kRow, kYzx.data())); };
  const auto crossed = [&](Row a) HWY_ATTR { return yzx(q * yzx(a) - yzx(q) * a); };
  const Row t = crossed(v + v);
  return v + hn::Broadcast<3>(q) * t + crossed(t);
}

/// The first three columns of `matrix` times the first three lanes of `v`.
inline Row turned(const Mat4& matrix, Row v) {
  return rowOf(matrix[0]) * hn::Broadcast<0>(v) + rowOf(matrix[1]) * hn::Broadcast<1>(v) +
         rowOf(matrix[2]) * hn::Broadcast<2>(v);
}

inline void runIndirect(const DriveProgram& program, const HumanPose& human, Transform* nodes) {
  Row places[kBoneCount];
  Row turns[kBoneCount];
  places[kHips] = loadRow(&human.hips);
  turns[kHips] = loadRow(&human.rotation[kHips]);
  for (const auto& [offset, bone, parent] : program.links) {
    turns[bone] = product(turns[parent], loadRow(&human.rotation[bone]));
    if (program.placesBones) places[bone] = places[parent] + rotated(turns[parent], rowOf(offset));
  }
  const auto turnOf = [&](const Drive& drive) HWY_ATTR {
    const Row q = turns[drive.bone];
    if (drive.twistShare == 0) return q;
    const float twist = asLeft(drive.bone) == kLeftLowerArm ? twistAngle(human.rotation[drive.bone + 1], kX) -
                                                                  program.bindTwist[sideOf(drive.bone)]
                                                            : twistAngle(human.rotation[drive.bone], kX);
    const auto [sine, cosine] = sineAndCosine(drive.twistShare * twist / 2);
    return q * hn::Set(kRow, cosine) + hn::Shuffle0123(q) * rowOf({1, 1, -1, -1}) * hn::Set(kRow, sine);
  };
  for (const auto& [matrix, drive, above, aboveRest] : program.indirect) {
    const bool hangs = above.node != kNoNode;
    const Row undoAbove = hangs ? turnOf(above) * rowOf({-1, -1, -1, 1}) : rowOf({0, 0, 0, 1});
    const Row turn = hangs ? product(undoAbove, turnOf(drive)) : turnOf(drive);
    if (drive.slides) {
      Row place = places[drive.pivot];
      if (drive.offset != Vec3(0)) place = place + rotated(turns[drive.bone], rowOf(Vec4(drive.offset, 0)));
      if (hangs) place = rowOf(aboveRest) + rotated(undoAbove, place - places[above.pivot]);
      // The fourth float lands on the rotation, which comes next.
      storeRow(turned(drive.toParentSpace, place) + rowOf(drive.toParentSpace[3]), &nodes[drive.node]);
    }
    storeRow(turned(matrix, turn) + rowOf(matrix[3]) * hn::Broadcast<3>(turn), &nodes[drive.node].rotation);
  }
}

HWY_FLATTEN void runDrives(const DriveProgram& program, const HumanPose& human, Transform* nodes) {
  runIndirect(program, human, nodes);
  for (const DriveProgram::DirectPair& pair : program.direct) {
    for (int first = 0, last = kRows - 1; first < 2; first += kRows, last += kRows) {
      const auto column = [&](int axis) HWY_ATTR { return hn::Load(kWide, &pair.columns[axis][first].x); };
      const Wide q = loadWide(&human.rotation[pair.bones[first]], &human.rotation[pair.bones[last]]);
      storeWide(column(0) * hn::Broadcast<0>(q) + column(1) * hn::Broadcast<1>(q) +
                    column(2) * hn::Broadcast<2>(q) + column(3) * hn::Broadcast<3>(q),
                &nodes[pair.nodes[first]].rotation, &nodes[pair.nodes[last]].rotation);
    }
  }
}

HWY_FLATTEN void blendTrunkRows(const HumanPose& from, const HumanPose& to, float amount, HumanPose& pose) {
  const auto dots = [](Wide a, Wide b) HWY_ATTR {
    const Wide pairs = a * b + hn::Shuffle2301(a * b);
    return pairs + hn::Shuffle1032(pairs);
  };
  const auto blendFrom = [&](int bone) HWY_ATTR {
    const Wide a = hn::LoadU(kWide, &from.rotation[bone].x);
    const Wide b = hn::LoadU(kWide, &to.rotation[bone].x);
    const Wide chord =
        a * hn::Set(kWide, 1 - amount) + b * hn::CopySignToAbs(hn::Set(kWide, amount), dots(a, b));
    hn::StoreU(chord / hn::Sqrt(dots(chord, chord)), kWide, &pose.rotation[bone].x);
  };
  pose.hips = from.hips + (to.hips - from.hips) * amount;
  for (int bone = kHips; bone <= kLeftToes; bone += kRows) blendFrom(bone);
  for (int bone = kRightEye; bone <= kRightToes; bone += kRows)
    blendFrom(std::min(bone, kRightToes + 1 - kRows));
}

}  // namespace
}  // namespace gestura::impl::inline body::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gestura::impl::inline body {

HWY_EXPORT(runDrives);
HWY_EXPORT(blendTrunkRows);

void blendTrunks(const HumanPose& from, const HumanPose& to, float amount, HumanPose& pose) {
  HWY_DYNAMIC_DISPATCH(blendTrunkRows)(from, to, amount, pose);
}

DriveProgram::DriveProgram(std::span<const Drive> drives, const Body& body) : bindTwist(body.bindTwist) {
  PerBone<bool> needed{};
  int directCount = 0;
  for (const Drive& drive : drives) {
    Mat4 matrix;
    for (int axis = 0; axis < 4; ++axis) {
      Quat unit(0, 0, 0, 0);
      unit[axis] = 1;
      matrix[axis] = std::bit_cast<Vec4>(drive.intoParent * unit * drive.fromRest);
    }
    if (drive.direct) {
      // The first of a pair fills both places, in case no second comes.
      if (directCount % 2 == 0) direct.emplace_back();
      for (int place = directCount++ % 2; place < 2; ++place) {
        for (int axis = 0; axis < 4; ++axis) direct.back().columns[axis][place] = matrix[axis];
        direct.back().bones[place] = drive.bone;
        direct.back().nodes[place] = drive.node;
      }
      continue;
    }
    const Drive above = drive.above < 0 ? Drive{} : drives[drive.above];
    indirect.push_back({matrix, drive, above, Vec4(body.joint[above.pivot], 0)});
    needed[drive.bone] = needed[drive.pivot] = needed[above.bone] = needed[above.pivot] = true;
    placesBones = placesBones || (drive.slides && (drive.pivot != kHips || drive.above >= 0));
  }
  for (int bone = kBoneCount - 1; bone > kHips; --bone) {
    if (!needed[bone]) continue;
    needed[kParents[bone]] = true;
    links.insert(links.begin(), {Vec4(body.offset(kBones[bone]), 0), kBones[bone], kParents[bone]});
  }
}

void DriveProgram::run(const HumanPose& human, std::span<Transform> nodes) const {
  HWY_DYNAMIC_DISPATCH(runDrives)(*this, human, nodes.data());
}

}  // namespace gestura::impl::inline body
#endif
