#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/exit_code.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace puzzlebench::cli {

/// A flag's text, if it was given. Commands parse it as suite files' values are parsed.
using Word = std::optional<std::string>;

/// What `--help` knows of a command and of those below it.
struct Outline {
  struct Flag {
    std::string name;         ///< With no dashes if it is positional.
    std::string placeholder;  ///< Empty unless it takes a value.
    std::string help;
  };

  std::string name;
  std::string help;
  std::vector<Flag> flags;
  std::vector<Outline> commands;
};

/// A command and its flags. It keeps CLI11, which is slow to compile and to lint, in one file.
class Command {
 public:
  using Action = std::function<ExitCode()>;

  /// Builds the program's commands with `define`, parses the arguments and runs the one chosen.
  /// Throws InputError on bad usage.
  static ExitCode parse_and_run(const std::string& name, int argc, const char* const* argv,
                                const std::function<void(Command)>& define);

  [[nodiscard]] Command subcommand(const std::string& name, const std::string& help) const;
  [[nodiscard]] Command hidden_subcommand(const std::string& name) const;

  /// A `name` without dashes is positional. The target must live as long as the action.
  void option(const std::string& name, const std::string& placeholder, Word& target,
              const std::string& help) const;
  void option(const std::string& name, const std::string& placeholder,
              std::vector<std::string>& target, const std::string& help) const;
  void flag(const std::string& name, bool& target, const std::string& help) const;

  void on_run(Action action) const;

  [[nodiscard]] Outline outline() const;

 private:
  Command(CLI::App& app, Action& chosen) : app_(&app), chosen_(&chosen) {}

  CLI::App* app_;
  Action* chosen_;
};

}  // namespace puzzlebench::cli
