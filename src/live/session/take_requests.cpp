#include "live/session/take_requests.hpp"

#include <fmt/core.h>

#include "live/session/limits.hpp"

namespace gestura::live {

Json uploadTake(Session& session, std::string_view text) {
  Json warnings = Json::array();
  const Recording recording = Recording::parse(text, {.onWarning = collectInto(warnings)});
  const auto frames = static_cast<std::size_t>(recording.frameCount());
  const double duration = lengthOf(recording);
  if (duration > limits::kSeconds || frames > limits::kTakeFrames) {
    throw Refusal(HttpStatus::TooLarge,
                  fmt::format("it has {:.0f} s and {} frames, and a take may have {:.0f} s and {}", duration,
                              frames, limits::kSeconds, limits::kTakeFrames));
  }
  return {{"take", session.takes().add(recording)},
          {"frames", frames},
          {"duration", duration},
          {"warnings", warnings}};
}

void uploadTakeSound(Session& session, const std::string& take, std::string_view wav) {
  constexpr std::size_t kWavHeader = 44;
  if (wav.size() < kWavHeader || !wav.starts_with("RIFF") || wav.substr(8, 4) != "WAVE")
    throw Error("a take's sound must be a WAV file");
  session.takes().setSound(take, wav);
}

std::string takeSound(Session& session, const std::string& take) {
  std::string wav = session.takes().soundOf(take);
  if (wav.empty()) throw Refusal(HttpStatus::NotFound, fmt::format("{} has no sound", take));
  return wav;
}

}  // namespace gestura::live
