#include "bake/manifest/read_manifest.hpp"

#include <fmt/core.h>

#include <cctype>
#include <set>
#include <utility>

#include "bake/manifest/stray_separator.hpp"
#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/pack/table.hpp"
#include "formats/script/option_text.hpp"
#include "formats/size_limit.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl {
namespace {

/// With every line ending in a line feed, in quoted cells too.
std::string readText(const std::filesystem::path& path) {
  const std::string file = toUtf8(path);
  std::string text = readFile(path, kManifestSizeLimit);
  if (text.starts_with("PK\x03\x04")) fail({file}, "this is a workbook; save it as \"CSV UTF-8\"");
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
  kManifestLineLimit.check(std::ranges::count(text, '\n'), {file});
  return text.erase(0, text.size() - asUtf8(text, file, kExcelAdvice).size());
}

template <typename Visit>
void forEachLine(std::string_view text, Visit visit) {
  for (int line = 1; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
    visit(line, trimmed(text.substr(0, end)));
    text.remove_prefix(end);
  }
}

class ManifestReader {
 public:
  ManifestReader(const std::filesystem::path& path, const Options& defaults, bool isForLibrary,
                 const WarningHandler& warnings)
      : file_(toUtf8(path)),
        folder_(isPipe(path) ? "" : path.parent_path()),
        defaults_(defaults),
        isForLibrary_(isForLibrary),
        warnings_(warnings) {}

  std::vector<ManifestRow> readTable(std::string_view text) && {
    std::vector<bool> taken(std::ranges::count(text, '\n') + 2);
    const bool hasOutputs = hasHeader(text, {"output"});
    if (!hasOutputs && !isForLibrary_ && hasHeader(text, {"id"}))
      fail({file_, 1}, "found no header row with the columns output; add that column, or bake a library");
    forEachRow(text, file_, {isForLibrary_ && !hasOutputs ? "id" : "output"}, [&](const TableRow& row) {
      rows_.push_back({row.line, {}, row.problem});
      if (row.problem.empty()) rows_.back().warning = straySeparatorIn(row);
      for (const auto& cell : row.cells) attempt([&] { addCell(std::string(cell.first), cell.second); });
      finishRow();
      std::fill(taken.begin() + row.line, taken.begin() + row.lastLine + 1, true);
    });
    warnOfDoubtfulComments(text, taken);
    return std::move(rows_);
  }

  std::vector<ManifestRow> readJsonLines(std::string_view text) && {
    const std::string_view opening = trimmed(text);
    if (opening.starts_with('[') || trimmed(opening.substr(0, opening.find('\n'))) == "{")
      fail({file_},
           "this is one JSON document; a manifest has a whole object on each line, as `jq -c '.[]'` writes");
    forEachLine(text, [&](int line, std::string_view content) {
      if (content.empty() || content.starts_with('#') || content.starts_with("//")) return;
      rows_.push_back({line});
      attempt([&] {
        kCellSizeLimit.check(content.size(), {});
        const Json row = parseJson(content, "");
        if (!row.is_object())
          throw Error(R"(a row is an object, such as {"text": "Hello", "output": "a.glb"})");
        for (const auto& item : row.items()) attempt([&] { addJson(item.key(), item.value()); });
      });
      finishRow();
    });
    return std::move(rows_);
  }

 private:
  /// The first Error is the row's problem.
  template <typename Step>
  void attempt(Step step) {
    try {
      step();
    } catch (const Error& error) {
      if (rows_.back().problem.empty()) rows_.back().problem = error.what();
    }
  }

  void add(const std::string& name, std::string_view value) {
    kNameLimit.check(name.size(), {}, "a column's name");
    if (!seen_.contains(name)) names_.push_back(name);
    addValue(rows_.back().cells, name, value, folder_);
  }

  void addCell(const std::string& name, std::string_view cell) {
    kCellSizeLimit.check(cell.size(), {}, name);
    for (const std::string& value : splitCell(name, cell)) add(name, value);
  }

  /// An array is a list. An object names dials, settings or targets, or a style's Effort and Shape.
  void addJson(const std::string& name, const Json& value) {
    const std::optional<OptionId> column = optionNamed(name);
    if (!value.is_structured() || !column) return addCell(name, optionText(value));
    const OptionSpec::Kind kind = (*column)->kind;
    if (kind == OptionSpec::Setting) return add(name, optionText(value));
    if (value.is_array() && std::ranges::none_of(value, &Json::is_structured)) {
      for (const Json& item : value) add(name, optionText(item));
      return;
    }
    const bool takesObject =
        kind == OptionSpec::Style || kind == OptionSpec::Dials || kind == OptionSpec::Assignments;
    if (!takesObject || value.is_array())
      throw Error(fmt::format("{} must be a text or the name of a file", name));
    for (const auto& item : value.items()) {
      if (kind == OptionSpec::Style && (item.key() == "effort" || item.key() == "shape")) {
        addJson(item.key(), item.value());
      } else {
        add(name, item.key() + "=" + optionText(item.value()));
      }
    }
  }

  void finishRow() {
    attempt([&] { complete(rows_.back().cells, defaults_, isForLibrary_); });
    for (const std::string& name : std::exchange(names_, {})) {
      if (!seen_.insert(name).second) continue;
      if (const auto complaint = complaintOfColumn(name))
        warn(warnings_, {file_, rows_.back().line}, *complaint);
    }
  }

  /// A table passes over a row that begins with #, which may be meant as its text.
  void warnOfDoubtfulComments(std::string_view text, const std::vector<bool>& taken) const {
    forEachLine(text, [&](int line, std::string_view content) {
      if (content.starts_with('"')) content.remove_prefix(1);
      if (content.size() > 1 && content[0] == '#' &&
          std::isalnum(static_cast<unsigned char>(content[1])) != 0 && !taken[line]) {
        warn(warnings_, {file_, line},
             "left out as a comment; put a space after the # if it is one, or quotes round the cell if it is "
             "a row");
      }
    });
  }

  std::string file_;
  std::filesystem::path folder_;
  const Options& defaults_;
  bool isForLibrary_;
  const WarningHandler& warnings_;
  std::vector<ManifestRow> rows_;
  std::vector<std::string> names_;  ///< Of this row. They are warned of later, since a handler may throw.
  std::set<std::string> seen_;
};

}  // namespace

std::vector<ManifestRow> readManifest(const std::filesystem::path& path, const Options& defaults,
                                      bool isForLibrary, const WarningHandler& warnings) {
  const std::string text = readText(path);
  ManifestReader reader(path, defaults, isForLibrary, warnings);
  const bool isJson = extensionOf(path).find("json") != std::string::npos || trimmed(text).starts_with('{');
  std::vector<ManifestRow> rows =
      isJson ? std::move(reader).readJsonLines(text) : std::move(reader).readTable(text);
  if (rows.empty()) fail({toUtf8(path)}, "the manifest has no rows");
  return rows;
}

}  // namespace gestura::impl
