#include "gestura/crowd.hpp"

#include "api/first_failure.hpp"
#include "api/host_state.hpp"
#include "core/prefetch.hpp"
#include "frame/solve/solver.hpp"

namespace gestura {
namespace {

constexpr std::size_t kJobSize = 64;  // About 0.05 ms of work, beside which handing it out costs nothing.

Character& characterOf(Character& member) { return member; }
Character& characterOf(Character* member) { return *member; }

template <typename Member>
struct CrowdStep {
  std::span<Member> crowd;
  double seconds;
  const CrowdPoses& poses;
  const impl::HostState* host;  ///< Null if the poses are in the engine's terms.
  std::array<std::size_t, 4> shares{poses.local.size() / crowd.size(), poses.world.size() / crowd.size(),
                                    poses.face.size() / crowd.size(), poses.base.size() / crowd.size()};
  impl::FirstFailure failure{};

  bool isLarge() const { return crowd.size() > 2 * kJobSize; }  // Too much so for the caches.

  impl::CharacterState& state(std::size_t i) const { return *impl::Access::state(characterOf(crowd[i])); }
  std::span<JointPose> local(std::size_t i) const { return poses.local.subspan(i * shares[0], shares[0]); }
  std::span<WorldMatrix> world(std::size_t i) const { return poses.world.subspan(i * shares[1], shares[1]); }

  impl::PoseBuffers buffers(std::size_t i) const {
    const impl::Avatar& avatar = state(i).performer.repertoire().avatar();
    return {avatar.rig.skeleton(), avatar.face.channels().size(), local(i), world(i),
            poses.face.subspan(i * shares[2], shares[2])};
  }

  /// All that can throw comes first.
  void advance(std::size_t i) const {
    Character& character = characterOf(crowd[i]);
    if (host != nullptr) host->checked(character);
    buffers(i);
    character.advance(seconds);
    if (const auto base = poses.base.subspan(i * shares[3], shares[3]); !base.empty())
      host != nullptr ? host->setBase(character, base) : character.setBase(base);
    if (host != nullptr && !state(i).maskedNodes.empty()) host->toEngine(local(i));
  }

  /// These have one body.
  void pose(std::span<const std::size_t> members, std::span<impl::Goals> goals) const {
    std::array<impl::StackSlot<impl::PoseBuffers>, impl::kSolvedAtOnce> room;
    for (std::size_t k = 0; k < members.size(); ++k)
      state(members[k]).sample(room[k].hold(buffers(members[k])), goals[k]);
    for (const std::size_t member : members) {
      if (!isLarge()) break;
      impl::prefetch(local(member).data(), local(member).size_bytes());
      impl::prefetch(world(member).data(), world(member).size_bytes());
    }
    const impl::Repertoire& repertoire = state(members[0]).performer.repertoire();
    solve(repertoire.physique(), repertoire.limbs(), goals.first(members.size()));
    for (std::size_t k = 0; k < members.size(); ++k) {
      state(members[k]).finish(goals[k], room[k].value);
      if (host == nullptr) continue;
      host->toHost(local(members[k]));
      host->toHost(world(members[k]));
    }
  }

  [[gnu::flatten]] void run(std::size_t first, std::size_t last) {
    std::array<const impl::Avatar*, kJobSize> waiting{};
    for (std::size_t i = first; i < last; ++i) {
      failure.attempt(i, [&] {
        advance(i);
        if (isLarge()) state(i).performer.prefetch(state(i).now);
        waiting[i - first] = &state(i).performer.repertoire().avatar();
      });
    }
    std::array<impl::Goals, impl::kSolvedAtOnce> goals;
    for (std::size_t leader = first; leader < last; ++leader) {
      const impl::Avatar* avatar = waiting[leader - first];
      if (avatar == nullptr) continue;
      std::array<std::size_t, impl::kSolvedAtOnce> members;
      std::size_t count = 0;
      for (std::size_t i = leader; i < last && count < members.size(); ++i) {
        if (waiting[i - first] != avatar) continue;
        waiting[i - first] = nullptr;
        members[count++] = i;
      }
      pose(std::span(members).first(count), goals);
    }
  }
};

template <typename Member>
void stepAll(std::span<Member> crowd, double seconds, const CrowdPoses& poses, const JobSystem& jobs,
             const impl::HostState* host = nullptr) {
  if (crowd.empty()) return;
  const std::array sizes{poses.local.size(), poses.world.size(), poses.face.size(), poses.base.size()};
  if (std::ranges::any_of(sizes, [&](std::size_t size) { return size % crowd.size() != 0; }))
    throw Error("the room for a crowd's poses must divide equally among its characters");

  CrowdStep<Member> step{crowd, seconds, poses, host};
  if (crowd.size() == 1) {
    step.advance(0);
    impl::Goals goals;
    return step.pose(std::array<std::size_t, 1>{}, {&goals, 1});
  }
  const auto runJob = [&](int job) {
    step.run(job * kJobSize, std::min((job + 1) * kJobSize, crowd.size()));
  };
  const auto count = static_cast<int>((crowd.size() + kJobSize - 1) / kJobSize);
  if (jobs && count > 1) {
    jobs(count, std::cref(runJob));
  } else {
    for (int job = 0; job < count; ++job) runJob(job);
  }
  step.failure.rethrow();
}

}  // namespace

void stepCrowd(std::span<Character> crowd, double seconds, const CrowdPoses& poses, const JobSystem& jobs) {
  stepAll(crowd, seconds, poses, jobs);
}

void stepCrowd(std::span<Character* const> crowd, double seconds, const CrowdPoses& poses,
               const JobSystem& jobs) {
  stepAll(crowd, seconds, poses, jobs);
}

void HostRig::stepCrowd(std::span<Character* const> crowd, double seconds, const CrowdPoses& poses,
                        const JobSystem& jobs) const {
  stepAll(crowd, seconds, poses, jobs, state_.get());
}

}  // namespace gestura
