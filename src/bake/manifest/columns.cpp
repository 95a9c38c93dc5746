#include "bake/manifest/columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/pack/read_pack.hpp"
#include "formats/script/option_text.hpp"

namespace gestura::impl {
namespace {

enum class Kind : std::uint8_t { Text, Texts, File, Files, Switch, Seed, Rate, Setting, Style, Version };

struct Heading {
  std::string_view name;
  Column column;
  Kind kind;
};

constexpr Heading kHeadings[] = {
    {"id", Column::Id, Kind::Text},
    {"version", Column::Id, Kind::Version},
    {"text", Column::Text, Kind::Text},
    {"text_file", Column::TextFile, Kind::File},
    {"script", Column::Script, Kind::File},
    {"audio", Column::Audio, Kind::File},
    {"timings", Column::Timings, Kind::File},
    {"words", Column::Timings, Kind::File},
    {"output", Column::Output, Kind::Files},
    {"plan", Column::Plan, Kind::File},
    {"feedback", Column::Feedback, Kind::File},
    {"lock_plan", Column::LockPlan, Kind::File},
    {"rules", Column::Rules, Kind::File},
    {"character", Column::Character, Kind::File},
    {"mapping", Column::Mapping, Kind::File},
    {"packs", Column::Pack, Kind::Files},
    {"pack", Column::Pack, Kind::Files},
    {"style", Column::Effort, Kind::Style},
    {"effort", Column::Effort, Kind::Text},
    {"shape", Column::Shape, Kind::Text},
    {"settings", Column::Settings, Kind::Texts},
    {"set", Column::Settings, Kind::Texts},
    {"emotion", Column::Settings, Kind::Setting},
    {"mask", Column::Settings, Kind::Setting},
    {"targets", Column::Targets, Kind::Texts},
    {"target", Column::Targets, Kind::Texts},
    {"seed", Column::Seed, Kind::Seed},
    {"fps", Column::Fps, Kind::Rate},
    {"no_builtin", Column::NoBuiltin, Kind::Switch},
    {"tags_only", Column::TagsOnly, Kind::Switch},
    {"idle_ends", Column::IdleEnds, Kind::Switch},
    {"animation_only", Column::AnimationOnly, Kind::Switch},
};

constexpr std::string_view kMannequin = "mannequin";

std::string plainName(std::string_view name) {
  std::string plain = lowered(name);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  return plain;
}

const Heading* headingNamed(std::string_view name) {
  const std::string plain = plainName(name);
  const auto* found =
      std::ranges::find_if(kHeadings, [&](const Heading& known) { return plainName(known.name) == plain; });
  return found == std::end(kHeadings) ? nullptr : found;
}

bool isList(Kind kind) { return kind == Kind::Texts || kind == Kind::Files || kind == Kind::Setting; }

[[noreturn]] void reject(const Heading& heading, std::string_view value, std::string_view wanted) {
  throw Error(fmt::format("{} is \"{}\" and must be {}", heading.name, value, wanted));
}

std::string checkedRate(const Heading& heading, std::string_view value) {
  std::string text(value);
  std::ranges::replace(text, ',', '.');
  const std::optional<double> rate = parseNumber(text);
  if (!rate || *rate < 1 || *rate > 1000 || text == "1.000")
    reject(heading, value, "a number from 1 to 1000, with no thousands separator");
  return fmt::format("{}", *rate);
}

std::string checkedValue(const Heading& heading, std::string_view value,
                         const std::filesystem::path& folder) {
  switch (heading.kind) {
    case Kind::File:
    case Kind::Files:
      if (heading.column == Column::Character && sameIgnoringCase(value, kMannequin))
        return std::string(kMannequin);
      if (value.find_first_of(std::string_view("\n\0", 2)) != std::string_view::npos)
        reject(heading, value, "the name of one file");
      kNameLimit.check(value.size(), {}, heading.name);
      return fullName(pathInPack(folder, std::string(value)));
    case Kind::Switch:
      if (!parseSwitch(value)) reject(heading, value, "yes or no");
      return *parseSwitch(value) ? "true" : "false";
    case Kind::Seed:
      return std::to_string(parseSeed(value));
    case Kind::Rate:
      return checkedRate(heading, value);
    case Kind::Setting:
      return fmt::format("{}={}", heading.name, value);
    default:
      return std::string(value);
  }
}

/// Shape's dials go to Shape and the rest to Effort, ahead of what those columns say themselves.
void addStyle(Cells& cells, std::string_view style) {
  std::string tight;
  for (const std::string_view piece : split(style, "="))
    tight.append(tight.empty() ? "" : "=").append(trimmed(piece));
  std::string effort;
  std::string shape;
  for (const std::string_view word : split(tight, " ,;|\t\n")) {
    const std::string dial = lowered(word.substr(0, word.find('=')));
    const bool isShape = std::ranges::any_of(std::array{"horizontal", "vertical", "sagittal", "reach"},
                                             [&](const char* name) { return dial.ends_with(name); });
    (isShape ? shape : effort).append(word).append(" ");
  }
  if (!effort.empty()) cells[Column::Effort].insert(cells[Column::Effort].begin(), effort);
  if (!shape.empty()) cells[Column::Shape].insert(cells[Column::Shape].begin(), shape);
}

void checkWhatToPerform(const Cells& cells) {
  const auto given = std::ranges::count_if(std::array{Column::Text, Column::TextFile, Column::Script},
                                           [&](Column column) { return cells.has(column); });
  if (given == 0) throw Error("the row has nothing to perform; give it a text, a text_file or a script");
  if (given > 1) throw Error("the row has more than one of text, text_file and script; keep one");
  if (cells.has(Column::Script) && (cells.has(Column::Audio) || cells.has(Column::Timings)))
    throw Error("audio and timings go with a text; a script names its own recording");
}

}  // namespace

std::vector<std::string> Cells::outputs() const {
  std::vector<std::string> files;
  for (const Column column : kOutputColumns)
    files.insert(files.end(), (*this)[column].begin(), (*this)[column].end());
  return files;
}

bool isColumn(std::string_view name) { return headingNamed(name) != nullptr; }

std::optional<std::string> complaintOfColumn(std::string_view name) {
  const std::string plain = plainName(name);
  if (isColumn(name) || name.starts_with('_') || name.starts_with('#') || plain.starts_with("note") ||
      plain.starts_with("comment"))
    return std::nullopt;
  if (plain.empty()) return "ignored a column that has no name";
  std::vector<std::string> names;
  for (const Heading& heading : kHeadings) names.emplace_back(heading.name);
  return fmt::format("ignored the column \"{}\" (begin its name with _ if it is your own){}", name,
                     suggestion(name, names, 1));
}

std::vector<std::string> splitCell(std::string_view name, std::string_view cell) {
  const Heading* heading = headingNamed(name);
  if (heading == nullptr || (heading->kind != Kind::Texts && heading->kind != Kind::Files))
    return {std::string(cell)};
  const std::vector<std::string_view> values = split(cell, "|;\n");
  return {values.begin(), values.end()};
}

void addValue(Cells& cells, std::string_view name, std::string_view value,
              const std::filesystem::path& folder) {
  const Heading* heading = headingNamed(name);
  value = trimmed(value);
  if (heading == nullptr || value.empty()) return;
  const std::size_t given = heading->kind == Kind::Style
                                ? cells[Column::Effort].size() + cells[Column::Shape].size()
                                : cells[heading->column].size();
  kListLimit.check(given + 1, {}, heading->name);
  if (heading->kind == Kind::Style) return addStyle(cells, value);
  if (heading->kind == Kind::Version) {
    if (withoutZeroDecimals(value) != "1") reject(*heading, value, "1, the latest that this release reads");
    return;
  }
  const bool addsUp =
      isList(heading->kind) || heading->column == Column::Effort || heading->column == Column::Shape;
  if (!addsUp && cells.has(heading->column))
    throw Error(fmt::format("{} is given more than once; keep one", heading->name));
  cells[heading->column].push_back(checkedValue(*heading, value, folder));
}

Cells defaultCells(const std::vector<std::pair<std::string, std::string>>& defaults) {
  Cells cells;
  for (const auto& [name, value] : defaults) {
    const Heading* heading = headingNamed(name);
    if (heading == nullptr || heading->column < Column::LockPlan)
      throw Error(fmt::format("\"{}\" is not a column that can have a default", name));
    addValue(cells, name, value, {});
  }
  return cells;
}

void complete(Cells& cells, const Cells& defaults) {
  checkWhatToPerform(cells);
  if (cells.outputs().empty()) throw Error("the row has no output; name a file, such as out/line.glb");
  if (cells.has(Column::Rules) && cells.isOn(Column::TagsOnly))
    throw Error("choose either rules or tags_only");
  const Cells own = cells;
  for (std::size_t i = 0; i < cells.values.size(); ++i) {
    if (cells.values[i].empty()) cells.values[i] = defaults.values[i];
  }
  const auto join = [&](Column column, const Cells& first, const Cells& second) {
    cells[column] = first[column];
    cells[column].insert(cells[column].end(), second[column].begin(), second[column].end());
  };
  // The first pack that has a gesture wins, and the last value of a setting.
  join(Column::Pack, own, defaults);
  join(Column::Settings, defaults, own);
  join(Column::Targets, defaults, own);
  std::erase_if(cells[Column::Targets], [&](const std::string& target) {
    const auto sameName = [&](std::string_view other) {
      return trimmed(other.substr(0, other.find('='))) == trimmed(target.substr(0, target.find('=')));
    };
    return std::ranges::any_of(own[Column::Targets], sameName) &&
           std::ranges::count(own[Column::Targets], target) == 0;
  });

  if (cells[Column::Character] != defaults[Column::Character]) cells[Column::Mapping] = own[Column::Mapping];
  if (own.has(Column::Rules)) cells[Column::TagsOnly].clear();
  if (cells.isOn(Column::TagsOnly) || cells.has(Column::Script)) cells[Column::Rules].clear();
  std::erase(cells[Column::Character], kMannequin);
  if (cells.has(Column::Mapping) && !cells.has(Column::Character))
    throw Error("a mapping corrects a character from a file, and the mannequin is in use");
  if (cells.isOn(Column::NoBuiltin) && !cells.has(Column::Pack))
    throw Error("no_builtin leaves no gestures; name a pack");
}

std::string fullName(const std::filesystem::path& path) {
  std::error_code unreadable;
  const std::filesystem::path absolute = std::filesystem::absolute(path, unreadable);
  const std::filesystem::path folder = std::filesystem::weakly_canonical(absolute.parent_path(), unreadable);
  const std::u8string name =
      (unreadable ? absolute : folder / absolute.filename()).lexically_normal().generic_u8string();
  return {name.begin(), name.end()};
}

}  // namespace gestura::impl
