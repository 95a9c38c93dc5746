// training_frames LABELS < SOUND > ROWS gives fit.py the features that the engine will compute.
// SOUND is float32 at 16 kHz. LABELS has "phoneme stress start end" on each line, where a stress of -1 is
// none. A row is float32: the features, the viseme and the stress.
#include <fstream>
#include <iostream>

#include "audio/features.hpp"
#include "speech/visemes.hpp"

int main(int count, char** arguments) {
  using namespace gestura::impl;
  if (count != 2) return 2;
  FrameCutter cutter(kAnalysisRate);
  VoiceAverage average;
  struct Row {
    Features features;
    float viseme = 0;
    float stress = -1;
  };
  std::vector<Row> rows;
  for (std::array<float, 160> sound{}; std::cin.read(reinterpret_cast<char*>(sound.data()), sizeof sound);) {
    for (const SoundFrame& frame : cutter.push(sound)) {
      average.add(frame);
      rows.push_back({average.featuresOf(frame)});
    }
  }
  std::ifstream labels(arguments[1]);
  std::string phoneme;
  float stress = 0;
  for (double start = 0, end = 0; labels >> phoneme >> stress >> start >> end;) {
    std::vector<VisemeSpan> spans;
    addPhoneme(phoneme, start, end, spans);
    const auto rowAt = [&](double time) {
      return std::min<std::size_t>(std::lround(100 * time), rows.size());
    };
    for (const VisemeSpan& span : spans) {
      for (std::size_t i = rowAt(span.start); i < rowAt(span.end); ++i)
        rows[i] = {rows[i].features, static_cast<float>(span.viseme), stress};
    }
  }
  std::cout.write(reinterpret_cast<const char*>(rows.data()),
                  static_cast<std::streamsize>(rows.size() * sizeof(Row)));
}
