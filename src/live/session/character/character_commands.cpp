#include <fmt/core.h>

#include "gestura/style.hpp"
#include "live/session/character/live_character.hpp"
#include "live/session/limits.hpp"
#include "live/session/protocol/requests.hpp"

namespace gestura::live {
namespace {

/// Sound that starts within this time is voiced before its block begins, and the rest as it draws near.
constexpr double kOpeningSeconds = 2;

}  // namespace

const std::map<std::string_view, LiveCharacter::Command>& LiveCharacter::commands() {
  static const std::map<std::string_view, Command> commands{{"perform", &LiveCharacter::perform},
                                                            {"interrupt", &LiveCharacter::interrupt},
                                                            {"set", &LiveCharacter::set},
                                                            {"stream", &LiveCharacter::pushText},
                                                            {"timings", &LiveCharacter::addTimings},
                                                            {"audio", &LiveCharacter::followAudio},
                                                            {"voice", &LiveCharacter::followVoice},
                                                            {"capture", &LiveCharacter::capture},
                                                            {"track", &LiveCharacter::track},
                                                            {"record", &LiveCharacter::record}};
  return commands;
}

std::vector<std::string_view> LiveCharacter::commandNames() {
  std::vector<std::string_view> names;
  names.reserve(commands().size());
  for (const auto& command : commands()) names.push_back(command.first);
  return names;
}

Json LiveCharacter::run(std::string_view command, const JsonField& request) {
  return (this->*commands().at(command))(request);
}

void LiveCharacter::rehearse(const Script& script, const CharacterSetup& setup) const {
  // A gesture takes milliseconds to fit and style the first time, and the repertoire keeps the result.
  Character trial(setup.loaded->repertoire, {setup.settings});
  trial.perform(script);
  if (!events_.isWanted(kSound)) return;
  for (const DeferredSound& opening : trial.deferredSounds(kOpeningSeconds)) opening.voice();
}

void LiveCharacter::checkRoom() const {
  if (events_.openBlocks() < limits::kOpenBlocks) return;
  throw Refusal(
      HttpStatus::TooMany,
      fmt::format("{} blocks are under way or waiting; let some end, or interrupt", limits::kOpenBlocks));
}

Json LiveCharacter::perform(const JsonField& request) {
  request.allowOnly(kScriptKeys);
  CharacterSetup setup;
  locked([&] { setup = {setup_.loaded, settings_, setup_.speech}; });
  Json warnings = Json::array();
  std::optional<Script> script;
  try {
    script = scriptOf(request, setup.loaded->repertoire, setup.settings, setup.speech, true,
                      collectInto(warnings));
  } catch (const Error& error) {
    locked([&] { performance_->character.perform(Script::rejected(error)); });
    throw;
  }
  rehearse(*script, setup);

  std::string planText;
  double time = 0;
  const auto start = [&] {
    checkRoom();
    Character& character = performance_->character;
    character.perform(*script);
    planText = character.plan();
    time = character.time();
  };
  locked(start, &warnings);
  Json plan = parseJson(planText, "");
  plan["time"] = time;
  plan["warnings"] = std::move(warnings);
  if (events_.isWanted(kFeedback)) events_.publish(kFeedback, "plan", {{"plan", plan}});
  return plan;
}

std::string LiveCharacter::stop() {
  std::string lastWord = performance_->character.interrupt();
  if (performance_->stream) {
    const std::string streamed = performance_->stream->interrupt();
    if (!streamed.empty()) lastWord = streamed;
  }
  if (FollowedVoice& own = performance_->voices[0]; own.stream) {
    own.stream->interrupt();
    own.ends = 0;
  }
  events_.forgetBlocks();
  publishPlan();
  return lastWord;
}

Json LiveCharacter::interrupt(const JsonField& request) {
  request.allowOnly("");
  std::string lastWord;
  locked([&] { lastWord = stop(); });
  return {{"lastWord", lastWord}};
}

Json LiveCharacter::set(const JsonField& request) {
  request.allowOnly("effort shape emotion attention targets settings");
  const std::string effort = optionOf(request["effort"]);
  const std::string shape = optionOf(request["shape"]);
  std::vector<std::pair<std::string, std::string>> settings = settingsOf(request);
  if (const JsonField emotion = request["emotion"]) settings.emplace_back("emotion", emotion.text());
  if (!settings.empty()) {
    Character trial(loaded()->repertoire);  // Refuses what cannot change live.
    for (const auto& [key, value] : settings) trial.set(key, value);
  }
  const JsonField attention = request["attention"];
  const auto attending =
      static_cast<Attention>(attention ? attention.choice({"idle", "listening", "thinking"}) : 0);
  const std::map<std::string, Position> moved = targetsOf(request);
  const auto change = [&] {
    // All is checked before anything changes.
    Settings changed = settings_;
    changed.setStyle(effort, shape);
    for (const auto& [key, value] : settings) changed.set(key, value);
    const auto added =
        std::ranges::count_if(moved, [&](const auto& target) { return !targets_.contains(target.first); });
    if (targets_.size() + static_cast<std::size_t>(added) > limits::kTargets)
      throw Refusal(HttpStatus::TooMany, fmt::format("a character has at most {} targets", limits::kTargets));
    for (const auto& [name, position] : moved) Settings().setTarget(name, position);
    Character& character = performance_->character;
    for (const auto& [key, value] : settings) character.set(key, value);
    const bool hasDials = !effort.empty() || !shape.empty();
    const bool isRestyled = (hasDials || !settings.empty()) && styleOf(changed) != styleOf(settings_);
    settings_ = changed;
    if (isRestyled) events_.publish(kFeedback, "style", style());
    if (hasDials) character.setStyle(effort, shape);
    if (attention) character.setAttention(attending);
    for (const auto& [name, position] : moved) character.setTarget(name, targets_[name] = position);
  };
  Json warnings = Json::array();
  locked(change, &warnings);
  return {{"warnings", warnings}};
}

SpeechOptions LiveCharacter::speechOptions() {
  SpeechOptions options = setup_.speech;
  options.onWarning = toCommand();
  return options;
}

SpeechStream& LiveCharacter::stream() {
  std::optional<SpeechStream>& stream = performance_->stream;
  return stream ? *stream : stream.emplace(performance_->character, speechOptions());
}

Json LiveCharacter::pushText(const JsonField& request) {
  request.allowOnly("text finish");
  const std::string text(request["text"].textOr());
  const bool finishes = request["finish"].flagOr();
  if (text.size() > limits::kTextBytes)
    throw Refusal(HttpStatus::TooLarge,
                  fmt::format("the text is longer than {} bytes; send it in parts", limits::kTextBytes));
  Json answer{{"sentences", Json::array()}, {"warnings", Json::array()}};
  const auto list = [&](const std::vector<Sentence>& sentences) {
    for (const Sentence& sentence : sentences)
      answer["sentences"].push_back({{"id", sentence.id}, {"text", sentence.text}});
  };
  const auto push = [&] {
    if (!text.empty()) list(stream().push(text));
    if (finishes) list(stream().finish());
  };
  locked(push, &answer["warnings"]);
  return answer;
}

Json LiveCharacter::addTimings(const JsonField& request) {
  request.allowOnly("sentence timings");
  const std::uint64_t sentence = idOf(request["sentence"]);
  const std::string timings = documentOf(request["timings"]);
  Json warnings = Json::array();
  const auto add = [&] {
    stream().addTimings(sentence, timings);
    publishPlan();
  };
  locked(add, &warnings);
  return {{"warnings", warnings}};
}

Json LiveCharacter::followAudio(const JsonField& request) {
  request.allowOnly("state sentence position");
  const std::size_t state = request["state"].choice({"started", "paused", "resumed", "ended"});
  const JsonField position = request["position"];
  locked([&] {
    const JsonField sentence = request["sentence"];
    if (state == 0) stream().audioStarted(idOf(sentence), position ? position.number(0, 1e9) : 0);
    if (state == 1) stream().audioPaused();
    if (state == 2) stream().audioResumed();
    if (state == 3) stream().audioEnded(sentence ? idOf(sentence) : 0);
    publishPlan();
  });
  return Json::object();
}

Json LiveCharacter::capture(const JsonField& request) {
  Json state;
  locked([&] {
    tracking_.configure(request);
    state = tracking_.state();
    events_.publish(kCapture, "capture", state);
  });
  return state;
}

Json LiveCharacter::track(const JsonField& request) {
  locked([&] {
    tracking_.track(request);
    if (events_.isWanted(kCapture)) events_.publish(kCapture, "capture", tracking_.state());
  });
  return Json::object();
}

void LiveCharacter::receive(const Device& device, std::span<const JointsState> bodies) {
  locked([&] {
    tracking_.receive(device, bodies);
    if (events_.isWanted(kCapture)) events_.publish(kCapture, "capture", tracking_.state());
  });
}

Json LiveCharacter::record(const JsonField& request) {
  Json take;
  locked([&] { take = tracking_.record(request); });
  return take;
}

}  // namespace gestura::live
