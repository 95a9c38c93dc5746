#include "formats/scratch_file.hpp"

#include <fstream>
#include <mutex>

#include "formats/temporary_folder.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {
namespace {

class DiskScratch final : public ScratchFile {
 public:
  DiskScratch() {
    file_.open(folder_.path() / "scratch", std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    check();
    std::error_code staysWhileOpen;  // As on Windows.
    std::filesystem::remove_all(folder_.path(), staysWhileOpen);
  }

  void append(std::string_view bytes) override {
    const std::scoped_lock lock(mutex_);
    file_.seekp(0, std::ios::end).write(bytes.data(), std::ssize(bytes)).flush();
    check();
  }

  void read(std::uint64_t offset, std::span<char> room) const override {
    const std::scoped_lock lock(mutex_);
    file_.seekg(static_cast<std::streamoff>(offset)).read(room.data(), std::ssize(room));
    check();
  }

 private:
  void check() const {
    if (!file_)
      throw Error("a temporary file cannot be written; free some space, or set TMPDIR to a folder with more");
  }

  TemporaryFolder folder_;
  mutable std::mutex mutex_;
  mutable std::fstream file_;
};

}  // namespace

std::unique_ptr<ScratchFile> ScratchFile::open() {
  try {
    return std::make_unique<DiskScratch>();
  } catch (const Error&) {
    return nullptr;
  }
}

}  // namespace gestura::impl::inline formats
