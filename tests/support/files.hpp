#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gestura::test {

std::filesystem::path sourceRoot();

/// Third-party rigs and motions: GESTURA_CORPUS, or ../shared/data beside the checkout.
std::filesystem::path corpus();

#define REQUIRE_CORPUS()                                         \
  if (!std::filesystem::is_directory(::gestura::test::corpus())) \
  GTEST_SKIP() << "set GESTURA_CORPUS to run this"

/// The files under `folder`, at any depth, with one of `extensions`. Sorted.
std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder,
                                           const std::vector<std::string>& extensions);

/// A new folder that is removed with this object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::filesystem::path path(const std::string& name = "") const { return folder_ / name; }
  std::filesystem::path write(const std::string& name, std::string_view content) const;
  std::string read(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

/// Collects warnings: pass `handler()` to the code under test.
struct Warnings {
  std::vector<std::string> messages;

  auto handler() {
    return [this](const std::string& message) { messages.push_back(message); };
  }
};

/// The message of the exception that `action` throws, or "no error".
template <typename Action>
std::string errorOf(const Action& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace gestura::test
