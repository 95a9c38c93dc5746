#include "api/scriptwriter.hpp"

#include "api/access.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "formats/script/style_text.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl {

Scriptwriter::Scriptwriter(const Packs& packs, const CharacterSettings& settings,
                           const SpeechOptions& options)
    : packs_(packs),
      passedTags_(options.passedTags),
      seed_(settings.seed),
      restraint_(settings.restraint),
      warnings_(options.onWarning) {
  if (const auto& rules = Access::state(options.rules)) triggers_.emplace(*rules, packs);
  if (triggers_ && !triggers_->unknownGestures().empty())
    warn(warnings_, {}, "no pack has these gestures of the rules: " + joined(triggers_->unknownGestures()));
}

Line Scriptwriter::read(std::string_view text, const Location& start, Line* before) const {
  TaggedText split = splitTags(text, passedTags_, start, warnings_);
  Line line{std::move(split.spoken), std::move(split.forService)};
  Line& owner = before != nullptr && splitWords(line.spoken).empty() ? *before : line;
  if (&owner == before) {
    for (Tag& tag : split.tags) tag.offset = owner.spoken.size();
  }
  const StyleParser styleOf = [](std::string_view effort, std::string_view shape) {
    return applied({}, parseStyle(effort, shape, {}));
  };
  std::ranges::move(accentsOfTags(split.tags, splitWords(owner.spoken), packs_, styleOf, warnings_),
                    std::back_inserter(owner.tagged));
  return line;
}

std::vector<Accent> Scriptwriter::direct(const Line& line, std::span<const Word> words, Seconds notBefore,
                                         std::uint64_t take, Momentum& momentum) const {
  if (!triggers_) return line.tagged;
  return impl::direct(line.spoken, words, line.tagged, *triggers_,
                      {seed_ + scramble(take), restraint_, notBefore}, momentum);
}

}  // namespace gestura::impl
