#include "live/session/assets/takes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "live/session/assets/whole_file.hpp"
#include "live/session/limits.hpp"
#include "live/session/protocol/refusal.hpp"

namespace gestura::live {
namespace {
namespace fs = std::filesystem;

fs::path profileOf(fs::path take) { return take.replace_extension(".device.json"); }
fs::path soundFileOf(fs::path take) { return take.replace_extension(".wav"); }

// It keeps to C, since fmt's dates bring all of <locale> into a page's download.
std::string stemForNow() {
  const std::time_t now = std::time(nullptr);
  const std::tm local = *std::localtime(&now);
  return fmt::format("take-{}{:02}{:02}-{:02}{:02}{:02}", 1900 + local.tm_year, 1 + local.tm_mon,
                     local.tm_mday, local.tm_hour, local.tm_min, local.tm_sec);
}

}  // namespace

std::string TakeFolder::newName() const {
  const std::vector<std::string> taken = names();
  if (taken.size() >= limits::kTakes) {
    throw Refusal(HttpStatus::TooMany, fmt::format("there are {} takes; delete some, or move them out of {}",
                                                   taken.size(), folder_.string()));
  }
  const std::string stem = stemForNow();
  std::string name = stem + ".jsonl";
  for (int number = 2; std::ranges::binary_search(taken, name); ++number)
    name = fmt::format("{}_{}.jsonl", stem, number);
  return name;
}

TakeFolder::Begun TakeFolder::begin(const Device& device, const std::string& profile) {
  const std::lock_guard lock(naming_);
  const std::string name = newName();
  Begun begun{std::make_shared<const std::string>(name), TakeWriter(folder_ / name, device)};
  if (!profile.empty()) writeWhole(profileOf(folder_ / name), profile);
  std::erase_if(begun_, [](const auto& old) { return old.expired(); });
  begun_.push_back(begun.name);
  return begun;
}

std::string TakeFolder::add(const Recording& recording) {
  const std::string lines = recording.take();
  const std::lock_guard lock(naming_);
  std::string name = newName();
  std::error_code toldByWriting;
  fs::create_directories(folder_, toldByWriting);
  writeWhole(folder_ / name, lines);
  return name;
}

void TakeFolder::setSound(const std::string& name, std::string_view wav) {
  const std::lock_guard lock(naming_);
  writeWhole(soundFileOf(pathOf(name)), wav);
}

std::string TakeFolder::soundOf(const std::string& name) const {
  const fs::path sound = soundFileOf(pathOf(name));
  return fs::exists(sound) ? readWhole(sound) : "";
}

std::vector<std::string> TakeFolder::names() const {
  std::vector<std::string> names;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent)) {
    if (entry.path().extension() == ".jsonl") names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

fs::path TakeFolder::pathOf(const std::string& name) const {
  if (!std::ranges::binary_search(names(), name))
    throw Refusal(HttpStatus::NotFound, fmt::format("there is no take \"{}\"; GET /takes lists them", name));
  return folder_ / name;
}

void TakeFolder::remove(const std::string& name) {
  const std::lock_guard lock(naming_);
  const fs::path take = pathOf(name);
  for (const std::weak_ptr<const std::string>& begun : begun_) {
    if (const auto open = begun.lock(); open && *open == name)
      throw Refusal(HttpStatus::Conflict, fmt::format("{} is being recorded; stop that first", name));
  }
  std::error_code problem;
  fs::remove(take, problem);
  if (problem) throw Error(fmt::format("{}: cannot be deleted: {}", take.string(), problem.message()));
  fs::remove(profileOf(take), problem);
  fs::remove(soundFileOf(take), problem);
}

Recording TakeFolder::open(const std::string& name, const WarningHandler& onWarning) const {
  const fs::path take = pathOf(name);
  RecordingOptions options{.onWarning = onWarning};
  if (fs::exists(profileOf(take))) options.device = Device::load(profileOf(take).string());
  return Recording::load(take, options);
}

}  // namespace gestura::live
