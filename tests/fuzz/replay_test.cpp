#include "formats/file.hpp"
#include "fuzz/fuzz.hpp"
#include "support/files.hpp"

namespace gestura::fuzz {
namespace {

class FuzzInputs : public testing::TestWithParam<std::string> {};

std::vector<std::string> targetNames() {
  const std::vector<Target> targets = allTargets();
  std::vector<std::string> names(targets.size());
  std::ranges::transform(targets, names.begin(), &Target::name);
  return names;
}

TEST_P(FuzzInputs, AreUsedOrRefusedAsTheirNamesSay) {
  const std::vector<Target> targets = allTargets();
  const std::string& name = GetParam();
  const TargetFunction function = std::ranges::find(targets, name, &Target::name)->function;
  int accepted = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(test::sourceRoot() / "tests/fuzz/inputs" / name)) {
    const std::string file = impl::toUtf8(entry.path().filename());
    SCOPED_TRACE(file);
    const std::string bytes = impl::readFile(entry.path());
    if (file.starts_with("refused")) {
      EXPECT_FALSE(accepts(function, bytes));
    } else {
      EXPECT_NO_THROW(function(bytes));
      ++accepted;
    }
  }
  EXPECT_GT(accepted, 0) << "the fuzzer needs a seed that gets past the parser";
}

INSTANTIATE_TEST_SUITE_P(Replay, FuzzInputs, testing::ValuesIn(targetNames()),
                         [](const auto& target) { return target.param; });

}  // namespace
}  // namespace gestura::fuzz
