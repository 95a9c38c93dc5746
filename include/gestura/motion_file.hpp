#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace gestura {

struct MotionEdits {
  double speed = 1;
  std::size_t trimStart = 0;  ///< Frames that are dropped.
  std::size_t trimEnd = 0;
  double scale = 1;                            ///< Of a .skm's positions.
  std::map<std::string, std::string> renamed;  ///< A .skm's joints, from the old name to the new.
};

/// A .skm or BVH motion as its file stores it, which needs no skeleton. It is constant, and copies share it.
class MotionFile {
 public:
  struct Channel {
    std::string joint;
    std::string type;  ///< Such as "XPos" or "Quat".
  };

  /// Throws Error.
  static MotionFile load(const std::filesystem::path& file);

  /// The name inside a .skm, or else the file's without its extension. Reads only the start of the file.
  static std::string nameOf(const std::filesystem::path& file);

  /// Seconds, for each frame. There is at least one.
  std::vector<double> times() const;

  /// A BVH file has none of these three. Sync points have BML's names, such as "strokeStart", and count
  /// seconds from the start. The metadata is every other `key: value` line.
  std::vector<Channel> channels() const;
  std::map<std::string, double> syncPoints() const;
  std::map<std::string, std::string> metadata() const;

  /// An edited file of the same format, without sync points or metadata. Throws Error.
  std::string encode(const MotionEdits& edits = {}) const;

 private:
  struct Contents;
  explicit MotionFile(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  std::shared_ptr<const Contents> contents_;
};

}  // namespace gestura
