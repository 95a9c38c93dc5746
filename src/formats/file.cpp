#include "formats/file.hpp"

#include "core/diagnostics.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline formats {
namespace {
namespace fs = std::filesystem;

constexpr const char* kDraftExtension = ".partial";
constexpr const char* kWritingAdvice = "check the folder's permissions and free space";

/// Null if it cannot be opened.
OpenFile openFile(const std::filesystem::path& path, const std::filesystem::path& mode) {
#ifdef _WIN32
  return OpenFile(_wfopen(path.c_str(), mode.c_str()));
#else
  return OpenFile(std::fopen(path.c_str(), mode.c_str()));
#endif
}

std::string readAll(std::FILE* file, const std::string& name, std::size_t most, std::size_t expected) {
  constexpr std::size_t kChunk = 1 << 16;
  std::string bytes;
  // The byte beyond those expected finds the end without a second allocation.
  for (std::size_t wanted = std::min(expected, most) + 1; std::feof(file) == 0 && bytes.size() <= most;
       wanted = kChunk) {
    const std::size_t size = bytes.size();
    bytes.resize(size + wanted);
    bytes.resize(size + std::fread(bytes.data() + size, 1, wanted, file));
    if (std::ferror(file) != 0) fail({name}, "cannot be read to its end");
  }
  return bytes;
}

bool putAll(std::FILE* file, std::string_view bytes) {
  return file != nullptr && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1) &&
         std::fflush(file) == 0;
}

/// A file or a pipe that is being read.
struct Origin {
  OpenFile owned;           ///< Null for standard input.
  std::uintmax_t size = 0;  ///< If it is known.

  std::FILE* file() const { return owned ? owned.get() : stdin; }
};

Origin openToRead(const fs::path& path) {
  if (isStandardStream(path)) {
    if (std::feof(stdin) != 0)
      fail({toUtf8(path)}, "standard input was read already; only one input can come from it");
    ReadLog::note("/dev/stdin");  // It may be a file.
    return {};
  }
  ReadLog::note(path);
  std::error_code problem;
  const std::uintmax_t size = isPipe(path) ? 0 : fs::file_size(path, problem);
  if (problem) fail({toUtf8(path)}, "cannot be read: " + lowered(problem.message()));
  OpenFile file = openFile(path, "rb");
  if (!file) fail({toUtf8(path)}, "cannot be read; check its permissions");
  return {std::move(file), size};
}

/// A pipe, or the draft of a file. Nothing is opened before the first bytes come.
class Destination {
 public:
  Destination(const fs::path& path, const Sources& sources) : path_(path), target_(resolved(path)) {
    std::error_code absent;
    // Such as /dev/fd/3, for a file that has no name.
    const bool isBareLink = fs::is_symlink(target_, absent) && fs::exists(target_, absent);
    if (isPipe(path) || isBareLink) return;
    checkOverwrite(path, sources);
    draft_ = fs::path(target_) += kDraftExtension;
  }
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;

  ~Destination() {
    owned_.reset();
    std::error_code ignored;
    if (file_ != nullptr && !draft_.empty()) fs::remove(draft_, ignored);
  }

  void put(std::string_view bytes) {
    if (file_ == nullptr) open();
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_) != 1) refuse();
  }

  void finish() {
    put("");
    if (std::fflush(file_) != 0) refuse();
    if (draft_.empty()) return;
    if (std::fclose(owned_.release()) != 0) refuse();
    fs::rename(draft_, target_, problem_);
    if (problem_) refuse();
    draft_.clear();
  }

 private:
  void open() {
    if (!draft_.empty()) fs::create_directories(target_.parent_path(), problem_);
    if (!isStandardStream(path_)) owned_ = openFile(draft_.empty() ? path_ : draft_, "wb");
    file_ = isStandardStream(path_) ? stdout : owned_.get();
    if (file_ == nullptr) refuse();
  }

  [[noreturn]] void refuse() const {
    if (draft_.empty()) fail({toUtf8(path_)}, "cannot be written: nothing reads it to the end");
    fail({toUtf8(path_)}, "cannot be written: " + (problem_ ? lowered(problem_.message()) : kWritingAdvice));
  }

  fs::path path_;
  fs::path target_;
  fs::path draft_;  ///< Empty for a pipe.
  OpenFile owned_;
  std::FILE* file_ = nullptr;
  std::error_code problem_;
};

}  // namespace

std::filesystem::path toPath(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string toUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string extensionOf(const std::filesystem::path& path) { return lowered(toUtf8(path.extension())); }

bool isStandardStream(const fs::path& path) {
  return path == "-" || path == "/dev/stdin" || path == "/dev/stdout";
}

bool isPipe(const fs::path& path) {
  std::error_code absent;
  return isStandardStream(path) || fs::is_other(path, absent);
}

std::string readFile(const fs::path& path, std::size_t most) {
  const Origin origin = openToRead(path);
  return readAll(origin.file(), toUtf8(path), most, origin.size);
}

void copyFile(const fs::path& path, const Sink& sink) {
  const Origin origin = openToRead(path);
  while (std::feof(origin.file()) == 0) sink(readAll(origin.file(), toUtf8(path), 1 << 16, 1 << 16));
}

void writeFile(const fs::path& path, std::string_view bytes, const Sources& sources) {
  streamFile(path, [&](const Sink& sink) { sink(bytes); }, sources);
}

void streamFile(const fs::path& path, const Writer& write, const Sources& sources) {
  Destination destination(path, sources);
  write([&](std::string_view bytes) { destination.put(bytes); });
  destination.finish();
}

void removeDrafts(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == kDraftExtension) fs::remove(entry.path(), ignored);
  }
}

GrowingFile::GrowingFile(const fs::path& path, std::string_view start, const Sources& sources)
    : name_(toUtf8(path)) {
  writeFile(path, start, sources);
  file_ = openFile(path, "ab");
}

void GrowingFile::append(std::string_view bytes) {
  if (!putAll(file_.get(), bytes)) fail({name_}, std::string("cannot be written; ") + kWritingAdvice);
}

std::string_view asText(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    fail({file, 1}, "the text is UTF-16; save it as UTF-8");
  }
  return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
}

}  // namespace gestura::impl::inline formats
