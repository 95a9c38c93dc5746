#include <fmt/core.h>

#include <map>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/smartbody.hpp"
#include "formats/pack/mapping_file.hpp"
#include "formats/pack/pack_builder.hpp"
#include "formats/pack/read_pack.hpp"
#include "formats/pack/table.hpp"

namespace gestura::impl {
namespace {

std::vector<std::filesystem::path> filesBeside(const std::filesystem::path& file,
                                               std::string_view extension) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry :
       std::filesystem::directory_iterator(file.has_parent_path() ? file.parent_path() : ".")) {
    const bool hidden = toUtf8(entry.path().filename()).starts_with('.');
    if (!hidden && extensionOf(entry.path()) == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

/// A table may name a clip with its extension, binary or not.
std::string clipKey(std::string_view name) {
  std::string key = lowered(name);
  if (key.ends_with(".skm") || key.ends_with(".skmb")) key.erase(key.rfind('.'));
  return key;
}

/// By the name inside each file, and by the file's own name.
std::map<std::string, AssetPtr> loadClips(const std::filesystem::path& table,
                                          const std::vector<TableRow>& rows, PackBuilder& builder) {
  const std::vector<std::filesystem::path> skeletons = filesBeside(table, ".sk");
  if (skeletons.size() != 1) {
    fail({toUtf8(table)},
         fmt::format("its folder must hold exactly one .sk skeleton, and holds {}", skeletons.size()));
  }
  const SmartBodySkeleton skeleton = readSk(skeletons.front());
  const std::vector<std::filesystem::path> files = filesBeside(table, ".skm");
  Model model = skeleton.model;
  for (const std::filesystem::path& file : files)
    model.clips.push_back(readSkm(file, skeleton, builder.warnings()));
  Avatar avatar = makeAvatar(std::move(model), {.corrections = readMappingFor(skeletons.front(), {})});
  std::vector<Clip> clips = std::move(avatar.model.clips);
  const auto performer = std::make_shared<const Avatar>(std::move(avatar));

  std::set<std::string> mapped;
  for (const TableRow& row : rows) mapped.insert(clipKey(row["animation"]));
  std::map<std::string, AssetPtr> assets;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string stem = toUtf8(files[i].stem());
    const std::string inner = clips[i].name;
    const bool byInnerName = mapped.contains(lowered(inner)) && !mapped.contains(lowered(stem)) &&
                             std::ranges::none_of(files, [&](const auto& file) {
                               return sameIgnoringCase(toUtf8(file.stem()), inner);
                             });
    const AssetPtr asset = builder.addClip(byInnerName ? inner : stem, performer, std::move(clips[i]),
                                           {toUtf8(files[i])}, byInnerName || mapped.contains(lowered(stem)));
    assets[lowered(stem)] = asset;
    assets.emplace(lowered(inner), asset);
  }
  return assets;
}

void warnOfUnknownColumns(const std::vector<TableRow>& rows, const std::string& file,
                          const WarningHandler& warnings) {
  const std::vector<std::string> known{"animation", "lexeme", "type",   "hand",       "style",
                                       "posture",   "map",    "mirror", "description"};
  std::set<std::string> seen(known.begin(), known.end());
  for (const TableRow& row : rows) {
    for (const auto& [column, cell] : row.cells) {
      if (!column.empty() && seen.insert(column).second)
        warn(warnings, {file},
             fmt::format("ignored the column \"{}\"; the columns are {}", column, joined(known)));
    }
  }
}

MapEntry readRow(const TableRow& row, const Location& where) {
  MapEntry entry{.lexeme = row["lexeme"],
                 .type = row["type"],
                 .style = row["style"],
                 .posture = row["posture"],
                 .description = row["description"]};
  if (row["animation"].empty() || (entry.lexeme.empty() && entry.type.empty()))
    fail(where, "a row needs an animation and a lexeme");
  if (!row["map"].empty()) entry.map = row["map"];
  if (const std::string hand = row["hand"]; !hand.empty()) {
    entry.hand = handsNamed(hand);
    if (!entry.hand)
      fail(where, fmt::format("the hand \"{}\" must be LEFT_HAND, RIGHT_HAND or BOTH_HANDS", hand));
  }
  if (const std::string mirror = row["mirror"]; !mirror.empty()) {
    const std::optional<bool> chosen = parseSwitch(mirror);
    if (!chosen) fail(where, fmt::format("mirror is \"{}\" and must be yes, no or empty", mirror));
    entry.mirror = *chosen;
  }
  return entry;
}

}  // namespace

Pack readSmartBodyPack(const std::filesystem::path& table, const WarningHandler& warnings) {
  const std::string file = toUtf8(table);
  const std::vector<TableRow> rows = parseTable(readFile(table), file, {"animation", "lexeme"});
  warnOfUnknownColumns(rows, file, warnings);
  PackBuilder builder(folderName(table), warnings);
  const std::map<std::string, AssetPtr> assets = loadClips(table, rows, builder);
  const auto find = [&](std::string_view name) {
    const auto found = assets.find(clipKey(name));
    return found == assets.end() ? nullptr : found->second;
  };
  for (const TableRow& row : rows) {
    const Location where{file, row.line};
    MapEntry entry = readRow(row, where);
    if (!entry.posture.empty()) builder.addPosture(entry.posture, find(entry.posture), where);
    entry.asset = find(row["animation"]);
    if (entry.asset) {
      builder.addEntry(std::move(entry));
    } else {
      builder.warnOfMissingClip(row["animation"], where);
    }
  }
  return std::move(builder).finish();
}

}  // namespace gestura::impl
