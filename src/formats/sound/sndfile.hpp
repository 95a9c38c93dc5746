#pragma once

#include <sndfile.h>

#include <memory>
#include <mutex>

namespace gestura::impl::inline formats {

using SoundFile = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

/// Null if libsndfile does not know the format.
inline SoundFile openSound(SF_VIRTUAL_IO access, int mode, SF_INFO& info, void* bytes) {
  static std::mutex forLastError;  // The library keeps it in a global.
  const std::scoped_lock lock(forLastError);
  return {sf_open_virtual(&access, mode, &info, bytes), sf_close};
}

}  // namespace gestura::impl::inline formats
