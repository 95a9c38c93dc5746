#include "gestura/video.hpp"

#include <fmt/core.h>

#include "api/footage.hpp"
#include "api/usage.hpp"
#include "preview/shot.hpp"

namespace gestura {

struct Video::State {
  std::shared_ptr<const impl::Footage> footage;
  impl::Shot shot;

  State(std::shared_ptr<const impl::Footage> source, int width, int height, const WarningHandler& onWarning)
      : footage(std::move(source)),
        shot(*footage->model, humanoidOf(*footage, "video").rig, maskedMotion(*footage),
             faceMotionOf(*footage), width, height, onWarning) {}
};

Video::Video(const Animation& animation, int width, int height, const WarningHandler& onWarning) {
  if (std::min(width, height) < 1 || std::max(width, height) > impl::kLongestVideoSide) {
    throw Error(fmt::format("the size of a video is {}x{}; each side must be from 1 to {} pixels", width,
                            height, impl::kLongestVideoSide));
  }
  state_ = std::make_shared<const State>(animation.footage_, width, height, onWarning);
}

std::size_t Video::frameCount() const { return state_->footage->motion.size(); }

double Video::fps() const { return state_->footage->motion.fps; }

std::vector<std::uint8_t> Video::frame(std::size_t index) const {
  if (index >= frameCount()) throw Error(fmt::format("the video has no frame {}", index));
  return state_->shot.draw(index).takeBytes();
}

}  // namespace gestura
