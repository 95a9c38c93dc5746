#include "gestura/script.hpp"

#include <fmt/core.h>

#include "api/access.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/script/block_writer.hpp"
#include "formats/script/bml.hpp"
#include "formats/script/json_markup.hpp"
#include "formats/script/xml.hpp"
#include "formats/size_limit.hpp"
#include "formats/sound/wav_writer.hpp"
#include "formats/speech/read_audio.hpp"
#include "frame/performer.hpp"
#include "speech/text/fenced_script.hpp"
#include "speech/timing/narration.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura {
namespace {

bool voiceRepeats(const impl::SpeechBehavior& speech) {
  if (!speech.utterance->deferred.empty()) return true;
  const std::shared_ptr<const impl::Voice> voice = impl::embeddedVoice();
  if (!voice || !speech.utterance->audio) return false;
  const impl::Utterance own = voice->deferring()->speak(speech.text);
  return !own.deferred.empty() && own.duration == speech.utterance->audio->duration() &&
         std::ranges::equal(own.words, speech.utterance->words, {}, &impl::Word::start, &impl::Word::start);
}

/// What the embedded voice says needs no word times, and so its text can be edited freely.
impl::Block withoutOwnVoice(impl::Block block) {
  for (impl::Behavior& behavior : block.behaviors) {
    auto* speech = std::get_if<impl::SpeechBehavior>(&behavior.action);
    if (speech != nullptr && speech->utterance && voiceRepeats(*speech)) speech->utterance = nullptr;
  }
  return block;
}

std::string textOf(const impl::Markup& bml, ScriptFormat format) {
  return format == ScriptFormat::Json ? jsonBlockText(bml) : xmlText(bml, true);
}

}  // namespace

std::optional<ScriptFormat> scriptFormatOf(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  text.remove_prefix(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  const auto formatOf = [](std::string_view script) {
    return impl::trimmed(script).starts_with('{') ? ScriptFormat::Json : ScriptFormat::Bml;
  };
  if (impl::opensWithScript(text)) return formatOf(text);
  const std::optional<impl::FencedCode> fenced = impl::fencedCodeIn(text);
  return fenced && fenced->isScript ? std::optional(formatOf(fenced->code)) : std::nullopt;
}

Script Script::load(const std::filesystem::path& file, const WarningHandler& onWarning) {
  const impl::AudioSource beside = [&](const std::string& name, std::string_view text,
                                       std::optional<impl::Utterance> timed) {
    const std::filesystem::path sound = file.parent_path() / impl::toPath(name);
    const impl::Narration narration{.audio = std::make_shared<const impl::Audio>(impl::readAudio(
                                        impl::spoolFile(sound, impl::kAudioSizeLimit), impl::toUtf8(sound))),
                                    .audioFile = {impl::toUtf8(sound)},
                                    .aligner = impl::englishAligner()};
    return impl::hearNarration(text, narration, std::move(timed), onWarning);
  };
  return impl::Access::loaded([&] {
    return Script(std::make_shared<const impl::Block>(
        impl::parseBml(impl::readFile(file, impl::kScriptSizeLimit), impl::toUtf8(file), onWarning, beside)));
  });
}

Script Script::parse(std::string_view text, const WarningHandler& onWarning) {
  return Script(std::make_shared<const impl::Block>(impl::parseBml(text, "script", onWarning)));
}

Script Script::rejected(const Error& error) {
  return Script(std::make_shared<const impl::Block>(
      impl::Block{.problems = {{impl::Trouble::ParsingFailure, "", 0, error.what(), true}}}));
}

Script Script::voiced(const Settings& settings) const {
  impl::Block block = *block_;
  giveVoice(block, impl::Access::settings(settings).voice.get());
  return impl::Access::madeFrom(sources_, Script(std::make_shared<const impl::Block>(std::move(block))));
}

Script Script::timed(const Settings& settings) const {
  const impl::Voice* voice = impl::Access::settings(settings).voice.get();
  impl::Block block = *block_;
  giveVoice(block, voice == nullptr || block.preplan ? voice : voice->deferring());
  return impl::Access::madeFrom(sources_, Script(std::make_shared<const impl::Block>(std::move(block))));
}

std::string Script::text(ScriptFormat format) const {
  return textOf(blockMarkup(withoutOwnVoice(*block_)), format);
}

void Script::save(const std::filesystem::path& file) const {
  const std::string extension = impl::extensionOf(file);
  if (extension != ".bml" && extension != ".xml" && extension != ".json")
    impl::fail({impl::toUtf8(file)}, "unknown script format; use .bml, .xml or .json");
  impl::checkOverwrite(file, sources_);
  const impl::Block block = withoutOwnVoice(*block_);
  std::map<std::string, std::string> recordings;
  for (const impl::Behavior& behavior : block.behaviors) {
    const auto* speech = std::get_if<impl::SpeechBehavior>(&behavior.action);
    if (speech == nullptr || !speech->utterance || !speech->utterance->audio) continue;
    const std::string name =
        fmt::format("{}.speech{}.wav", impl::toUtf8(file.filename()), recordings.size() + 1);
    impl::streamFile(
        file.parent_path() / impl::toPath(name),
        [&](const impl::Sink& sink) { writeWav(sink, *speech->utterance->audio); }, sources_);
    recordings[behavior.id] = name;
  }
  impl::writeFile(
      file,
      textOf(blockMarkup(block, recordings), extension == ".json" ? ScriptFormat::Json : ScriptFormat::Bml),
      sources_);
}

}  // namespace gestura
