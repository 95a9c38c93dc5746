#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace gestura::impl {

struct OutputFormat {
  /// A Report is the plan or the feedback, which the server exports, and Animation::save does not write.
  enum Content : std::uint8_t { Motion, Face, Preview, Sound, Subtitles, Video, Report };

  std::string_view extension;
  std::string_view mediaType;
  Content content;
};

/// A name has the first of these that it ends in.
inline constexpr OutputFormat kOutputFormats[] = {
    {".glb", "model/gltf-binary", OutputFormat::Motion},
    {".vrma", "model/gltf-binary", OutputFormat::Motion},
    {".bvh", "text/plain; charset=utf-8", OutputFormat::Motion},
    {".arkit.csv", "text/csv; charset=utf-8", OutputFormat::Face},
    {".tsv", "text/tab-separated-values; charset=utf-8", OutputFormat::Face},
    {".csv", "text/csv; charset=utf-8", OutputFormat::Motion},
    {".png", "image/png", OutputFormat::Preview},
    {".html", "text/html; charset=utf-8", OutputFormat::Preview},
    {".wav", "audio/wav", OutputFormat::Sound},
    {".srt", "application/x-subrip; charset=utf-8", OutputFormat::Subtitles},
    {".vtt", "text/vtt; charset=utf-8", OutputFormat::Subtitles},
    {".mp4", "video/mp4", OutputFormat::Video},
    {".webm", "video/webm", OutputFormat::Video},
    {".mov", "video/quicktime", OutputFormat::Video},
    {".json", "application/json", OutputFormat::Report},
    {".xml", "application/xml", OutputFormat::Report},
};

/// Those that Animation::save writes, with commas between.
std::string outputExtensions();

/// Throws Error unless Animation::save knows the extension.
const OutputFormat& outputFormatOf(const std::filesystem::path& file);

}  // namespace gestura::impl
