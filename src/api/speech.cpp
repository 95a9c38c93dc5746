#include "gestura/speech.hpp"

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/text_annotator.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/script/bml.hpp"
#include "formats/size_limit.hpp"
#include "formats/speech/read_audio.hpp"
#include "formats/speech/read_rules.hpp"
#include "formats/speech/timings/read_timings.hpp"
#include "formats/user_text.hpp"
#include "schedule/candidates/choose_speaker.hpp"
#include "speech/text/fenced_script.hpp"
#include "speech/text/language.hpp"
#include "speech/text/words.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/timing/narration.hpp"
#include "speech/voice.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura {
namespace {

constexpr impl::Seconds kLongestLiveWait = 0.4;

impl::Utterance synthesise(std::string_view text, const impl::Voice* voice, const std::string& file,
                           const SpeechOptions& options) {
  if (voice == nullptr) return impl::estimateUtterance(text);
  impl::Utterance utterance = (options.deferSound ? voice->deferring() : voice)->speak(text);
  if (!utterance.audio && utterance.deferred.empty()) {
    impl::warn(options.onWarning, {file},
               "the embedded voice speaks only English, so there is no sound and the words are estimated; "
               "give your own audio and timings (--audio, --words)");
  }
  return utterance;
}

}  // namespace

SpeechRules SpeechRules::builtin() {
  SpeechRules rules(nullptr);
  rules.followsLanguage_ = true;
  return rules;
}

SpeechRules SpeechRules::english() { return SpeechRules(impl::builtinRules("en")); }

std::string_view SpeechRules::languageOf(std::string_view text) {
  return impl::builtinLanguage(impl::languageOf(text));
}

SpeechRules SpeechRules::none() { return SpeechRules(nullptr); }

SpeechRules SpeechRules::load(const std::filesystem::path& file) {
  return impl::Access::loaded([&] {
    return SpeechRules(std::make_shared<const impl::Rules>(
        impl::readRules(impl::readFile(file, impl::kRulesSizeLimit), impl::toUtf8(file))));
  });
}

SpeechRules SpeechRules::parse(std::string_view json) {
  return SpeechRules(std::make_shared<const impl::Rules>(impl::readRules(json, "rules")));
}

Speech::Input Speech::readInput(const std::filesystem::path& file, const impl::Limit& size) {
  const impl::ReadLog log;
  return {impl::readFile(file, size), impl::toUtf8(file), log.sources()};
}

Speech Speech::load(const std::filesystem::path& textFile) {
  Speech speech("");
  speech.text_ = readInput(textFile, impl::kTextSizeLimit);
  return speech;
}

Speech& Speech::loadAudio(const std::filesystem::path& file, int rawRate) {
  const impl::ReadLog log;
  audioBytes_ = std::make_shared<const impl::Spool>(impl::spoolFile(file, impl::kAudioSizeLimit));
  audio_ = {"", impl::toUtf8(file), log.sources()};
  rawRate_ = rawRate;
  return *this;
}

Speech& Speech::setAudio(std::string bytes, int rawRate) {
  audioBytes_ = std::make_shared<const impl::Spool>(std::move(bytes));
  audio_ = {"", "audio"};
  rawRate_ = rawRate;
  return *this;
}

Speech& Speech::loadTimings(const std::filesystem::path& file) {
  timings_ = readInput(file, impl::kReportSizeLimit);
  return *this;
}

Speech& Speech::setTimings(std::string json) {
  timings_ = {std::move(json), "timings"};
  return *this;
}

Script Speech::script(const Repertoire& repertoire, const Settings& settings,
                      const SpeechOptions& options) const {
  const impl::CharacterSettings& own = impl::Access::settings(settings);
  Script script = write(*impl::Access::repertoire(repertoire), own, own.delaySpeech.value_or(true), options);
  impl::Sources sources = impl::combined(
      {impl::Access::sources(script), impl::Access::sources(repertoire), impl::Access::sources(settings)});
  return impl::Access::madeFrom(std::move(sources), std::move(script));
}

Script Speech::script(const Character& character, const SpeechOptions& options) const {
  const impl::Performer& performer = impl::Access::state(character)->performer;
  const impl::CharacterSettings& settings = performer.settings();
  return write(performer.repertoire(), settings, settings.delaySpeech.value_or(false), options);
}

Script Speech::write(const impl::Repertoire& repertoire, const impl::CharacterSettings& settings, bool delay,
                     const SpeechOptions& options) const {
  const WarningHandler& onWarning = options.onWarning;
  const std::string& file = text_.name;
  impl::kTextSizeLimit.check(text_.bytes.size(), {file}, "the speech");
  std::string text(impl::asUtf8(text_.bytes, file));
  impl::Narration narration{.aligner = impl::englishAligner(), .language = settings.language};
  if (timings_) {
    impl::readTimings(timings_->bytes, timings_->name, narration.timings.emplace(), onWarning);
    narration.timingsFile = {timings_->name};
    if (narration.timings->empty())
      impl::fail(narration.timingsFile, "there are no word timings in it; docs/speech.md lists the sources");
    if (impl::trimmed(text).empty()) text = impl::textOf(*narration.timings);
  }
  const auto scriptOf = [&](impl::Block block) {
    block.file = file;
    return impl::Access::madeFrom(
        impl::combined({text_.sources, audio_ ? audio_->sources : nullptr,
                        timings_ ? timings_->sources : nullptr, impl::Access::sources(options.rules)}),
        impl::Access::make<Script>(std::make_shared<const impl::Block>(std::move(block))));
  };
  const bool isTextAlone = !audio_ && !timings_;
  if (isTextAlone && !impl::opensWithScript(text) && scriptFormatOf(text)) {
    impl::Block block = impl::parseBml(text, file, onWarning);
    const impl::Voice* voice = settings.voice.get();
    giveVoice(block, voice != nullptr && options.deferSound && !block.preplan ? voice->deferring() : voice);
    return scriptOf(std::move(block));
  }
  const impl::TextAnnotator annotator(repertoire.packs(), settings, options);
  impl::TaggedText split = annotator.split(text, {file, file.empty() ? 0 : 1});
  if (isTextAlone && split.acts && impl::splitWords(split.spoken).empty())
    return scriptOf(annotator.blockWithoutWords(std::move(split.tags)));
  const impl::TaggedLine line = annotator.read(std::move(split));
  const bool isSoundAlone = audio_ && impl::trimmed(text).empty();
  if (!isSoundAlone && impl::splitWords(line.spoken).empty())
    impl::fail({file}, "the text has no words to speak; a tag goes before a word, as in \"[WAVE] Hello\"");

  impl::SpeechSize().add(line.spoken, audio_ || timings_ ? std::optional(0.0) : std::nullopt, {file});
  if (audio_) {
    const impl::Limit length = impl::kTimeLimit.allows(options.longestAudio + 1)
                                   ? impl::Limit{options.longestAudio, "s"}
                                   : impl::kTimeLimit;
    narration.audio =
        std::make_shared<const impl::Audio>(impl::readAudio(*audioBytes_, audio_->name, rawRate_, length));
    narration.audioFile = {audio_->name};
  }
  const auto utterance = std::make_shared<const impl::Utterance>(
      audio_ || timings_ ? impl::timeNarration(line.spoken, narration, onWarning)
                         : synthesise(line.spoken, settings.voice.get(), file, options));

  const impl::ClipSettings& clip = settings.clip;
  const auto spacingAfter = [&](impl::Seconds wait) {
    return impl::Spacing(repertoire, planSettingsOf(repertoire.packs(), settings),
                         delay && !clip.fitsAudio ? impl::Onset::Delayed : impl::Onset::FromRest, wait);
  };
  const impl::Spacing spacing = spacingAfter(clip.fitsAudio ? clip.leadIn : 0);
  impl::GestureHistory history;
  const std::vector<impl::WordBehavior> behaviors =
      annotator.select(line, utterance->words, spacing, 0, history);
  const bool playsVoice = utterance->audio || !utterance->deferred.empty();
  const impl::Seconds wait =
      !delay && !clip.fitsAudio && !settings.delaySpeech.has_value() && playsVoice
          ? impl::waitFor(behaviors, utterance->words, spacing, spacingAfter(kLongestLiveWait))
          : 0;
  impl::Block block = wait > 0 ? impl::blockOf(line.spoken, utterance, behaviors, spacingAfter(wait))
                               : impl::blockOf(line.spoken, utterance, behaviors, spacing);
  block = annotator.withBeats(std::move(block));
  impl::kTimeLimit.check(utterance->duration, {file}, "the length of the speech");
  impl::kBehaviorLimit.check(block.behaviors.size(), {file}, "the speech");
  return scriptOf(std::move(block));
}

}  // namespace gestura
