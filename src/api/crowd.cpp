#include "gestura/crowd.hpp"

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/first_failure.hpp"
#include "api/pose_buffers.hpp"

namespace gestura {
namespace {

/// Takes the characters after the one at `index` a round further each. Those of another batch may be in use.
void prefetchAfter(std::ptrdiff_t index, std::span<const Character> batch, double seconds) {
  using enum impl::Fetch;
  for (const impl::Fetch round : {Frames, Cues, Lists, Own}) {
    if (++index < 0) continue;
    if (index >= std::ssize(batch)) return;
    const impl::CharacterState& state = *impl::Access::state(batch[index]);
    if (round == Own) {
      impl::prefetch(state);
    } else {
      state.performer.prefetch(round, state.now + seconds);
    }
  }
}

}  // namespace

void stepCrowd(std::span<Character> crowd, double seconds, const CrowdPoses& poses, const JobSystem& jobs) {
  if (crowd.empty()) return;
  const std::array sizes{poses.local.size(), poses.world.size(), poses.face.size()};
  if (std::ranges::any_of(sizes, [&](std::size_t size) { return size % crowd.size() != 0; }))
    throw Error("the room for a crowd's poses must divide equally among its characters");

  constexpr std::size_t kBatch = 64;  // About 0.1 ms of work, beside which handing it out costs nothing.
  const bool isLarge = crowd.size() > 2 * kBatch;  // Too much so for the caches.
  impl::FirstFailure failure;
  const auto stepBatch = [&](int batch) {
    const std::size_t first = batch * kBatch;
    const std::span<const Character> members = crowd.subspan(first, std::min(kBatch, crowd.size() - first));
    for (int early = -4; early < 0 && isLarge; ++early) prefetchAfter(early, members, seconds);
    for (std::size_t i = first; i < first + members.size(); ++i) {
      if (isLarge) prefetchAfter(static_cast<std::ptrdiff_t>(i - first), members, seconds);
      const auto share = [&](auto room) {
        return room.subspan(i * (room.size() / crowd.size()), room.size() / crowd.size());
      };
      failure.attempt(i, [&] {
        const CrowdPoses own{share(poses.local), share(poses.world), share(poses.face)};
        const impl::Avatar& avatar = impl::Access::state(crowd[i])->performer.repertoire().avatar();
        impl::checkRoom(avatar.rig.skeleton(), avatar.face.channels().size(), own.local, own.world, own.face);
        if (isLarge) {
          // Each is written about a microsecond from now.
          impl::prefetch(own.world.data(), own.world.size_bytes());
          if (i + 1 < first + members.size())
            impl::prefetch(std::to_address(own.local.end()), own.local.size_bytes());
        }
        crowd[i].advance(seconds);
        crowd[i].pose(own.local, own.world, own.face);
      });
    }
  };
  const auto batches = static_cast<int>((crowd.size() + kBatch - 1) / kBatch);
  if (jobs && batches > 1) {
    jobs(batches, std::cref(stepBatch));
  } else {
    for (int batch = 0; batch < batches; ++batch) stepBatch(batch);
  }
  failure.rethrow();
}

}  // namespace gestura
