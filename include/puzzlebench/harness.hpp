// The harness as a library: the whole of `puzzlebench`, with back ends and games of your own. Link
// puzzlebench::harness. docs/own-solver.md and docs/own-game.md are its tutorials.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "bench/games/all.hpp"
#include "bench/workload/description.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench {

/// Starts the GPU with this index, and says which it is. It throws UnavailableError if there is
/// none.
using StartGpu = std::function<device::Gpu(int index)>;

class Harness {
 public:
  /// It starts with the built-in games. `name` is the program's, for its help.
  explicit Harness(std::string name) : name_(std::move(name)) {}

  /// Adds a game, with a workload for each class, which derives from bench::Description.
  template <class... Descriptions>
  void add_game(const std::string& name, const std::string& help) {
    add({name, help, {bench::describe<Descriptions>(name)...}});
  }

  /// Gives a workload one more back end. `solve` takes a problem and a bench::SolverCall, and
  /// returns a solution. The game's header names both types. It is timed as a call, and judged as
  /// `cpu` is.
  template <class Problem, class Solution>
  void add_backend(const std::string& game, const std::string& workload, const std::string& name,
                   bench::Solver<Problem, Solution> solve, StartGpu start_gpu = nullptr) {
    add(game, workload, {name, std::move(solve), std::move(start_gpu)});
  }

  /// Runs the command in `main`'s arguments, and returns its exit status. The harness starts copies
  /// of the program as workers, so `main` must add the same things on every run.
  [[nodiscard]] int run(int argc, const char* const* argv) const;

 private:
  // These throw std::invalid_argument on a name that is unknown or taken.
  void add(bench::Game game);
  void add(const std::string& game, const std::string& workload, bench::AddedBackend backend);

  std::string name_;
  bench::Games games_ = bench::built_in_games();
};

}  // namespace puzzlebench
