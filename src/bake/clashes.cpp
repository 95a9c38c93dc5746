#include "bake/clashes.hpp"

#include <fmt/core.h>

#include <set>

#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"

namespace gestura::impl {
namespace {

/// The same for all names of one file, on a disk that ignores case too.
std::string identityOf(const std::filesystem::path& file) { return lowered(toUtf8(resolved(file))); }

/// What each file that must not be written is.
std::map<std::string, std::string> protectedFiles(std::span<const ManifestRow> rows,
                                                  std::span<const Job> jobs, const BakeFiles& files) {
  std::map<std::string, std::string> roles{{identityOf(toPath(files.manifest)), "the manifest"},
                                           {identityOf(toPath(files.ledger)), "the record of what is baked"}};
  std::set<InputName> seen;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::string role = fmt::format("an input of line {}", rows[i].line);
    rows[i].cells.forEachInput(
        [&](OptionId, const std::string& file) { roles.emplace(identityOf(toPath(file)), role); });
    for (const auto& [name, input] : jobs[i].inputs) {
      if (!seen.insert(name).second) continue;
      for (const std::filesystem::path& file : input->files) roles.emplace(identityOf(file), role);
    }
  }
  return roles;
}

}  // namespace

void refuseClashes(std::span<ManifestRow> rows, std::span<const Job> jobs, const BakeFiles& files) {
  const std::map<std::string, std::string> roles = protectedFiles(rows, jobs, files);
  struct Writer {
    ManifestRow* row;
    std::string output;
  };
  std::map<std::string, Writer> writers;
  const auto refuse = [](ManifestRow& row, const std::string& output, const std::string& role) {
    if (row.problem.empty())
      row.problem = fmt::format("the output {} is also {}; choose another name", output, role);
  };
  for (ManifestRow& row : rows) {
    for (const std::string& output : row.cells.outputs()) {
      const std::string identity = identityOf(toPath(output));
      if (const auto role = roles.find(identity); role != roles.end()) refuse(row, output, role->second);
      const auto [writer, isFirst] = writers.emplace(identity, Writer{&row, output});
      if (isFirst) continue;
      refuse(row, output, fmt::format("an output of line {}", writer->second.row->line));
      refuse(*writer->second.row, writer->second.output, fmt::format("an output of line {}", row.line));
    }
  }
  for (const auto& [what, file] : {std::pair("the report", files.report), {"the library", files.library}}) {
    const std::string identity = file.empty() ? "" : identityOf(toPath(file));
    if (!roles.contains(identity) && !writers.contains(identity)) continue;
    fail({file}, fmt::format("{} is also {}; choose another name", what,
                             roles.contains(identity)
                                 ? roles.at(identity)
                                 : fmt::format("an output of line {}", writers.at(identity).row->line)));
  }
}

}  // namespace gestura::impl
