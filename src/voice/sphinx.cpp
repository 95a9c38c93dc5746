#include "voice/sphinx.hpp"

#include <dlfcn.h>
#include <pocketsphinx.h>
#include <sphinxbase/err.h>

#include <array>
#include <mutex>

#include "core/text.hpp"

namespace gestura::impl::inline voice {
namespace {

/// It is loaded when first needed, since it brings BLAS and PulseAudio, which would slow every start.
void* library() {
  static void* const handle = dlopen(GESTURA_SPHINX_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
  return handle;
}

#define SPHINX(function) reinterpret_cast<decltype(&(function))>(dlsym(library(), #function))

using Decoder = std::unique_ptr<ps_decoder_t, decltype(&ps_free)>;

/// With an empty dictionary, and beams so wide that a misread word does not lose the path.
Decoder newDecoder() {
  static std::mutex forGlobals;  // Its front end sets some.
  const std::scoped_lock lock(forGlobals);
  SPHINX(err_set_logfp)(nullptr);
  cmd_ln_t* options =
      SPHINX(cmd_ln_init)(nullptr, SPHINX(ps_args)(), TRUE, "-hmm", GESTURA_SPHINX_MODEL, "-remove_silence",
                          "no", "-bestpath", "no", "-beam", "1e-100", "-wbeam", "1e-80", "-pbeam", "1e-100",
                          "-silprob", "0.02", "-fillprob", "1e-6", nullptr);
  Decoder decoder(SPHINX(ps_init)(options), SPHINX(ps_free));
  SPHINX(cmd_ln_free_r)(options);
  return decoder;
}

/// flite has a few phonemes that the model has not.
std::string inModelsPhonemes(const Pronunciation& pronunciation) {
  std::string phonemes;
  for (const std::string& phoneme : pronunciation)
    phonemes += (phoneme == "ax" ? "AH" : phoneme == "axr" ? "ER" : uppered(phoneme)) + ' ';
  return phonemes.empty() ? "AH" : std::string(trimmed(phonemes));
}

/// Each word is named by its place. A hesitation may come before any.
bool setGrammar(ps_decoder_t* decoder, std::span<const Pronunciation> pronunciations) {
  constexpr float kWeight = 6.5F;  // The library's own, for a grammar against the sound.
  logmath_t* logs = SPHINX(ps_get_logmath)(decoder);
  const auto count = static_cast<int>(pronunciations.size());
  const std::unique_ptr<fsg_model_t, decltype(&fsg_model_free)> grammar(
      SPHINX(fsg_model_init)("text", logs, kWeight, count + 1), SPHINX(fsg_model_free));
  grammar->start_state = 0;
  grammar->final_state = count;
  bool isSound = true;
  const auto addWord = [&](const std::string& name, const std::string& phonemes) {
    isSound = isSound && SPHINX(ps_add_word)(decoder, name.c_str(), phonemes.c_str(), FALSE) >= 0;
    return SPHINX(fsg_model_word_add)(grammar.get(), name.c_str());
  };
  const std::array hesitations{addWord("um", "AH M"), addWord("uh", "AH")};
  const auto seldom = static_cast<int>(kWeight * static_cast<float>(SPHINX(logmath_log)(logs, 1e-5)));
  for (int i = 0; i < count; ++i) {
    const int word = addWord(std::to_string(i), inModelsPhonemes(pronunciations[i]));
    SPHINX(fsg_model_trans_add)(grammar.get(), i, i + 1, 0, word);
    for (const int hesitation : hesitations)
      SPHINX(fsg_model_trans_add)(grammar.get(), i, i, seldom, hesitation);
  }
  return isSound && SPHINX(ps_set_fsg)(decoder, "text", grammar.get()) == 0 &&
         SPHINX(ps_set_search)(decoder, "text") == 0;
}

}  // namespace

bool alignWithSphinx(std::span<const float> sound, Seconds origin,
                     std::span<const Pronunciation> pronunciations, std::span<Word> words) {
  if (library() == nullptr || sound.size() < 1600) return false;
  const Decoder decoder = newDecoder();
  if (!decoder || !setGrammar(decoder.get(), pronunciations)) return false;
  // The model has never met perfect silence, so the last bit is made to flicker.
  std::vector<std::int16_t> samples;
  samples.reserve(sound.size());
  std::uint32_t noise = 1;
  for (const float sample : sound) {
    noise = noise * 1664525 + 1013904223;
    samples.push_back(static_cast<std::int16_t>(std::clamp(32768 * sample, -32760.0F, 32760.0F) +
                                                static_cast<float>(noise >> 30)));
  }
  SPHINX(ps_start_utt)(decoder.get());
  SPHINX(ps_process_raw)(decoder.get(), samples.data(), samples.size(), FALSE, TRUE);
  SPHINX(ps_end_utt)(decoder.get());

  std::vector<std::pair<int, int>> frames;
  for (ps_seg_t* part = SPHINX(ps_seg_iter)(decoder.get()); part != nullptr;
       part = SPHINX(ps_seg_next)(part)) {
    if (!isDigit(*SPHINX(ps_seg_word)(part))) continue;
    auto& [first, last] = frames.emplace_back();
    SPHINX(ps_seg_frames)(part, &first, &last);
  }
  if (frames.size() != words.size()) return false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i].start = std::round(100 * origin + frames[i].first) / 100;
    words[i].end = std::round(100 * origin + frames[i].second + 1) / 100;
  }
  return true;
}

}  // namespace gestura::impl::inline voice
