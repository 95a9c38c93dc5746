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

/// The fewest digits that read back the same.
std::string listText(std::initializer_list<float> values) {
  std::string text;
  for (const float value : values) text += std::isfinite(value) ? fmt::format(",{}", value + 0.0F) : ",null";
  return "[" + text.substr(1) + "]";
}

std::string listText(Vec3 v) { return listText({v.x, v.y, v.z}); }

std::string bodyText(const BodyFrame& body) {
  std::string text = fmt::format(R"({{"id":"{}")", body.id);
  if (body.position != Vec3(0)) text += R"(,"position":)" + listText(body.position);
  if (body.state != SkeletonTracking::Tracked) return text + "}";
  std::vector<std::string> positions;
  std::vector<std::string> states;
  std::vector<std::string> orientations;
  for (const JointSample& joint : body.joints) {
    const std::optional<Quat>& q = joint.orientation;
    positions.push_back(listText(joint.position));
    states.push_back(std::to_string(static_cast<int>(joint.state)));
    orientations.push_back(q ? listText({q->x, q->y, q->z, q->w}) : "null");
  }
  text += fmt::format(R"(,"positions":[{}],"states":[{}])", joined(positions, ","), joined(states, ","));
  if (std::ranges::count(orientations, "null") < std::ssize(orientations))
    text += fmt::format(R"(,"orientations":[{}])", joined(orientations, ","));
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

void readJoints(const JsonRecord& record, const Json& body, std::size_t count, BodyFrame& frame) {
  const Json* states = member(body, {"states"});
  const Json* orientations = member(body, {"orientations"});
  for (const Json& position : record.list(body["positions"], count, "positions")) {
    const std::size_t index = frame.joints.size();
    JointSample& joint = frame.joints.emplace_back();
    if (position.is_null()) continue;
    joint.position = record.numbers(position, 3, "a position");
    const double state =
        states != nullptr ? record.number(record.list(*states, count, "states")[index], "a state") : 2;
    if (state != 0 && state != 1 && state != 2)
      record.reject("a state must be 0 (not tracked), 1 (inferred) or 2 (tracked)");
    joint.state = static_cast<JointTracking>(state);
    if (orientations == nullptr || record.list(*orientations, count, "orientations")[index].is_null())
      continue;
    const Vec4 q = record.numbers((*orientations)[index], 4, "an orientation");
    joint.orientation = Quat(q.w, q.x, q.y, q.z);
  }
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
    if (plane != Vec4(0)) floor = R"(,"floor":)" + listText({plane.x, plane.y, plane.z, plane.w});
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
    const bool hasJoints = member(body, {"positions"}) != nullptr;
    if (!hasJoints && !body.contains("id")) record.reject(R"(a body needs an "id" or "positions")");
    BodyFrame& frame = addFrame(hasJoints ? SkeletonTracking::Tracked : SkeletonTracking::PositionOnly);
    if (const Json* id = member(body, {"id"})) frame.id = record.id(*id);
    if (position != nullptr) frame.position = record.numbers(*position, 3, "position");
    if (hasJoints) readJoints(record, body, draft.recording.device.joints.size(), frame);
  }
}

}  // namespace gestura::impl::inline formats
