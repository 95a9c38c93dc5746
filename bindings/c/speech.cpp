#include "gestura/speech.hpp"

#include "handles.hpp"

using namespace gestura;
using namespace gestura::impl::c;

struct gestura_stream {
  SpeechStream stream;
  std::shared_ptr<gestura_character::News> news;
  std::deque<Sentence> ready;

  void keep(const std::vector<Sentence>& sentences) {
    ready.insert(ready.end(), sentences.begin(), sentences.end());
  }
};

namespace gestura::impl::c {

Speech speechOf(const char* text, const gestura_speech_options& fields) {
  Speech speech(textOf(text, "text"));
  if (fields.timings != nullptr) speech.setTimings(fields.timings);
  if (fields.wav != nullptr || fields.wav_size > 0)
    speech.setAudio(std::string(bytesOf(fields.wav, fields.wav_size, "wav")));
  return speech;
}

}  // namespace gestura::impl::c

namespace {

const Script& scriptOf(const gestura_script* handle) { return given(handle, "script").script; }

SpeechStream& streamOf(gestura_stream* handle) { return given(handle, "stream").stream; }

}  // namespace

gestura_status gestura_script_parse(const char* text, gestura_script** script) {
  return created(script, [&] { return gestura_script{Script::parse(textOf(text, "text"), addWarning)}; });
}

gestura_status gestura_script_load(const char* path, gestura_script** script) {
  return created(script,
                 [&] { return gestura_script{Script::load(pathOf(textOf(path, "path")), addWarning)}; });
}

gestura_status gestura_script_from_speech(const gestura_repertoire* repertoire,
                                          const gestura_settings* settings, const char* text,
                                          const gestura_speech_options* options, gestura_script** script) {
  return created(script, [&] {
    const auto& [gestures, host] = given(repertoire, "repertoire");
    const gestura_speech_options fields = fieldsOf(options, "options");
    return gestura_script{
        speechOf(text, fields)
            .script(gestures, characterOptionsOf(settings, host).settings, speechOptionsOf(fields))};
  });
}

gestura_status gestura_script_voiced(const gestura_script* script, const gestura_settings* settings,
                                     gestura_script** voiced) {
  return created(voiced, [&] {
    return gestura_script{scriptOf(script).voiced(settings == nullptr ? Settings() : settings->settings)};
  });
}

void gestura_script_free(gestura_script* script) { delete script; }

gestura_status gestura_script_text(const gestura_script* script, int32_t format, char* buffer,
                                   size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] {
    return scriptOf(script).text(reportFormatOf(format) == ReportFormat::Json ? ScriptFormat::Json
                                                                              : ScriptFormat::Bml);
  });
}

gestura_status gestura_script_save(const gestura_script* script, const char* path) {
  return guarded([&] { scriptOf(script).save(pathOf(textOf(path, "path"))); });
}

gestura_status gestura_character_say(gestura_character* character, const char* text,
                                     const gestura_speech_options* options) {
  return guarded([&] {
    Character& speaker = *given(character, "character").character;
    const gestura_speech_options fields = fieldsOf(options, "options");
    speaker.perform(speechOf(text, fields).script(speaker, speechOptionsOf(fields)));
  });
}

gestura_status gestura_stream_create(gestura_character* character, const gestura_speech_options* options,
                                     gestura_stream** stream) {
  return created(stream, [&] {
    gestura_character& speaker = given(character, "character");
    const gestura_speech_options fields = fieldsOf(options, "options");
    if (fields.timings != nullptr || fields.wav != nullptr)
      refuse("options", "has timings or a recording, but a stream's come with each sentence");
    return gestura_stream{SpeechStream(*speaker.character, speechOptionsOf(fields)), speaker.news};
  });
}

void gestura_stream_free(gestura_stream* stream) { delete stream; }

gestura_status gestura_stream_push(gestura_stream* stream, const char* bytes, size_t size) {
  return guarded([&] { given(stream, "stream").keep(stream->stream.push(bytesOf(bytes, size, "bytes"))); });
}

gestura_status gestura_stream_finish(gestura_stream* stream) {
  return guarded([&] { given(stream, "stream").keep(stream->stream.finish()); });
}

gestura_status gestura_stream_next_sentence(gestura_stream* stream, uint64_t* sentence, char* buffer,
                                            size_t capacity, size_t* size) {
  return guarded([&] {
    std::deque<Sentence>& ready = given(stream, "stream").ready;
    std::uint64_t& id = given(sentence, "sentence");
    if (ready.empty()) return GESTURA_NONE;
    Output{buffer, capacity, size}.putText(ready.front().text);
    id = ready.front().id;
    ready.pop_front();
    return GESTURA_OK;
  });
}

gestura_status gestura_stream_add_timings(gestura_stream* stream, uint64_t sentence, const char* json) {
  return guarded([&] { streamOf(stream).addTimings(sentence, textOf(json, "json")); });
}

gestura_status gestura_stream_add_timed_text(gestura_stream* stream, uint64_t sentence,
                                             const gestura_timed_text* timings, int32_t count) {
  return guarded([&] {
    std::vector<TimedText> pieces;
    for (const auto& [text, start, end] : listOf(timings, count, "timings"))
      pieces.push_back({textOf(text, "the text of a timing"), start, end});
    streamOf(stream).addTimings(sentence, pieces);
  });
}

gestura_status gestura_stream_audio_started(gestura_stream* stream, uint64_t sentence, double position) {
  return guarded([&] { streamOf(stream).audioStarted(sentence, position); });
}

gestura_status gestura_stream_audio_paused(gestura_stream* stream) {
  return guarded([&] { streamOf(stream).audioPaused(); });
}

gestura_status gestura_stream_audio_resumed(gestura_stream* stream) {
  return guarded([&] { streamOf(stream).audioResumed(); });
}

gestura_status gestura_stream_audio_ended(gestura_stream* stream) {
  return guarded([&] { streamOf(stream).audioEnded(); });
}

gestura_status gestura_stream_sentence_ended(gestura_stream* stream, uint64_t sentence) {
  return guarded([&] { streamOf(stream).audioEnded(sentence); });
}

gestura_status gestura_stream_interrupt(gestura_stream* stream) {
  return guarded([&] {
    given(stream, "stream").ready.clear();
    stream->news->lastWord = stream->stream.interrupt();
  });
}
