#include "core/shared_cache.hpp"

#include <gmock/gmock.h>

#include <future>

namespace gestura::test {
namespace {
using impl::SharedCache;

TEST(SharedCache, ThreadsDoNotWaitWhileAnotherComputes) {
  SharedCache<int, int> cache;
  std::shared_ptr<const int> quicker;
  const std::shared_ptr<const int> slower = cache.get(7, [&] {
    quicker = std::async(std::launch::async, [&] { return cache.get(7, [] { return 49; }); }).get();
    return 49;
  });
  EXPECT_EQ(slower, quicker);
}

}  // namespace
}  // namespace gestura::test
