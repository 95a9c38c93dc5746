#include "formats/speech/tag_prompt.hpp"

#include <fmt/core.h>

#include <set>

#include "core/text.hpp"
#include "speech/text/tags.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr std::string_view kOpening =
    "Your words are spoken aloud by an animated character. Write plain sentences.\n\n"
    "You can make the character gesture. Put a tag in square brackets directly before the word that the "
    "gesture belongs to. Tags are never spoken. Use only the tags below, exactly as they are written.\n\n"
    "The character makes small gestures by itself, so tag only what carries meaning: one or two tags in a "
    "sentence at most, at least three words apart, and many sentences with none.\n\n";

constexpr std::string_view kBriefOpening =
    "An animated character speaks your words. To make it gesture, put one of the tags below directly before "
    "the "
    "word that it belongs to. Tags are never spoken. Tag only what carries meaning, at most twice in a "
    "sentence.\n\n";

constexpr std::string_view kHeadAndFace =
    "Head: [NOD] [SHAKE] [TILT]\n"
    "Face: [SMILE] [HAPPY] [SAD] [ANGRY] [SURPRISED] [AFRAID] [DISGUSTED] [WINK] [RAISE_BROWS] "
    "[LOWER_BROWS]\n";

constexpr std::string_view kClosing =
    "\n[NONE] keeps a word from getting a gesture of its own, and *asterisks* stress one.\n"
    "If you have been told the names of things in the scene, [POINT target=NAME] points at one and "
    "[GAZE target=NAME] looks at it.\n"
    "Inside a gesture's tag, after its name, you may add hand=left, hand=right or hand=both; a degree from "
    "amount=0 to amount=1; place=left or place=right; and one manner: effort=punch, effort=press, "
    "effort=flick, "
    "effort=float, effort=happy, effort=sad, effort=angry or effort=nervous.\n";

/// A built-in description tells of the movement, and then, after a colon, of its meaning.
std::string_view meaningIn(std::string_view description) {
  const std::size_t colon = description.rfind(": ");
  return colon == std::string_view::npos ? "" : description.substr(colon + 2);
}

}  // namespace

std::string tagPrompt(const Packs& packs, bool isBrief) {
  std::set<std::string> tags;
  std::string lines;
  std::vector<std::string> bare;  // Built-in ones, which their names explain.
  for (const auto& pack : packs) {
    for (const MapEntry& entry : pack->entries) {
      if (entry.alias) continue;
      const std::string tag =
          fmt::format("[{}]", trimmed(nameInTag(entry.lexeme) + " " + nameInTag(entry.type)));
      const bool offends = !entry.offends.empty();
      if (!tags.insert(nameKey(tag)).second || (offends && isBrief)) continue;
      const std::string_view meaning = !pack->isBuiltin() ? entry.description
                                       : isBrief          ? ""
                                                          : meaningIn(entry.description);
      if (pack->isBuiltin() && meaning.empty() && !offends) {
        bare.push_back(tag);
      } else {
        lines += fmt::format("{}{}\n", trimmed(fmt::format("{} {}", tag, meaning)),
                             offends ? " Rude in some cultures." : "");
      }
    }
  }
  std::string text(isBrief ? kBriefOpening : kOpening);
  if (tags.contains("[wave]") && tags.contains("[big]"))
    text += "Example: [WAVE] Hello! The new hall is [BIG] enormous, and yes, it is [NOD] open.\n\n";
  text += "Gestures:\n" + lines + joined(bare, " ") + (bare.empty() ? "\n" : "\n\n");
  return text.append(kHeadAndFace).append(isBrief ? "" : kClosing);
}

}  // namespace gestura::impl::inline formats
