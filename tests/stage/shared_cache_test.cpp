#include "stage/shared_cache.hpp"

#include <gmock/gmock.h>

#include <future>

namespace gestura::test {
namespace {
using impl::SharedCache;

struct Number {
  int value;

  std::uint64_t hash() const { return value; }
  bool operator==(const Number&) const = default;
};

TEST(SharedCache, ForgetsOnlyWhatIsNeitherRecentNorInUse) {
  SharedCache<Number, int> cache(64);
  int computed = 0;
  const auto square = [&](int value) {
    return cache.get({value}, [&] { return ++computed, value * value; });
  };
  const std::shared_ptr<const int> inUse = square(0);
  const std::weak_ptr<const int> dropped = square(1);
  for (int i = 2; i < 1000; ++i) {
    ASSERT_EQ(*square(i), i * i);
    square(2);
  }
  EXPECT_EQ(square(0), inUse);
  EXPECT_EQ(computed, 1000);
  EXPECT_TRUE(dropped.expired());
}

TEST(SharedCache, ThreadsDoNotWaitWhileAnotherComputes) {
  SharedCache<Number, int> cache;
  std::shared_ptr<const int> quicker;
  const std::shared_ptr<const int> slower = cache.get({7}, [&] {
    quicker = std::async(std::launch::async, [&] { return cache.get({7}, [] { return 49; }); }).get();
    return 49;
  });
  EXPECT_EQ(slower, quicker);
}

}  // namespace
}  // namespace gestura::test
