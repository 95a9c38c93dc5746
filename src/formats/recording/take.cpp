#include "formats/recording/take.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/device/read_device.hpp"
#include "formats/json_field.hpp"
#include "formats/recording/json/json_record.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr std::string_view kTakeFormat = "gestura-take";
constexpr int kTakeVersion = 1;
constexpr PerSide<const char*> kHandKeys{"leftHand", "rightHand"};

/// The fewest digits that read back the same.
std::string listText(std::span<const float> values) {
  std::string text;
  for (const float value : values) text += std::isfinite(value) ? fmt::format(",{}", value + 0.0F) : ",null";
  return "[" + text.substr(1) + "]";
}

std::string listText(Vec3 v) { return listText(std::array{v.x, v.y, v.z}); }

std::string listText(const Quat& q) { return listText(std::array{q.x, q.y, q.z, q.w}); }

/// The keys of a body's joints or a hand's.
std::string jointsText(std::span<const JointSample> joints) {
  std::vector<std::string> positions;
  std::vector<std::string> states;
  std::vector<std::string> orientations;
  for (const JointSample& joint : joints) {
    positions.push_back(listText(joint.position));
    states.push_back(std::to_string(static_cast<int>(joint.state)));
    orientations.push_back(joint.orientation ? listText(*joint.orientation) : "null");
  }
  std::string text =
      fmt::format(R"("positions":[{}],"states":[{}])", joined(positions, ","), joined(states, ","));
  if (std::ranges::count(orientations, "null") < std::ssize(orientations))
    text += fmt::format(R"(,"orientations":[{}])", joined(orientations, ","));
  return text;
}

std::string faceText(const FaceSample& face) {
  std::vector<std::string> keys;
  if (!face.weights.empty()) keys.push_back(R"("weights":)" + listText(face.weights));
  if (face.orientation) keys.push_back(R"("orientation":)" + listText(*face.orientation));
  std::vector<std::string> points(face.points.size());
  std::ranges::transform(face.points, points.begin(), [](Vec3 point) { return listText(point); });
  if (!points.empty()) keys.push_back(fmt::format(R"("points":[{}])", joined(points, ",")));
  return joined(keys, ",");
}

std::string bodyText(const BodyFrame& body) {
  std::string text = fmt::format(R"({{"id":"{}")", body.id);
  if (body.position != Vec3(0)) text += R"(,"position":)" + listText(body.position);
  if (body.state != SkeletonTracking::Tracked) return text + "}";
  const auto isSeen = [](const JointSample& joint) { return joint.state != JointTracking::NotTracked; };
  if (!body.hasHandsOrFace() || std::ranges::any_of(body.joints, isSeen))
    text += "," + jointsText(body.joints);
  for (const Side side : kSides) {
    if (!body.hands[side].empty())
      text += fmt::format(R"(,"{}":{{{}}})", kHandKeys[side], jointsText(body.hands[side]));
  }
  if (!body.face.isEmpty()) text += fmt::format(R"(,"face":{{{}}})", faceText(body.face));
  return text + "}";
}

Device deviceOfTake(const JsonField& header, const std::optional<Device>& given) {
  const std::string name = header["device"].text();
  const bool builtIn = std::ranges::count(builtinDeviceNames(), lowered(name)) > 0;
  if (!given && !builtIn)
    header.reject(fmt::format("the device \"{}\" is not built in; give its profile with --device", name));
  Device device = given ? *given : readDevice(name);
  const JsonField names = header["joints"];
  if (!names) return device;
  std::vector<int> joints;
  for (const JsonField& item : names.items()) {
    const int joint = device.jointNamed(item.text());
    if (joint < 0) {
      item.reject(fmt::format(
          "{} has no joint \"{}\"{}", device.name, item.text(),
          given && builtIn ? fmt::format("; this is a take of {}, so leave --device out", name) : ""));
    }
    if (std::ranges::count(joints, joint) > 0) item.reject("is listed twice");
    joints.push_back(joint);
  }
  device = withJoints(device, joints);
  if (!hasArms(device)) names.reject("must include both shoulders, elbows and wrists");
  return device;
}

/// Of a body or a hand. A glove may give orientations alone.
std::vector<JointSample> jointsIn(const JsonRecord& record, const Json& part, std::size_t count) {
  const auto listed = [&](const char* key) {
    const Json* list = member(part, {key});
    return list != nullptr ? record.list(*list, count, key) : std::span<const Json>();
  };
  const std::span<const Json> positions = listed("positions");
  const std::span<const Json> states = listed("states");
  const std::span<const Json> orientations = listed("orientations");
  if (positions.empty() && orientations.empty())
    record.reject(R"(a hand needs "positions" or "orientations")");
  std::vector<JointSample> joints(count);
  for (std::size_t index = 0; index < count; ++index) {
    JointSample& joint = joints[index];
    if ((positions.empty() ? orientations : positions)[index].is_null()) continue;
    if (!positions.empty()) joint.position = record.numbers(positions[index], 3, "a position");
    const double state = states.empty() ? 2 : record.number(states[index], "a state");
    if (state != 0 && state != 1 && state != 2)
      record.reject("a state must be 0 (not tracked), 1 (inferred) or 2 (tracked)");
    joint.state = static_cast<JointTracking>(state);
    if (orientations.empty() || orientations[index].is_null()) continue;
    const Vec4 q = record.numbers(orientations[index], 4, "an orientation");
    joint.orientation = Quat(q.w, q.x, q.y, q.z);
  }
  return joints;
}

FaceSample faceIn(const JsonRecord& record, const Json& given, const DeviceFace& profile) {
  if (!given.is_object())
    record.reject(R"(a face must be an object with "weights", "orientation" or "points")");
  FaceSample face;
  if (const Json* weights = member(given, {"weights"}); weights != nullptr && weights->is_object()) {
    face.weights.resize(profile.weights.size());
    for (const auto& [name, weight] : weights->items()) {
      if (const int place = profile.weightNamed(name); place >= 0)
        face.weights[place] = static_cast<float>(record.number(weight, "a weight"));
    }
  } else if (weights != nullptr) {
    for (const Json& weight : record.list(*weights, profile.weights.size(), "weights"))
      face.weights.push_back(static_cast<float>(record.number(weight, "a weight")));
  }
  if (const Json* orientation = member(given, {"orientation"})) {
    const Vec4 q = record.numbers(*orientation, 4, "an orientation");
    face.orientation = Quat(q.w, q.x, q.y, q.z);
  }
  if (const Json* points = member(given, {"points"})) {
    const std::span<const Json> list = record.list(
        *points, profile.takesPoints(points->size()) ? points->size() : profile.points.size(), "points");
    profile.pickPoints(
        list.size(),
        [&](std::size_t i) {
          return list[i].is_null() ? Vec3(0) : Vec3(record.numbers(list[i], 3, "a point"));
        },
        face.points);
  }
  return face;
}

void readBody(const JsonRecord& record, const Json& body, const Device& device, BodyFrame& frame) {
  frame.joints = member(body, {"positions"}) != nullptr ? jointsIn(record, body, device.joints.size())
                                                        : std::vector<JointSample>(device.joints.size());
  for (const Side side : kSides) {
    const Json* hand = member(body, {kHandKeys[side]});
    if (hand == nullptr) continue;
    if (device.hand.joints.empty())
      record.reject(fmt::format(R"({} has no hands; give a profile with a "hand" as --device)", device.name));
    frame.hands[side] = jointsIn(record, *hand, device.hand.joints.size());
  }
  if (const Json* face = member(body, {"face"})) frame.face = faceIn(record, *face, device.face);
}

}  // namespace

std::string takeHeader(const Device& device) {
  Json header{{"format", kTakeFormat}, {"version", kTakeVersion}, {"device", device.name}};
  for (const DeviceJoint& joint : device.joints) header["joints"].push_back(joint.name);
  return jsonText(header) + "\n";
}

std::string takeLine(std::span<const BodyFrame> bodies) {
  std::string floor;
  std::vector<std::string> seen;
  for (const BodyFrame& body : bodies) {
    const Vec4 plane = body.floorPlane;
    if (plane != Vec4(0)) floor = R"(,"floor":)" + listText(std::array{plane.x, plane.y, plane.z, plane.w});
    if (body.state != SkeletonTracking::NotTracked) seen.push_back(bodyText(body));
  }
  return fmt::format("{{\"time\":{}{},\"bodies\":[{}]}}\n", bodies.front().time, floor, joined(seen, ","));
}

std::vector<std::span<const BodyFrame>> momentsOf(const Recording& recording) {
  std::vector<std::span<const BodyFrame>> moments;
  for (auto first = recording.frames.begin(); first != recording.frames.end();) {
    const auto last =
        std::ranges::upper_bound(first, recording.frames.end(), first->time, {}, &BodyFrame::time);
    moments.emplace_back(first, last);
    first = last;
  }
  return moments;
}

std::string takeText(const Recording& recording) {
  std::string text = takeHeader(recording.device);
  for (const std::span<const BodyFrame> moment : momentsOf(recording)) text += takeLine(moment);
  return text;
}

bool isTakeHeader(const Json& value) {
  const Json* format = member(value, {"format"});
  return format != nullptr && format->is_string() &&
         sameIgnoringCase(format->get<std::string>(), kTakeFormat);
}

Draft startTake(const JsonRecord& header, const RecordingHints& hints) {
  const JsonField field(header.value, header.file);
  field.requireVersion(kTakeVersion);
  return {
      .recording = {header.file, deviceOfTake(field, hints.device)}, .metresPerUnit = 1, .secondsPerUnit = 1};
}

void addTakeFrame(const JsonRecord& record, Draft& draft) {
  const Json* time = member(record.value, {"time"});
  const Json* bodies = member(record.value, {"bodies"});
  if (time == nullptr || bodies == nullptr || !bodies->is_array())
    record.reject(R"(a frame needs a "time" and a list of "bodies")");
  const Json* floor = member(record.value, {"floor"});
  const auto addFrame = [&](SkeletonTracking state) -> BodyFrame& {
    BodyFrame& frame = draft.add(record.line, record.number(*time, "time"));
    frame.state = state;
    if (floor != nullptr) frame.floorPlane = record.numbers(*floor, 4, "floor");
    return frame;
  };
  if (bodies->empty()) addFrame(SkeletonTracking::NotTracked);
  for (const Json& body : *bodies) {
    const Json* position = member(body, {"position"});
    const bool hasJoints = member(body, {"positions", "leftHand", "rightHand", "face"}) != nullptr;
    if (!hasJoints && !body.contains("id")) record.reject(R"(a body needs an "id" or "positions")");
    BodyFrame& frame = addFrame(hasJoints ? SkeletonTracking::Tracked : SkeletonTracking::PositionOnly);
    if (const Json* id = member(body, {"id"})) frame.id = record.id(*id);
    if (position != nullptr) frame.position = record.numbers(*position, 3, "position");
    if (hasJoints) readBody(record, body, draft.recording.device, frame);
  }
}

}  // namespace gestura::impl::inline formats
