#include "api/text_annotator.hpp"

#include "api/access.hpp"
#include "core/limits.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "formats/script/bml.hpp"
#include "formats/script/style_text.hpp"
#include "formats/speech/read_directions.hpp"
#include "formats/speech/read_rules.hpp"
#include "schedule/candidates/choose_speaker.hpp"
#include "schedule/candidates/pack_lookup.hpp"
#include "speech/text/language.hpp"
#include "speech/text/words.hpp"
#include "speech/voice.hpp"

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
  if (const auto speaker = chooseSpeaker(packs, settings)) {
    // A person's own strokes are better than a gesture that only just fits.
    if (speaker->phrases) chooser_.leanings.rate *= 0.5F * std::clamp(speaker->size, 0.4F, 1.0F);
    chooser_.leanings.rate *= speaker->meanings * (0.3F + 0.7F * speaker->gestures / Speaker().gestures);
  }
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

TextReader TextAnnotator::reader() const {
  return TextReader({options_.passedTags, {}, options_.onWarning, &builtinDirections()});
}

TaggedText TextAnnotator::split(std::string_view text, const Location& start) const {
  return splitTags(text, options_.passedTags, start, options_.onWarning, &builtinDirections());
}

void TextAnnotator::place(std::vector<Tag> tags, TaggedLine& line) const {
  const StyleParser styleOf = [](std::string_view effort, std::string_view shape) {
    return applied({}, parseStyle(effort, shape, {}));
  };
  std::vector<Tag> asked;
  std::vector<Tag> optional;
  std::vector<Tag> implied;
  for (Tag& tag : tags)
    (tag.isImplied ? implied : tag.isOptional ? optional : asked).push_back(std::move(tag));
  addTags(asked, packs_, styleOf, options_.onWarning, line);
  if (optional.empty() && implied.empty()) return;
  addTags(optional, packs_, styleOf, {}, line);
  const std::size_t given = line.tagged.size();
  addTags(implied, packs_, styleOf, {}, line);

  // What is only implied yields to a tag, and a word takes one of each kind, as from "😂😂😂".
  std::multimap<std::size_t, WordBehavior> byWord;
  for (std::size_t i = 0; i < line.tagged.size(); ++i) {
    WordBehavior& placed = line.tagged[i];
    if (i >= given) {
      const auto [first, last] = byWord.equal_range(placed.word);
      const auto isOfItsKind = [&](const auto& other) {
        return other.second.behavior.action.index() == placed.behavior.action.index();
      };
      if (std::any_of(first, last, isOfItsKind)) continue;
      placed.isImplied = true;
      if (auto* gesture = std::get_if<GestureBehavior>(&placed.behavior.action)) --gesture->priority;
    }
    byWord.emplace(placed.word, std::move(placed));
  }
  line.tagged.clear();
  for (auto& entry : byWord) line.tagged.push_back(std::move(entry.second));
}

TaggedLine TextAnnotator::read(TaggedText text) const {
  TaggedLine line{std::move(text.spoken), std::move(text.forService), std::move(text.emphasised),
                  std::move(text.items)};
  place(std::move(text.tags), line);
  return line;
}

void TextAnnotator::addToLastWord(std::vector<Tag> tags, TaggedLine& line) const {
  for (Tag& tag : tags) tag.offset = line.spoken.size();
  place(std::move(tags), line);
}

Block TextAnnotator::blockWithoutWords(std::vector<Tag> tags) const {
  constexpr Seconds kLength = 2;  // Of a look, an expression, or a reply that does nothing.
  TaggedLine line{"word"};
  addToLastWord(std::move(tags), line);
  Block block;
  std::string lastGesture;
  for (WordBehavior& placed : line.tagged) {
    Behavior& behavior = block.behaviors.emplace_back(std::move(placed.behavior));
    const std::string id = "t" + std::to_string(block.behaviors.size());
    behavior.id = id;
    if (auto* gesture = std::get_if<GestureBehavior>(&behavior.action)) {
      gesture->automatic = placed.isImplied;
      gesture->slack = 1;
      if (!lastGesture.empty())
        block.equations.push_back(
            {{.behavior = id, .point = kStart}, {.behavior = lastGesture, .point = kRelax}});
      lastGesture = id;
    } else if (std::holds_alternative<FaceBehavior>(behavior.action) ||
               std::holds_alternative<GazeBehavior>(behavior.action)) {
      block.equations.push_back({{.behavior = id, .point = kStart}, {}});
      block.equations.push_back({{.behavior = id, .point = kEnd}, {.offset = kLength}});
    }
  }
  if (block.behaviors.empty()) block.behaviors.push_back({.id = "t1", .action = WaitBehavior{kLength}});
  return block;
}

void TextAnnotator::performAlone(TaggedText text, Performer& performer, Seconds now) const {
  if (text.script.empty() && text.tags.empty()) return;
  Block block;
  if (text.script.empty()) {
    block = blockWithoutWords(std::move(text.tags));
    if (std::holds_alternative<WaitBehavior>(block.behaviors.front().action)) return;
  } else {
    // The model wrote it, so a fault in it must not cost the host the sentences around it.
    try {
      kStreamedScriptLimit.check(text.script.size(), {"script"});
      block = parseBml(text.script, "script", options_.onWarning);
    } catch (const Error& error) {
      return warn(options_.onWarning, {}, error.what());
    }
    const Voice* voice = performer.settings().voice.get();
    giveVoice(block, voice == nullptr || block.preplan ? voice : voice->deferring());
  }
  performer.attend(Attention::Idle, now);
  performer.expire(now);
  performer.perform(std::move(block), now);
}

std::vector<WordBehavior> TextAnnotator::select(const TaggedLine& line, std::span<const Word> words,
                                                const Spacing& spacing, std::uint64_t sentence,
                                                GestureHistory& history) const {
  if (!chooses() || words.empty()) return line.tagged;
  // Rules that were asked for by name are likely to be the text's.
  if (const auto& named = Access::state(options_.rules); named && history.language.empty()) {
    history.language = builtinLanguage(named->language);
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
