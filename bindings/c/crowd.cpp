#include <set>

#include "handles.hpp"

using namespace gestura;
using namespace gestura::impl::c;

struct gestura_crowd {
  HostRig host;
  std::size_t faceChannelCount;
  JobSystem threads;
  std::vector<std::shared_ptr<Character>> kept{};
  std::vector<Character*> members{};
};

namespace {

/// Runs the jobs on `threads`, and gives the warnings that arise there to the calling thread.
void runGatheringWarnings(const JobSystem& threads, int count, const std::function<void(int)>& job) {
  std::mutex mutex;
  std::map<int, std::string> warnings;
  const auto runJob = [&](int number) {
    job(number);
    if (*gestura_last_warnings() == '\0') return;
    const std::lock_guard lock(mutex);
    warnings[number] = gestura_last_warnings();
    forgetMessages();
  };
  threads(count, std::cref(runJob));
  for (const auto& [number, lines] : warnings) addWarningLines(lines);
}

}  // namespace

gestura_status gestura_crowd_create(gestura_character* const* characters, int32_t count, int32_t threads,
                                    gestura_crowd** crowd) {
  return created(crowd, [&] {
    const std::span handles = listOf(characters, count, "characters");
    if (handles.empty()) refuse("characters", "is empty");
    if (std::set(handles.begin(), handles.end()).size() < handles.size())
      refuse("characters", "holds one twice");
    const gestura_character& first = given(handles.front(), "a character");
    gestura_crowd made{first.host, first.faceChannelCount, {}};
    for (const gestura_character* handle : handles) {
      if (&given(handle, "a character").host.rig() != &first.host.rig())
        throw Error("a crowd's characters must be of one rig; make a crowd for each");
      made.members.push_back(made.kept.emplace_back(handle->character).get());
    }
    if (upTo(1024, threads, "threads") > 1)
      made.threads = std::bind_front(runGatheringWarnings, threadPool(threads));
    return made;
  });
}

void gestura_crowd_free(gestura_crowd* crowd) { delete crowd; }

gestura_status gestura_crowd_step(gestura_crowd* crowd, double seconds, const gestura_transform* base,
                                  gestura_transform* local, gestura_matrix* world, int32_t joint_capacity,
                                  float* face, int32_t face_capacity) {
  return guarded([&] {
    const std::size_t count = given(crowd, "crowd").members.size();
    const PoseRoom room(count * crowd->host.jointCount(), count * crowd->faceChannelCount, local, world,
                        joint_capacity, face, face_capacity);
    const std::span bases(reinterpret_cast<const JointPose*>(base), base == nullptr ? 0 : room.local.size());
    crowd->host.stepCrowd(crowd->members, seconds, {room.local, room.world, room.face, bases},
                          crowd->threads);
  });
}
