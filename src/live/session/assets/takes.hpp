#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "gestura/recording.hpp"

namespace gestura::live {

/// What the server has recorded. It chooses every name itself, and opens only those that it lists.
class TakeFolder {
 public:
  explicit TakeFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The take cannot be removed for as long as this lasts.
  struct Begun {
    std::shared_ptr<const std::string> name;
    TakeWriter writer;
  };

  /// `profile` is the text of a device that is not built in, and is kept beside the take.
  Begun begin(const Device& device, const std::string& profile);

  /// Keeps a whole recording of a built-in device, and gives its name.
  std::string add(const Recording& recording);

  /// A take's sound is a WAV beside it, which starts at its first frame; empty if it has none. Both throw
  /// Refusal if there is no such take.
  void setSound(const std::string& name, std::string_view wav);
  std::string soundOf(const std::string& name) const;

  /// The oldest first.
  std::vector<std::string> names() const;

  /// Throws Refusal if there is no such take.
  Recording open(const std::string& name, const WarningHandler& onWarning) const;

  /// Throws Refusal if there is no such take, or it is being recorded.
  void remove(const std::string& name);

 private:
  std::string newName() const;
  std::filesystem::path pathOf(const std::string& name) const;

  std::filesystem::path folder_;
  std::mutex naming_;
  std::vector<std::weak_ptr<const std::string>> begun_;
};

/// Seconds from its first frame to its last.
inline double lengthOf(const Recording& recording) {
  return recording.frame(recording.frameCount() - 1).front().time - recording.frame(0).front().time;
}

}  // namespace gestura::live
