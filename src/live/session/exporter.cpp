#include "live/session/exporter.hpp"

#include <fmt/format.h>

#include "gestura/learn.hpp"
#include "live/session/limits.hpp"
#include "live/session/protocol/requests.hpp"

namespace gestura::live {
namespace {

const std::map<std::string_view, std::string_view>& exportTypes() {
  static const std::map<std::string_view, std::string_view> types{{"glb", "model/gltf-binary"},
                                                                  {"vrma", "model/gltf-binary"},
                                                                  {"bvh", "text/plain; charset=utf-8"},
                                                                  {"csv", "text/csv; charset=utf-8"},
                                                                  {"png", "image/png"},
                                                                  {"html", "text/html; charset=utf-8"},
                                                                  {"wav", "audio/wav"},
                                                                  {"mp4", "video/mp4"},
                                                                  {"json", "application/json"},
                                                                  {"xml", "application/xml"}};
  return types;
}

std::string bakeKeys() { return fmt::format("{} take fps {}", kScriptKeys, kSettingKeys); }

void checkLength(double seconds, double fps, const Rig& rig) {
  const double longest = std::min(limits::kSeconds, limits::kJointFrames / (fps * rig.jointCount()));
  if (seconds <= longest) return;
  throw Refusal(
      HttpStatus::TooLarge,
      fmt::format("it would last {:.0f} s, and this rig is baked here for at most {:.0f} s; use the "
                  "gestura program",
                  seconds, longest));
}

double lengthOf(const Recording& recording) {
  return recording.frame(recording.frameCount() - 1).front().time - recording.frame(0).front().time;
}

LearnOptions learnOptionsOf(const Value& request) {
  request.allowOnly("take lexeme description words hand handShape from to pick whole mirror replace");
  LearnOptions options{.lexeme = request["lexeme"].text(),
                       .description = request.textOr("description"),
                       .hand = request.textOr("hand"),
                       .handShape = request.textOr("handShape"),
                       .whole = request.flagOr("whole", false),
                       .mirror = request.flagOr("mirror", false)};
  if (const auto words = request.find("words")) {
    for (const Value& word : words->items()) options.words.push_back(word.text());
  }
  if (const auto from = request.find("from")) options.from = from->number(0, 1e6);
  if (const auto to = request.find("to")) options.to = to->number(0, 1e6);
  if (const auto pick = request.find("pick")) options.pick = static_cast<int>(pick->number(0, 1e6));
  return options;
}

void refuseToReplace(const std::string& lexeme, const std::filesystem::path& pack) {
  const std::vector<std::string> replaced = gesturesReplacedBy(lexeme, pack);
  if (replaced.empty()) return;
  throw Refusal(HttpStatus::Conflict,
                fmt::format("learning {} again would replace {}", lexeme, fmt::join(replaced, ", ")));
}

}  // namespace

ProgressHandler Exporter::progressOfPart(const ProgressHandler& whole, double from, double to) const {
  return [this, whole, from, to](double done) {
    if (closing_) throw Refusal(HttpStatus::Unavailable, "the server is stopping");
    if (whole) whole(from + done * (to - from));
  };
}

Animation Exporter::bake(const CharacterSetup& setup, const Value& request, Json& warnings,
                         const ProgressHandler& onProgress) const {
  const std::optional<Value> rate = request.find("fps");
  const double fps = rate ? rate->number(1, 1000) : 60;
  const WarningHandler onWarning = collectInto(warnings);
  const LoadedRig& loaded = *setup.loaded;
  if (const auto take = request.find("take")) {
    request.allowOnly("take fps animationOnly");
    const Recording recording = session_.takes().open(take->text(), onWarning);
    checkLength(lengthOf(recording), fps, loaded.rig);
    return SolvedRecording(recording, {.fps = fps, .onWarning = onWarning}).bake(loaded.rig);
  }
  const Settings settings = changedSettings(setup.settings, request);
  const Script script = scriptOf(request, loaded.repertoire, settings, false, onWarning);
  Character trial(loaded.repertoire, {settings});
  trial.perform(script);
  checkLength(Json::parse(trial.plan())["duration"].get<double>(), fps, loaded.rig);
  return Animation::render(loaded.repertoire, {{script}}, {{settings, onWarning}, fps, onProgress});
}

Json Exporter::render(const std::string& character, const Value& request) const {
  request.allowOnly(bakeKeys());
  const CharacterSetup setup = session_.find(character)->setup();
  Json warnings = Json::array();
  const Animation animation = bake(setup, request, warnings, progressOfPart());
  PosePacker packer(setup.loaded->rig);
  std::string poses;
  // A first pass finds all that ever moves, so that each frame lists it and they can be shown in any order.
  for (int pass = 0; pass < 2; ++pass) {
    poses.clear();
    for (std::size_t frame = 0; frame < animation.frameCount(); ++frame) {
      packer.take(animation, frame);
      appendFrameHeader(poses, 1, static_cast<std::uint32_t>(frame));
      packer.append(poses, 0, static_cast<double>(frame) / animation.fps());
    }
  }
  Json answer{{"plan", Json::parse(animation.plan())},
              {"warnings", warnings},
              {"fps", animation.fps()},
              {"poses", toBase64(poses)}};
  if (animation.hasSound()) answer["sound"] = toBase64(animation.encode(".wav"));
  return answer;
}

ExportedFile Exporter::exportFile(const std::string& character, const std::string& format,
                                  const Value& request, const ProgressHandler& onProgress) const {
  const auto type = exportTypes().find(format);
  if (type == exportTypes().end()) {
    std::string formats;
    for (const auto& known : exportTypes()) formats += fmt::format(" {}", known.first);
    throw Refusal(HttpStatus::NotFound,
                  fmt::format("there is no format \"{}\"; these are:{}", format, formats));
  }
  request.allowOnly(bakeKeys() + " animationOnly");
  const double baked = format == "mp4" ? 0.02 : 0.5;  // Roughly the bake's share of the time.
  Json warnings = Json::array();
  const SaveOptions saving{request.flagOr("animationOnly", false), progressOfPart(onProgress, baked, 1),
                           collectInto(warnings)};
  const Animation animation =
      bake(session_.find(character)->setup(), request, warnings, progressOfPart(onProgress, 0, baked));
  saving.onProgress(0);
  return {.type = std::string(type->second),
          .bytes = format == "json"  ? animation.plan()
                   : format == "xml" ? animation.feedback()
                                     : animation.encode("." + format, saving),
          .warnings = warnings};
}

Json Exporter::uploadRig(const std::string& name, std::string_view bytes) const {
  checkName(name, "a rig");
  Json warnings = Json::array();
  const Rig rig = Rig::parse(bytes, name, collectInto(warnings));
  const PosePacker streamable(rig);
  Json description = session_.addRig(name, rig, bytes.size())->description;
  description["warnings"] = warnings;
  return description;
}

Json Exporter::changePack(const std::function<void(const std::filesystem::path&)>& change) const {
  Json warnings = Json::array();
  session_.changePack(change, collectInto(warnings));
  return {{"warnings", warnings}};
}

Json Exporter::describePack() const {
  const std::filesystem::path& pack = session_.options().ownPack;
  return {{"learned", learnedGestures(pack)},
          {"retimed", retimedMotions(session_.library().find(kDefaultName)->repertoire, pack)}};
}

Json Exporter::saveSync(const Value& request) const {
  request.allowOnly("animation sync");
  const std::string animation = request["animation"].text();
  std::map<std::string, double> sync;
  for (const auto& [point, time] : request["sync"].members()) sync[point] = time.number(0, 1e5);
  const Repertoire repertoire = session_.library().find(kDefaultName)->repertoire;
  return changePack([&](const auto& pack) { gestura::saveSync(repertoire, animation, sync, pack); });
}

Json Exporter::restoreSync(const Value& request) const {
  request.allowOnly("animation");
  const Repertoire repertoire = session_.library().find(kDefaultName)->repertoire;
  return changePack(
      [&](const auto& pack) { gestura::restoreSync(repertoire, request["animation"].text(), pack); });
}

Json Exporter::deleteGesture(const Value& request) const {
  request.allowOnly("lexeme");
  return changePack([&](const auto& pack) { gestura::deleteGesture(request["lexeme"].text(), pack); });
}

Json Exporter::learn(const Value& request) const {
  Json warnings = Json::array();
  LearnOptions options = learnOptionsOf(request);
  options.source.onWarning = collectInto(warnings);
  if (!request.flagOr("replace", true)) refuseToReplace(options.lexeme, session_.options().ownPack);
  const Recording recording = session_.takes().open(request["take"].text(), options.source.onWarning);
  const SolvedRecording solved(recording, {.onWarning = options.source.onWarning});
  Json lessons = Json::array();
  const auto teach = [&](const std::filesystem::path& pack) {
    for (const Learned& learned : gestura::learn(solved, pack, options))
      lessons.push_back({{"lexeme", learned.lexeme}, {"hand", learned.hand}, {"sync", learned.sync}});
  };
  session_.changePack(teach, options.source.onWarning);
  return {{"learned", lessons}, {"warnings", warnings}};
}

}  // namespace gestura::live
