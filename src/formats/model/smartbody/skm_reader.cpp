#include <fmt/core.h>

#include <unordered_map>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/frame_rate.hpp"
#include "formats/model/limits.hpp"
#include "formats/model/motion_outline.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {
namespace {

using Rotation = SmartBodyJoint::Rotation;

/// The index in ClipMarks::sync of a key without its spaces, underscores or capitals.
std::optional<int> syncIndex(std::string_view key) {
  // SmartBody's "emphasis" is BML's stroke, and its "stroke" is BML's stroke_end.
  constexpr std::array<std::pair<std::string_view, int>, 7> kKeys{{{"readytime", 0},
                                                                   {"strokestarttime", 1},
                                                                   {"emphasistime", 2},
                                                                   {"strokeemphasistime", 2},
                                                                   {"stroketime", 3},
                                                                   {"strokeendtime", 3},
                                                                   {"relaxtime", 4}}};
  for (const auto& [name, index] : kKeys) {
    if (name == key) return index;
  }
  return std::nullopt;
}

class SkmReader {
 public:
  SkmReader(std::string_view bytes, const std::string& file, const SmartBodySkeleton& skeleton)
      : tokens_(bytes, file), skeleton_(skeleton) {}

  Clip read(const WarningHandler& warnings) {
    clip_.name = readSkmName(tokens_);
    readChannels();
    std::optional<double> start;
    if (tokens_.accept("start_kt")) start = tokens_.preciseNumber("the first key's time");
    readFrames(warnings);
    while (!tokens_.atEnd()) readMark(start.value_or(outline.times.front()), warnings);
    return std::move(clip_);
  }

  MotionOutline outline;

 private:
  /// A joint that the motion animates.
  struct Target {
    int node;
    SmartBodyJoint::Values values;
    bool translates = false;
    Rotation rotation = Rotation::kNone;
  };

  struct Column {
    SmartBodyChannel channel;
    int target;  ///< -1 for a joint that the skeleton lacks.
  };

  /// A name may hold spaces: it runs up to the channel's type.
  std::pair<std::string, SmartBodyChannel> readNamedChannel() {
    std::string name(tokens_.word("a joint and a channel type"));
    while (!tokens_.atLineEnd()) {
      if (const std::optional<SmartBodyChannel> channel = acceptChannel(tokens_)) return {name, *channel};
      const std::string_view part = tokens_.word("a channel type");
      if (tokens_.atLineEnd() && !tokens_.atEnd()) {
        tokens_.reject(fmt::format("\"{}\" is not a channel type such as XPos or Quat", part));
      }
      name.append(" ").append(part);
    }
    return {name, readChannel(tokens_)};
  }

  void readChannels() {
    const Skeleton& skeleton = skeleton_.model.skeleton;
    std::unordered_map<std::string_view, int> nodeOfName;
    for (int node = 0; node < skeleton.size(); ++node) nodeOfName.emplace(skeleton.nodes[node].name, node);
    std::vector<int> targetOfNode(skeleton.nodes.size(), -1);
    std::vector<std::string> unknown;

    const std::size_t header = tokens_.offset();
    tokens_.expect("channels");
    const std::size_t count = tokens_.count("the number of channels");
    tokens_.check(kChannelLimit, count);
    for (std::size_t left = count; left > 0; --left) {
      const auto& [name, channel] = outline.channels.emplace_back(readNamedChannel());
      row_.resize(row_.size() + channel.width());
      const auto found = nodeOfName.find(name);
      if (found == nodeOfName.end()) {
        unknown.push_back(name);
        columns_.push_back({channel, -1});
      } else {
        addColumn(channel, found->second, targetOfNode[found->second]);
      }
    }
    if (skeleton.nodes.empty() || 2 * unknown.size() <= columns_.size()) return;
    fail(tokens_.locate(header),
         fmt::format("{} of the {} channels are for joints that {} lacks, such as \"{}\"; use the skeleton "
                     "that the motion was made for",
                     unknown.size(), columns_.size(), skeleton_.model.file, unknown[0]));
  }

  void addColumn(SmartBodyChannel channel, int node, int& target) {
    const SmartBodyJoint& joint = skeleton_.joints[node];
    if (target < 0) {
      target = static_cast<int>(targets_.size());
      targets_.push_back({node, joint.initial});
      clip_.tracks.push_back({.node = node});
    }
    if (channel.rotation == Rotation::kNone) {
      targets_[target].translates = true;
    } else if (joint.rotation != Rotation::kNone) {
      targets_[target].rotation = channel.rotation;
    }
    columns_.push_back({channel, target});
  }

  void readFrames(const WarningHandler& warnings) {
    const std::size_t header = tokens_.offset();
    outline.header = tokens_.since(0);
    const std::size_t declared = tokens_.accept("frames") ? tokens_.count("the number of frames") : 0;
    tokens_.check(kFrameLimit, declared);
    reserveKeys(std::min(declared, tokens_.bytesLeft() / (2 * row_.size() + 1)));
    while (tokens_.accept("kt")) readFrame();
    if (times_.size() < declared || times_.empty()) {
      tokens_.expected(fmt::format("frame {} of {}", times_.size() + 1, std::max<std::size_t>(declared, 1)));
    }
    checkLength(times_.back() - times_.front(), times_.size(), tokens_.locate(header));
    if (declared > 0 && times_.size() > declared) {
      warn(warnings, tokens_.locate(header),
           fmt::format("the header says {} frames but there are {}; all are used", declared, times_.size()));
    }
    std::erase_if(clip_.tracks, [](const NodeTrack& track) {
      return track.translation.values.empty() && track.rotation.values.empty();
    });
    for (NodeTrack& track : clip_.tracks) {
      if (!track.translation.values.empty()) track.translation.times = times_;
      if (!track.rotation.values.empty()) track.rotation.times = times_;
    }
    clip_.duration = times_.back() - times_.front();
    fitClipToKeys(clip_);
  }

  void reserveKeys(std::size_t count) {
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      if (targets_[i].translates) clip_.tracks[i].translation.values.reserve(count);
      if (targets_[i].rotation != Rotation::kNone) clip_.tracks[i].rotation.values.reserve(count);
    }
  }

  void readValues(std::size_t frameStart) {
    const std::size_t first = tokens_.offset();
    try {
      tokens_.numbers(row_, "a number for each channel");
      outline.rows.push_back(tokens_.since(first));
    } catch (const Error&) {
      if (!tokens_.peek("kt")) throw;
      fail(tokens_.locate(frameStart), "this frame has fewer values than the channels take");
    }
    if (tokens_.atNumber())
      fail(tokens_.locate(frameStart), "this frame has more values than the channels take");
    const float* numbers = row_.data();
    for (const Column& column : columns_) {
      if (column.target >= 0) column.channel.store(numbers, targets_[column.target].values);
      numbers += column.channel.width();
    }
  }

  void readFrame() {
    const std::size_t start = tokens_.offset();
    const auto time =
        static_cast<float>(outline.times.emplace_back(tokens_.preciseNumber("the frame's time")));
    if (!times_.empty() && time < times_.back()) tokens_.reject("this frame is earlier than the one before");
    times_.push_back(time);
    tokens_.check(kFrameLimit, times_.size());
    tokens_.check(kTimeLimit, time - times_.front(), "the motion");
    tokens_.expect("fr");
    readValues(start);
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      const Target& target = targets_[i];
      const SmartBodyJoint& joint = skeleton_.joints[target.node];
      NodeTrack& track = clip_.tracks[i];
      if (target.translates) track.translation.values.push_back(joint.offset + target.values.position);
      if (target.rotation != Rotation::kNone) {
        track.rotation.values.push_back(joint.localRotation(target.rotation, target.values));
      }
    }
  }

  void readMark(double start, const WarningHandler& warnings) {
    const std::size_t at = tokens_.offset();
    const std::string_view spelling = tokens_.restOfLine(":");
    if (tokens_.atLineEnd()) {
      if (sameIgnoringCase(spelling, "end")) return;
      tokens_.reject(tokens_.atEnd() ? "the file is truncated: its last line has no value"
                                     : "expected a mark such as \"ready time: 0.5\"");
    }
    tokens_.expect(":");
    const bool quoted = !tokens_.atLineEnd() && tokens_.peek("\"");
    const std::string_view value = quoted ? tokens_.word("a value") : tokens_.restOfLine("#");
    std::string key = lowered(spelling);
    std::erase_if(key, [](char c) { return c == ' ' || c == '\t' || c == '_'; });

    const auto number = [&]() -> std::optional<double> {
      const std::optional<double> parsed = parseNumber(value);
      if (parsed && isSane(*parsed)) return parsed;
      const std::string cause = fmt::format("\"{}\" needs a number, not \"{}\"", spelling, value);
      if (syncIndex(key)) fail(tokens_.locate(at), cause);
      warn(warnings, tokens_.locate(at), cause + "; it is ignored");
      return std::nullopt;
    };
    ClipMarks& marks = clip_.marks;
    if (const std::optional<int> index = syncIndex(key)) {
      marks.sync[*index] = outline.sync[*index] = *number() - start;
      return;
    }
    outline.metadata.emplace_back(spelling, value);
    if (key == "noisejoints") {
      const std::vector<std::string_view> names = split(value, " \t,");
      marks.noiseJoints = {names.begin(), names.end()};
    } else if (key == "noisescale") {
      marks.noiseScale = number();
    } else if (key == "noisefrequency") {
      marks.noiseFrequency = number();
    }
  }

  Tokens tokens_;
  const SmartBodySkeleton& skeleton_;
  Clip clip_;
  std::vector<Target> targets_;  ///< One for each of the clip's tracks, while frames are read.
  std::vector<Column> columns_;
  std::vector<float> row_;  ///< The numbers of one frame.
  std::vector<float> times_;
};

}  // namespace

std::string_view readSkmName(Tokens& tokens) {
  if (!tokens.accept("HoMotion") && !tokens.accept("KnMotion")) tokens.expect("SkMotion");
  return tokens.accept("name") ? tokens.word("the motion's name") : "";
}

MotionOutline outlineSkm(std::string_view bytes, const std::string& file) {
  const SmartBodySkeleton none;
  SkmReader reader(bytes, file, none);
  reader.read({});
  return std::move(reader.outline);
}

Clip readSkm(const std::filesystem::path& path, const SmartBodySkeleton& skeleton,
             const WarningHandler& warnings, const FileSource& files) {
  const std::string bytes = readFile(path, kMotionSizeLimit, files);
  Clip clip = SkmReader(bytes, toUtf8(path), skeleton).read(warnings);
  if (clip.name.empty()) clip.name = toUtf8(path.stem());
  checkRange(skeleton.model.skeleton, {&clip, 1}, toUtf8(path));
  return clip;
}

}  // namespace gestura::impl::inline formats
