#include "formats/scratch_file.hpp"

namespace gestura::impl::inline formats {

std::unique_ptr<ScratchFile> ScratchFile::open() { return nullptr; }

}  // namespace gestura::impl::inline formats
