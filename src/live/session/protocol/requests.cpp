#include "live/session/protocol/requests.hpp"

#include <fmt/core.h>

#include "api/options.hpp"
#include "live/session/limits.hpp"

namespace gestura::live {
namespace {

bool isRequestKey(const impl::OptionSpec& spec) {
  return !spec.isInput() &&
         (spec.apply != nullptr || spec.kind == impl::OptionSpec::Dials || spec.name == "speaker");
}

/// The list `key` of a body, which has an item for each joint if it is there.
std::vector<JsonField> perJoint(const JsonField& body, const std::string& key, std::size_t joints) {
  const JsonField list = body[key];
  if (list && list.size() != joints) list.reject("must be as long as \"positions\"");
  return list.items();
}

/// Of a body or a hand. A glove may give orientations alone.
std::vector<TrackedJoint> trackedJointsOf(const JsonField& part, const std::string& leading) {
  const std::vector<JsonField> given = part[leading].required().items();
  const std::vector<JsonField> states = perJoint(part, "states", given.size());
  const std::vector<JsonField> orientations = perJoint(part, "orientations", given.size());
  std::vector<TrackedJoint> joints(given.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    TrackedJoint& joint = joints[i];
    if (!given[i]) {
      joint.state = JointTracking::NotTracked;
      continue;
    }
    if (leading == "positions") joint.position = given[i].numbers<3>();
    if (!states.empty()) joint.state = static_cast<JointTracking>(static_cast<int>(states[i].number(0, 2)));
    if (!orientations.empty() && orientations[i]) joint.orientation = orientations[i].numbers<4>();
  }
  return joints;
}

std::vector<TrackedJoint> trackedHandOf(const JsonField& hand) {
  if (!hand) return {};
  hand.allowOnly("positions states orientations");
  return trackedJointsOf(hand, hand["orientations"] && !hand["positions"] ? "orientations" : "positions");
}

/// Trackers send weights that mean nothing here, such as MediaPipe's "_neutral".
TrackedFace trackedFaceOf(const JsonField& given, const Device* device) {
  constexpr double kLargestWeight = 100;
  given.allowOnly("weights orientation points");
  TrackedFace face;
  if (const JsonField weights = given["weights"]; !weights.isObject()) {
    for (const JsonField& weight : weights.items())
      face.weights.push_back(weight.numberOr(0, -kLargestWeight, kLargestWeight));
  } else if (device != nullptr) {
    face.weights.resize(device->faceWeightNames().size());
    for (const auto& [name, weight] : weights.members()) {
      if (const int place = device->faceWeightNamed(name); place >= 0)
        face.weights[place] = weight.numberOr(0, -kLargestWeight, kLargestWeight);
    }
  }
  if (const JsonField orientation = given["orientation"]) face.orientation = orientation.numbers<4>();
  for (const JsonField& point : given["points"].items())
    face.points.push_back(point ? point.numbers<3>() : std::array<float, 3>{});
  return face;
}

}  // namespace

std::map<std::string, Position> targetsOf(const JsonField& request) {
  std::map<std::string, Position> targets;
  const JsonField given = request["targets"];
  if (given.isObject() && given.value().size() > limits::kTargets)
    given.reject(fmt::format("has more than {}", limits::kTargets));
  for (const auto& [name, position] : given.members()) {
    checkName(name, "a target");
    targets[name] = position.numbers<3>();
  }
  return targets;
}

std::string settingKeys() {
  std::string keys;
  for (const impl::OptionSpec& spec : impl::kOptions) {
    if (isRequestKey(spec)) keys.append(" ").append(spec.name);
  }
  return keys;
}

std::string optionOf(const JsonField& field) { return field ? optionText(jsonText(field.value())) : ""; }

std::vector<std::pair<std::string, std::string>> settingsOf(const JsonField& request) {
  const JsonField given = request["settings"];
  constexpr std::size_t kMostSettings = 100;
  if (given && given.value().size() > kMostSettings)
    given.reject(fmt::format("has more than {}", kMostSettings));
  std::vector<std::pair<std::string, std::string>> settings;
  for (const auto& [key, value] : given.members()) settings.emplace_back(key, optionOf(value));
  return settings;
}

Settings changedSettings(Settings settings, const JsonField& request) {
  impl::Options options;
  for (const impl::OptionSpec& spec : impl::kOptions) {
    if (isRequestKey(spec) && !spec.isList()) options.add(spec, optionOf(request[spec.name]));
  }
  for (const auto& [key, value] : settingsOf(request))
    options.add("settings", fmt::format("{}={}", key, value));
  options.applyText(settings);
  for (const auto& [name, position] : targetsOf(request)) settings.setTarget(name, position);
  return settings;
}

void checkLength(std::string_view kind, const std::string& text, std::size_t limit) {
  if (text.size() > limit)
    throw Refusal(HttpStatus::TooLarge,
                  fmt::format("the {} is longer than {} bytes; send it in parts", kind, limit));
}

Speech speechOf(const std::string& text, const JsonField& request) {
  checkLength("text", text, limits::kTextBytes);
  Speech speech(text, kScriptName);
  if (const JsonField timings = request["timings"]) speech.setTimings(documentOf(timings));
  if (const JsonField audio = request["audio"]) {
    std::optional<std::string> wav = impl::fromBase64(audio.text());
    if (!wav) audio.reject("must be base64");
    speech.setAudio(std::move(*wav));
  }
  return speech;
}

Script scriptOf(const JsonField& request, const Repertoire& repertoire, const Settings& settings,
                SpeechOptions options, bool live, const WarningHandler& onWarning) {
  const JsonField script = request["script"];
  const JsonField timings = request["timings"];
  const JsonField audio = request["audio"];
  if (script ? static_cast<bool>(request["text"]) : !request["text"] && !audio)
    request.reject(R"(needs either "script" or "text", or "audio" alone)");
  const std::string source = script ? documentOf(script) : std::string(request["text"].textOr());
  if (script && scriptFormatOf(source)) {
    if (timings || audio)
      request.reject(R"(has "timings" or "audio", which go with text and not with a block)");
    checkLength("script", source, limits::kScriptBytes);
    const Script block = Script::parse(source, onWarning);
    return live ? block.timed(settings) : block.voiced(settings);
  }
  const Speech speech = speechOf(source, request);
  options.onWarning = onWarning;
  options.deferSound = live;
  options.longestAudio = limits::kRecordingSeconds;
  return live ? speech.script(Character(repertoire, {settings}), options)
              : speech.script(repertoire, settings, options);
}

SpeechOptions speechOptionsOf(const JsonField& request) {
  const JsonField rules = request["rules"];
  SpeechOptions options{!rules                   ? SpeechRules::builtin()
                        : rules.value() == false ? SpeechRules::none()
                                                 : SpeechRules::parse(documentOf(rules))};
  for (const JsonField& tag : request["passedTags"].items(impl::kListLimit))
    options.passedTags.push_back(tag.name());
  return options;
}

std::vector<JointsState> bodiesOf(const JsonField& request, double now, const Device* device) {
  request.allowOnly("time floor bodies");
  JointsState nobody{.time = now, .state = SkeletonTracking::NotTracked};
  if (const JsonField time = request["time"]) nobody.time = time.number(-1e12, 1e12);
  if (const JsonField floor = request["floor"]) nobody.floorPlane = floor.numbers<4>();
  const JsonField given = request["bodies"].required();
  if (given.size() > limits::kBodies) given.reject(fmt::format("has more than {}", limits::kBodies));

  std::vector<JointsState> bodies;
  for (const JsonField& body : given.items()) {
    body.allowOnly("id positions states orientations position leftHand rightHand face");
    JointsState& state = bodies.emplace_back(nobody);
    const JsonField id = body["id"];
    state.id = id ? idOf(id) : bodies.size() - 1;
    const bool hasMore = body["leftHand"] || body["rightHand"] || body["face"];
    if (body["position"] && !body["positions"] && !hasMore) {
      state.state = SkeletonTracking::PositionOnly;
      state.position = body["position"].numbers<3>();
    } else {
      state.state = SkeletonTracking::Tracked;
      if (body["positions"] || !hasMore) state.joints = trackedJointsOf(body, "positions");
      state.leftHand = trackedHandOf(body["leftHand"]);
      state.rightHand = trackedHandOf(body["rightHand"]);
      state.face = trackedFaceOf(body["face"], device);
    }
  }
  if (bodies.empty()) bodies.push_back(nobody);
  return bodies;
}

}  // namespace gestura::live
