#include "scene/addressing.hpp"

#include "core/text.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline scene {
namespace {

/// Words after which a name is a call, even with no comma between.
constexpr std::string_view kBeforeACall =
    "hi hello hey oh ok okay yes no so well now sorry thanks bye goodbye morning evening welcome please and "
    "but "
    "hola gracias salut bonjour merci hallo danke";

/// Words that show a name at the head of a sentence to be a verb, as in "Will you" and "Mark my words".
constexpr std::string_view kAfterAVerb = "i you he she it we they my your the this that there me";

bool isAmong(std::string_view word, std::string_view list) {
  return std::ranges::count(split(list), lowered(word)) > 0;
}

/// The last word of `name`, if the text has that from its word `first`. A name in lower case is another word.
std::optional<std::size_t> endOfName(std::string_view text, std::span<const Word> words, std::size_t first,
                                     const std::string& name) {
  const std::size_t start = words[first].offset;
  const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  if (isLower(text[start]) && !isLower(name[0])) return std::nullopt;
  constexpr std::size_t kMostWords = 8;  // In Chinese each character is one.
  for (std::size_t last = first; last < std::min(first + kMostWords, words.size()); ++last) {
    std::string_view said = text.substr(start, words[last].offset + words[last].text.size() - start);
    for (const std::string_view ending : {"'s", "’s"}) {
      if (said.ends_with(ending)) said.remove_suffix(ending.size());
    }
    if (sameIgnoringCase(said, name)) return last;
    if (said.size() > 2 * name.size()) break;
  }
  return std::nullopt;
}

}  // namespace

const std::string* Addressing::addresseeAt(Seconds time) const {
  if (addressed.empty()) return nullptr;
  return &std::prev(std::ranges::upper_bound(addressed.begin() + 1, addressed.end(), time, {}, &Person::time))
              ->name;
}

Addressing addressingOf(std::string_view text, std::span<const Word> words, const Prosody& prosody,
                        std::span<const std::string> to, std::span<const std::string> others,
                        std::size_t turn) {
  Addressing found;
  std::vector<Addressing::Person> calls;
  std::size_t sentence = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Break before = i == 0 ? Break::Sentence : breakAfter(text, words, i - 1);
    if (before == Break::Sentence) sentence = i;
    for (const std::string& name : others) {
      const std::optional<std::size_t> last = endOfName(text, words, i, name);
      if (!last) continue;
      const bool isOpened = before != Break::None || isAmong(words[i - 1].text, kBeforeACall) ||
                            (i > 1 && isAmong(words[i - 2].text, "thank"));
      const bool isClosed = breakAfter(text, words, *last) != Break::None;
      if (isOpened && isClosed) {
        // A second call in one sentence takes over where it stands.
        const bool isFirst = calls.empty() || calls.back().word < sentence;
        calls.push_back({words[isFirst ? sentence : i].start, name, i});
      } else if (before != Break::Sentence || isClosed || !isAmong(words[*last + 1].text, kAfterAVerb)) {
        found.mentioned.push_back({words[i].start, name, i});
      }
    }
  }

  // The eyes go round a group, and stay with each for a thought.
  constexpr Seconds kShortestLook = 2;
  const Seconds shared = !calls.empty() ? calls.front().time : prosody.empty() ? 0 : prosody.back().end;
  if (!to.empty() && (calls.empty() || shared > words.front().start))
    found.addressed.push_back({0, to[turn++ % to.size()]});
  for (const Phrase& phrase : to.size() > 1 && !found.addressed.empty() ? prosody : Prosody()) {
    if (phrase.start > found.addressed.back().time + (phrase.opensSentence ? 0.6 : 1) * kShortestLook &&
        phrase.start < shared - 0.9)
      found.addressed.push_back({phrase.start, to[turn++ % to.size()]});
  }
  std::ranges::move(calls, std::back_inserter(found.addressed));
  std::erase_if(found.mentioned, [&](const auto& person) {
    const std::string* addressee = found.addresseeAt(person.time);
    return addressee != nullptr && *addressee == person.name;
  });
  return found;
}

}  // namespace gestura::impl::inline scene
