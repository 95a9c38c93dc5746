#include "bake/manifest/ledger.hpp"

#include "bake/manifest/digest.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/json.hpp"
#include "gestura/error.hpp"

namespace gestura::impl {
namespace {
namespace fs = std::filesystem;

constexpr int kVersion = 1;
constexpr std::int64_t kAbsent = 0;  ///< The time of an output that was not needed.

std::int64_t timeOf(const fs::path& file) {
  std::error_code unreadable;
  const fs::file_time_type time = fs::last_write_time(file, unreadable);
  return unreadable ? kAbsent : time.time_since_epoch().count();
}

}  // namespace

Ledger::Ledger(fs::path file) : file_(std::move(file)) {
  std::error_code unreadable;
  const std::string text = fs::exists(file_, unreadable) ? readFile(file_) : "";
  std::map<std::vector<std::string>, std::string_view> latest;
  for (const std::string_view line : split(text, "\r\n")) {
    try {
      const Json record = parseJson(line, "");
      if (record.at("version") != kVersion) continue;
      Entry entry{
          record.at("inputs"), {}, {record.at("warnings"), record.at("sharedWarnings"), record.at("pruned")}};
      std::vector<std::string> key;
      for (const Json& output : record.at("outputs")) {
        key.push_back(output.at("file"));
        entry.outputs.push_back({output.at("digest"), output.at("size"), output.at("time")});
      }
      latest[key] = line;
      entries_[key] = std::move(entry);
    } catch (const std::exception&) {
      continue;  // A kill cut it short.
    }
  }
  for (const auto& [key, line] : latest) {
    if (!key.empty() && fs::exists(file_.parent_path() / toPath(key.front()), unreadable))
      kept_.append(line).append("\n");
  }
}

std::vector<std::string> Ledger::keyOf(const std::vector<std::string>& outputs) const {
  std::vector<std::string> key;
  key.reserve(outputs.size());
  for (const std::string& output : outputs) {
    const std::u8string name = toPath(output).lexically_proximate(file_.parent_path()).generic_u8string();
    key.emplace_back(name.begin(), name.end());
  }
  return key;
}

std::optional<RowMessages> Ledger::find(const std::vector<std::string>& outputs, std::uint64_t digest) const {
  const auto found = entries_.find(keyOf(outputs));
  if (found == entries_.end() || found->second.digest != digest) return std::nullopt;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const fs::path file = toPath(outputs[i]);
    const Stamp& stamp = found->second.outputs[i];
    std::error_code missing;
    if (stamp.size == 0 && stamp.time == kAbsent && !fs::exists(file, missing)) continue;
    if (fs::file_size(file, missing) != stamp.size) return std::nullopt;
    if (timeOf(file) != stamp.time && Digest().add(readFile(file)).value() != stamp.digest)
      return std::nullopt;
  }
  return found->second.messages;
}

bool Ledger::record(const std::vector<std::string>& outputs, std::span<const std::string> contents,
                    std::uint64_t digest, const RowMessages& messages) {
  Json record{{"version", kVersion},
              {"inputs", digest},
              {"outputs", Json::array()},
              {"warnings", messages.warnings},
              {"sharedWarnings", messages.sharedWarnings},
              {"pruned", messages.pruned}};
  const std::vector<std::string> key = keyOf(outputs);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    record["outputs"].push_back({{"file", key[i]},
                                 {"digest", Digest().add(contents[i]).value()},
                                 {"size", contents[i].size()},
                                 {"time", timeOf(toPath(outputs[i]))}});
  }
  const std::lock_guard lock(mutex_);
  if (!stream_.is_open()) {
    try {
      writeFile(file_, kept_);
    } catch (const Error&) {
      return false;
    }
    stream_.open(file_, std::ios::binary | std::ios::app);
  }
  return static_cast<bool>(stream_ << jsonText(record) << '\n' << std::flush);
}

}  // namespace gestura::impl
