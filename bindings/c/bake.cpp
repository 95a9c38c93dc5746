#include "gestura/bake.hpp"

#include <fmt/core.h>

#include "boundary.hpp"

using namespace gestura;
using namespace gestura::impl::c;

namespace {

BakeOptions bakeOptionsOf(const gestura_bake_options& fields) {
  BakeOptions options{.jobs = fields.jobs == 0 ? 1 : fields.jobs,
                      .force = fields.force != 0,
                      .strict = fields.strict != 0,
                      .report = pathOf(textOrEmpty(fields.report)),
                      .library = pathOf(textOrEmpty(fields.library)),
                      .ownClips = fields.own_clips != 0};
  const auto columns = textsOf(fields.default_columns, fields.default_count, "default_columns");
  const auto values = textsOf(fields.default_values, fields.default_count, "default_values");
  for (std::size_t i = 0; i < columns.size(); ++i) options.defaults.emplace_back(columns[i], values[i]);
  return options;
}

}  // namespace

gestura_status gestura_bake(const char* manifest, const gestura_bake_options* options) {
  return guarded([&] {
    const std::string name = textOf(manifest, "manifest");
    BakeOptions chosen = bakeOptionsOf(fieldsOf(options, "options"));
    // They may arise on other threads, and belong to this one.
    std::vector<std::string> warnings;
    chosen.onWarning = [&](const std::string& warning) { warnings.push_back(warning); };
    const std::vector<BakedRow> rows = bake(pathOf(name), chosen);
    std::ranges::for_each(warnings, addWarning);
    for (const BakedRow& row : rows) {
      for (const std::string& warning : row.warnings)
        addWarning(fmt::format("{}:{}: {}", name, row.line, warning));
      if (row.status == BakeStatus::Failed) addWarning(fmt::format("{}:{}: {}", name, row.line, row.error));
    }
    if (const auto failed = std::ranges::count(rows, BakeStatus::Failed, &BakedRow::status); failed > 0)
      throw Error(fmt::format("{}: {} of {} rows failed; the warnings say why", name, failed, rows.size()));
  });
}
