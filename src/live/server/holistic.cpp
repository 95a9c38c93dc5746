#include "live/server/holistic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/runtime_symbol_info.hpp>

#include "live/session/assets/whole_file.hpp"
#include "live/session/protocol/refusal.hpp"

namespace gestura::live {
namespace {
namespace fs = std::filesystem;

/// As in web/src/studio/camera/holistic.ts.
constexpr std::array<std::string_view, 7> kHolisticNames{"holistic.js",
                                                         "holistic.binarypb",
                                                         "holistic_solution_packed_assets.data",
                                                         "holistic_solution_packed_assets_loader.js",
                                                         "holistic_solution_simd_wasm_bin.js",
                                                         "holistic_solution_simd_wasm_bin.wasm",
                                                         "pose_landmark_full.tflite"};

constexpr std::string_view kInstallHolistic = "npm install @mediapipe/holistic@0.5.1675471629";
constexpr std::string_view kHolisticPackage = "node_modules/@mediapipe/holistic";

bool holdsHolistic(const fs::path& folder) {
  return std::ranges::all_of(kHolisticNames, [&](std::string_view name) {
    std::error_code absent;
    return fs::is_regular_file(folder / name, absent);
  });
}

}  // namespace

HolisticFiles::HolisticFiles(const fs::path& folder) {
  if (!folder.empty()) {
    folders_ = {folder, folder / kHolisticPackage};
    if (std::ranges::any_of(folders_, holdsHolistic)) return;
    throw Error(fmt::format("{}: MediaPipe Holistic is not there, or not whole; in that folder, run: {}",
                            folder.string(), kInstallHolistic));
  }
  std::error_code unknown;
  const fs::path beside = boost::dll::program_location(unknown).parent_path();
  if (!unknown) folders_ = {beside / "holistic", beside / kHolisticPackage};
  folders_.emplace_back(kHolisticPackage);
}

std::string HolisticFiles::read(const std::string& name) const {
  if (std::ranges::count(kHolisticNames, name) == 0)
    throw Refusal(HttpStatus::NotFound, "that is none of the files of Holistic that the studio needs");
  const auto folder = std::ranges::find_if(folders_, holdsHolistic);
  if (folder != folders_.end()) return readWhole(*folder / name);
  throw Refusal(HttpStatus::NotFound,
                fmt::format("MediaPipe Holistic, which finds you in the picture, is not installed. In the "
                            "folder where gestura serve runs, run \"{}\" and try again; or name its folder "
                            "with --holistic",
                            kInstallHolistic));
}

}  // namespace gestura::live
