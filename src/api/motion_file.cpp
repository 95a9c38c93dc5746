#include "gestura/motion_file.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/diagnostics.hpp"
#include "formats/file.hpp"
#include "formats/model/limits.hpp"
#include "formats/model/motion_outline.hpp"
#include "formats/size_limit.hpp"

namespace gestura {

struct MotionFile::Contents {
  explicit Contents(const std::filesystem::path& path)
      : file(impl::toUtf8(path)),
        isBvh(impl::extensionOf(path) == ".bvh"),
        bytes(impl::readFile(path, impl::kMotionSizeLimit)),
        outline(isBvh ? impl::outlineBvh(bytes, file) : impl::outlineSkm(bytes, file)) {}

  std::string skmHeader(const std::map<std::string, std::string>& renamed) const {
    if (renamed.empty()) return std::string(outline.header);
    std::string text = fmt::format("SkMotion\nchannels {}\n", outline.channels.size());
    for (const auto& [joint, channel] : outline.channels)
      text += fmt::format("\"{}\" {}\n", renamed.contains(joint) ? renamed.at(joint) : joint, channel.name);
    return text;
  }

  std::string scaledRow(std::string_view row, double scale) const {
    impl::Tokens tokens(row, file);
    std::string text;
    for (const auto& [joint, channel] : outline.channels) {
      const double factor = channel.rotation == impl::SmartBodyJoint::Rotation::kNone ? scale : 1;
      for (std::size_t left = channel.width(); left > 0; --left)
        text += fmt::format("{} ", static_cast<float>(factor * tokens.number("a number")));
    }
    return text;
  }

  std::string file;
  bool isBvh;
  std::string bytes;
  impl::MotionOutline outline;
};

MotionFile MotionFile::load(const std::filesystem::path& file) {
  if (impl::extensionOf(file) != ".skm" && impl::extensionOf(file) != ".bvh")
    impl::fail({impl::toUtf8(file)}, "the extension must be .skm or .bvh");
  return MotionFile(std::make_shared<const Contents>(file));
}

std::string MotionFile::nameOf(const std::filesystem::path& file) {
  const std::string start = impl::readFile(file, 4096);
  try {
    impl::Tokens tokens(start, impl::toUtf8(file));
    const std::string_view name = impl::readSkmName(tokens);
    return name.empty() ? impl::toUtf8(file.stem()) : std::string(name);
  } catch (const Error&) {
    return impl::toUtf8(file.stem());  // `load` says what is wrong with it.
  }
}

std::vector<double> MotionFile::times() const { return contents_->outline.times; }

std::vector<MotionFile::Channel> MotionFile::channels() const {
  std::vector<Channel> channels;
  for (const auto& [joint, channel] : contents_->outline.channels)
    channels.push_back({joint, std::string(channel.name)});
  return channels;
}

std::map<std::string, double> MotionFile::syncPoints() const {
  constexpr std::array kNames{"ready", "strokeStart", "stroke", "strokeEnd", "relax"};
  std::map<std::string, double> points;
  for (const auto& [index, time] : contents_->outline.sync) points[kNames[index]] = time;
  return points;
}

std::map<std::string, std::string> MotionFile::metadata() const {
  std::map<std::string, std::string> metadata;
  for (const auto& [key, value] : contents_->outline.metadata) metadata[std::string(key)] = value;
  return metadata;
}

std::string MotionFile::encode(const MotionEdits& edits) const {
  const impl::MotionOutline& outline = contents_->outline;
  const std::size_t all = outline.rows.size();
  const std::size_t first = edits.trimStart;
  if (first >= all || edits.trimEnd >= all - first)
    impl::fail({contents_->file},
               fmt::format("has {} frames, and cannot lose {} and {}", all, first, edits.trimEnd));
  if (!std::isfinite(edits.speed) || !std::isfinite(edits.scale) || edits.speed <= 0)
    impl::fail({contents_->file}, "the speed must be above 0, and the speed and the scale must be finite");

  const std::size_t count = all - first - edits.trimEnd;
  std::string text = contents_->isBvh
                         ? fmt::format("{}Frames: {}\nFrame Time: {:.7g}\n", outline.header, count,
                                       count > 1 ? outline.times[1] / edits.speed : 1 / 30.0)
                         : fmt::format("{}frames {}\n", contents_->skmHeader(edits.renamed), count);
  text.reserve(contents_->bytes.size());
  for (std::size_t frame = first; frame < first + count; ++frame) {
    if (!contents_->isBvh)
      text += fmt::format("kt {:.9g} fr ", (outline.times[frame] - outline.times[first]) / edits.speed);
    const std::string_view row = outline.rows[frame];
    text.append(
        edits.scale == 1 || outline.channels.empty() ? row : contents_->scaledRow(row, edits.scale)) += '\n';
  }
  return text;
}

}  // namespace gestura
