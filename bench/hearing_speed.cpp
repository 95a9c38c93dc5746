// gestura_hearing_speed AUDIO TEXT_FILE prints how many times faster than real time a recording is heard:
// once, and then ten times over.
#include <fmt/core.h>

#include <chrono>

#include "formats/file.hpp"
#include "formats/speech/read_audio.hpp"
#include "gestura/gestura.hpp"
#include "speech/timing/narration.hpp"
#include "voice/embedded_voice.hpp"

namespace {

using namespace gestura;

void follow(const impl::Audio& audio, const std::string& text) {
  static const Repertoire kRepertoire(Rig::mannequin());
  Character character(kRepertoire);
  VoiceStream voice(character, audio.rate);
  if (!text.empty()) voice.transcript(text);
  const auto size = static_cast<std::size_t>(audio.rate / 50);
  for (std::span rest = audio.samples; rest.size() >= size; rest = rest.subspan(size)) {
    character.advance(0.02);
    voice.push(rest.first(size), 0);
  }
}

void measure(const impl::Audio& audio, const std::string& text) {
  const auto time = [&](const char* what, const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    fmt::print("{:.0f} s, {}: {:.0f} times\n", audio.duration(), what, audio.duration() / taken.count());
  };
  const auto shared = std::make_shared<const impl::Audio>(audio);
  time("sound alone", [&] { impl::timeNarration("", {shared}, {}); });
  time("aligned by spelling", [&] { impl::timeNarration(text, {shared}, {}); });
  time("aligned as English",
       [&] { impl::timeNarration(text, {.audio = shared, .aligner = impl::englishAligner()}, {}); });
  time("live", [&] { follow(audio, ""); });
  time("live, with a transcript", [&] { follow(audio, text); });
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) return 2;
  const impl::Audio once = impl::readAudio(impl::readFile(arguments[1]), arguments[1]);
  const std::string text = impl::readFile(arguments[2]);
  follow({}, "Hello! ");
  measure(once, text);
  impl::Audio audio{once.rate};
  std::string repeated;
  for (int i = 0; i < 10; ++i) {
    audio.samples.insert(audio.samples.end(), once.samples.begin(), once.samples.end());
    repeated += text + ' ';
  }
  measure(audio, repeated);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
