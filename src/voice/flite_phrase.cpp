#include "voice/flite_phrase.hpp"

#include <dlfcn.h>
#include <flite/flite.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>
#include <string_view>

#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "speech/text/spelling.hpp"
#include "speech/text/words.hpp"
#include "voice/signs.hpp"
#include "voice/turn_queue.hpp"

extern "C" {
#include <flite/cst_cg.h>

cst_voice* register_cmu_us_slt(const char* folder);  // NOLINT(readability-identifier-naming)
}

namespace gestura::impl::inline voice {
namespace {

using FliteUtterance = std::unique_ptr<cst_utterance, decltype(&delete_utterance)>;

/// flite draws its noise from rand(). While this lives, that has a state of its own, so that a text always
/// gives the same samples and the host's numbers are left alone.
class OwnNoise {
 public:
#ifdef __GLIBC__
  OwnNoise() : hosts_(initstate(1, reinterpret_cast<char*>(state_.data()), sizeof state_)) {}
  ~OwnNoise() { setstate(hosts_); }

 private:
  std::array<std::int32_t, 32> state_{};
  char* hosts_;
#else
  OwnNoise() { std::srand(1); }
#endif
};

/// It is opened when first needed, since each voice that is linked slows every start by milliseconds.
cst_voice* openVoice(const std::string& name) {
  static std::mutex forLexicon;  // The voices share it, and each sets it up.
  const std::scoped_lock lock(forLexicon);
  const std::string file = "libflite_cmu_us_" + name + ".so.1";
  void* library = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, ("register_cmu_us_" + name).c_str()) : nullptr;
  if (entry == nullptr) fail({}, "the voice " + name + " needs flite's " + file + ", which is not installed");
  return reinterpret_cast<decltype(&register_cmu_us_slt)>(entry)(nullptr);
}

cst_voice* voiceOf(FliteSpeaker::Model model) {
  static cst_voice* const slt = register_cmu_us_slt(nullptr);
  if (model == FliteSpeaker::Slt) return slt;
  if (model == FliteSpeaker::Rms) {
    static cst_voice* const rms = openVoice("rms");
    return rms;
  }
  static cst_voice* const awb = openVoice("awb");
  return awb;
}

/// Every step of flite's but the last, which is cg_synth. They only read the voice, and so need no lock.
FliteUtterance analyse(std::span<const FliteToken> tokens, FliteSpeaker speaker = {}) {
  FliteUtterance phrase(new_utterance(), delete_utterance);
  cst_relation* relation = utt_relation_create(phrase.get(), "Token");
  for (const FliteToken& given : tokens) {
    const cst_item* token = relation_append(relation, nullptr);
    item_set_string(token, "name", given.name.c_str());
    item_set_string(token, "whitespace", " ");
    item_set_string(token, "prepunctuation", "");
    item_set_string(token, "punc", given.punctuation);
    item_set_int(token, "word_index", static_cast<int>(given.word));
  }
  utt_init(phrase.get(), voiceOf(speaker.model));
  utt_set_feat_float(phrase.get(), "f0_shift", speaker.pitch);
  utt_set_feat(phrase.get(), "wave_synth_func", uttfunc_val([](cst_utterance* same) { return same; }));
  utt_synth_tokens(phrase.get());
  return phrase;
}

/// The row of a table that ends in null, or its first if none has that name.
template <typename Row, typename NameOf>
Row rowNamed(const Row* table, std::string_view name, NameOf nameOf) {
  for (const Row* row = table; *row != nullptr; ++row) {
    if (nameOf(*row) == name) return *row;
  }
  return *table;
}

/// The voice divides each phoneme into states, which its duration trees find through these two relations.
void addStates(cst_utterance* phrase, const cst_cg_db& model) {
  cst_relation* states = utt_relation_create(phrase, "HMMstate");
  cst_relation* owners = utt_relation_create(phrase, "segstate");
  for (cst_item* segment = utt_rel_head(phrase, "Segment"); segment != nullptr;
       segment = item_next(segment)) {
    cst_item* owner = relation_append(owners, segment);
    const auto* names = rowNamed(model.phone_states, item_name(segment), [](auto* row) { return *row; });
    for (int place = 1; names[place] != nullptr; ++place) {
      const cst_item* state = item_add_daughter(owner, relation_append(states, nullptr));
      item_set_string(state, "name", names[place]);
      item_set_int(state, "statepos", place);
    }
  }
}

/// The trees give it in standard deviations from the state's mean.
float secondsOf(cst_item* state, const cst_cg_db& model) {
  float deviations = 0;
  for (const cst_cart* tree : std::span(model.dur_cart, model.num_dur_models))
    deviations += val_float(cart_interpret(state, tree));
  const dur_stat* usual = rowNamed(*model.dur_stats, item_name(state), [](auto* row) { return row->phone; });
  return deviations / static_cast<float>(model.num_dur_models) * usual->stddev + usual->mean;
}

/// The pitch trees ask where a frame lies between the first and the last of its state and its phoneme.
/// Returns the frame in the middle.
cst_item* addFrames(cst_utterance* phrase, const cst_item* segment, const cst_cg_db& model) {
  std::vector<cst_item*> frames;
  for (const cst_item* own = item_daughter(segment); own != nullptr; own = item_next(own)) {
    cst_item* state = item_as(own, "HMMstate");
    cst_item* owner = relation_append(utt_relation(phrase, "mcep_link"), state);
    for (const float share : {0.0F, 0.5F, 1.0F}) {
      cst_item* frame = relation_append(utt_relation(phrase, "mcep"), nullptr);
      const float time = std::lerp(ffeature_float(state, "p.end"), item_feat_float(state, "end"), share);
      item_add_daughter(owner, frame);
      item_set_string(frame, "name", item_name(state));
      item_set_int(frame, "frame_number", static_cast<int>(time / model.frame_advance));
      frames.push_back(frame);
    }
  }
  return frames[frames.size() / 2];
}

FliteVowel vowelOf(cst_utterance* phrase, const cst_item* segment, const cst_cg_db& model) {
  cst_item* frame = addFrames(phrase, segment, model);
  const std::span types(model.types, model.num_types);
  const auto type = std::ranges::find(types, std::string_view(item_name(frame)));
  FliteVowel vowel;
  if (ffeature_int(segment, "R:SylStructure.parent.stress") > 0) {
    const bool isContent =
        std::string_view(ffeature_string(segment, "R:SylStructure.parent.parent.gpos")) == "content";
    vowel.stress = !isContent ? 0.3F : ffeature_int(segment, "R:SylStructure.parent.accented") > 0 ? 1 : 0.8F;
  }
  for (const cst_cart** trees : std::span(model.f0_trees, model.num_f0_models)) {
    const cst_cart* tree = trees[type != types.end() ? type - types.begin() : 0];
    vowel.hertz += val_float(cart_interpret(frame, tree)) / static_cast<float>(model.num_f0_models);
  }
  return vowel;
}

std::string tokenOf(const std::string& word) {
  constexpr std::size_t kMostLetters = 60;
  std::string token = std::ranges::all_of(word, isAscii) ? word : folded(word);
  if (!std::ranges::all_of(token, isAscii)) token = romanised(word);
  return token.substr(0, kMostLetters);
}

const char* punctuationOf(std::string_view gap, Break after) {
  if (after == Break::Sentence) return asksQuestion(gap) ? "?" : ".";
  return after == Break::Clause ? "," : "";
}

FlitePhoneme phonemeOf(const cst_item* segment, Seconds end) {
  FlitePhoneme phoneme{item_name(segment), end};
  if (const cst_item* token = path_to_item(segment, "R:SylStructure.parent.parent.R:Token.parent"))
    phoneme.word = item_feat_int(token, "word_index");
  return phoneme;
}

}  // namespace

void loadSpeaker(FliteSpeaker speaker) { voiceOf(speaker.model); }

std::vector<FliteToken> tokensOf(std::string_view text, std::span<const Word> words, std::size_t first,
                                 std::size_t last) {
  std::vector<FliteToken> tokens;
  for (std::size_t i = first; i < last; ++i) {
    for (const std::string& said : spokenForm(text, words, i))
      tokens.push_back({tokenOf(said), "", i - first});
    tokens.back().punctuation = punctuationOf(gapAfter(text, words, i), breakAfter(text, words, i));
  }
  return tokens;
}

std::vector<FlitePhoneme> phonemesOf(std::span<const FliteToken> tokens) {
  const FliteUtterance phrase = analyse(tokens);
  std::vector<FlitePhoneme> phonemes;
  for (const cst_item* segment = utt_rel_head(phrase.get(), "Segment"); segment != nullptr;
       segment = item_next(segment))
    phonemes.push_back(phonemeOf(segment, 0));
  return phonemes;
}

// flite finds these times only inside cg_synth, together with the sound.
std::vector<FlitePhoneme> timePhrase(std::span<const FliteToken> tokens, FliteSpeaker speaker) {
  const FliteUtterance phrase = analyse(tokens, speaker);
  const cst_cg_db& model = *val_cg_db(feat_val(phrase->features, "cg_db"));
  const float stretch = get_param_float(phrase->features, "duration_stretch", 1);
  addStates(phrase.get(), model);
  float end = 0;
  for (cst_item* state = utt_rel_head(phrase.get(), "HMMstate"); state != nullptr; state = item_next(state)) {
    end += std::max(stretch * secondsOf(state, model), model.frame_advance);
    item_set_float(state, "end", end);
    item_set_float(item_parent(item_as(state, "segstate")), "end", end);
  }
  utt_relation_create(phrase.get(), "mcep");
  utt_relation_create(phrase.get(), "mcep_link");
  std::vector<FlitePhoneme> phonemes;
  for (const cst_item* segment = utt_rel_head(phrase.get(), "segstate"); segment != nullptr;
       segment = item_next(segment)) {
    phonemes.push_back(phonemeOf(segment, item_feat_float(segment, "end")));
    if (std::string_view(ffeature_string(segment, "ph_vc")) == "+")
      phonemes.back().vowel = vowelOf(phrase.get(), segment, model);
  }
  return phonemes;
}

std::vector<std::int16_t> synthesisePhrase(std::span<const FliteToken> tokens, std::size_t length,
                                           FliteSpeaker speaker) {
  const FliteUtterance phrase = analyse(tokens, speaker);
  {
    static TurnQueue forNoise;
    const TurnQueue::Turn turn(forNoise, length);
    const OwnNoise noise;
    cg_synth(phrase.get());
  }
  const cst_wave* wave = utt_wave(phrase.get());
  std::vector<std::int16_t> samples(wave->samples, wave->samples + wave->num_samples);
  samples.resize(length);
  return samples;
}

}  // namespace gestura::impl::inline voice
