#include "formats/file.hpp"
#include "formats/model/readers.hpp"

namespace gestura::impl::inline formats {

Model readSmpl(const std::filesystem::path& path, const ReadOptions& /*options*/) {
  fail({toUtf8(path)},
       "this build cannot read .npz; convert the file to VRMA, or build with -DGESTURA_LIBZIP=ON");
}

}  // namespace gestura::impl::inline formats
