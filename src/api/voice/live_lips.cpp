#include "api/voice/live_lips.hpp"

#include "audio/mouth.hpp"
#include "speech/lips.hpp"

namespace gestura::impl {
namespace {

/// When the sound stalls, the mouth holds and then closes.
constexpr Seconds kHold = 0.09;
constexpr Seconds kClosed = 0.2;

constexpr Seconds kSwayTime = 0.7;

}  // namespace

void LiveLips::follow(const HeardTurn& turn, Seconds position, Performer& performer, Seconds now) {
  const std::span changed =
      std::span(turn.frames).subspan(turn.indexAt(std::max(position, now - turn.origin - kClosed)));
  const auto spoken = std::find_if(changed.rbegin(), changed.rend(), std::mem_fn(&HeardFrame::isSpeech));
  EnvelopeTrack<Speaking>& track = performer.overlays().speeches;
  if (now >= relax_) lips_.reset();
  if (spoken != changed.rend()) {
    relax_ = std::max(turn.origin + turn.end() - startOfFrame(spoken - changed.rbegin()), now) + 0.6;
    if (!lips_) {
      lips_ = std::make_shared<Utterance>(Utterance{.mouthStart = now - kFrameTime / 2});
      id_ = performer.newTrackId();
      track.add(id_, {now - kLipReach / 2, now + kSwayTime, relax_, relax_ + kSwayTime}, {lips_});
    }
    track.revise(id_, now, [&](auto& entry) {
      entry.envelope.relax = relax_;
      entry.envelope.end = relax_ + kSwayTime;
    });
  }
  if (!lips_ || turn.frames.empty()) return;

  std::vector<MouthFrame>& mouth = lips_->mouth;
  constexpr std::size_t kStale = 2000;
  if (now > lips_->mouthStart + startOfFrame(2 * kStale) && mouth.size() > kStale) {
    mouth.erase(mouth.begin(), mouth.begin() + kStale);
    lips_->mouthStart += startOfFrame(kStale);
  }
  const Seconds from = std::max(now + 1e-4, turn.origin + position) - lips_->mouthStart;
  const std::size_t first = frameAt(from, SIZE_MAX);
  mouth.resize(std::max(first, frameAt(turn.origin + turn.end() + kClosed - lips_->mouthStart, SIZE_MAX)));
  for (std::size_t i = first; i < mouth.size(); ++i) {
    const Seconds at = lips_->mouthStart + startOfFrame(i) - turn.origin;
    mouth[i] = mouthAt(turn.frames, std::min(turn.indexAt(at), turn.frames.size() - 1));
    const float left = at < -kFrameTime ? 0 : easeBetween(kClosed, kHold, at - turn.end());
    for (std::uint8_t& weight : mouth[i])
      weight = static_cast<std::uint8_t>(left * static_cast<float>(weight));
  }
}

void LiveLips::stop(Performer& performer, Seconds now) {
  if (lips_ && now < relax_) performer.overlays().speeches.stop(id_, now);
  *this = {};
}

}  // namespace gestura::impl
