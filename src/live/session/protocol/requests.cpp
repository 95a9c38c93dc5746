#include "live/session/protocol/requests.hpp"

#include <fmt/core.h>

#include "gestura/speech.hpp"
#include "live/session/limits.hpp"

namespace gestura::live {
namespace {

void checkLength(std::string_view kind, const std::string& text, std::size_t limit) {
  if (text.size() > limit)
    throw Refusal(HttpStatus::TooLarge,
                  fmt::format("the {} is longer than {} bytes; send it in parts", kind, limit));
}

/// The list `key` of a body, which has an item for each joint if it is there.
std::vector<Value> perJoint(const Value& body, const std::string& key, std::size_t joints) {
  const std::optional<Value> list = body.find(key);
  if (!list) return {};
  std::vector<Value> items = list->items();
  if (items.size() != joints) list->reject("must be as long as \"positions\"");
  return items;
}

void readJoints(const Value& body, JointsState& state) {
  const std::vector<Value> positions = body["positions"].items();
  const std::vector<Value> states = perJoint(body, "states", positions.size());
  const std::vector<Value> orientations = perJoint(body, "orientations", positions.size());
  state.joints.resize(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    TrackedJoint& joint = state.joints[i];
    if (positions[i].json().is_null()) {
      joint.state = JointTracking::NotTracked;
      continue;
    }
    joint.position = positions[i].numbers<3>();
    if (!states.empty()) joint.state = static_cast<JointTracking>(static_cast<int>(states[i].number(0, 2)));
    if (!orientations.empty() && !orientations[i].json().is_null())
      joint.orientation = orientations[i].numbers<4>();
  }
}

}  // namespace

std::map<std::string, Position> targetsOf(const Value& request) {
  std::map<std::string, Position> targets;
  const std::optional<Value> given = request.find("targets");
  if (!given) return targets;
  if (given->json().size() > limits::kTargets)
    given->reject(fmt::format("has more than {}", limits::kTargets));
  for (const auto& [name, position] : given->members()) {
    checkName(name, "a target");
    targets[name] = position.numbers<3>();
  }
  return targets;
}

Settings changedSettings(Settings settings, const Value& request) {
  if (const auto given = request.find("settings")) {
    constexpr std::size_t kMostSettings = 100;
    if (given->json().size() > kMostSettings) given->reject(fmt::format("has more than {}", kMostSettings));
    for (const auto& member : given->members()) settings.set(member.first, given->option(member.first));
  }
  settings.setStyle(request.option("effort"), request.option("shape"));
  if (const std::string seed = request.option("seed"); !seed.empty()) settings.setSeed(seed);
  for (const auto& [name, position] : targetsOf(request)) settings.setTarget(name, position);
  return settings;
}

Script scriptOf(const Value& request, const Repertoire& repertoire, const Settings& settings, bool live,
                const WarningHandler& onWarning) {
  const std::optional<Value> script = request.find("script");
  if (script.has_value() == request.find("text").has_value())
    request.reject(R"(needs either "script" or "text")");
  const std::string source = script ? script->document() : request["text"].text();
  const std::optional<Value> timings = request.find("timings");
  const std::optional<Value> audio = request.find("audio");
  if (script && scriptFormatOf(source)) {
    if (timings || audio)
      request.reject(R"(has "timings" or "audio", which go with text and not with a block)");
    checkLength("script", source, limits::kScriptBytes);
    const Script block = Script::parse(source, onWarning);
    return live ? block.timed(settings) : block.voiced(settings);
  }
  checkLength("text", source, limits::kTextBytes);
  Speech speech(source, kScriptName);
  if (timings) speech.setTimings(timings->document());
  if (audio) speech.setAudio(audio->bytes());
  const SpeechOptions options{.onWarning = onWarning, .deferSound = live};
  return live ? speech.script(Character(repertoire, {settings}), options)
              : speech.script(repertoire, settings, options);
}

std::vector<JointsState> bodiesOf(const Value& request, double now) {
  request.allowOnly("time floor bodies");
  JointsState nobody{.time = now, .state = SkeletonTracking::NotTracked};
  if (const auto time = request.find("time")) nobody.time = time->number(-1e12, 1e12);
  if (const auto floor = request.find("floor")) nobody.floorPlane = floor->numbers<4>();
  const Value given = request["bodies"];
  if (given.json().size() > limits::kBodies) given.reject(fmt::format("has more than {}", limits::kBodies));

  std::vector<JointsState> bodies;
  for (const Value& body : given.items()) {
    body.allowOnly("id positions states orientations position");
    JointsState& state = bodies.emplace_back(nobody);
    const std::optional<Value> id = body.find("id");
    state.id = id ? id->whole() : bodies.size() - 1;
    if (body.find("position") && !body.find("positions")) {
      state.state = SkeletonTracking::PositionOnly;
      state.position = body["position"].numbers<3>();
    } else {
      state.state = SkeletonTracking::Tracked;
      readJoints(body, state);
    }
  }
  if (bodies.empty()) bodies.push_back(nobody);
  return bodies;
}

}  // namespace gestura::live
