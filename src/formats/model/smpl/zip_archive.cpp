#include "formats/model/smpl/zip_archive.hpp"

#include <zip.h>

#include "core/limits.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr Limit kArrayLimit{1000, "arrays in a file", "save the frames together, in one array for each part"};

}  // namespace

struct ZipArchive::State {
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip{nullptr, zip_discard};
  std::unique_ptr<zip_file_t, decltype(&zip_fclose)> member{nullptr, zip_fclose};
};

ZipArchive::ZipArchive(std::string_view bytes, std::string file)
    : file_(std::move(file)), state_(std::make_unique<State>()) {
  if (!bytes.starts_with("PK")) fail({file_}, "not a zip file, which an .npz is; write it with numpy.savez");
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  state_->zip.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (!state_->zip) zip_source_free(source);
  require(state_->zip != nullptr);

  const zip_int64_t count = zip_get_num_entries(state_->zip.get(), 0);
  kArrayLimit.check(count, {file_});
  for (zip_int64_t member = 0; member < count; ++member) {
    const char* name = zip_get_name(state_->zip.get(), member, 0);
    require(name != nullptr);
    kNameLimit.check(names_.emplace_back(name).size(), {file_}, "the name of an array");
  }
}

ZipArchive::~ZipArchive() = default;

void ZipArchive::require(bool isSound) const {
  if (!isSound) fail({file_}, "the file is damaged or cut short");
}

double ZipArchive::open(std::size_t member) {
  zip_stat_t about{};
  require(zip_stat_index(state_->zip.get(), member, 0, &about) == 0);
  if (about.encryption_method != ZIP_EM_NONE ||
      (about.comp_method != ZIP_CM_STORE && about.comp_method != ZIP_CM_DEFLATE))
    fail({file_}, "it is encrypted, or packed by another method than deflate; write it with numpy.savez");
  state_->member.reset(zip_fopen_index(state_->zip.get(), member, 0));
  require(state_->member != nullptr);
  return static_cast<double>(about.size);
}

void ZipArchive::read(std::span<char> bytes) {
  require(zip_fread(state_->member.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
}

void ZipArchive::close() {
  char beyond = 0;
  require(zip_fread(state_->member.get(), &beyond, 1) == 0);
}

}  // namespace gestura::impl::inline formats
