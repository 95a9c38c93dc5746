#include <fmt/core.h>

#include <span>

#include "api/access.hpp"
#include "core/text.hpp"
#include "figures.hpp"
#include "formats/file.hpp"
#include "gesture_tile.hpp"
#include "preview/image/image_codec.hpp"
#include "preview/sheet/sheet_style.hpp"

namespace gestura::impl {
namespace {

constexpr int kColumns = 4;
constexpr std::size_t kTilesPerPicture = 16;
constexpr int kGap = 4;

constexpr std::string_view kIntroduction = R"(# The built-in lexicon

The built-in pack has {} lexemes. Ask for one with `<gesture lexeme="WAVE"/>`, and choose hands with
`mode="LEFT_HAND"`, `RIGHT_HAND` or `BOTH_HANDS`; the first listed is the default. Left and right are the
character's own. A lexeme with several rows has several forms: `gesturePolicy` chooses among them, and
`name="…"` asks for one. Those marked *degrees* show more or less by their `amount`. The built-in rules never
choose one that *offends*.
[keypoints.md](keypoints.md) says how to write more.

Each picture shows the stroke from the front, with the whole path of the right wrist in pink and of the left in
blue. This page is generated from the pack:

```sh
cmake --preset release && cmake --build build --target gestura_gallery
build/bin/gestura_gallery docs
```
)";

/// One file of the pack: a movement and the hands that perform it.
struct Form {
  const MapEntry* entry;
  std::vector<std::string> hands;
};

std::vector<Form> formsOf(const Pack& pack) {
  constexpr std::array kHandWords{"left", "right", "both"};
  std::vector<Form> forms;
  for (const MapEntry& entry : pack.entries) {
    if (entry.alias) continue;
    if (forms.empty() || forms.back().entry->asset->name != entry.asset->name) forms.push_back({&entry});
    forms.back().hands.emplace_back(kHandWords[static_cast<std::size_t>(entry.hands())]);
  }
  return forms;
}

std::vector<const MapEntry*> firstOfEachLexeme(std::span<const Form> forms) {
  std::vector<const MapEntry*> entries;
  for (const Form& form : forms) {
    if (entries.empty() || entries.back()->lexeme != form.entry->lexeme) entries.push_back(form.entry);
  }
  return entries;
}

Canvas pictureOf(const std::shared_ptr<const Repertoire>& repertoire,
                 std::span<const MapEntry* const> entries) {
  const auto count = static_cast<int>(entries.size());
  Canvas picture(kColumns * (kTileWidth + kGap) - kGap, (count + kColumns - 1) / kColumns * kTileHeight,
                 kPaper);
  for (int i = 0; i < count; ++i) {
    const std::string request =
        fmt::format("lexeme='{}' mode='{}'", entries[i]->lexeme, handsName(entries[i]->hands()));
    picture.paste(gestureTile(repertoire, request, entries[i]->lexeme), i % kColumns * (kTileWidth + kGap),
                  i / kColumns * kTileHeight);
  }
  return picture;
}

std::string tableOf(std::span<const Form> forms, std::span<const MapEntry* const> shown) {
  std::string table = "| Lexeme | Hands | Description |\n|---|---|---|\n";
  for (const auto& [entry, hands] : forms) {
    if (std::ranges::count(shown, entry->lexeme, &MapEntry::lexeme) == 0) continue;
    const std::string& name = entry->asset->name;
    std::string description = entry->description + (entry->asset->hasDegrees ? " *Degrees.*" : "");
    if (!entry->offends.empty()) description += " *Offends:* " + entry->offends;
    table += fmt::format("| `{}`{} | {} | {} |\n", entry->lexeme,
                         sameIgnoringCase(name, entry->lexeme) ? "" : fmt::format(" (`{}`)", name),
                         joined(hands), description);
  }
  return table;
}

void writeGallery(const std::filesystem::path& docs) {
  const gestura::Pack pack = gestura::Pack::builtin();
  const gestura::Repertoire repertoire(gestura::Rig::mannequin(), {pack});
  const std::vector<Form> forms = formsOf(*Access::pack(pack));
  const std::vector<const MapEntry*> lexemes = firstOfEachLexeme(forms);

  std::string page = fmt::format(kIntroduction, lexemes.size());
  for (std::size_t first = 0; first < lexemes.size(); first += kTilesPerPicture) {
    const auto shown = std::span(lexemes).subspan(first, std::min(kTilesPerPicture, lexemes.size() - first));
    const std::string image = fmt::format("images/lexicon{}.png", first / kTilesPerPicture + 1);
    writeFile(docs / image, pngBytes(pictureOf(Access::repertoire(repertoire), shown)));
    page += fmt::format("\n## {0} to {1}\n\n![The strokes of {0} to {1}]({2})\n\n{3}", shown.front()->lexeme,
                        shown.back()->lexeme, image, tableOf(forms, shown));
  }
  writeFile(docs / "lexicon.md", page);
  writeFigures(Access::repertoire(repertoire), docs / "images");
}

}  // namespace
}  // namespace gestura::impl

int main(int count, char** arguments) {
  if (count != 2) {
    fmt::print(stderr,
               "usage: gestura_gallery DOCS_FOLDER\nWrites lexicon.md and the pictures of the docs there.\n");
    return 2;
  }
  try {
    gestura::impl::writeGallery(arguments[1]);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
  return 0;
}
