#include "api/text_annotator.hpp"

#include "api/access.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "formats/script/style_text.hpp"
#include "formats/speech/read_rules.hpp"
#include "schedule/candidates/choose_speaker.hpp"
#include "schedule/candidates/pack_lookup.hpp"
#include "speech/text/language.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl {
namespace {

/// Whether they have a gesture on just the words that the lock has.
bool keeps(const Lock& lock, std::span<const WordBehavior> behaviors) {
  std::set<std::string> locked;
  std::set<std::string> chosen;
  for (const auto& [label, entry] : lock.gestures) {
    const std::string id = label.substr(label.rfind(':') + 1);
    locked.insert(id.substr(0, id.find('_')));
  }
  for (const WordBehavior& placed : behaviors) {
    if (placed.gesture() != nullptr) chosen.insert("g" + std::to_string(placed.word));
  }
  return locked == chosen;
}

}  // namespace

TextAnnotator::TextAnnotator(const Packs& packs, const CharacterSettings& settings,
                             const SpeechOptions& options)
    : packs_(packs),
      language_(settings.language),
      options_(options),
      lock_(settings.lock),
      chooser_{settings.seed, settings.restraint, speakerMakesBeats(packs, settings),
               moodOf(settings).leanings} {
  if (const auto speaker = chooseSpeaker(packs, settings))
    chooser_.leanings.rate *= 0.3F + 0.7F * speaker->gestures / Speaker().gestures;
  if (Access::state(options.rules)) triggersFor("");
}

bool TextAnnotator::chooses() const {
  return Access::followsLanguage(options_.rules) || Access::state(options_.rules);
}

const Triggers& TextAnnotator::triggersFor(std::string_view language) const {
  const std::shared_ptr<const Rules> rules =
      Access::followsLanguage(options_.rules) ? builtinRules(language) : Access::state(options_.rules);
  return triggers_.try_emplace(rules.get(), rules, packs_, options_.onWarning).first->second;
}

TaggedLine TextAnnotator::read(std::string_view text, const Location& start, TaggedLine* before) const {
  TaggedText split = splitTags(text, options_.passedTags, start, options_.onWarning);
  TaggedLine line{std::move(split.spoken), std::move(split.forService), std::move(split.emphasised),
                  std::move(split.items)};
  TaggedLine& owner = before != nullptr && splitWords(line.spoken).empty() ? *before : line;
  if (&owner == before) {
    for (Tag& tag : split.tags) tag.offset = owner.spoken.size();
  }
  const StyleParser styleOf = [](std::string_view effort, std::string_view shape) {
    return applied({}, parseStyle(effort, shape, {}));
  };
  addTags(split.tags, packs_, styleOf, options_.onWarning, owner);
  return line;
}

std::vector<WordBehavior> TextAnnotator::select(const TaggedLine& line, std::span<const Word> words,
                                                const Spacing& spacing, std::uint64_t sentence,
                                                GestureHistory& history) const {
  if (!chooses() || words.empty()) return line.tagged;
  // Rules that were asked for by name are likely to be the text's.
  if (const auto& named = Access::state(options_.rules); named && history.language.empty()) {
    const auto* known = std::ranges::find(kLanguages, named->language);
    history.language = known != kLanguages.end() ? *known : "";
  }
  history.language = language_.empty() ? languageOf(line.spoken, history.language) : language_;
  const Triggers& triggers = triggersFor(history.language);
  Chooser chooser = chooser_;
  chooser.seed += scramble(sentence);
  const GestureHistory before = history;
  std::vector<WordBehavior> own = selectBehaviors(line, words, triggers, spacing, chooser, history);
  if (!lock_ || keeps(*lock_, own)) return own;
  // A study varies the mood or the speaker over the plan of a neutral one.
  chooser.leanings = {};
  for (const bool speakerBeats : {true, false}) {
    chooser.speakerBeats = speakerBeats;
    GestureHistory tried = before;
    std::vector<WordBehavior> neutral = selectBehaviors(line, words, triggers, spacing, chooser, tried);
    if (keeps(*lock_, neutral)) return neutral;
  }
  return own;
}

Block TextAnnotator::withBeats(Block block) const {
  std::get<SpeechBehavior>(block.behaviors.front().action).beats = chooser_.speakerBeats && chooses();
  return block;
}

}  // namespace gestura::impl
