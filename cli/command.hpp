#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/workload/options.hpp"
#include "cli/exit_code.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace puzzlebench::cli {

using bench::Arguments;
using bench::Format;
using bench::Options;
namespace option = bench::option;
namespace use = bench::use;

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
  using Action = std::function<ExitCode(const Arguments&)>;

  /// Builds the program's commands with `define`, parses the arguments and runs the one chosen.
  /// Throws InputError on bad usage.
  static ExitCode parse_and_run(const std::string& name, int argc, const char* const* argv,
                                const std::function<void(Command)>& define);

  /// Adds a command that only holds others.
  [[nodiscard]] Command group(const std::string& name, const std::string& help) const;
  /// Adds a command whose flags are the rows that serve `purpose`. With no help, it is hidden.
  void add(const std::string& name, const std::string& help, const Options& rows, Action action,
           unsigned purpose = use::solve) const;

  [[nodiscard]] Outline outline() const;

 private:
  struct Parse {
    std::function<ExitCode()> chosen;
    /// A command gets its flags only once it is named, which saves start-up time.
    std::vector<std::function<void()>> add_flags;
  };

  Command(CLI::App& app, Parse& parse) : app_(&app), parse_(&parse) {}

  CLI::App* app_;
  Parse* parse_;
};

}  // namespace puzzlebench::cli
