#include "gestura/voice.hpp"

#include "handles.hpp"

using namespace gestura;
using namespace gestura::impl::c;

struct gestura_voice {
  VoiceStream stream;
  std::deque<TimedText> words;
  Interruption heard;
};

namespace {

std::optional<double> startOf(const double* startsIn) {
  return startsIn == nullptr ? std::nullopt : std::optional(*startsIn);
}

}  // namespace

gestura_status gestura_voice_create(gestura_character* character, int32_t rate, int32_t is_partner,
                                    const gestura_speech_options* options, gestura_voice** voice) {
  return created(voice, [&] {
    const gestura_speech_options fields = fieldsOf(options, "options");
    if (fields.timings != nullptr || fields.wav != nullptr)
      refuse("options", "has timings or a recording, but a voice's come in chunks");
    return gestura_voice{VoiceStream(*given(character, "character").character, rate,
                                     is_partner != 0 ? VoiceOf::Partner : VoiceOf::Self,
                                     speechOptionsOf(fields))};
  });
}

void gestura_voice_free(gestura_voice* voice) { delete voice; }

gestura_status gestura_voice_push(gestura_voice* voice, const float* samples, int32_t count,
                                  const double* starts_in) {
  return guarded(
      [&] { given(voice, "voice").stream.push(listOf(samples, count, "samples"), startOf(starts_in)); });
}

gestura_status gestura_voice_push_pcm16(gestura_voice* voice, const int16_t* samples, int32_t count,
                                        const double* starts_in) {
  return guarded(
      [&] { given(voice, "voice").stream.push(listOf(samples, count, "samples"), startOf(starts_in)); });
}

gestura_status gestura_voice_transcript(gestura_voice* voice, const char* bytes, size_t size) {
  return guarded([&] { given(voice, "voice").stream.transcript(bytesOf(bytes, size, "bytes")); });
}

gestura_status gestura_voice_finish(gestura_voice* voice) {
  return guarded([&] { given(voice, "voice").stream.finish(); });
}

gestura_status gestura_voice_next_word(gestura_voice* voice, double* start, char* buffer, size_t capacity,
                                       size_t* size) {
  return guarded([&] {
    auto& [stream, words, heard] = given(voice, "voice");
    double& time = given(start, "start");
    std::ranges::move(stream.takeWords(), std::back_inserter(words));
    if (words.empty()) return GESTURA_NONE;
    Output{buffer, capacity, size}.putText(words.front().text);
    time = words.front().start;
    words.pop_front();
    return GESTURA_OK;
  });
}

gestura_status gestura_voice_interrupt(gestura_voice* voice, double* audio_seconds) {
  return guarded([&] {
    auto& [stream, words, heard] = given(voice, "voice");
    words.clear();
    heard = stream.interrupt();
    if (audio_seconds != nullptr) *audio_seconds = heard.audioSeconds;
  });
}

gestura_status gestura_voice_heard_text(const gestura_voice* voice, char* buffer, size_t capacity,
                                        size_t* size) {
  return written({buffer, capacity, size}, [&] { return given(voice, "voice").heard.heardText; });
}
