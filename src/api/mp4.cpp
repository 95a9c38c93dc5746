#include "api/mp4.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "api/process.hpp"
#include "api/usage.hpp"
#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/temporary_folder.hpp"
#include "gestura/video.hpp"

namespace gestura::impl {
namespace {
namespace fs = std::filesystem;

struct Encoder {
  std::string_view name;
  std::string_view options;  ///< Empty: it needs a bit rate.
  std::string_view pixels = "yuv420p";
};

constexpr std::string_view kVpxOptions = "-crf 31 -b:v 0 -deadline realtime -cpu-used 6";
constexpr std::string_view kVp8Options = "-crf 10 -b:v 20M -deadline realtime -cpu-used 6 -auto-alt-ref 0";

/// Best first. Browsers play all but the last.
constexpr std::array kEncoders{Encoder{"libx264", "-preset veryfast"},
                               Encoder{"libopenh264"},
                               Encoder{"h264_videotoolbox"},
                               Encoder{"h264_mf"},
                               Encoder{"h264_nvenc"},
                               Encoder{"h264_qsv"},
                               Encoder{"h264_amf"},
                               Encoder{"h264_v4l2m2m"},
                               Encoder{"libvpx-vp9", kVpxOptions},
                               Encoder{"libsvtav1", "-preset 10"},
                               Encoder{"libaom-av1", "-crf 31 -b:v 0 -cpu-used 8"},
                               Encoder{"mpeg4", "-q:v 2"}};

constexpr std::array kWebmEncoders{Encoder{"libvpx-vp9", kVpxOptions}, Encoder{"libvpx", kVp8Options}};
constexpr std::array kClearWebmEncoders{Encoder{"libvpx-vp9", kVpxOptions, "yuva420p"},
                                        Encoder{"libvpx", kVp8Options, "yuva420p"}};
constexpr std::array kClearMovEncoders{Encoder{"prores_ks", "-profile:v 4444 -qscale:v 6", "yuva444p10le"},
                                       Encoder{"qtrle", "-g 30", "argb"}};

struct Format {
  int width;
  int height;
  double fps;
  int channels = 3;
};

/// One use of ffmpeg, with its files.
class Ffmpeg {
 public:
  explicit Ffmpeg(std::string file) : file_(std::move(file)) {}

  /// ffmpeg also lists encoders whose hardware is missing, so each is tried on a frame.
  const Encoder& findEncoder(const Format& format) const {
    const Format small{320, 240, format.fps, format.channels};
    const std::vector<std::uint8_t> black(
        static_cast<std::size_t>(small.channels * small.width * small.height));
    for (const Encoder& encoder : encodersFor(format)) {
      Process trial(arguments(encoder, small, false), log());
      if (!trial.isStarted()) {
        fail({file_},
             "video needs ffmpeg, which could not be started; install it and put it on PATH, or write .html "
             "instead");
      }
      if (trial.write(black) && trial.finish() && hasMovie()) return encoder;
    }
    reportFailure();
  }

  void encode(const Sink& sink, const Encoder& encoder, const Format& format, const Video& video,
              const Writer& wav, const ProgressHandler& onProgress) const {
    if (wav) streamFile(sound(), wav);
    Process ffmpeg(arguments(encoder, format, wav != nullptr), log());
    const bool isFed = feed(ffmpeg, video, onProgress);
    if (!ffmpeg.finish() || !isFed || !hasMovie()) reportFailure();
    copyFile(movie(), sink);
  }

 private:
  std::string extension() const { return extensionOf(toPath(file_)); }

  std::span<const Encoder> encodersFor(const Format& format) const {
    if (extension() == ".webm") return format.channels == 4 ? kClearWebmEncoders : kWebmEncoders;
    if (format.channels == 4) return kClearMovEncoders;
    return kEncoders;
  }

  fs::path sound() const { return folder_.path() / "sound.wav"; }
  fs::path movie() const { return folder_.path() / ("movie" + extension()); }
  fs::path log() const { return folder_.path() / "log.txt"; }

  bool hasMovie() const {
    std::error_code absent;
    return fs::file_size(movie(), absent) > 0 && !absent;
  }

  std::vector<std::string> arguments(const Encoder& encoder, const Format& format, bool hasSound) const {
    constexpr double kBitsPerPixel = 0.1;
    const double bitRate = kBitsPerPixel * format.width * format.height * std::clamp(format.fps, 24.0, 60.0);
    std::vector<std::string> words;
    const auto add = [&](std::string_view text) {
      for (const std::string_view word : split(text)) words.emplace_back(word);
    };
    // With "file:", no path can pass for an option or a protocol.
    const auto addFile = [&](const fs::path& file) { words.push_back("file:" + toUtf8(file)); };
    add(fmt::format("ffmpeg -y -loglevel error -f rawvideo -pixel_format {} -video_size {}x{} -framerate {}",
                    format.channels == 4 ? "rgba" : "rgb24", format.width, format.height, format.fps));
    add("-i pipe:0");
    if (hasSound) {
      add("-i");
      addFile(sound());
      add("-ar 48000");
    }
    add(fmt::format("-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt {} -c:v {}", encoder.pixels,
                    encoder.name));
    add(encoder.options.empty() ? fmt::format("-b:v {:.0f}", std::max(bitRate, 1e5))
                                : std::string(encoder.options));
    if (extension() != ".webm") add("-movflags +faststart");
    addFile(movie());
    return words;
  }

  /// Draws on several cores, and hands the frames over in order. False if ffmpeg stopped reading.
  static bool feed(Process& ffmpeg, const Video& video, const ProgressHandler& onProgress) {
    const std::size_t threads = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    std::deque<std::future<std::vector<std::uint8_t>>> drawing;
    for (std::size_t done = 0; done < video.frameCount(); ++done) {
      while (drawing.size() < threads && done + drawing.size() < video.frameCount())
        drawing.push_back(std::async(std::launch::async, &Video::frame, &video, done + drawing.size()));
      if (!ffmpeg.write(drawing.front().get())) return false;
      drawing.pop_front();
      if (onProgress) onProgress(static_cast<double>(done + 1) / static_cast<double>(video.frameCount()));
    }
    return true;
  }

  [[noreturn]] void reportFailure() const {
    const std::string printed = readFile(log());
    const std::vector<std::string_view> lines = split(printed, "\r\n");
    fail({file_}, fmt::format("ffmpeg failed: {}", lines.empty() ? "it gave no reason" : lines.front()));
  }

  std::string file_;
  TemporaryFolder folder_;
};

}  // namespace

void requireFfmpeg(const std::string& file) { Ffmpeg(file).findEncoder({.fps = 60}); }

void writeMp4(const Sink& sink, const Animation& animation, const Writer& wav, const std::string& file,
              const SaveOptions& options) {
  Format format{options.width, options.height, animation.fps()};
  if (format.width % 2 != 0 || format.height % 2 != 0) {
    fail({file}, fmt::format("the size is {}x{}; give two even numbers, such as 1280x720", format.width,
                             format.height));
  }
  const Video video(animation, options);
  format.channels = video.channels();
  const Ffmpeg ffmpeg(file);
  const Encoder& encoder = ffmpeg.findEncoder(format);
  if (&encoder == &kEncoders.back()) {
    warn(options.onWarning, {file},
         "this ffmpeg has no encoder for H.264, VP9 or AV1, so browsers will not play the video; install one "
         "with "
         "libx264 or libopenh264");
  }
  ffmpeg.encode(sink, encoder, format, video, wav, options.onProgress);
}

}  // namespace gestura::impl
