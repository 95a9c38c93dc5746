#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gestura::impl {

// clang-format off
enum class Column : std::uint8_t {
  // Of one line only.
  Id, Text, Output, Plan, Feedback, TextFile, Script, Audio, Timings,
  // These can have defaults.
  LockPlan, Rules, Character, Mapping, Pack,
  Effort, Shape, Settings, Targets, Seed, Fps, NoBuiltin, TagsOnly, IdleEnds, AnimationOnly,
  Count
};
// clang-format on

inline constexpr std::array kOutputColumns{Column::Output, Column::Plan, Column::Feedback};
inline constexpr std::array kInputColumns{Column::TextFile,  Column::Script,   Column::Audio,
                                          Column::Timings,   Column::LockPlan, Column::Rules,
                                          Column::Character, Column::Mapping,  Column::Pack};

/// One line to bake. Files are absolute paths, a switch is "true" or "false", and numbers are well formed.
struct Cells {
  std::array<std::vector<std::string>, static_cast<std::size_t>(Column::Count)> values;

  std::vector<std::string>& operator[](Column column) { return values[static_cast<std::size_t>(column)]; }
  const std::vector<std::string>& operator[](Column column) const {
    return values[static_cast<std::size_t>(column)];
  }

  bool has(Column column) const { return !(*this)[column].empty(); }
  std::string text(Column column) const { return has(column) ? (*this)[column].front() : ""; }
  bool isOn(Column column) const { return text(column) == "true"; }

  /// Those of kOutputColumns, in that order.
  std::vector<std::string> outputs() const;
};

/// Case, spaces, hyphens and underscores make no difference to a name.
bool isColumn(std::string_view name);

/// What to tell the user of a name that is no column's. Unset for a column, and for the user's own notes.
std::optional<std::string> complaintOfColumn(std::string_view name);

/// The values in a cell of that column: several, if it takes a list.
std::vector<std::string> splitCell(std::string_view name, std::string_view cell);

/// Adds one value, with a path counting from `folder`. Passes over an empty value and an unknown name.
/// Throws Error.
void addValue(Cells& cells, std::string_view name, std::string_view value,
              const std::filesystem::path& folder);

/// From column names and values, with paths from the working folder. Throws Error.
Cells defaultCells(const std::vector<std::pair<std::string, std::string>>& defaults);

/// Fills in the defaults. Throws Error unless the row then says what to perform and where to write it.
void complete(Cells& cells, const Cells& defaults);

/// Absolute, through any links to its folder, and with forward slashes.
std::string fullName(const std::filesystem::path& path);

}  // namespace gestura::impl
