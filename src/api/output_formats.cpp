#include "api/output_formats.hpp"

#include "core/diagnostics.hpp"
#include "formats/file.hpp"

namespace gestura::impl {

std::string outputExtensions() {
  std::string list;
  for (const OutputFormat& format : kOutputFormats) {
    if (format.content != OutputFormat::Report)
      list.append(list.empty() ? "" : ", ").append(format.extension);
  }
  return list;
}

const OutputFormat& outputFormatOf(const std::filesystem::path& file) {
  const std::string ending = extensionOf(file.stem()) + extensionOf(file);
  for (const OutputFormat& format : kOutputFormats) {
    if (ending.ends_with(format.extension) && format.content != OutputFormat::Report) return format;
  }
  fail({toUtf8(file)}, "unknown output format; use one of " + outputExtensions());
}

}  // namespace gestura::impl
