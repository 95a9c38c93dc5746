#include <gmock/gmock.h>

#include <map>
#include <memory>

#include "core/random.hpp"
#include "core/spans.hpp"

namespace gestura::impl {
namespace {

TEST(Counted, IsCopiedOnlyWhileSharedAndFreedWithItsLastOwner) {
  const auto witness = std::make_shared<int>();
  Counted first(witness);
  Counted second = first;
  EXPECT_EQ(first, second);
  EXPECT_EQ(witness.use_count(), 2);
  second.edit() = nullptr;
  EXPECT_EQ(*first, witness);
  const auto* place = first.get();
  EXPECT_EQ(&first.edit(), place);
  first = second;
  EXPECT_EQ(witness.use_count(), 1);
}

TEST(Series, BehavesAsAVectorAndLeavesItsCopiesAlone) {
  Random random(1);
  Series<int> series;
  std::vector<int> model;
  std::vector<std::pair<Series<int>, std::vector<int>>> copies;
  for (int step = 0; step < 3000; ++step) {
    const std::size_t place = random.below(model.size() + 1);
    const auto at = model.begin() + static_cast<std::ptrdiff_t>(place);
    const std::size_t count = std::min(random.below(step % 500 == 499 ? 400 : 5), model.size() - place);
    if (step % 500 == 499 || random.below(5) == 0) {
      series.erase(place, count);
      model.erase(at, at + static_cast<std::ptrdiff_t>(count));
    } else if (count > 0 && random.below(4) == 0) {
      series.edit(place) = model[place] = -step;
    } else {
      series.insert(place, step);
      model.insert(at, step);
    }
    if (step % 20 == 0) copies.emplace_back(series, model);
  }
  ASSERT_GT(model.size(), 100U);
  for (auto& [copy, expected] : copies) ASSERT_EQ(copy.takeFrom(0), expected);
}

struct Stretch {
  Seconds from;
  Seconds to;

  Seconds start() const { return from; }
  Seconds over() const { return to; }
};

TEST(Spans, FindWhatALookAtEachWould) {
  Random random(2);
  Spans<Stretch> spans;
  std::map<Seconds, Seconds> model;
  for (int now = 0; now < 100; ++now) {
    std::vector<Stretch> added;
    for (int i = 0; i < 4; ++i) {
      const Seconds from = Seconds{random.between(0, 30)} + now;
      added.push_back({from, from + random.between(0, random.below(8) == 0 ? 30 : 2)});
      model[from] = added.back().to;
    }
    spans.add(added);
    if (now % 7 == 0) spans.expire(now);
    const Seconds time = now + 0.5;
    std::vector<Seconds> expected;
    Seconds end = 0;
    for (const auto& [from, to] : model) {
      if (from < time && time < to) expected.push_back(from);
      end = std::max(end, to);
    }
    std::vector<Seconds> found;
    const auto note = [&](const Stretch& stretch) { found.push_back(stretch.from); };
    spans.forEachAt(time, spans.countBefore(time), note);
    ASSERT_EQ(found, expected) << "at " << time;
    ASSERT_EQ(spans.end(), end);
  }
}

}  // namespace
}  // namespace gestura::impl
