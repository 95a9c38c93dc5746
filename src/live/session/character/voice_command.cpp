#include <fmt/core.h>

#include <cstring>

#include "formats/encodings.hpp"
#include "live/session/character/live_character.hpp"
#include "live/session/limits.hpp"
#include "live/session/protocol/requests.hpp"

namespace gestura::live {
namespace {

std::vector<float> samplesOf(const JsonField& audio) {
  if (!audio) return {};
  const std::optional<std::string> bytes = impl::fromBase64(audio.text());
  if (!bytes) audio.reject("must be base64");
  if (bytes->size() % 2 != 0) audio.reject("must be whole 16-bit samples, and has an odd number of bytes");
  if (bytes->starts_with("RIFF")) audio.reject("must be bare 16-bit samples, and has a WAV header");
  std::vector<float> samples(bytes->size() / 2);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    std::int16_t sample = 0;
    std::memcpy(&sample, &(*bytes)[2 * i], sizeof sample);
    samples[i] = static_cast<float>(sample) / 32768;
  }
  return samples;
}

}  // namespace

Json LiveCharacter::followVoice(const JsonField& request) {
  return hear(request, samplesOf(request["audio"]));
}

Json LiveCharacter::hear(const JsonField& request, std::span<const float> samples) {
  request.allowOnly("of rate audio startsIn text timings finish interrupt");
  const std::size_t whose = request["of"] ? request["of"].choice({"self", "partner"}) : 0;
  const auto rate = static_cast<int>(request["rate"].number(1000, 768'000));
  const std::string text(request["text"].textOr());
  if (samples.size() > limits::kChunkSeconds * static_cast<std::size_t>(rate) ||
      text.size() > limits::kTextBytes) {
    throw Refusal(HttpStatus::TooLarge,
                  fmt::format("a chunk has at most {} s of sound and {} bytes of text; send it in parts",
                              limits::kChunkSeconds, limits::kTextBytes));
  }
  const std::string timings = request["timings"] ? documentOf(request["timings"]) : "";
  std::optional<double> startsIn;
  if (request["startsIn"]) startsIn = request["startsIn"].number(-limits::kSeconds, limits::kSeconds);
  const bool finishes = request["finish"].flagOr();
  const bool interrupts = request["interrupt"].flagOr();

  Json answer{{"words", Json::array()}, {"warnings", Json::array()}};
  const auto follow = [&] {
    auto& [stream, ownRate, ends] = performance_->voices[whose];
    const double now = performance_->character.time();
    const double end =
        (startsIn ? now + *startsIn : std::max(ends, now)) + static_cast<double>(samples.size()) / rate;
    if (end > now + limits::kSeconds)
      throw Refusal(HttpStatus::TooMany,
                    fmt::format("at most {} s of sound may wait; send it later", limits::kSeconds));
    if (!stream || ownRate != rate) {
      if (stream) stream->interrupt();
      stream = std::make_unique<VoiceStream>(performance_->character, rate, static_cast<VoiceOf>(whose),
                                             speechOptions());
      ownRate = rate;
    }
    if (!text.empty() || (request["text"] && whose == 0)) stream->transcript(text);
    if (!timings.empty()) stream->addTimings(timings);
    if (!samples.empty()) stream->push(samples, startsIn);
    ends = interrupts ? now : end;
    if (finishes) stream->finish();
    for (const TimedText& word : stream->takeWords())
      answer["words"].push_back({{"text", word.text}, {"start", word.start}, {"end", word.end}});
    if (!interrupts) return;
    const Interruption heard = stream->interrupt();
    answer["heardText"] = heard.heardText;
    answer["audioSeconds"] = heard.audioSeconds;
  };
  locked(follow, &answer["warnings"]);
  return answer;
}

}  // namespace gestura::live
