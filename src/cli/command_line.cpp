#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

namespace gestura::cli {

std::optional<double> numberIn(const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return text.empty() || *end != '\0' ? std::nullopt : std::optional(value);
}

Option Option::required() const { return Option(option_->required()); }
Option Option::needs(Option other) const { return Option(option_->needs(other.option_)); }

Option Option::notEmpty() const {
  return Option(option_->check(
      [](const std::string& text) -> std::string { return text.empty() ? "it is empty" : ""; }));
}

Option Command::flag(const std::string& name, bool& value, const std::string& help) const {
  return Option(app_->add_flag(name, value, help));
}

Option Command::text(const std::string& name, std::string& value, const std::string& type,
                     const std::string& help) const {
  return Option(app_->add_option(name, value, help)->type_name(type));
}

Option Command::list(const std::string& name, std::vector<std::string>& values, const std::string& type,
                     const std::string& help) const {
  return Option(app_->add_option(name, values, help)->allow_extra_args(name[0] != '-')->type_name(type));
}

Option Command::flag(const std::string& name, const std::function<void()>& take,
                     const std::string& help) const {
  return Option(app_->add_flag_callback(name, take, help));
}

Option Command::list(const std::string& name,
                     const std::function<void(const std::vector<std::string>&)>& take,
                     const std::string& type, const std::string& help) const {
  return Option(app_->add_option_function(name, take, help)->allow_extra_args(false)->type_name(type));
}

Option Command::number(const std::string& name, double low, double high,
                       const std::function<void(double)>& take, const std::string& type,
                       const std::string& help) const {
  const auto convert = [=](const std::string& text) {
    const std::optional<double> value = numberIn(text);
    if (!value || !(*value >= low && *value <= high))
      throw UsageError(fmt::format("{}: {} is not a number from {} to {}", name, text, low, high));
    take(*value);
  };
  return custom(name, convert, type, help);
}

Option Command::count(const std::string& name, int& value, int low, int high, const std::string& help) const {
  return Option(
      app_->add_option(name, value, help)->check(CLI::Range(low, high).description(""))->type_name("N"));
}

Option Command::custom(const std::string& name, const std::function<void(const std::string&)>& take,
                       const std::string& type, const std::string& help) const {
  return Option(app_->add_option_function<std::string>(name, take, help)->type_name(type));
}

Program::Program(const std::string& name, const std::string& description, const std::string& version)
    : app_(std::make_unique<CLI::App>(description, name)) {
  app_->set_version_flag("--version", version);
  app_->require_subcommand(0, 1);
}

Program::~Program() = default;

Command Program::addCommand(const std::string& name, const std::string& help,
                            const std::function<void()>& run) {
  return Command(*app_->add_subcommand(name, help)->callback(run));
}

bool Program::run(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app_->exit(error) == 0;
  }
  if (!app_->get_subcommands().empty()) return true;
  fmt::print(stderr, "{}", app_->help());
  return false;
}

int runProgram(std::initializer_list<void (*)(Program&)> commands, int argc, char** argv) {
  constexpr int kBadInput = 1;
  constexpr int kBadUsage = 2;
  try {
    Program program("gestura", "Makes any humanoid character gesture like a person.", GESTURA_VERSION);
    for (const auto add : commands) add(program);
    return program.run(argc, argv) ? 0 : kBadUsage;
  } catch (const UsageError& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return kBadUsage;
  } catch (const OverwriteError& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return kBadUsage;
  } catch (const std::bad_alloc&) {
    fmt::print(stderr, "error: out of memory; split the input, lower --fps, or allow more memory\n");
    return kBadInput;
  } catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return kBadInput;
  }
}

}  // namespace gestura::cli
