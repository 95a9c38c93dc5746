#include "formats/device/read_device.hpp"

#include <fmt/core.h>

#include <span>

#include "body/face/face_spellings.hpp"
#include "body/model/motion_limits.hpp"
#include "core/embedded_file.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {

namespace {

/// The columns are where the three axes point, for a person in engine space.
Mat3 readAxes(const JsonField& field) {
  const std::vector<JsonField> items = field.required().items();
  if (items.size() != 3) field.reject("must be three directions: of X, Y and Z");
  Mat3 axes(0);
  for (int axis = 0; axis < 3; ++axis) {
    const auto way = static_cast<int>(items[axis].choice({"left", "right", "up", "down", "forward", "back"}));
    axes[axis][way / 2] = way % 2 == 0 ? 1 : -1;
  }
  if (glm::determinant(axes) == 0) field.reject("must be three directions at right angles");
  return axes;
}

std::optional<Point> readRole(const JsonField& field) {
  if (!field) return std::nullopt;
  std::vector<std::string> names;
  names.reserve(kPointCount);
  for (int point = 0; point < kPointCount; ++point) names.push_back(pointName(static_cast<Point>(point)));
  return static_cast<Point>(field.choice(names));
}

JointAxes readJointAxes(const JsonField& joint, const Device& device) {
  constexpr std::array kOriented{kLeftLowerArm, kRightLowerArm, kLeftHand, kRightHand};
  std::vector<std::string> names;
  names.reserve(kOriented.size());
  for (const Bone bone : kOriented) names.emplace_back(boneName(bone));
  const Bone bone = kOriented[joint["turnsWith"].choice(names)];
  const Mat3 axes = readAxes(joint["axes"]);
  const float handedness = glm::determinant(device.toEngine);
  if (glm::determinant(axes) != handedness)
    joint["axes"].reject("must have the same handedness as the device's");
  return {bone, glm::quat_cast(axes * handedness)};
}

int jointIn(const Device& device, const JsonField& name) {
  const int joint = device.jointNamed(name.text());
  if (joint < 0) name.reject(fmt::format("there is no joint \"{}\"", name.text()));
  return joint;
}

void readJoints(const JsonField& list, Device& device) {
  const std::vector<JsonField> items = list.required().items(kDeviceJointLimit);
  for (const JsonField& item : items) {
    item.allowOnly("name aliases parent role standsInFor turnsWith axes");
    DeviceJoint joint{.name = item["name"].text(),
                      .role = readRole(item["role"]),
                      .standsInFor = readRole(item["standsInFor"])};
    if (device.jointNamed(joint.name) >= 0) item.reject(fmt::format("\"{}\" is named twice", joint.name));
    if (joint.role && std::ranges::count(device.joints, joint.role, &DeviceJoint::role) > 0)
      item.reject(fmt::format("an earlier joint already has the role {}", pointName(*joint.role)));
    for (const JsonField& alias : item["aliases"].items(kDeviceAliasLimit))
      joint.aliases.push_back(alias.text());
    if (item["turnsWith"] || item["axes"]) joint.axes = readJointAxes(item, device);
    device.joints.push_back(std::move(joint));
  }
  for (int joint = 0; joint < std::ssize(items); ++joint) {
    const JsonField parent = items[joint]["parent"];
    if (!parent) continue;
    device.joints[joint].parent = jointIn(device, parent);
    for (int above = device.joints[joint].parent; above >= 0; above = device.joints[above].parent) {
      if (above == joint) parent.reject("makes the joint its own ancestor");
    }
  }
}

void readHand(const JsonField& field, Device& device) {
  field.allowOnly("joints axes placed palm");
  DeviceHand& hand = device.hand;
  std::vector<std::string> roles(kHandPointCount);
  for (int point = 0; point < kHandPointCount; ++point) roles[point] = handPointName(point);
  hand.jointWith.fill(-1);
  for (const JsonField& item : field["joints"].required().items(kDeviceJointLimit)) {
    item.allowOnly("name role");
    if (const JsonField role = item["role"]) {
      int& joint = hand.jointWith[role.choice(roles)];
      if (joint >= 0) item.reject(fmt::format("an earlier joint already has the role {}", role.text()));
      joint = static_cast<int>(hand.joints.size());
    }
    hand.joints.push_back(item["name"].name());
  }
  int knuckles = 0;
  for (int finger = 1; finger < kFingerCount; ++finger)
    knuckles += hand.jointWith[handPoint(finger, 0)] >= 0 ? 1 : 0;
  if (hand.jointWith[kHandWrist] < 0 || knuckles < 2)
    field["joints"].reject("must include the roles wrist, and Proximal of two fingers besides the thumb");
  if (const JsonField axes = field["axes"]) {
    axes.allowOnly("left right");
    hand.axes = {readAxes(axes["left"]), readAxes(axes["right"])};
    for (const Mat3& own : *hand.axes) {
      if (glm::determinant(own) != glm::determinant(device.toEngine))
        axes.reject("must have the same handedness as the device's");
    }
  }
  hand.isPlaced = field["placed"].flagOr();
  hand.turnsPalm = field["palm"].flagOr(true);
}

/// In the order of the alphabet, as MediaPipe has them.
void addArkitWeights(DeviceFace& face) {
  const std::ptrdiff_t before = std::ssize(face.weights);
  for (int shape = 0; shape < kFaceShapeCount; ++shape) {
    face.weights.push_back({std::string(shapeName(static_cast<FaceShape>(shape)))});
    face.weights.back().meaning.shapes[shape] = 1;
  }
  std::ranges::sort(face.weights.begin() + before, face.weights.end(), {}, &DeviceFace::Weight::name);
}

void readDeviceFace(const JsonField& field, DeviceFace& face) {
  field.allowOnly("weights points");
  if (!field["weights"]) addArkitWeights(face);
  for (const JsonField& item : field["weights"].items(kDeviceJointLimit)) {
    const std::string name = item.name();
    if (face.weightNamed(name) >= 0) item.reject("is listed twice");
    if (name == "arkit") {
      if (face.weightNamed("jawOpen") >= 0) item.reject("is listed twice");
      addArkitWeights(face);
    } else {
      face.weights.push_back({name, meaningOf(name).value_or(FacePose{})});
    }
  }
  std::vector<std::string> roles(kFacePointCount);
  for (int point = 0; point < kFacePointCount; ++point)
    roles[point] = facePointName(static_cast<FacePoint>(point));
  for (const JsonField& item : field["points"].items(kDeviceJointLimit)) {
    item.allowOnly("role index");
    const auto role = static_cast<FacePoint>(item["role"].choice(roles));
    if (std::ranges::count(face.points, role, &DeviceFace::Mark::role) > 0) item.reject("is listed twice");
    face.points.push_back({role, item["index"].wholeOr(face.points.size())});
  }
  for (const FacePoint role :
       {kForeheadPoint, kNoseBasePoint, kEyeOuterPoint, onSide(kRight, kEyeOuterPoint)}) {
    if (!face.points.empty() && std::ranges::count(face.points, role, &DeviceFace::Mark::role) == 0)
      field["points"].reject(fmt::format("no point has the role {}", facePointName(role)));
  }
}

void requireArms(const Device& device, const JsonField& where) {
  for (const Side side : kSides) {
    for (const Point left : {kShoulderPoint, kElbowPoint, kWristPoint}) {
      if (device.jointWith(onSide(side, left)) >= 0) continue;
      where.reject(fmt::format("no joint has the role {}; a device needs both shoulders, elbows and wrists",
                               pointName(onSide(side, left))));
    }
  }
}

}  // namespace

Device parseDevice(std::string_view json, const std::string& file) {
  kDeviceSizeLimit.check(json.size(), {file});
  const Json document = parseJson(json, file);
  const JsonField root(document, file);
  root.requireVersion(1);
  root.allowOnly(
      "version name axes unit fps quaternion hipCentred noise confidence joints subsets hand face");
  Device device{.name = std::string(root["name"].textOr(toUtf8(toPath(file).stem()))),
                .toEngine = readAxes(root["axes"])};
  if (const JsonField unit = root["unit"])
    device.metresPerUnit = std::array{1.0F, 0.01F, 0.001F}[unit.choice({"m", "cm", "mm"})];
  device.fps = root["fps"].numberOr(device.fps, 1, 1000);
  if (const JsonField order = root["quaternion"]) device.scalarFirst = order.choice({"xyzw", "wxyz"}) == 1;
  device.hipCentred = root["hipCentred"].flagOr();
  device.noise = root["noise"].numberOr(device.noise, 1e-4, 0.1);
  if (const JsonField confidence = root["confidence"]) {
    confidence.allowOnly("inferred tracked");
    device.inferredFrom = static_cast<float>(confidence["inferred"].number(0, 1e6));
    device.trackedFrom = static_cast<float>(confidence["tracked"].number(0, 1e6));
    if (device.trackedFrom < device.inferredFrom) confidence.reject("tracked must not be less than inferred");
  }
  if (root["hand"]) readHand(root["hand"], device);
  readDeviceFace(root["face"], device.face);
  if (root["joints"] || !(root["hand"] || root["face"])) {
    readJoints(root["joints"], device);
    requireArms(device, root["joints"]);
  }
  for (const auto& [name, list] : root["subsets"].members(kDeviceSubsetLimit)) {
    JointSubset subset{name};
    for (const JsonField& item : list.items()) {
      const int joint = jointIn(device, item);
      if (std::ranges::count(subset.joints, joint) > 0) item.reject("is listed twice");
      subset.joints.push_back(joint);
    }
    requireArms(subsetOf(device, subset), list);
    device.subsets.push_back(std::move(subset));
  }
  return device;
}

const std::vector<Device>& builtinDevices() {
  static const std::vector<Device> kDevices = [] {
    std::vector<Device> devices;
    for (const EmbeddedFile& file : deviceFiles())
      devices.push_back(parseDevice(file.content, std::string(file.name)));
    return devices;
  }();
  return kDevices;
}

std::vector<std::string> builtinDeviceNames() {
  std::vector<std::string> names;
  for (const Device& device : builtinDevices()) {
    names.push_back(device.name);
    for (const JointSubset& subset : device.subsets) names.push_back(subset.name);
  }
  return names;
}

Device readDevice(const std::string& nameOrPath) {
  for (const Device& device : builtinDevices()) {
    if (sameIgnoringCase(device.name, nameOrPath)) return device;
    for (const JointSubset& subset : device.subsets) {
      if (sameIgnoringCase(subset.name, nameOrPath)) return subsetOf(device, subset);
    }
  }
  const std::filesystem::path path = toPath(nameOrPath);
  std::error_code ignored;
  if (!path.has_extension() && !std::filesystem::is_regular_file(path, ignored)) {
    fail({}, fmt::format("there is no device \"{}\"; use one of {}, or the path of a profile", nameOrPath,
                         joined(builtinDeviceNames())));
  }
  return parseDevice(readFile(path, kDeviceSizeLimit), nameOrPath);
}

}  // namespace gestura::impl::inline formats
