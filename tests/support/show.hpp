#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "frame/performer.hpp"
#include "support/files.hpp"

namespace gestura::test {

using AvatarPtr = std::shared_ptr<const impl::Avatar>;
using PackPtr = std::shared_ptr<const impl::Pack>;
using RepertoirePtr = std::shared_ptr<const impl::Repertoire>;

AvatarPtr mannequin();
AvatarPtr loadAvatar(const std::filesystem::path& file);
PackPtr builtinPack();
PackPtr loadPack(const std::filesystem::path& path);

/// The mannequin with its mesh stretched: `girth` across the trunk, `head` all round, and arms of length
/// `arms`.
AvatarPtr caricature(float girth, float head, float arms);

RepertoirePtr repertoireOf(AvatarPtr avatar = mannequin(), impl::Packs packs = {builtinPack()});

/// Every character in the corpus's rigs folder.
std::vector<std::filesystem::path> corpusRigs();

/// A character that has been sent some BML, seen through the nodes of its rig as an output file shows them.
class Show {
 public:
  explicit Show(const RepertoirePtr& repertoire = repertoireOf(),
                const impl::CharacterSettings& settings = {});

  Show& send(std::string_view bml, impl::Seconds time = 0);

  impl::Plan plan() const {
    if (!plan_) plan_ = performer_.plan();
    return *plan_;
  }

  /// By the id after the block's.
  impl::Outcome outcome(const std::string& id) const;

  impl::HumanPose pose(impl::Seconds time) const;
  std::vector<impl::Mat4> world(impl::Seconds time) const;
  impl::Vec3 position(impl::Bone bone, impl::Seconds time) const;

  /// In the chest's frame and engine axes.
  impl::Vec3 wrist(impl::Side side, impl::Seconds time) const;

  const std::vector<std::string>& warnings() const { return heard_->warnings.messages; }
  const std::vector<std::string>& log() const { return heard_->log.messages; }
  const impl::Avatar& avatar() const { return performer_.repertoire().avatar(); }
  impl::Performer& performer() {
    plan_.reset();
    return performer_;
  }

 private:
  struct Heard {
    Warnings warnings;
    Warnings log;
  };
  std::shared_ptr<Heard> heard_ = std::make_shared<Heard>();
  impl::Performer performer_;
  mutable std::optional<impl::Plan> plan_;  ///< Measuring its gestures is slow.
};

struct Peaks {
  float speed = 0;
  float acceleration = 0;
  impl::Seconds accelerationTime = 0;
};

/// By finite differences at `fps`.
Peaks peaksOf(const std::function<impl::Vec3(impl::Seconds)>& position, impl::Seconds from, impl::Seconds to,
              double fps = 60);

/// Of the faster wrist, in the world, over the whole plan.
Peaks wristPeaks(const Show& show);

std::string gestureTag(const std::string& id, const std::string& lexeme, const std::string& attributes);

}  // namespace gestura::test
