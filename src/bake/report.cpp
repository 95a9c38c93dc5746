#include "bake/report.hpp"

#include <fmt/core.h>

#include "bake/job.hpp"
#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl {
namespace {

constexpr int kVersion = 1;
constexpr std::array kStatusNames{"stopped", "baked", "unchanged", "failed"};

std::vector<std::string> outputNames(const BakedRow& row, const std::string& folder) {
  std::vector<std::string> names;
  names.reserve(row.outputs.size());
  for (const std::filesystem::path& file : row.outputs) names.push_back(withoutFolder(toUtf8(file), folder));
  return names;
}

std::string csvLine(const Options& cells, const BakedRow& row, const std::string& folder) {
  std::vector<std::string> pruned;
  pruned.reserve(row.pruned.size());
  for (const PrunedGesture& gesture : row.pruned)
    pruned.push_back(fmt::format("{} {}: {}", gesture.id, gesture.lexeme, gesture.reason));
  std::string line = fmt::format("{},{}", row.line, kStatusNames[static_cast<int>(row.status)]);
  for (const std::string& text : {row.id, cells.text("text"), joined(outputNames(row, folder), "|"),
                                  row.error, joined(pruned, "\n"), joined(row.warnings, "\n")})
    line.append(",").append(csvCell(text));
  return fmt::format("{},{}\n", line, kVersion);
}

Json jsonRow(const Options& cells, const BakedRow& row, const std::string& folder) {
  Json pruned = Json::array();
  for (const PrunedGesture& gesture : row.pruned)
    pruned.push_back({{"id", gesture.id}, {"lexeme", gesture.lexeme}, {"reason", gesture.reason}});
  return {{"line", row.line},
          {"status", kStatusNames[static_cast<int>(row.status)]},
          {"id", row.id},
          {"text", cells.text("text")},
          {"outputs", outputNames(row, folder)},
          {"error", row.error},
          {"pruned", std::move(pruned)},
          {"warnings", row.warnings}};
}

}  // namespace

void checkReportFormat(const std::filesystem::path& report) {
  if (extensionOf(report) != ".csv" && extensionOf(report) != ".json")
    fail({toUtf8(report)}, "unknown report format; use .csv or .json");
}

std::string bakeReport(const std::filesystem::path& report, std::span<const ManifestRow> rows,
                       std::span<const BakedRow> results, const std::string& folder) {
  if (extensionOf(report) == ".csv") {
    std::string text = "line,status,id,text,outputs,error,pruned,warnings,version\n";
    for (std::size_t i = 0; i < rows.size(); ++i) text += csvLine(rows[i].cells, results[i], folder);
    return text;
  }
  Json listed = Json::array();
  for (std::size_t i = 0; i < rows.size(); ++i) listed.push_back(jsonRow(rows[i].cells, results[i], folder));
  return jsonText({{"version", kVersion}, {"rows", std::move(listed)}}, 1) + "\n";
}

}  // namespace gestura::impl
