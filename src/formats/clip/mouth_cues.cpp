#include <fmt/format.h>

#include "formats/clip/face_tables.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Rhubarb's letter for each Viseme. Its H, a long L, has no viseme of its own.
constexpr std::string_view kCueOfViseme = "XAGBBBBBBEDCBEF";
static_assert(kCueOfViseme.size() == kVisemeCount);
constexpr char kRestCue = 'X';

struct MouthCue {
  long long start = 0;  ///< Hundredths of a second.
  char letter = kRestCue;
};

char cueOf(const FacePose& face) {
  constexpr float kSlightest = 0.15F;
  constexpr float kWideOpen = 0.55F;
  std::array<float, 'X' - 'A'> weights{};
  float sum = 0;
  for (int viseme = 1; viseme < kVisemeCount; ++viseme) {
    weights[kCueOfViseme[viseme] - 'A'] += face.visemes[viseme];
    sum += face.visemes[viseme];
  }
  if (sum < kSlightest) return kRestCue;
  const auto letter = static_cast<char>('A' + (std::ranges::max_element(weights) - weights.begin()));
  return letter == 'D' && face[Viseme::Aa] < kWideOpen ? 'C' : letter;
}

}  // namespace

void writeMouthCues(const Sink& sink, const Reel& motion, const Mask& mask, bool hasSpeech) {
  // A drawing that shows for less only flickers. Lips that meet are seen however briefly.
  constexpr long long kShortestCue = 4;
  std::vector<MouthCue> cues{{}};
  for (std::size_t frame = 0; frame < motion.size() && !mask.mouth; ++frame) {
    const FacePose face = motion.faceOf(frame);
    MouthCue next{std::llround(motion.timeOf(frame) * 100), cueOf(hasSpeech ? face : inVowels(face))};
    const MouthCue last = cues.back();
    if (next.letter == last.letter) continue;
    const long long shortest = last.letter == 'A' || last.letter == 'G' ? 1 : kShortestCue;
    if (next.start - last.start < shortest) {
      next.start = last.start;
      cues.pop_back();
    }
    if (cues.empty() || cues.back().letter != next.letter) cues.push_back(next);
  }
  const long long end = std::llround(motion.duration() * 100);
  if (cues.size() > 1 && cues.back().start == end) cues.pop_back();
  cues.push_back({end});
  for (const MouthCue& cue : cues)
    sink(fmt::format("{}.{:02}\t{}\n", cue.start / 100, cue.start % 100, cue.letter));
}

}  // namespace gestura::impl::inline formats
