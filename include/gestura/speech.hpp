#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gestura/character.hpp"
#include "gestura/detail.hpp"

namespace gestura {

/// Which words call for which gestures in one language. It is constant, and copies share it.
class SpeechRules {
 public:
  /// English, Spanish, French, German, Japanese or Mandarin: by the `language` setting, or else by the text.
  static SpeechRules builtin();

  static SpeechRules english();

  /// Whose rules builtin() takes for a text: "en", "es", "fr", "de", "ja" or "zh". Empty if it is in none of
  /// them, or there is no telling.
  static std::string_view languageOf(std::string_view text);

  /// Tags alone place gestures.
  static SpeechRules none();

  /// Both take JSON, as docs/rules.md describes it, and throw Error.
  static SpeechRules load(const std::filesystem::path& file);
  static SpeechRules parse(std::string_view json);

 private:
  friend struct impl::Access;
  explicit SpeechRules(std::shared_ptr<const impl::Rules> rules) : state_(std::move(rules)) {}

  bool followsLanguage_ = false;
  std::shared_ptr<const impl::Rules> state_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

struct SpeechOptions {
  SpeechRules rules = SpeechRules::builtin();

  /// Tags that are meant for a speech service, such as "laughs". They give no warning and no gesture.
  std::vector<std::string> passedTags;

  /// Hears of the text, its tags, audio and timings. What cannot be performed goes to the character's own.
  WarningHandler onWarning;

  /// The embedded voice only times a Speech, as in Script::timed.
  bool deferSound = false;

  /// Seconds. A longer recording is refused before it is listened to, since a small file can hold hours.
  std::size_t longestAudio = 14'400;
};

/// A text to be spoken, with its tags, and with your own recording and word timings if you have them. With
/// neither, the embedded voice speaks it. With either, the text may be empty. Everything throws Error.
///
///     character.perform(Speech("It is [BIG] huge.").loadTimings("words.json").script(character));
class Speech {
 public:
  /// With a `name`, messages give that and the line.
  explicit Speech(std::string text, std::string name = "") : text_{std::move(text), std::move(name)} {}
  static Speech load(const std::filesystem::path& textFile);

  /// A WAV, MP3, Ogg Vorbis, Opus or FLAC file, or its bytes. With a `rawRate`, in hertz, it is bare 16-bit
  /// little-endian samples of one channel.
  Speech& loadAudio(const std::filesystem::path& file, int rawRate = 0);
  Speech& setAudio(std::string bytes, int rawRate = 0);

  /// A speech service's or a recogniser's JSON, a TextGrid, SRT or VTT: see docs/speech.md.
  Speech& loadTimings(const std::filesystem::path& file);
  Speech& setTimings(std::string json);

  /// For Animation::render. The speech may wait for its first gesture, unless `speech.delay` is off.
  Script script(const Repertoire& repertoire, const Settings& settings = {},
                const SpeechOptions& options = {}) const;

  /// For a live character, with its settings. A voice that Gestura plays waits up to 0.4 s for a tag, a
  /// greeting, a yes or a no, unless `speech.delay` is set. Performing it queues it behind any other line.
  Script script(const Character& character, const SpeechOptions& options = {}) const;

 private:
  friend struct impl::Access;

  struct Input {
    std::string bytes;
    std::string name;  ///< For messages.
    std::shared_ptr<const impl::SourceFiles> sources;
  };

  static Input readInput(const std::filesystem::path& file, const impl::Limit& size);

  Script write(const impl::Repertoire& repertoire, const impl::CharacterSettings& settings, bool delay,
               const SpeechOptions& options) const;

  Input text_;
  std::optional<Input> audio_;  ///< Its bytes are in the spool.
  std::shared_ptr<const impl::Spool> audioBytes_;
  int rawRate_ = 0;
  std::optional<Input> timings_;
};

/// Text that is ready for a speech service.
struct Sentence {
  std::uint64_t id = 0;  ///< Counts from 1, and is never used again.
  std::string text;
};

/// A character, a part of a word, a word or a phrase, in seconds from the start of its sentence's audio.
struct TimedText {
  std::string text;
  double start = 0;
  double end = 0;
};

/// Makes a character speak text that is still being written, to audio that the host plays. Everything happens
/// at the present moment of the character's clock, on the thread that uses the character. News of a sentence
/// that is over or was interrupted is ignored. An id that was never given out throws Error.
class SpeechStream {
 public:
  explicit SpeechStream(Character& character, const SpeechOptions& options = {});
  ~SpeechStream();
  SpeechStream(SpeechStream&&) noexcept;
  SpeechStream& operator=(SpeechStream&&) noexcept;

  /// Takes UTF-8 that is cut anywhere, and returns the sentences that it completes.
  std::vector<Sentence> push(std::string_view text);

  /// Ends the turn, and returns its last sentence if one was still open.
  std::vector<Sentence> finish();

  /// Adds to a sentence's timings, before or while it is spoken. Until then its words are estimated.
  /// The JSON is as for Speech::setTimings. Both throw Error.
  void addTimings(std::uint64_t sentence, std::string_view json);
  void addTimings(std::uint64_t sentence, std::span<const TimedText> timings);

  /// The sentence's audio is playing, and is `position` seconds in. That ends the sentences before it. Call
  /// it again at any time to correct drift.
  void audioStarted(std::uint64_t sentence, double position = 0);
  void audioPaused();
  void audioResumed();

  /// Only needed where timings may be missing: it closes a mouth that is still following estimates. With an
  /// id it does nothing once another sentence has started; 0 stands for the one that is playing.
  void audioEnded(std::uint64_t sentence = 0);

  /// Stops gracefully, and forgets every sentence and all unfinished text. Returns the last word spoken.
  std::string interrupt();

 private:
  std::unique_ptr<impl::SpeechStreamState> state_;
};

}  // namespace gestura
