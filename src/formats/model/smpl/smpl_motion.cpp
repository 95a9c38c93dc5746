#include "formats/model/smpl/smpl_motion.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "formats/model/limits.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Joints that follow each other.
struct JointRun {
  int first;
  int count;
};

/// What an array may hold in each frame.
using JointOrder = std::vector<JointRun>;

struct PoseArray {
  std::string_view names;  ///< As plainArrayName gives them, the preferred first.
  std::vector<JointOrder> orders;
};

/// The first that has a joint gives it.
std::vector<PoseArray> poseArrays() {
  constexpr JointRun kBody{0, kSmplBodyJoints}, kLimbs{1, kSmplBodyJoints - 1}, kPalms{kSmplPalms, 2};
  constexpr JointRun kHands{kSmplFingers, 2 * kFingerBoneCount};
  const std::vector<JointOrder> bodies{{kBody}, {kBody, kPalms}, {kLimbs}, {kLimbs, kPalms}};
  std::vector<JointOrder> wholes = bodies;
  wholes.insert(wholes.end(), {{kBody, kHands}, {{0, kSmplPalms}}, {kBody, {kSmplJaw, 1}, kHands}});
  return {{"fullpose poseworld poses pose thetas", wholes},
          {"bodypose posebody", bodies},
          {"globalorient rootorient rootpose", {{{kSmplPelvis, 1}}}},
          {"posehand handpose", {{kHands}}},
          {"lefthandpose lhandpose", {{{kSmplFingers, kFingerBoneCount}}}},
          {"righthandpose rhandpose", {{{kSmplFingers + kFingerBoneCount, kFingerBoneCount}}}},
          {"jawpose posejaw", {{{kSmplJaw, 1}}}},
          {"poseeye", {{{kSmplEyes, 2}}}},
          {"leyepose", {{{kSmplEyes, 1}}}},
          {"reyepose", {{{kSmplEyes + 1, 1}}}}};
}

std::vector<int> jointsIn(const JointOrder& order) {
  std::vector<int> joints;
  for (const auto& [first, count] : order) {
    for (int joint = first; joint < first + count; ++joint) joints.push_back(joint);
  }
  return joints;
}

/// "smplx/pred_Body_Pose" gives "bodypose".
std::string plainArrayName(std::string_view name) {
  const std::string lower = lowered(name.substr(name.find_last_of("/.") + 1));
  std::string plain;
  for (const std::string_view word : split(lower, "_")) {
    if (!word.starts_with("smpl") && word != "pred") plain += word;
  }
  return plain;
}

/// From rows.
glm::mat3 matrixAt(const float* v) { return {v[0], v[3], v[6], v[1], v[4], v[7], v[2], v[5], v[8]}; }

bool isRotationMatrix(const glm::mat3& matrix) {
  const glm::mat3 error = glm::transpose(matrix) * matrix - glm::mat3(1);
  return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 0.1F &&
         glm::determinant(matrix) > 0;
}

class SmplMotionReader {
 public:
  SmplMotionReader(NpzFile& npz, const WarningHandler& warnings) : npz_(npz), warnings_(warnings) {
    std::ranges::transform(npz.names(), std::back_inserter(names_), plainArrayName);
  }

  SmplMotion read() {
    for (const PoseArray& kind : poseArrays()) readRotations(kind);
    if (turns_[1].empty()) explainLackOfPoses();
    readRate();
    readTranslations();
    if (const auto up = numbers("up", 3)) {
      motion_.up = unitOr({up->at(0), up->at(1), up->at(2)}, Vec3(0));
      if (motion_.up == Vec3(0)) reject("\"up\" has no direction");
    }
    motion_.isAmass = find("dmpls surfacemodeltype").has_value();

    const bool addsRelaxedHand = countsFromRelaxedHand();
    for (int joint = 0; joint < kSmplJoints; ++joint) {
      const int finger = joint - kSmplFingers;
      const bool isAdded = addsRelaxedHand && finger >= 0 && joint < kSmplPalms;
      const Vec3 added =
          isAdded ? relaxedSmplFinger(kSides[finger / kFingerBoneCount], finger % kFingerBoneCount) : Vec3(0);
      for (const Vec3 turn : forEachFrame(std::move(turns_[joint])))
        motion_.rotations[joint].push_back(glm::normalize(fromRotationVector(turn + added)));
    }
    return std::move(motion_);
  }

 private:
  [[noreturn]] void reject(const std::string& message) const { fail({npz_.file()}, message); }

  /// The array that has the first of `names` that any has.
  std::optional<std::size_t> find(std::string_view names) const {
    for (const std::string_view name : split(names, " ")) {
      if (const auto found = std::ranges::find(names_, name); found != names_.end())
        return found - names_.begin();
    }
    return std::nullopt;
  }

  std::optional<NumpyArray> array(std::string_view names) {
    const std::optional<std::size_t> index = find(names);
    if (!index) return std::nullopt;
    NumpyArray found = npz_.read(*index);
    if (!std::ranges::all_of(found.values, isSane))
      reject(found.described() + " has NaN, infinity or a huge number; fill in or cut those frames");
    return found;
  }

  std::optional<std::vector<float>> numbers(std::string_view names, std::size_t count) {
    const std::optional<NumpyArray> found = array(names);
    if (!found) return std::nullopt;
    if (found->values.size() != count)
      reject(fmt::format("{} should be {} number{}", found->described(), count, count > 1 ? "s" : ""));
    return found->values;
  }

  /// Whether its last axes hold `size` numbers. At most one before those may be longer than 1: that of the
  /// frames.
  bool hasFramesOf(const NumpyArray& array, std::size_t size) const {
    std::vector<std::size_t> axes = array.shape;
    std::erase(axes, 1);
    std::size_t held = 1;
    for (; held < size && !axes.empty(); axes.pop_back()) held *= axes.back();
    if (held == size && axes.size() > 1)
      reject(array.described() + " seems to hold several people; save each alone");
    return held == size;
  }

  void countFrames(const NumpyArray& array, std::size_t frames) {
    kFrameLimit.check(frames, {npz_.file()});
    if (frames > 1 && motion_.frames > 1 && frames != motion_.frames)
      reject(fmt::format("{} has {} frames, and the arrays before it {}", array.described(), frames,
                         motion_.frames));
    motion_.frames = std::max(motion_.frames, frames);
  }

  /// What an array gives once holds throughout.
  std::vector<Vec3> forEachFrame(std::vector<Vec3> values) const {
    if (values.size() == 1) values.assign(motion_.frames, Vec3(values[0]));
    return values;
  }

  /// False unless it has those joints, with `width` numbers for each: a rotation vector or a matrix.
  bool takeRotations(const NumpyArray& array, std::span<const int> joints, std::size_t width) {
    const std::size_t size = joints.size() * width;
    if (width == 9 && (array.values.size() < 9 || !isRotationMatrix(matrixAt(array.values.data()))))
      return false;
    if (!hasFramesOf(array, size)) return false;
    countFrames(array, array.values.size() / size);
    for (std::size_t column = 0; column < joints.size(); ++column) {
      std::vector<Vec3>& turns = turns_[joints[column]];
      if (!turns.empty()) continue;
      if (joints[column] == kSmplFingers) hasFingerMatrices_ = width == 9;
      for (std::size_t at = column * width; at < array.values.size(); at += size) {
        const float* numbers = &array.values[at];
        if (width == 9 && !isRotationMatrix(matrixAt(numbers)))
          reject(
              fmt::format("{} has a matrix that is no rotation in frame {}", array.described(), at / size));
        turns.push_back(width == 9 ? toRotationVector(glm::normalize(glm::quat_cast(matrixAt(numbers))))
                                   : Vec3(numbers[0], numbers[1], numbers[2]));
      }
    }
    return true;
  }

  void readRotations(const PoseArray& kind) {
    const int last = jointsIn(kind.orders[0]).back();
    const std::optional<NumpyArray> found = turns_[last].empty() ? array(kind.names) : std::nullopt;
    const bool isBody = last == kSmplBodyJoints - 1;
    if (!found || (found->values.empty() && !isBody)) return;
    if (found->values.empty()) reject(found->described() + " has no frames");
    std::vector<std::size_t> counts;
    for (const std::size_t width : {9, 3}) {
      for (const JointOrder& order : kind.orders) {
        const std::vector<int> joints = jointsIn(order);
        if (takeRotations(*found, joints, width)) return;
        if (width == 3) counts.push_back(joints.size());
      }
    }
    if (last >= kSmplFingers) {
      warn(warnings_, {npz_.file()},
           found->described() +
               " is left out: principal components of a hand mean nothing without the body model");
      return;
    }
    std::ranges::sort(counts);
    reject(
        fmt::format("{} should have a rotation vector or a 3 by 3 matrix for each of {} joints in each frame",
                    found->described(), fmt::join(counts, " or ")));
  }

  [[noreturn]] void explainLackOfPoses() {
    if (find("vtemplate shapedirs")) reject("this is a body model, not a motion");
    for (std::size_t index = 0; index < names_.size(); ++index) npz_.refusePickle(index);
    constexpr std::size_t kListed = 12;
    const std::span names = std::span(npz_.names()).first(std::min(kListed, names_.size()));
    reject(fmt::format("it has no SMPL poses, such as \"poses\" or \"body_pose\", among its arrays: {}",
                       fmt::join(names, ", ")));
  }

  void readRate() {
    constexpr double kFastest = 10'000;
    if (const auto rate = numbers("mocapframerate framerate fps", 1)) {
      motion_.rate = rate->front();
      if (motion_.rate <= 0 || motion_.rate > kFastest)
        reject("its frame rate must be above 0, and at most 10,000");
    } else if (motion_.frames > 1) {
      warn(warnings_, {npz_.file()}, "it has no frame rate, so 30 a second is assumed; save one as \"fps\"");
    }
  }

  void readTranslations() {
    const auto found = array("transworld trans transl translation roottrans bodytranslation camtrans camt");
    if (!found) return;
    if (found->values.empty() || !hasFramesOf(*found, 3))
      reject(found->described() + " should have three numbers in each frame");
    countFrames(*found, found->values.size() / 3);
    const float unitsPerMetre = numbers("scaling", 1).value_or(std::vector{1.0F}).front();
    if (unitsPerMetre < 1e-3F) reject("its scaling must be 0.001 or more");
    for (const float* at = found->values.data(); at != found->values.data() + found->values.size(); at += 3)
      motion_.translations.push_back(Vec3(at[0], at[1], at[2]) / unitsPerMetre);
    motion_.translations = forEachFrame(std::move(motion_.translations));
  }

  /// AMASS and BEAT2, which MoSh++ fitted, count a finger's turn from a flat hand, and so do matrices. The
  /// smplx package, whose arguments have a name for each hand, counts from a relaxed one unless it is told
  /// otherwise.
  bool countsFromRelaxedHand() {
    if (const auto isFlat = numbers("flathandmean", 1)) return isFlat->front() == 0;
    if (hasFingerMatrices_) return false;
    if (find("lefthandpose righthandpose lhandpose rhandpose") && !find("surfacemodeltype")) return true;
    // From a flat hand, the fingers' middle joints would not bend backwards, nor all stay quite straight.
    double bend = 0, count = 0;
    bool moves = false;
    for (int finger = 0; finger < 2 * kFingerBoneCount; ++finger) {
      const bool isMiddle = finger % 3 == 1 && finger % kFingerBoneCount < kFingerBoneCount - 3;
      for (const Vec3 turn : turns_[kSmplFingers + finger]) {
        moves = moves || turn != Vec3(0);
        bend += !isMiddle ? 0 : finger < kFingerBoneCount ? -turn.z : turn.z;
        count += isMiddle ? 1 : 0;
      }
    }
    return !moves || bend < -3 * kDegree * count;
  }

  NpzFile& npz_;
  const WarningHandler& warnings_;
  std::vector<std::string> names_;
  std::array<std::vector<Vec3>, kSmplJoints> turns_;  ///< Rotation vectors.
  bool hasFingerMatrices_ = false;
  SmplMotion motion_;
};

}  // namespace

SmplMotion readSmplMotion(NpzFile& npz, const WarningHandler& warnings) {
  return SmplMotionReader(npz, warnings).read();
}

}  // namespace gestura::impl::inline formats
