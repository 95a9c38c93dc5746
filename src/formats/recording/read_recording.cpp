#include "formats/recording/read_recording.hpp"

#include "body/model/motion_limits.hpp"
#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/recording/readers.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Comments may come first, and a row of a table may be in brackets too.
bool isJson(std::string_view text) {
  const std::string_view start = trimmed(text);
  if (start.substr(0, 1000).find("\":") != std::string_view::npos &&
      start.substr(0, 1000).find('{') != std::string_view::npos)
    return true;
  if (!start.starts_with('[')) return start.starts_with('{');
  return trimmed(start.substr(1)).find_first_of("-0123456789") != 0;
}

std::filesystem::path companionOf(const std::filesystem::path& path) {
  for (const auto& [word, other] : {std::pair{"position", "orientation"}, {"Position", "Orientation"}}) {
    std::string name = toUtf8(path.filename());
    const std::size_t at = name.rfind(word);
    if (at == std::string::npos) continue;
    std::filesystem::path companion =
        path.parent_path() / toPath(name.replace(at, std::string_view(word).size(), other));
    std::error_code ignored;
    if (std::filesystem::is_regular_file(companion, ignored)) return companion;
  }
  return {};
}

Recording parse(std::string_view bytes, const std::string& file, const RecordingHints& hints,
                const std::filesystem::path& companion) {
  std::string_view text = asText(bytes, file);
  text = text.substr(0, text.find_last_not_of('\0') + 1);  // What a power cut leaves at the end of a file.
  if (trimmed(text).empty()) fail({file}, "the file is empty");
  if (text.find('\0') != std::string_view::npos)
    fail({file}, "this is not text; a recording is JSON or a table of joint positions");
  if (!isJson(text)) return finish(readTable(text, file, hints, companion), hints);
  if (!hints.columns.empty() || !hints.orientations.empty())
    fail({file}, "--columns and --orientations are for tables, and this is JSON; leave them out");
  return finish(readJson(text, file, hints), hints);
}

}  // namespace

Recording readRecording(const std::filesystem::path& path, const RecordingHints& hints) {
  return parse(readFile(path, kMotionSizeLimit), toUtf8(path), hints, companionOf(path));
}

Recording parseRecording(std::string_view bytes, const std::string& file, const RecordingHints& hints) {
  kMotionSizeLimit.check(bytes.size(), {file});
  return parse(bytes, file, hints, {});
}

}  // namespace gestura::impl::inline formats
