#pragma once

#include "formats/model/smpl/zip_archive.hpp"

namespace gestura::impl::inline formats {

struct NumpyArray {
  std::string name;
  std::vector<std::size_t> shape;
  std::vector<float> values;  ///< The last index runs fastest.

  /// As in: "poses", of shape (10, 72),
  std::string described() const;
};

/// What numpy.savez and savez_compressed write. An array that is not asked for is never unpacked, and
/// Python's objects never are. Everything throws Error.
class NpzFile {
 public:
  /// `bytes` outlive it.
  NpzFile(std::string_view bytes, const std::string& file);

  const std::string& file() const { return file_; }

  /// As numpy.load gives them.
  const std::vector<std::string>& names() const { return names_; }

  /// Of floats, integers or booleans.
  NumpyArray read(std::size_t array);

  /// Fails, with how to save it again, if the array is of Python's objects.
  void refusePickle(std::size_t array);

 private:
  std::string file_;
  ZipArchive zip_;
  std::vector<std::string> names_;
  double allowance_;  ///< Bytes that may still be unpacked.
};

}  // namespace gestura::impl::inline formats
