#include "gestura/crowd.hpp"

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/first_failure.hpp"
#include "api/pose_buffers.hpp"

namespace gestura {

void stepCrowd(std::span<Character> crowd, double seconds, const CrowdPoses& poses, const JobSystem& jobs) {
  if (crowd.empty()) return;
  const std::array sizes{poses.local.size(), poses.world.size(), poses.face.size()};
  if (std::ranges::any_of(sizes, [&](std::size_t size) { return size % crowd.size() != 0; }))
    throw Error("the room for a crowd's poses must divide equally among its characters");

  constexpr std::size_t kBatch = 32;  // About 0.1 ms of work, beside which handing it out costs nothing.
  impl::FirstFailure failure;
  const auto stepBatch = [&](int batch) {
    const std::size_t first = batch * kBatch;
    for (std::size_t i = first; i < std::min(first + kBatch, crowd.size()); ++i) {
      const auto share = [&](auto room) {
        return room.subspan(i * (room.size() / crowd.size()), room.size() / crowd.size());
      };
      failure.attempt(i, [&] {
        const CrowdPoses own{share(poses.local), share(poses.world), share(poses.face)};
        const impl::Avatar& avatar = impl::Access::state(crowd[i])->performer.repertoire().avatar();
        impl::checkRoom(avatar.rig.skeleton(), avatar.face.channels().size(), own.local, own.world, own.face);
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
