#include "live/session/asset_requests.hpp"

#include "live/session/limits.hpp"

#include <fmt/format.h>

#include "formats/encodings.hpp"
#include "gestura/learn.hpp"
#include "gestura/learn_speaker.hpp"

namespace gestura::live {
namespace {

LearnOptions learnOptionsOf(const JsonField& request) {
  request.allowOnly("take lexeme description words hand handShape from to pick whole mirror replace");
  LearnOptions options{.lexeme = request["lexeme"].text(),
                       .description = std::string(request["description"].textOr()),
                       .hand = std::string(request["hand"].textOr()),
                       .handShape = std::string(request["handShape"].textOr()),
                       .whole = request["whole"].flagOr(),
                       .mirror = request["mirror"].flagOr()};
  for (const JsonField& word : request["words"].items()) options.words.push_back(word.text());
  if (const JsonField from = request["from"]) options.from = from.number(0, 1e6);
  if (const JsonField to = request["to"]) options.to = to.number(0, 1e6);
  if (const JsonField pick = request["pick"]) options.pick = static_cast<int>(pick.number(0, 1e6));
  return options;
}

void refuseToReplace(const std::string& lexeme, const std::filesystem::path& pack) {
  const std::vector<std::string> replaced = gesturesReplacedBy(lexeme, pack);
  if (replaced.empty()) return;
  throw Refusal(HttpStatus::Conflict,
                fmt::format("learning {} again would replace {}", lexeme, fmt::join(replaced, ", ")));
}

std::string bytesIn(const JsonField& field) {
  std::optional<std::string> bytes = impl::fromBase64(field.text());
  if (!bytes) field.reject("must be base64");
  return std::move(*bytes);
}

SpeakerTake speakerTakeOf(Session& session, const JsonField& field, const WarningHandler& onWarning) {
  field.allowOnly("take clip name audio audioStart");
  if (static_cast<bool>(field["take"]) == static_cast<bool>(field["clip"]))
    field.reject(R"(needs either "take" or "clip")");
  SpeakerTake take{.audioStart = field["audioStart"].numberOr(0, -limits::kSeconds, limits::kSeconds)};
  if (const JsonField audio = field["audio"]) take.audioBytes = bytesIn(audio);
  const std::string name = field[field["clip"] ? "name" : "take"].text();
  checkName(name, "a take");
  take.file = std::u8string(name.begin(), name.end());
  if (const JsonField clip = field["clip"]) {
    take.clipBytes = bytesIn(clip);
  } else {
    if (!field["audio"]) take.audioBytes = session.takes().soundOf(name);
    take.recording.emplace(session.takes().open(name, onWarning),
                           SolveOptions{.fps = 30, .onWarning = onWarning});
  }
  return take;
}

Json changePack(Session& session, const std::function<void(const std::filesystem::path&)>& change) {
  Json warnings = Json::array();
  session.changePack(change, collectInto(warnings));
  return {{"warnings", warnings}};
}

}  // namespace

Json uploadRig(Session& session, const std::string& name, std::string_view bytes) {
  checkName(name, "a rig");
  Json warnings = Json::array();
  const Rig rig = Rig::parse(bytes, name, collectInto(warnings));
  const PosePacker streamable(rig);
  Json description = session.addRig(name, rig, bytes.size())->description;
  description["warnings"] = warnings;
  return description;
}

Json describePack(Session& session) {
  const std::filesystem::path& pack = session.options().ownPack;
  return {{"learned", learnedGestures(pack)},
          {"speakers", learnedSpeakers(pack)},
          {"retimed", retimedMotions(session.library().find(kDefaultName)->repertoire, pack)}};
}

Json saveSync(Session& session, const JsonField& request) {
  request.allowOnly("animation sync");
  const std::string animation = request["animation"].text();
  std::map<std::string, double> sync;
  for (const auto& [point, time] : request["sync"].required().members()) sync[point] = time.number(0, 1e5);
  const Repertoire repertoire = session.library().find(kDefaultName)->repertoire;
  return changePack(session, [&](const auto& pack) { gestura::saveSync(repertoire, animation, sync, pack); });
}

Json restoreSync(Session& session, const JsonField& request) {
  request.allowOnly("animation");
  const Repertoire repertoire = session.library().find(kDefaultName)->repertoire;
  return changePack(session, [&](const auto& pack) {
    gestura::restoreSync(repertoire, request["animation"].text(), pack);
  });
}

Json deleteLearned(Session& session, const JsonField& request) {
  if (const JsonField speaker = request["speaker"]) {
    request.allowOnly("speaker");
    return changePack(session, [&](const auto& pack) { deleteSpeaker(speaker.text(), pack); });
  }
  request.allowOnly("lexeme speaker");
  return changePack(session,
                    [&](const auto& pack) { gestura::deleteGesture(request["lexeme"].text(), pack); });
}

Json learn(Session& session, const JsonField& request) {
  Json warnings = Json::array();
  LearnOptions options = learnOptionsOf(request);
  options.source.onWarning = collectInto(warnings);
  if (!request["replace"].flagOr(true)) refuseToReplace(options.lexeme, session.options().ownPack);
  const Recording recording = session.takes().open(request["take"].text(), options.source.onWarning);
  const SolvedRecording solved(recording, {.onWarning = options.source.onWarning});
  Json lessons = Json::array();
  const auto teach = [&](const std::filesystem::path& pack) {
    for (const Learned& learned : gestura::learn(solved, pack, options))
      lessons.push_back({{"lexeme", learned.lexeme}, {"hand", learned.hand}, {"sync", learned.sync}});
  };
  session.changePack(teach, options.source.onWarning);
  return {{"learned", lessons}, {"warnings", warnings}};
}

Json learnSpeaker(Session& session, const JsonField& request) {
  request.allowOnly("speaker takes description mirror replace");
  Json warnings = Json::array();
  const SpeakerOptions options{request["speaker"].name(),
                               std::string(request["description"].textOr()),
                               request["mirror"].flagOr(),
                               {.onWarning = collectInto(warnings)}};
  if (!request["replace"].flagOr(true) && isLearnedSpeaker(options.name, session.options().ownPack))
    throw Refusal(HttpStatus::Conflict, fmt::format("learning would replace the speaker {}", options.name));
  std::vector<SpeakerTake> takes;
  for (const JsonField& take :
       request["takes"].required().items({limits::kSpeakerTakes, "takes", "leave some out"}))
    takes.push_back(speakerTakeOf(session, take, options.source.onWarning));
  Json answer;
  session.changePack(
      [&](const auto& pack) { answer = parseJson(gestura::learnSpeaker(takes, pack, options).json(), ""); },
      options.source.onWarning);
  answer["warnings"] = warnings;
  return answer;
}

}  // namespace gestura::live
