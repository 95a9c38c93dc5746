#include "formats/model/smpl/npz.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <limits>

#include "body/model/motion_limits.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline formats {
namespace {

/// What a file may unpack to, besides kDecodedPerByte for each of its own bytes.
constexpr double kUnpackedAllowance = 16e6;

/// What the start of a .npy says.
struct NpyHeader {
  char kind = 0;  ///< NumPy's letter: f, i, u, b, O and so on. 0: not a .npy, or one of records.
  std::size_t itemSize = 0;
  bool isBigEndian = false;
  bool isFortran = false;
  std::vector<std::size_t> shape;
  double dataSize = 0;  ///< By the zip's account.

  bool isNumeric() const {
    const bool isWhole = kind == 'i' || kind == 'u' || kind == 'b';
    return (kind == 'f' ? itemSize > 1 : isWhole) && std::has_single_bit(itemSize) && itemSize <= 8;
  }
};

std::uint64_t bitsOf(std::string_view bytes, bool isBigEndian) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bits = bits << 8 | static_cast<unsigned char>(bytes[isBigEndian ? i : bytes.size() - 1 - i]);
  return bits;
}

/// The greatest there is, for anything but a count.
std::size_t countIn(std::string_view text) {
  std::size_t count = std::numeric_limits<std::size_t>::max();
  std::from_chars(text.data(), text.data() + text.size(), count);
  return count;
}

/// What follows a key in the text of a Python dict.
std::string_view afterKey(std::string_view dict, std::string_view key) {
  const std::size_t value =
      dict.find_first_not_of("'\": ", std::min(dict.find(key), dict.size()) + key.size());
  return dict.substr(std::min(value, dict.size()));
}

NpyHeader readNpyHeader(ZipArchive& zip, std::size_t member) {
  NpyHeader header{.dataSize = zip.open(member)};
  const auto next = [&](std::size_t size) {
    constexpr std::size_t kLongestHeader = 10'000;  // As for numpy.load.
    std::string bytes(size > kLongestHeader || static_cast<double>(size) > header.dataSize ? 0 : size, '\0');
    zip.read(bytes);
    header.dataSize -= static_cast<double>(bytes.size());
    return bytes;
  };
  const std::string magic = next(8);
  if (!magic.starts_with("\x93NUMPY")) return header;
  const std::string dict = next(bitsOf(next(magic[6] == 1 ? 2 : 4), false));

  std::string_view type = afterKey(dict, "descr");
  const std::string_view shape = afterKey(dict, "shape");
  if (type.size() < 3 || !shape.starts_with('(')) return header;
  header.isBigEndian = type[0] == '>';
  type.remove_prefix(std::min(type.find_first_not_of("<>|="), std::size_t{1}));
  header.kind = type[0];
  header.itemSize = countIn(type.substr(1));
  header.isFortran = afterKey(dict, "fortran_order").starts_with("True");
  for (const std::string_view length : split(shape.substr(0, shape.find(')')), "(, "))
    header.shape.push_back(countIn(length));
  return header;
}

float halfFloat(std::uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  if (exponent == 31) return std::numeric_limits<float>::quiet_NaN();
  const auto digits = static_cast<float>((bits & 1023) + (exponent > 0 ? 1024 : 0));
  return std::ldexp((bits & 0x8000) != 0 ? -digits : digits, std::max(exponent, 1) - 25);
}

float numberOf(std::string_view item, const NpyHeader& header) {
  const std::uint64_t bits = bitsOf(item, header.isBigEndian);
  const std::size_t spare = 64 - 8 * item.size();
  if (header.kind == 'i') return static_cast<float>(static_cast<std::int64_t>(bits << spare) >> spare);
  if (header.kind != 'f') return static_cast<float>(bits);
  if (item.size() == 2) return halfFloat(bits);
  if (item.size() == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  constexpr double kLargest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(std::bit_cast<double>(bits), -kLargest, kLargest));
}

/// Where the item that is stored at `index`, with the first index running fastest, belongs.
std::size_t placeFromFortran(std::size_t index, std::span<const std::size_t> shape) {
  std::size_t place = 0;
  for (const std::size_t length : shape) {
    place = place * length + index % length;
    index /= length;
  }
  return place;
}

}  // namespace

std::string NumpyArray::described() const {
  return fmt::format("\"{}\", of shape ({}),", name, fmt::join(shape, ", "));
}

NpzFile::NpzFile(std::string_view bytes, const std::string& file)
    : file_(file),
      zip_(bytes, file),
      names_(zip_.names()),
      allowance_(kUnpackedAllowance + static_cast<double>(bytes.size()) * kDecodedPerByte) {
  for (std::string& name : names_) {
    if (name.ends_with(".npy")) name.resize(name.size() - 4);
  }
}

void NpzFile::refusePickle(std::size_t array) {
  if (readNpyHeader(zip_, array).kind != 'O') return;
  fail({file_},
       fmt::format("\"{}\" is a pickle, which could run code and so is never opened. If you trust the "
                   "file, read it with numpy.load(FILE, allow_pickle=True), and save plain arrays with "
                   "numpy.savez(FILE, poses=..., trans=..., fps=...)",
                   names_[array]));
}

NumpyArray NpzFile::read(std::size_t array) {
  refusePickle(array);
  const NpyHeader header = readNpyHeader(zip_, array);
  NumpyArray result{names_[array], header.shape};
  constexpr std::size_t kMostAxes = 8;
  if (!header.isNumeric() || header.shape.size() > kMostAxes)
    fail({file_}, fmt::format("\"{}\" is not an array of numbers; save it as float32", result.name));
  auto size = static_cast<double>(header.itemSize);
  for (const std::size_t length : header.shape) size *= static_cast<double>(length);
  if (size != header.dataSize) fail({file_}, result.described() + " does not hold that many numbers");
  allowance_ -= size;
  if (allowance_ < 0 || !kMotionSizeLimit.allows(size)) {
    fail({file_},
         result.described() +
             " unpacks to far more than the file's size; if it is meant to, split it or save it with "
             "numpy.savez, which does not compress");
  }

  std::string bytes(static_cast<std::size_t>(size), '\0');
  zip_.read(bytes);
  zip_.close();
  result.values.resize(bytes.size() / header.itemSize);
  for (std::size_t i = 0; i < result.values.size(); ++i) {
    result.values[header.isFortran ? placeFromFortran(i, header.shape) : i] =
        numberOf(std::string_view(bytes).substr(i * header.itemSize, header.itemSize), header);
  }
  return result;
}

}  // namespace gestura::impl::inline formats
