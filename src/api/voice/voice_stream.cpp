#include <fmt/core.h>

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/voice/backchannel.hpp"
#include "api/voice/live_lips.hpp"
#include "api/voice/live_talk.hpp"
#include "api/voice/live_transcript.hpp"
#include "formats/speech/read_audio.hpp"
#include "formats/speech/timings/read_timings.hpp"
#include "gestura/voice.hpp"
#include "schedule/candidates/choose_speaker.hpp"

namespace gestura {
namespace impl {

/// What a VoiceStream does.
class VoiceStreamState {
 public:
  VoiceStreamState(std::shared_ptr<CharacterState> character, int rate, VoiceOf whose, SpeechOptions options)
      : character_(std::move(character)),
        rate_(rate),
        whose_(whose),
        options_(std::move(options)),
        listener_(rate) {}

  void push(std::span<const float> samples, std::optional<double> startsIn) {
    if (startsIn && !(std::abs(*startsIn) <= kLatestTime))
      throw Error(fmt::format("{} is no time for a chunk to start in; give seconds from now", *startsIn));
    Turn& turn = openTurn();
    HeardTurn& heard = turn.heard;
    const Seconds length = static_cast<double>(samples.size()) / rate_;
    kTimeLimit.check(heard.origin + turn.received + length - now(), {}, "the sound that is waiting");
    const Seconds due = turn.received > 0 || turns_.size() == 1 ? heard.origin + turn.received
                                                                : std::prev(turns_.end(), 2)->end();
    const Seconds start = startsIn ? now() + *startsIn : std::max(due, now());
    // Clocks jitter, and what is written far ahead is not written again for that.
    constexpr Seconds kJitter = 0.025;
    const bool moves = turn.received == 0 || std::abs(start - due) > (due > now() + 0.1 ? kJitter : 0);
    if (moves) heard.origin = start - turn.received;
    turn.received += length;
    hear(samples, moves);
  }

  void transcript(std::string_view text) {
    if (text.empty() && whose_ == VoiceOf::Self) return awaitSound();
    Turn& turn = turnWithText();
    turn.hasText = true;
    turn.transcript->push(text, turn.heard, performer(), now());
    turn.transcript->follow(turn.heard, performer(), now());
  }

  void addTimings(std::string_view json) {
    Turn& turn = turnWithText();
    readTimings(json, "timings", turn.transcript->timings(), options_.onWarning);
    takeTextOfTimings(turn, false);
    turn.transcript->follow(turn.heard, performer(), now());
  }

  void finish() {
    if (turns_.empty() || turns_.back().heard.isOver) return;
    Turn& turn = turns_.back();
    if (turn.transcript) {
      takeTextOfTimings(turn, true);
      turn.transcript->finish(turn.heard, performer(), now());
    }
    turn.heard.isOver = true;
    hear(std::vector<float>(static_cast<std::size_t>(rate_ / 8)), false);
    turn.heard.frames = {};
    constexpr Seconds kForNextTurn = 0.3;
    if (turn.end() + kForNextTurn < mouthFree_) takeMouthUntil(turn.end() + kForNextTurn);
  }

  std::vector<gestura::TimedText> takeWords() {
    std::vector<gestura::TimedText> words;
    for (Turn& turn : turns_) {
      if (turn.transcript)
        std::ranges::move(turn.transcript->takeWords(now() - turn.heard.origin), std::back_inserter(words));
    }
    return words;
  }

  Interruption interrupt() {
    Interruption result;
    for (Turn& turn : std::exchange(turns_, {})) {
      if (turn.received > 0 && turn.heard.origin <= now()) {
        result = {"", std::min(now() - turn.heard.origin, turn.received)};
        if (turn.transcript) result.heardText = turn.transcript->textUntil(result.audioSeconds);
      }
      turn.lips.stop(performer(), now());
      turn.talk.stop(performer(), now());
      if (turn.transcript) turn.transcript->stop(performer(), now());
    }
    if (now() < mouthFree_) takeMouthUntil(now());
    if (whose_ == VoiceOf::Self) performer().stopVoice(now());
    spokenUntil_ = -kNever;
    return result;
  }

 private:
  static constexpr Seconds kLongestPause = 1;  // Within a reply.
  static constexpr Seconds kBetweenPlans = 0.4;

  struct Turn {
    LiveTalk talk;
    HeardTurn heard;
    LiveLips lips;
    Backchannel backchannel;
    std::optional<LiveTranscript> transcript;
    std::size_t timedText = 0;  ///< Bytes of text that the timings have given.
    /// All three are positions.
    Seconds received = 0;
    Seconds talked = 0;
    Seconds aligned = 0;
    bool hasText = false;

    Seconds end() const { return heard.origin + received; }
  };

  Seconds now() const { return character_->now; }
  Performer& performer() { return character_->performer; }

  Turn& openTurn() {
    if (!turns_.empty() && !turns_.back().heard.isOver) return turns_.back();
    constexpr Seconds kRemembered = 5;  // For words that are yet to be taken.
    std::erase_if(turns_, [&](const Turn& turn) { return turn.end() < now() - kRemembered; });
    listener_.restart(rate_);
    const bool beats = Access::state(options_.rules) &&
                       speakerMakesBeats(performer().repertoire().packs(), performer().settings());
    return turns_.emplace_back(Turn{LiveTalk(beats), {.origin = now()}});
  }

  /// A turn that has no sound yet is about to speak, so lines that arrive wait for it already.
  void awaitSound() {
    Turn& turn = openTurn();
    if (turn.received > 0) return;
    turn.heard.origin = now();
    if (now() + kLongestPause > mouthFree_ && (now() < mouthFree_ || performer().speeches(now()).empty()))
      takeMouthUntil(now() + kLongestPause + kBetweenPlans);
  }

  Turn& turnWithText() {
    if (whose_ == VoiceOf::Partner) throw Error("a partner's voice takes no text");
    awaitSound();
    Turn& turn = turns_.back();
    if (!turn.transcript) turn.transcript.emplace(annotator(), quiet_);
    return turn;
  }

  void takeTextOfTimings(Turn& turn, bool isWhole) {
    if (turn.hasText) return;
    const Timings& timings = turn.transcript->timings();
    // Single letters may be words, or the start of one.
    const auto isLetter = [](const TimedText& timed) { return timed.text.size() == 1 && timed.text != " "; };
    if (!isWhole && std::ranges::all_of(timings, isLetter)) return;
    const std::string text = textOf(timings);
    const std::size_t known = std::min(std::exchange(turn.timedText, text.size()), text.size());
    turn.transcript->push(std::string_view(text).substr(known), turn.heard, performer(), now());
  }

  /// Lines wait until then.
  void takeMouthUntil(Seconds time) {
    mouthFree_ = std::max(time, now());
    performer().takeMouthUntil(mouthFree_);
    if (!performer().speeches(now()).empty()) performer().requeue(now());
  }

  /// The voice speaks up to `time`. The host's audio cannot wait, so a reply that begins stops other lines.
  void speakUntil(Seconds time) {
    if (time > std::exchange(spokenUntil_, time) + kLongestPause) performer().attend(Attention::Idle, now());
    if (time + kLongestPause <= mouthFree_) return;
    if (now() >= mouthFree_) interruptOtherLines(performer(), now());
    takeMouthUntil(time + kLongestPause + kBetweenPlans);
    // A block may be under way whose speech was to come later.
    interruptOtherLines(performer(), now(), time + kBetweenPlans);
  }

  std::shared_ptr<const TextAnnotator> annotator() {
    const Packs& packs = performer().repertoire().packs();
    if (annotator_ && annotator_->packs() == packs) return annotator_;
    annotator_ = std::make_shared<const TextAnnotator>(packs, performer().settings(), options_);
    quiet_ = std::make_shared<const TextAnnotator>(packs, performer().settings(),
                                                   SpeechOptions{SpeechRules::none(), options_.passedTags});
    return annotator_;
  }

  void hear(std::span<const float> samples, bool hasMoved) {
    constexpr Seconds kRevised = 0.2;  // How far back new sound changes the lips.
    Turn& turn = turns_.back();
    HeardTurn& heard = turn.heard;
    const Seconds before = heard.end();
    listener_.push(samples, heard.frames);
    if (whose_ == VoiceOf::Partner) {
      turn.backchannel.follow(heard, performer(), now());
      return forgetBefore(heard.end(), heard);
    }
    const std::span fresh = std::span(heard.frames).subspan(heard.indexAt(before));
    if (const auto last = std::find_if(fresh.rbegin(), fresh.rend(), std::mem_fn(&HeardFrame::isSpeech));
        last != fresh.rend())
      speakUntil(heard.origin + heard.end() - startOfFrame(last - fresh.rbegin()));
    for (std::size_t i = heard.indexAt(before); i < heard.frames.size(); ++i) {
      const Seconds time = heard.origin + heard.positionOf(i);
      if (heard.frames[i].isSpeech()) performer().noteVoice({time, time + kFrameTime});
    }
    performer().expire(now());
    turn.lips.follow(heard, hasMoved ? -kNever : before - kRevised, performer(), now());
    if (heard.isOver || heard.end() > turn.talked + 0.035) {
      turn.talked = heard.end();
      turn.talk.follow(heard, performer(), now());
    }
    if (turn.transcript && (heard.isOver || heard.end() > turn.aligned + 0.095)) {
      turn.aligned = heard.end();
      turn.transcript->follow(heard, performer(), now());
    }
    constexpr Seconds kForLateText = 20;
    const Seconds forText =
        turn.transcript ? turn.transcript->needsFrom() : now() - heard.origin - kForLateText;
    forgetBefore(std::min({now() - heard.origin, turn.talk.needsFrom(), forText}), heard);
  }

  static void forgetBefore(Seconds position, HeardTurn& heard) {
    const std::size_t count = heard.indexAt(std::min(position, heard.end()) - 1);
    if (2 * count < heard.frames.size()) return;
    heard.frames.erase(heard.frames.begin(), heard.frames.begin() + static_cast<std::ptrdiff_t>(count));
    heard.forgotten += count;
  }

  std::shared_ptr<CharacterState> character_;
  int rate_;
  VoiceOf whose_;
  SpeechOptions options_;
  Listener listener_;
  std::shared_ptr<const TextAnnotator> annotator_;
  std::shared_ptr<const TextAnnotator> quiet_;
  std::vector<Turn> turns_;
  Seconds mouthFree_ = 0;
  Seconds spokenUntil_ = -kNever;
};

}  // namespace impl

VoiceStream::VoiceStream(Character& character, int rate, VoiceOf whose, const SpeechOptions& options) {
  impl::checkSampleRate(rate, "");
  state_ = std::make_unique<impl::VoiceStreamState>(impl::Access::state(character), rate, whose, options);
}

VoiceStream::~VoiceStream() = default;
VoiceStream::VoiceStream(VoiceStream&&) noexcept = default;
VoiceStream& VoiceStream::operator=(VoiceStream&&) noexcept = default;

void VoiceStream::push(std::span<const float> samples, std::optional<double> startsIn) {
  state_->push(samples, startsIn);
}

void VoiceStream::push(std::span<const std::int16_t> samples, std::optional<double> startsIn) {
  std::vector<float> sound(samples.begin(), samples.end());
  for (float& sample : sound) sample /= 32768;
  state_->push(sound, startsIn);
}

void VoiceStream::transcript(std::string_view text) { state_->transcript(text); }
void VoiceStream::addTimings(std::string_view json) { state_->addTimings(json); }
void VoiceStream::finish() { state_->finish(); }
std::vector<TimedText> VoiceStream::takeWords() { return state_->takeWords(); }
/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] Interruption VoiceStream::interrupt() { return state_->interrupt(); }

}  // namespace gestura
