#include "live/session/exporter.hpp"

#include <fmt/format.h>

#include "api/output_formats.hpp"
#include "api/usage.hpp"
#include "live/session/limits.hpp"
#include "live/session/protocol/requests.hpp"

namespace gestura::live {
namespace {

const impl::OutputFormat& exportFormatOf(const std::string& name) {
  std::string names;
  for (const impl::OutputFormat& format : impl::kOutputFormats) {
    if (format.extension.substr(1) == name) return format;
    names.append(" ").append(format.extension.substr(1));
  }
  throw Refusal(HttpStatus::NotFound, fmt::format("there is no format \"{}\"; these are:{}", name, names));
}

std::string bakeKeys() { return fmt::format("{} take screenplay cast fps {}", kScriptKeys, settingKeys()); }

void checkLength(double seconds, double fps, std::size_t joints) {
  const double longest =
      std::min(limits::kSeconds, limits::kJointFrames / (fps * static_cast<double>(joints)));
  if (seconds <= longest) return;
  throw Refusal(
      HttpStatus::TooLarge,
      fmt::format("it would last {:.0f} s, and this rig is baked here for at most {:.0f} s; use the "
                  "gestura program",
                  seconds, longest));
}

/// Every frame, joined, in base64.
std::string packedPoses(const Animation& animation, const Rig& rig) {
  PosePacker packer(rig);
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
  return toBase64(poses);
}

Json packedCast(const Animation& scene, const CastRigs& rigs) {
  Json cast = Json::array();
  for (const auto& [name, animation, placement] : scene.cast()) {
    const LoadedRig& loaded = *rigs.at(name);
    cast.push_back({{"name", name},
                    {"rig", loaded.name},
                    {"position", placement.position},
                    {"heading", placement.heading},
                    {"poses", packedPoses(animation, loaded.rig)}});
  }
  return cast;
}

}  // namespace

ProgressHandler Exporter::progressOfPart(const ProgressHandler& whole, double from, double to) const {
  return [this, whole, from, to](double done) {
    if (closing_) throw Refusal(HttpStatus::Unavailable, "the server is stopping");
    if (whole) whole(from + done * (to - from));
  };
}

Animation Exporter::bake(const CharacterSetup& setup, const JsonField& request, Json& warnings,
                         const ProgressHandler& onProgress, CastRigs& cast) const {
  const JsonField rate = request["fps"];
  const double fps = rate ? rate.number(1, 1000) : RenderOptions().fps;
  const WarningHandler onWarning = collectInto(warnings);
  const LoadedRig& loaded = *setup.loaded;
  if (const JsonField take = request["take"]) {
    request.allowOnly("take fps animationOnly compact camera background name");
    const Recording recording = session_.takes().open(take.text(), onWarning);
    checkLength(lengthOf(recording), fps, loaded.rig.jointCount());
    return SolvedRecording(recording, {.fps = fps, .onWarning = onWarning}).bake(loaded.rig);
  }
  const Settings settings = changedSettings(setup.settings, request);
  if (request["screenplay"]) {
    // Its frames are posed only as they are written.
    Animation scene =
        bakeScreenplay(session_.library(), setup, request, {{settings, onWarning}, fps, onProgress}, cast);
    checkLength(static_cast<double>(scene.frameCount()) / fps, fps, scene.jointNames().size());
    return scene;
  }
  if (request["cast"]) request["cast"].reject("goes with \"screenplay\"");
  const Script script = scriptOf(request, loaded.repertoire, settings, setup.speech, false, onWarning);
  Character trial(loaded.repertoire, {settings});
  trial.perform(script);
  checkLength(parseJson(trial.plan(), "")["duration"].get<double>(), fps, loaded.rig.jointCount());
  return Animation::render(loaded.repertoire, {{script}}, {{settings, onWarning}, fps, onProgress});
}

Json Exporter::render(const std::string& character, const JsonField& request) const {
  request.allowOnly(bakeKeys());
  const CharacterSetup setup = session_.find(character)->setup();
  Json warnings = Json::array();
  CastRigs cast;
  const Animation animation = bake(setup, request, warnings, progressOfPart(), cast);
  Json answer{{"plan", parseJson(animation.plan(), "")}, {"warnings", warnings}, {"fps", animation.fps()}};
  if (cast.empty()) {
    answer["poses"] = packedPoses(animation, setup.loaded->rig);
  } else {
    answer["cast"] = packedCast(animation, cast);
  }
  if (animation.hasSound()) answer["sound"] = toBase64(animation.encode(".wav"));
  return answer;
}

ExportedFile Exporter::exportFile(const std::string& character, const std::string& format,
                                  const JsonField& request, const ProgressHandler& onProgress) const {
  const impl::OutputFormat& known = exportFormatOf(format);
  request.allowOnly(bakeKeys() + " animationOnly compact camera background name");
  const double baked =
      known.content == impl::OutputFormat::Video ? 0.02 : 0.5;  // Roughly the bake's share of the time.
  Json warnings = Json::array();
  SaveOptions saving{request["animationOnly"].flagOr(), progressOfPart(onProgress, baked, 1),
                     collectInto(warnings)};
  saving.compact = request["compact"].flagOr();
  if (request["name"]) saving.name = request["name"].name();
  saving.camera = request["camera"].textOr();
  saving.background = request["background"].textOr();
  impl::checkOptions(saving, "animation." + format);  // Before the work of baking.
  CastRigs cast;
  const Animation animation =
      bake(session_.find(character)->setup(), request, warnings, progressOfPart(onProgress, 0, baked), cast);
  saving.onProgress(0);
  return {.type = std::string(known.mediaType),
          .bytes = format == "json"  ? animation.plan()
                   : format == "xml" ? animation.feedback()
                                     : animation.encode("." + format, saving),
          .warnings = warnings};
}

}  // namespace gestura::live
