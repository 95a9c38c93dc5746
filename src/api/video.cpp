#include "gestura/video.hpp"

#include <fmt/core.h>

#include "api/cast/cast_pictures.hpp"
#include "api/staging.hpp"
#include "api/usage.hpp"
#include "preview/film/film_set.hpp"
#include "preview/shot.hpp"

namespace gestura {

/// It has a shot of one character, or the set and the cuts of a cast.
struct Video::State {
  Animation animation;
  int width;
  int height;
  impl::Staging staging;
  std::optional<impl::Shot> shot;
  std::optional<impl::FilmSet> set;
  std::vector<impl::CameraCut> cuts;
};

Video::Video(const Animation& animation, int width, int height, const WarningHandler& onWarning)
    : Video(animation, {.onWarning = onWarning, .width = width, .height = height}) {}

Video::Video(const Animation& animation, const SaveOptions& options) {
  const int width = options.width, height = options.height;
  if (std::min(width, height) < 1 || std::max(width, height) > impl::kLongestVideoSide) {
    throw Error(fmt::format("the size of a video is {}x{}; each side must be from 1 to {} pixels", width,
                            height, impl::kLongestVideoSide));
  }
  const impl::Staging staging = impl::stagingOf(options);
  auto state = std::make_shared<State>(State{animation, width, height, staging});
  if (const auto& cast = animation.cast_) {
    state->set.emplace(actorsOf(*cast, "video"), staging.background, options.onWarning);
    state->cuts = planCuts(state->set->blocking(),
                           staging.isWide ? std::vector<impl::ActorLine>() : actorLinesOf(*cast));
  } else {
    const impl::Footage& footage = *animation.footage_;
    state->shot.emplace(
        *footage.model, humanoidOf(footage, "video").rig, maskedMotion(footage), faceMotionOf(footage),
        impl::ShotOptions{width, height, staging.isWide, staging.background, options.onWarning});
  }
  state_ = std::move(state);
}

std::size_t Video::frameCount() const { return state_->animation.frameCount(); }

double Video::fps() const { return state_->animation.fps(); }

int Video::channels() const { return state_->staging.isTransparent() ? 4 : 3; }

std::vector<std::uint8_t> Video::frame(std::size_t index) const {
  if (index >= frameCount()) throw Error(fmt::format("the video has no frame {}", index));
  const State& state = *state_;
  if (state.shot) return state.shot->draw(index).takeBytes();
  const double time = static_cast<double>(index) / fps();
  const impl::CameraCut& cut = *(std::ranges::upper_bound(state.cuts, time, {}, &impl::CameraCut::start) - 1);
  return state.set->draw(time, cut.angle.cameraFor(state.width, state.height), state.width, state.height)
      .takeBytes();
}

}  // namespace gestura
