#include "live/session/character/tracking.hpp"

#include <fmt/format.h>

#include "live/session/limits.hpp"
#include "live/session/protocol/requests.hpp"

namespace gestura::live {
namespace {

constexpr std::array kStateNames{"none", "detecting", "calibrated"};

BodyParts partsOf(const JsonField& parts) {
  parts.allowOnly("leftArm rightArm head torso legs fingers face");
  return {parts["leftArm"].flagOr(true), parts["rightArm"].flagOr(true), parts["head"].flagOr(true),
          parts["torso"].flagOr(true),   parts["legs"].flagOr(true),     parts["fingers"].flagOr(true),
          parts["face"].flagOr(true)};
}

Json describe(const std::optional<Calibration>& calibration) {
  if (!calibration) return nullptr;
  return {{"method", calibration->method == CalibrationMethod::TStance ? "t-stance" : "automatic"},
          {"time", calibration->time},
          {"sensorHeight", calibration->sensorHeight},
          {"tiltDegrees", calibration->tiltDegrees}};
}

Json pointOf(const Device& device, const TrackedJoint& joint) {
  if (joint.state == JointTracking::NotTracked) return nullptr;
  Json point;
  for (const float metres : device.upright(joint.position)) point.push_back(std::round(metres * 1e3) / 1e3);
  point.push_back(static_cast<int>(joint.state));
  return point;
}

}  // namespace

Tracking::Source Tracking::sourceOf(const JsonField& device) {
  if (device.isObject()) return {Device::parse(documentOf(device)), documentOf(device), true};
  // Device::load would take any other name for a path.
  const std::vector<std::string> names = Device::builtinNames();
  if (std::ranges::count(names, device.text()) == 0)
    device.reject(fmt::format("must be one of {}, or a profile as an object", fmt::join(names, ", ")));
  return {Device::load(device.text()), "", true};
}

void Tracking::drive(Character& character) {
  character_ = &character;
  if (source_) start(*source_);
}

void Tracking::start(const Source& source) {
  capture_.emplace(source.device, options_);
  capture_->attach(*character_, parts_);
  capture_->setSensorFloorOffset(floorOffset_);
  if (source_ && (source_->device.name() != source.device.name() || source_->profile != source.profile))
    recording_.reset();
  source_ = source;
  heardAt_.reset();
  seen_.clear();
}

void Tracking::configure(const JsonField& request) {
  request.allowOnly("device mirror parts floorOffset calibration");
  const JsonField device = request["device"];
  const JsonField offset = request["floorOffset"];
  const JsonField calibration = request["calibration"];
  const bool stops = device.exists() && !device;
  const std::optional<Source> named = device ? std::optional(sourceOf(device)) : std::nullopt;
  const bool restarts = device.exists() || request["mirror"] || request["parts"];
  const bool mirror = request["mirror"].flagOr(options_.mirror && !device.exists());
  const BodyParts parts = device.exists() || request["parts"] ? partsOf(request["parts"]) : parts_;
  const std::size_t state =
      calibration ? calibration.choice({kStateNames[0], kStateNames[1], kStateNames[2]}) : 0;
  if (calibration && !named && (stops || !capture_))
    throw Refusal(HttpStatus::Conflict, "there is no tracker to calibrate");
  if (offset.exists()) floorOffset_ = offset ? std::optional(offset.number(-100, 100)) : std::nullopt;

  options_.mirror = mirror;
  parts_ = parts;
  if (device.exists()) commanded_ = named;
  if (stops) {
    source_.reset();
    capture_.reset();
    recording_.reset();
  }
  if (restarts && (named || source_)) start(named ? *named : *source_);
  if (!capture_) return;
  if (offset.exists()) capture_->setSensorFloorOffset(floorOffset_);
  if (calibration) capture_->setCalibrationState(static_cast<CalibrationState>(state));
}

void Tracking::track(const JsonField& request) {
  const std::vector<JointsState> bodies =
      bodiesOf(request, character_->time(), commanded_ ? &commanded_->device : nullptr);
  if (!commanded_)
    throw Refusal(HttpStatus::Conflict, "name the tracker's device with `capture` before sending its frames");
  pass(*commanded_, bodies);
}

void Tracking::receive(const Device& device, std::span<const JointsState> bodies) {
  if (!bodies.empty()) pass({device}, bodies);
}

void Tracking::pass(const Source& source, std::span<const JointsState> bodies) {
  constexpr double kKeptFor = 1;
  if (!source_ || source_->commanded != source.commanded || source_->device.name() != source.device.name()) {
    if (source_ && heardAt_ && character_->time() < *heardAt_ + kKeptFor) {
      if (source.commanded) throw Refusal(HttpStatus::Conflict, "another tracker is driving this character");
      return;
    }
    start(source);
  }
  capture_->pass(bodies);
  heardAt_ = character_->time();
  const auto followed =
      std::ranges::find(bodies, capture_->bodyId().value_or(bodies.front().id), &JointsState::id);
  const bool isSeen = followed != bodies.end() && followed->state == SkeletonTracking::Tracked;
  seen_ = isSeen ? followed->joints : std::vector<TrackedJoint>();
  if (recording_) append(bodies);
}

void Tracking::append(std::span<const JointsState> bodies) {
  if (take_.frames == 0) take_.firstTime = bodies.front().time;
  const double duration = bodies.front().time - take_.firstTime;
  if (duration > limits::kSeconds || take_.frames >= limits::kTakeFrames) return recording_.reset();
  // A take that cannot be written ends there.
  TakeFolder::Begun recording = std::move(*std::exchange(recording_, std::nullopt));
  recording.writer.append(bodies);
  recording_ = std::move(recording);
  ++take_.frames;
  take_.duration = std::max(take_.duration, duration);
}

Json Tracking::record(const JsonField& request) {
  request.allowOnly("on");
  if (!request["on"].flag()) {
    if (take_.name.empty()) throw Refusal(HttpStatus::Conflict, "nothing has been recorded");
    recording_.reset();
  } else if (!recording_) {
    if (!source_) throw Refusal(HttpStatus::Conflict, "there is no tracker to record");
    recording_ = takes_->begin(source_->device, source_->profile);
    take_ = {*recording_->name};
  }
  return takeState();
}

Json Tracking::takeState() const {
  return {{"take", take_.name},
          {"frames", take_.frames},
          {"duration", take_.duration},
          {"start", take_.firstTime}};
}

Json Tracking::state() const {
  Json state{{"device", nullptr},
             {"tracking", false},
             {"state", kStateNames[0]},
             {"calibration", nullptr},
             {"floorOffset", floorOffset_ ? Json(*floorOffset_) : Json()},
             {"recording", recording_ ? takeState() : Json()},
             {"parents", Json::array()},
             {"points", Json::array()}};
  if (!source_) return state;
  const Device& device = source_->device;
  state["device"] = device.name();
  state["tracking"] = capture_->bodyId().has_value();
  state["state"] = kStateNames[static_cast<int>(capture_->calibrationState())];
  state["calibration"] = describe(capture_->calibration());
  for (int joint = 0; joint < device.jointCount(); ++joint) {
    state["parents"].push_back(device.jointParent(joint));
    state["points"].push_back(seen_.empty() ? Json() : pointOf(device, seen_[joint]));
  }
  return state;
}

}  // namespace gestura::live
