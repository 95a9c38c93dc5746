#include "bake/manifest/columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bake/manifest/digest.hpp"
#include "core/limits.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/pack/read_pack.hpp"
#include "formats/script/option_text.hpp"

namespace gestura::impl {
namespace {

constexpr std::string_view kMannequin = "mannequin";

[[noreturn]] void reject(OptionId column, std::string_view value, std::string_view wanted) {
  throw Error(fmt::format("{} is \"{}\" and must be {}", column->name, value, wanted));
}

std::string withDecimalPoint(std::string_view number) {
  std::string text(number);
  std::ranges::replace(text, ',', '.');
  return text;
}

std::string checkedRate(OptionId column, std::string_view value) {
  const std::string text = withDecimalPoint(value);
  const std::optional<double> rate = parseNumber(text);
  if (!rate || *rate < 1 || *rate > 1000 || text == "1.000")
    reject(column, value, "a number from 1 to 1000, with no thousands separator");
  return fmt::format("{}", *rate);
}

std::string checkedValue(OptionId column, std::string_view value, const std::filesystem::path& folder) {
  if (column == "character" && sameIgnoringCase(value, kMannequin)) return std::string(kMannequin);
  if (column->isInput() || column->isOutput()) {
    if (value.find_first_of(std::string_view("\n\0", 2)) != std::string_view::npos)
      reject(column, value, "the name of one file");
    kNameLimit.check(value.size(), {}, column->name);
    const std::string file = fileIn(column, std::string(value));
    return fullName(pathInPack(folder, file)).append(value.substr(file.size()));
  }
  if (column == "settings" && std::ranges::count(value, '=') != 1)
    reject(column, value, "KEY=VALUE, with | before the next");
  if (column == "lead_in" || column == "tail") return withDecimalPoint(value);
  switch (column->kind) {
    case OptionSpec::Version:
      if (withoutZeroDecimals(value) != "1") reject(column, value, "1, the latest that this release reads");
      return "";
    case OptionSpec::Switch:
      if (!parseSwitch(value)) reject(column, value, "yes or no");
      return *parseSwitch(value) ? "true" : "false";
    case OptionSpec::Seed:
      return std::to_string(parseSeed(value));
    case OptionSpec::Rate:
      return checkedRate(column, value);
    default:
      return std::string(value);
  }
}

void checkWhatToPerform(const Options& cells) {
  const auto given = std::ranges::count_if(std::array<OptionId, 3>{"text", "text_file", "script"},
                                           [&](OptionId column) { return cells.has(column); });
  if (given == 0 && !cells.has("audio"))
    throw Error("the row has nothing to perform; give it a text, a text_file, a script or audio");
  if (given > 1) throw Error("the row has more than one of text, text_file and script; keep one");
  if (cells.has("script") && (cells.has("audio") || cells.has("timings")))
    throw Error("audio and timings go with a text; a script names its own recording");
}

/// A file counts without its folder, so that the manifest can move.
std::uint64_t seedOfRow(const Options& cells, std::uint64_t shared) {
  std::string name = cells.text(cells.has("id") ? OptionId("id") : OptionId("text"));
  if (name.empty()) {
    name = cells.text("text_file") + cells.text("script");
    if (name.empty()) name = cells.text("audio");
    name.erase(0, name.rfind('/') + 1);
  }
  return scramble(Digest().add(shared).add(name).value());
}

}  // namespace

std::optional<std::string> complaintOfColumn(std::string_view name) {
  const std::string plain = lowered(trimmed(name));
  if (optionNamed(name) || name.starts_with('_') || name.starts_with('#') || plain.starts_with("note") ||
      plain.starts_with("comment"))
    return std::nullopt;
  if (plain.empty()) return "ignored a column that has no name";
  std::vector<std::string> names;
  for (const OptionSpec& spec : kOptions) {
    if (spec.scope != OptionSpec::Derived) names.emplace_back(spec.name);
    if (!spec.alias.empty()) names.emplace_back(spec.alias);
  }
  return fmt::format("ignored the column \"{}\" (begin its name with _ if it is your own){}", name,
                     suggestion(name, names, 1));
}

std::vector<std::string> splitCell(std::string_view name, std::string_view cell) {
  const std::optional<OptionId> column = optionNamed(name);
  if (!column || !(*column)->isList()) return {std::string(cell)};
  const std::vector<std::string_view> values = split(cell, "|;\n");
  return {values.begin(), values.end()};
}

void addValue(Options& cells, std::string_view name, std::string_view value,
              const std::filesystem::path& folder) {
  const std::optional<OptionId> column = optionNamed(name);
  value = trimmed(value);
  if (!column || value.empty()) return;
  const OptionId option = *column;
  if (cells.has(option) && !option->isList() && option->kind != OptionSpec::Dials)
    throw Error(fmt::format("{} is given more than once; keep one", option->name));
  cells.add(option, checkedValue(option, value, folder));
  for (const std::vector<std::string>& values : cells.values)
    kListLimit.check(values.size(), {}, option->name);
}

Options defaultOptions(const std::vector<std::pair<std::string, std::string>>& defaults) {
  Options cells;
  for (const auto& [name, value] : defaults) {
    const std::optional<OptionId> column = optionNamed(name);
    if (!column || (*column)->scope == OptionSpec::Line)
      throw Error(fmt::format("\"{}\" is not a column that can have a default", name));
    addValue(cells, name, value, {});
  }
  return cells;
}

void complete(Options& cells, const Options& defaults, bool isForLibrary) {
  checkWhatToPerform(cells);
  if (cells.outputs().empty() && !isForLibrary)
    throw Error("the row has no output; name a file, such as out/line.glb");
  if (cells.has("rules") && cells.isOn("tags_only")) throw Error("choose either rules or tags_only");
  const Options own = cells;
  for (std::size_t i = 0; i < cells.values.size(); ++i) {
    if (cells.values[i].empty()) cells.values[i] = defaults.values[i];
  }
  if (!own.has("seed"))
    cells["seed"] = {
        std::to_string(seedOfRow(own, defaults.has("seed") ? parseSeed(defaults.text("seed")) : 0))};
  const auto join = [&](OptionId column, const Options& first, const Options& second) {
    cells[column] = first[column];
    cells[column].insert(cells[column].end(), second[column].begin(), second[column].end());
  };
  // The first pack that has a gesture wins, and the last value of a setting.
  join("packs", own, defaults);
  join("settings", defaults, own);
  join("targets", defaults, own);
  std::erase_if(cells["targets"], [&](const std::string& target) {
    const auto sameName = [&](std::string_view other) {
      return trimmed(other.substr(0, other.find('='))) == trimmed(target.substr(0, target.find('=')));
    };
    return std::ranges::any_of(own["targets"], sameName) && std::ranges::count(own["targets"], target) == 0;
  });

  if (cells["character"] != defaults["character"]) cells["mapping"] = own["mapping"];
  if (own.has("rules")) cells["tags_only"].clear();
  if (cells.isOn("tags_only") || cells.has("script")) cells["rules"].clear();
  std::erase(cells["character"], kMannequin);
  if (cells.has("mapping") && !cells.has("character"))
    throw Error("a mapping corrects a character from a file, and the mannequin is in use");
  if (cells.isOn("no_builtin") && !cells.has("packs"))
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
