#include "bake/baker.hpp"

#include <fmt/core.h>

#include "api/access.hpp"
#include "api/library_files.hpp"
#include "api/render.hpp"
#include "core/text.hpp"
#include "gesture/repertoire.hpp"
#include "schedule/candidates/choose_speaker.hpp"

#include "formats/file.hpp"
#include "schedule/settings.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura::impl {
namespace {

class BorrowedVoice final : public Voice {
 public:
  explicit BorrowedVoice(const SpeakFunction& speak) : speak_(speak) {}
  Utterance speak(std::string_view text) const override { return speak_(text); }

 private:
  const SpeakFunction& speak_;
};

/// Empty if the job names none.
std::filesystem::path fileOf(const Job& job, const JobFiles& files, OptionId column) {
  return job.cells.has(column) ? files.locate(column, job.cells.text(column)) : std::filesystem::path();
}

/// What `step` gives when it is passed a WarningHandler, with its messages in the job's own names.
template <typename Step>
auto withJobNames(const JobFiles& files, std::vector<std::string>& warnings, Step step) {
  try {
    return step([&](const std::string& message) { warnings.push_back(files.rename(message)); });
  } catch (const Error& error) {
    throw Error(files.rename(error.what()));
  }
}

/// A sheet of dialogue often has the characters' names in a column called speaker.
Options withKnownSpeakers(Options cells, const Packs& packs, const WarningHandler& onWarning) {
  std::erase_if(cells["settings"], [&](std::string_view setting) {
    constexpr std::string_view kKey = "speaker=";
    if (!setting.starts_with(kKey) || setting == kKey) return false;
    try {
      chooseSpeaker(packs, {.speaker = std::string(trimmed(setting.substr(kKey.size())))});
      return false;
    } catch (const Error& error) {
      warn(onWarning, {},
           fmt::format("ignored the speaker (call the column _speaker if it is your own): {}", error.what()));
      return true;
    }
  });
  return cells;
}

Settings settingsOf(const Job& job, const JobFiles& files, const Packs& packs, const SpeakFunction& speak,
                    const WarningHandler& onWarning) {
  Settings settings;
  withKnownSpeakers(job.cells, packs, onWarning).applyText(settings);
  job.cells.applyFiles(settings, files.locate);
  // Setting the style has made a copy that nothing else shares.
  auto& voice = const_cast<CharacterSettings&>(Access::settings(settings)).voice;
  if (voice) voice = std::make_shared<BorrowedVoice>(speak);
  return settings;
}

Script scriptOf(const Job& job, const JobFiles& files, const gestura::Repertoire& repertoire,
                const CharacterOptions& character) {
  if (job.cells.has("script")) return Script::load(fileOf(job, files, "script"), character.onWarning);
  const Speech speech = job.cells.speech(files.locate);
  return speech.script(repertoire, character.settings,
                       {job.cells.rules(files.locate), {}, character.onWarning});
}

/// In the order of Options::outputs.
std::vector<std::string> encodeOutputs(const std::shared_ptr<const Footage>& footage, const Options& cells,
                                       const WarningHandler& onWarning) {
  std::vector<std::string> files;
  const SaveOptions saving{.animationOnly = cells.isOn("animation_only"),
                           .onWarning = onWarning,
                           .camera = cells.text("camera"),
                           .background = cells.text("background"),
                           .compact = cells.isOn("compact"),
                           .name = cells.text("id")};
  for (const std::string& output : cells["output"])
    files.push_back(encodeFootage(*footage, toPath(output), namedAfter(toPath(output), saving)));
  const auto animation = Access::make<Animation>(footage);
  if (cells.has("plan")) files.push_back(animation.plan());
  if (cells.has("feedback")) files.push_back(animation.feedback());
  if (cells.has("clip")) {
    files.push_back(clipBytes(*footage, saving));
    files.push_back(clipSoundBytes(*footage));
  }
  return files;
}

}  // namespace

Utterance speakWithEmbeddedVoice(std::string_view text) {
  const std::shared_ptr<const Voice> voice = embeddedVoice();
  if (!voice) throw Error("this build of Gestura has no voice");
  return voice->speak(text);
}

std::shared_ptr<const Baker::Loaded<gestura::Repertoire>> Baker::repertoireOf(const Job& job,
                                                                              const JobFiles& files) {
  return repertoires_.get(job.repertoireKey(), [&] {
    std::vector<std::string> warnings;
    const auto take = [&](auto& memo, const auto& key, auto load) {
      const auto loaded = memo.get(key, [&] {
        std::vector<std::string> own;
        auto value = withJobNames(files, own, load);
        return Loaded<decltype(value)>{std::move(value), std::move(own)};
      });
      warnings.insert(warnings.end(), loaded->warnings.begin(), loaded->warnings.end());
      return loaded->value;
    };
    const gestura::Rig rig = take(rigs_, job.rigKey(), [&](const WarningHandler& onWarning) {
      if (!job.cells.has("character")) return gestura::Rig::mannequin();
      return gestura::Rig::load(fileOf(job, files, "character"),
                                {fileOf(job, files, "mapping"), {}, onWarning});
    });
    std::vector<gestura::Pack> packs;
    for (const std::string& pack : job.cells["packs"]) {
      const InputName name{OptionId("packs"), pack};
      packs.push_back(
          take(packs_, PackKey{pack, job.inputs.at(name)->digest}, [&](const WarningHandler& onWarning) {
            return gestura::Pack::load(files.locate("packs", pack), onWarning);
          }));
    }
    if (!job.cells.isOn("no_builtin"))
      packs.push_back(
          take(packs_, PackKey(), [](const WarningHandler&) { return gestura::Pack::builtin(); }));
    return Loaded<gestura::Repertoire>{gestura::Repertoire(rig, packs), std::move(warnings)};
  });
}

std::shared_ptr<const Avatar> Baker::avatarOf(const Job& job) {
  const auto fitted = Access::repertoire(repertoireOf(job, {})->value);
  return {fitted, &fitted->avatar()};
}

BakeResult Baker::bake(const Job& job, const JobFiles& files, const SpeakFunction& speak) {
  const auto repertoire = repertoireOf(job, files);
  BakeResult result{.messages = {.sharedWarnings = repertoire->warnings}};
  const auto footage = withJobNames(files, result.messages.warnings, [&](const WarningHandler& onWarning) {
    const RenderOptions options{
        {settingsOf(job, files, Access::repertoire(repertoire->value)->packs(), speak, onWarning), onWarning},
        job.cells.fps(),
        {},
        job.cells.isOn("idle_ends")};
    const Script script = scriptOf(job, files, repertoire->value, options.character);
    return std::make_shared<const Footage>(renderFootage(repertoire->value, {{script}}, options));
  });
  result.files = withJobNames(files, result.messages.warnings, [&](const WarningHandler& onWarning) {
    return encodeOutputs(footage, job.cells, onWarning);
  });
  for (const auto& [id, outcome] : footage->plan.outcomes) {
    if (outcome.status == Status::Pruned && outcome.kind != Outcome::Kind::Posture)
      result.messages.pruned.push_back({outcome.id, outcome.lexeme, outcome.reason});
  }
  return result;
}

}  // namespace gestura::impl
