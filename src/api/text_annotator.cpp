#include "api/text_annotator.hpp"

#include "api/access.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "formats/script/style_text.hpp"
#include "schedule/candidates/choose_speaker.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl {

TextAnnotator::TextAnnotator(const Packs& packs, const CharacterSettings& settings,
                             const SpeechOptions& options)
    : packs_(packs), options_(options), seed_(settings.seed), restraint_(settings.restraint), speakerBeats_(speakerMakesBeats(packs, settings)) {
  if (const auto& rules = Access::state(options.rules)) triggers_.emplace(*rules, packs, options.onWarning);
}

TaggedLine TextAnnotator::read(std::string_view text, const Location& start, TaggedLine* before) const {
  TaggedText split = splitTags(text, options_.passedTags, start, options_.onWarning);
  TaggedLine line{std::move(split.spoken), std::move(split.forService)};
  TaggedLine& owner = before != nullptr && splitWords(line.spoken).empty() ? *before : line;
  if (&owner == before) {
    for (Tag& tag : split.tags) tag.offset = owner.spoken.size();
  }
  const StyleParser styleOf = [](std::string_view effort, std::string_view shape) {
    return applied({}, parseStyle(effort, shape, {}));
  };
  std::ranges::move(
      behaviorsOfTags(split.tags, splitWords(owner.spoken), packs_, styleOf, options_.onWarning),
      std::back_inserter(owner.tagged));
  return line;
}

std::vector<WordBehavior> TextAnnotator::select(const TaggedLine& line, std::span<const Word> words,
                                                const Spacing& spacing, std::uint64_t sentence,
                                                GestureHistory& history) const {
  if (!triggers_) return line.tagged;
  return selectBehaviors(line, words, *triggers_, spacing, seed_ + scramble(sentence), restraint_, speakerBeats_, history);
}

Block TextAnnotator::withBeats(Block block) const {
  std::get<SpeechBehavior>(block.behaviors.front().action).beats = speakerBeats_ && triggers_;
  return block;
}

}  // namespace gestura::impl
