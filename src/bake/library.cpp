#include "bake/library.hpp"

#include <fmt/core.h>

#include "api/library_files.hpp"
#include "bake/manifest/digest.hpp"
#include "formats/file.hpp"
#include "formats/model/gltf/write/clip_library.hpp"

namespace gestura::impl {
namespace {

std::string characterOfRow(const ManifestRow& row) {
  const std::string character = row.cells.has("character") ? row.cells.text("character") : "the mannequin";
  return row.cells.has("mapping") ? fmt::format("{} with {}", character, row.cells.text("mapping"))
                                  : character;
}

void refuseOtherCharacters(std::span<ManifestRow> rows) {
  std::map<std::string, int> counts;
  for (const ManifestRow& row : rows) counts[characterOfRow(row)] += row.problem.empty() ? 1 : 0;
  const std::string most = characterOfRow(*std::ranges::max_element(
      rows, {}, [&](const ManifestRow& row) { return counts[characterOfRow(row)]; }));
  for (ManifestRow& row : rows) {
    if (row.problem.empty() && characterOfRow(row) != most)
      row.problem =
          fmt::format("a library has one character, here {}; give the rows of {} a manifest of their own",
                      most, characterOfRow(row));
  }
}

bool hasClip(const BakedRow& result) {
  return result.status == BakeStatus::Baked || result.status == BakeStatus::Unchanged;
}

/// False if `earlier` has no such clip, or one of another character.
bool keepEarlierClip(const std::string& file, std::optional<ClipFile>& earlier, const std::string& name,
                     ClipLibrary& library) {
  try {
    if (!earlier) earlier.emplace(readFile(toPath(file)), file);
    library.add(*earlier, name);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

BakedLibrary::BakedLibrary(std::string file, bool animationOnly, bool ownClips)
    : file_(std::move(file)), animationOnly_(animationOnly), ownClips_(ownClips) {
  checkLibraryName(toPath(file_));
}

void BakedLibrary::enrol(Options& cells) const {
  for (const OptionId column : std::array<OptionId, 4>{"output", "text_file", "script", "audio"}) {
    if (!cells.has("id")) cells.add("id", toUtf8(toPath(cells.text(column)).stem()));
  }
  if (!cells.has("id")) throw Error("the row has no id, which names its clip in the library");
  const std::filesystem::path library = toPath(file_);
  const std::filesystem::path sound = library.parent_path() / toPath(soundOfClip(library, cells.text("id")));
  // Engines pass over a folder whose name begins with a dot.
  cells.add("clip", fullName((sound.parent_path() / ".clips" / sound.filename()).replace_extension(".glb")));
  cells.add("clip_sound", fullName(sound));
}

void BakedLibrary::enrol(std::span<ManifestRow> rows) const {
  std::map<std::string, ManifestRow*> named;
  const auto refuse = [](ManifestRow& row, std::string problem) {
    if (row.problem.empty()) row.problem = std::move(problem);
  };
  for (ManifestRow& row : rows) {
    try {
      enrol(row.cells);
    } catch (const Error& error) {
      refuse(row, error.what());
      continue;
    }
    const auto [first, isNew] = named.emplace(row.cells.text("id"), &row);
    if (isNew) continue;
    constexpr std::string_view kShared =
        "line {} also has the id \"{}\"; each clip of a library needs its own";
    refuse(row, fmt::format(kShared, first->second->line, first->first));
    refuse(*first->second, fmt::format(kShared, row.line, first->first));
  }
  refuseOtherCharacters(rows);
}

std::vector<std::string> BakedLibrary::write(std::span<const ManifestRow> rows, std::span<const Job> jobs,
                                             std::span<const BakedRow> results, Baker& baker,
                                             Ledger& ledger) const {
  const auto first = std::ranges::find_if(results, hasClip);
  if (first == results.end()) return {};
  Digest digest = Digest().add(engineDigest()).add(animationOnly_ ? 1 : 0).add(ownClips_ ? 1 : 0);
  for (std::size_t i = 0; i < rows.size(); ++i)
    digest.add(results[i].id).add(hasClip(results[i]) ? jobs[i].digest() : 0);
  const bool isAnyNew = std::ranges::count(results, BakeStatus::Baked, &BakedRow::status) > 0;
  if (const auto messages = isAnyNew ? std::nullopt : ledger.find({file_}, digest.value()))
    return messages->warnings;

  const std::shared_ptr<const Avatar> avatar = baker.avatarOf(jobs[first - results.begin()]);
  ClipLibrary library(avatar->model, animationOnly_, ownClips_);
  std::optional<ClipFile> earlier;
  std::set<std::string> names;
  RowMessages messages;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string& name = results[i].id;
    if (name.empty() || !names.insert(name).second) continue;
    if (hasClip(results[i])) {
      const std::string clip = rows[i].cells.text("clip");
      const bool hasSound =
          std::ranges::count(results[i].outputs, toPath(rows[i].cells.text("clip_sound"))) > 0;
      library.add({readFile(toPath(clip)), clip}, name, hasSound ? soundOfClip(toPath(file_), name) : "");
    } else if (keepEarlierClip(file_, earlier, name, library)) {
      messages.warnings.push_back(fmt::format("{}: \"{}\" failed, and keeps its earlier clip", file_, name));
    }
  }
  const std::string bytes = bytesFrom([&](const Sink& sink) { library.write(sink); });
  writeFile(toPath(file_), bytes);
  ledger.record({file_}, {&bytes, 1}, digest.value(), messages);
  return messages.warnings;
}

}  // namespace gestura::impl
