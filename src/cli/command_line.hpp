#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "gestura/error.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

/// The parser, behind a front that spares the commands its heavy header.
namespace gestura::cli {

/// The command line is wrong, as opposed to a file that it names.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What `step` gives. An Error that it throws is the command line's fault, and becomes a UsageError.
auto asUsage(const auto& step) {
  try {
    return step();
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

/// Unset unless all of `text` is a number.
std::optional<double> numberIn(const std::string& text);

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required() const;
  Option needs(Option other) const;

  /// An unset shell variable must not pass for the default.
  Option notEmpty() const;

 private:
  CLI::Option* option_;
};

/// A name without dashes is positional. `type` is what the help calls the value, such as FILE.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  Option flag(const std::string& name, bool& value, const std::string& help) const;
  Option text(const std::string& name, std::string& value, const std::string& type,
              const std::string& help) const;

  /// An option may be given several times, with one value each time.
  Option list(const std::string& name, std::vector<std::string>& values, const std::string& type,
              const std::string& help) const;

  Option number(const std::string& name, double low, double high, const std::function<void(double)>& take,
                const std::string& type, const std::string& help) const;
  Option count(const std::string& name, int& value, int low, int high, const std::string& help) const;

  /// As `flag` and `list`, for values that are kept elsewhere.
  Option flag(const std::string& name, const std::function<void()>& take, const std::string& help) const;
  Option list(const std::string& name, const std::function<void(const std::vector<std::string>&)>& take,
              const std::string& type, const std::string& help) const;

  /// `take` may throw UsageError.
  Option custom(const std::string& name, const std::function<void(const std::string&)>& take,
                const std::string& type, const std::string& help) const;

 private:
  CLI::App* app_;
};

class Program {
 public:
  Program(const std::string& name, const std::string& description, const std::string& version);
  ~Program();

  /// Adds a command, and returns it with the arguments that its options fill in for `run`.
  template <typename Arguments>
  std::pair<Command, Arguments&> add(const std::string& name, const std::string& help,
                                     void (*run)(const Arguments&)) {
    const auto arguments = std::make_shared<Arguments>();
    const Command command = addCommand(name, help, [=] { run(*arguments); });
    command.flag("--strict", arguments->strict, "Treat warnings as errors");
    return {command, *arguments};
  }

  /// False for bad usage, which it has explained.
  bool run(int argc, char** argv);

 private:
  Command addCommand(const std::string& name, const std::string& help, const std::function<void()>& run);

  std::unique_ptr<CLI::App> app_;
};

/// Runs the command that the arguments name, of those that `commands` add, and gives the exit status.
int runProgram(std::initializer_list<void (*)(Program&)> commands, int argc, char** argv);

}  // namespace gestura::cli
