#include <fmt/core.h>

#include <map>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/smartbody.hpp"
#include "formats/pack/mapping_file.hpp"
#include "formats/pack/pack_builder.hpp"
#include "formats/pack/read_pack.hpp"
#include "formats/pack/table.hpp"
#include "formats/size_limit.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl::inline formats {
namespace {

struct Mention {
  std::string animation;
  MapEntry entry;
  int line = 0;
};

/// A table may name a clip with its extension, binary or not.
std::string clipKey(std::string_view name) {
  std::string key = nameKey(name);
  if (key.ends_with(".skm") || key.ends_with(".skmb")) key.erase(key.rfind('.'));
  return key;
}

/// By the name inside each file, and by the file's own name.
std::map<std::string, AssetPtr> loadClips(const std::filesystem::path& table,
                                          const std::vector<Mention>& rows, PackBuilder& builder) {
  const std::vector<std::filesystem::path> skeletons = filesBeside(table, ".sk");
  if (skeletons.size() != 1) {
    fail({toUtf8(table)},
         fmt::format("its folder must hold exactly one .sk skeleton, and holds {}", skeletons.size()));
  }
  const SmartBodySkeleton skeleton = readSk(skeletons.front());
  const std::vector<std::filesystem::path> files = filesBeside(table, ".skm");
  kPackItemLimit.check(files.size(), {toUtf8(table)}, "the number of clips in its folder");
  Model model = skeleton.model;
  for (const std::filesystem::path& file : files)
    model.clips.push_back(readSkm(file, skeleton, builder.warnings()));
  Avatar avatar = makeAvatar(std::move(model), {.corrections = readMappingFor(skeletons.front(), {})});
  const auto performer = std::make_shared<const Avatar>(std::move(avatar));
  const std::vector<Clip>& clips = performer->model.clips;

  std::set<std::string> mapped;
  for (const Mention& row : rows) mapped.insert(clipKey(row.animation));
  std::set<std::string> stems;
  for (const std::filesystem::path& file : files) stems.insert(nameKey(toUtf8(file.stem())));
  std::map<std::string, AssetPtr> assets;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::string stem = toUtf8(files[i].stem());
    const std::string inner = clips[i].name;
    const bool byInnerName =
        mapped.contains(nameKey(inner)) && !mapped.contains(nameKey(stem)) && !stems.contains(nameKey(inner));
    const AssetPtr asset = builder.addClip(byInnerName ? inner : stem, performer, clips[i], clips[i].marks,
                                           {toUtf8(files[i])}, byInnerName || mapped.contains(nameKey(stem)));
    assets[nameKey(stem)] = asset;
    assets.emplace(nameKey(inner), asset);
  }
  return assets;
}

MapEntry readRow(const TableRow& row, const Location& where) {
  for (const char* column : {"animation", "lexeme", "type", "style", "posture", "map"})
    kNameLimit.check(row[column].size(), where, column);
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

std::vector<Mention> readMentions(const std::filesystem::path& table, const WarningHandler& warnings) {
  const std::string file = toUtf8(table);
  const std::vector<std::string> known{"animation", "lexeme", "type",   "hand",       "style",
                                       "posture",   "map",    "mirror", "description"};
  std::set<std::string, std::less<>> seen(known.begin(), known.end());
  std::vector<Mention> rows;
  const std::string bytes = readFile(table, kPackSizeLimit);
  forEachRow(asUtf8(bytes, file, kExcelAdvice), file, {"animation", "lexeme"}, [&](const TableRow& row) {
    if (!row.problem.empty()) fail({file, row.line}, row.problem);
    for (const auto& [column, cell] : row.cells) {
      if (column.empty() || seen.contains(column)) continue;
      seen.emplace(column);
      warn(warnings, {file},
           fmt::format("ignored the column \"{}\"; the columns are {}", column, joined(known)));
    }
    const Location where{file, row.line};
    rows.push_back({row["animation"], readRow(row, where), row.line});
    kMapEntryLimit.check(rows.size(), where);
  });
  return rows;
}

}  // namespace

Pack readSmartBodyPack(const std::filesystem::path& table, const WarningHandler& warnings) {
  const std::string file = toUtf8(table);
  std::vector<Mention> rows = readMentions(table, warnings);
  PackBuilder builder(folderName(table), warnings);
  const std::map<std::string, AssetPtr> assets = loadClips(table, rows, builder);
  const auto find = [&](std::string_view name) {
    const auto found = assets.find(clipKey(name));
    return found == assets.end() ? nullptr : found->second;
  };
  for (auto& [animation, entry, line] : rows) {
    const Location where{file, line};
    if (!entry.posture.empty()) builder.addPosture(entry.posture, find(entry.posture), where);
    entry.asset = find(animation);
    if (entry.asset) {
      builder.addEntry(std::move(entry), where);
    } else {
      builder.warnOfMissingClip(animation, where);
    }
  }
  return std::move(builder).finish();
}

}  // namespace gestura::impl::inline formats
