#include <fmt/core.h>

#include "api/access.hpp"
#include "api/speech_stream_state.hpp"
#include "core/limits.hpp"
#include "formats/speech/timings/read_timings.hpp"

namespace gestura {
namespace {

void checkTime(double time) {
  if (!(time >= 0))
    throw Error(fmt::format("{} is no time in a sentence's audio; give seconds from its start", time));
  impl::kTimeLimit.check(time, {}, "a time in a sentence's audio");
}

}  // namespace

SpeechStream::SpeechStream(Character& character, const SpeechOptions& options)
    : state_(std::make_unique<impl::SpeechStreamState>(impl::Access::state(character), options)) {}

SpeechStream::~SpeechStream() = default;
SpeechStream::SpeechStream(SpeechStream&&) noexcept = default;
SpeechStream& SpeechStream::operator=(SpeechStream&&) noexcept = default;

std::vector<Sentence> SpeechStream::push(std::string_view text) { return state_->push(text); }

std::vector<Sentence> SpeechStream::finish() { return state_->finish(); }

void SpeechStream::addTimings(std::uint64_t sentence, std::string_view json) {
  state_->changeTimings(sentence, [&](impl::Timings& timings, const WarningHandler& warnings) {
    impl::readTimings(json, fmt::format("timings of sentence {}", sentence), timings, warnings);
  });
}

void SpeechStream::addTimings(std::uint64_t sentence, std::span<const TimedText> timings) {
  std::size_t bytes = 0;
  for (const TimedText& timed : timings) {
    impl::kTimedTextLimit.check(bytes += std::max<std::size_t>(timed.text.size(), 1), {});
    checkTime(timed.start);
    checkTime(timed.end);
  }
  state_->changeTimings(sentence, [&](impl::Timings& known, const WarningHandler& /*warnings*/) {
    for (const TimedText& timed : timings)
      known.push_back({timed.text, timed.start, std::max(timed.start, timed.end)});
  });
}

void SpeechStream::audioStarted(std::uint64_t sentence, double position) {
  checkTime(position);
  state_->start(sentence, position);
}

void SpeechStream::audioPaused() { state_->pause(); }
void SpeechStream::audioResumed() { state_->resume(); }
void SpeechStream::audioEnded(std::uint64_t sentence) { state_->end(sentence); }
std::string SpeechStream::interrupt() { return state_->interrupt(); }

}  // namespace gestura
