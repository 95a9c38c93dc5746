#include <gtest/gtest.h>

#include <future>

#include "live/server/workload.hpp"

namespace gestura::live {
namespace {

class Nobody final : public Peer {
  void sendText(SharedBytes /*text*/, bool /*expendable*/) override {}
  void sendFrame(SharedBytes /*frame*/) override {}
};

/// Whether `other` is carried out while twenty of `flood` are not yet done.
bool getsPast(const std::function<Workload(const Peer&)>& flood, const Workload& other) {
  std::promise<void> release;
  std::promise<void> done;
  const std::shared_future<void> released = release.get_future();
  const std::vector<Nobody> senders(20);
  std::map<Pool, WorkQueue> pools;
  const auto add = [&](const Workload& load, std::function<void()> job) {
    pools.try_emplace(load.pool, threadsOf(load.pool)).first->second.add(load.kind, std::move(job));
  };
  for (const Nobody& sender : senders) add(flood(sender), [released] { released.wait(); });
  add(other, [&] { done.set_value(); });
  const bool passed = done.get_future().wait_for(std::chrono::minutes(1)) == std::future_status::ready;
  release.set_value();
  return passed;
}

Workload request(const char* method, const char* target, std::size_t bytes, bool isSlow) {
  return workloadOf({.method = method, .target = target, .body = std::string(bytes, 'a')}, isSlow);
}

TEST(WorkQueue, NoFloodOfOneThingHoldsUpAnother) {
  const Nobody bystander;
  const std::string longText = R"({"text": ")" + std::string(9000, 'a') + R"(", "type": "perform"})";
  const std::vector<std::function<Workload(const Peer&)>> floods{
      [&](const Peer& sender) { return workloadOf(longText, sender); },
      [](const Peer& sender) { return workloadOf(R"({"type": "subscribe"})", sender); },
      [](const Peer& sender) { return workloadOf(R"({"type": "create"})", sender); },
      [](const Peer&) { return workloadOfLeaving(); },
      [](const Peer&) { return request("POST", "/characters/a/perform", 9000, false); },
      [](const Peer&) { return request("POST", "/characters/a/render", 9000, true); },
      [](const Peer&) { return request("POST", "/characters/a/export/mp4", 20, true); }};
  for (const auto& flood : floods) {
    EXPECT_TRUE(getsPast(flood, workloadOf(R"({"type": "perform", "text": "Hi there."})", bystander)));
    EXPECT_TRUE(getsPast(flood, request("POST", "/characters/a/perform", 9, false)));
    EXPECT_TRUE(getsPast(flood, request("POST", "/characters/b/perform", 1500, false)));
    EXPECT_TRUE(getsPast(flood, request("POST", "/characters/a/render", 9, true)));
    EXPECT_TRUE(getsPast(flood, request("PUT", "/rigs/a.glb", 9000, true)));
  }
}

TEST(WorkQueue, AFreedThreadGoesToTheKindThatHasFewest) {
  std::array<std::promise<void>, 2> releases;
  std::array<std::promise<void>, 2> begun;
  std::promise<void> done;
  std::string order;
  WorkQueue queue(2);
  for (const int i : {0, 1}) {
    queue.add({"greedy", 2}, [&, i] {
      begun[i].set_value();
      releases[i].get_future().wait();
    });
    begun[i].get_future().wait();
  }
  queue.add({"greedy", 2}, [&] { order += "1"; });
  queue.add({"greedy", 2}, [&] {
    order += "2";
    done.set_value();
  });
  queue.add({"modest", 2}, [&] { order += "m"; });
  releases[0].set_value();
  done.get_future().wait();
  releases[1].set_value();
  EXPECT_EQ(order, "m12");
}

}  // namespace
}  // namespace gestura::live
