// Uses the library as release 81f56ed had it. Do not change this to suit a later one.
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>

#include "bench/report/tables.hpp"
#include "bench/report/wording.hpp"
#include "bench/workloads/brainvita.hpp"
#include "bench/workloads/brainvita_puzzle.hpp"
#include "bench/workloads/holmes.hpp"
#include "bench/workloads/samegame.hpp"
#include "bench/workloads/sliding.hpp"
#include "bench/workloads/twice_largest.hpp"
#include "bench/workloads/zuma.hpp"
#include "cpu/brainvita/enumerate.hpp"
#include "cpu/brainvita/setup.hpp"
#include "cpu/brainvita/solutions.hpp"
#include "cpu/common/device.hpp"
#include "cpu/holmes/claims.hpp"
#include "cpu/holmes/generate.hpp"
#include "cpu/holmes/solve.hpp"
#include "cpu/samegame/rollouts.hpp"
#include "cpu/samegame/solve.hpp"
#include "cpu/samegame/verify.hpp"
#include "cpu/sliding/solve.hpp"
#include "cpu/twice_largest/solve.hpp"
#include "cpu/zuma/solve.hpp"

namespace puzzlebench {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(std::string("the released API changed: ") + what);
}

void use_solvers() {
  const brainvita::Puzzle triangle = brainvita::named_puzzle("triangle15");
  require(
      unique_positions(
          enumerate(triangle, {Backend::thrust, brainvita::Algorithm::dense, {}}).table) == 1544,
      "enumerate");
  require(count(triangle, /*with_games=*/false).solutions == "29760", "count");
  const samegame::Board board = samegame::random_board(5, 5, 3, samegame::Rules::standard, 1);
  require(!fault_in(board, samegame::solve(board).game), "samegame");
  require(rollouts(board, 9, 1) == rollouts(board, 9, 1, Backend::thrust), "rollouts");
  require(sliding::solve(sliding::Board({3, 3}, {1, 2, 3, 4, 0, 5, 7, 8, 6})).moves == "RD",
          "sliding");
  require(fault_in(holmes::Claim{{}, {}, -1, {}, {}}, holmes::solve(holmes::hard_game(30, 1)))
              .has_value(),
          "holmes");
  require(zuma::solve(zuma::Puzzle("WWRRBBWW", "WRBRW", zuma::Rules::cascade)).insertions() == 2,
          "zuma");
  require(twice_largest::solve(std::vector<std::int64_t>{3, 6, 1}) == 1, "twice largest");
}

void use_pipelines() {
  device::RolloutTask task;
  task.count = 5;
  std::uint64_t played = 0;
  Device(Backend::thrust)
      .run({}, "rollouts", [&](device::Pipelines& pipelines, const device::Call& call) {
        played = pipelines.rollouts(task, call).totals.count +
                 device::on_thrust::open(0)->rollouts(task, call).totals.count;
      });
  require(played == 10, "pipelines");
}

class OwnTrial final : public bench::TrialOf<int> {
 public:
  OwnTrial(const bench::Case& spec, const bench::Variant& /*variant*/)
      : cells_(puzzle_of(spec).board.size()) {}

 protected:
  [[nodiscard]] int result(const Control& /*control*/) const override { return cells_; }
  [[nodiscard]] bench::Outcome verify(const int& cells) const override {
    return {std::to_string(cells), "", bench::VerifiedBy::none, std::nullopt, "", 1};
  }

 private:
  int cells_;
};

void use_harness() {
  bench::Catalogue catalogue{bench::brainvita_enumerate(), bench::samegame_solve(),
                             bench::sliding_solve(),       bench::holmes_solve(),
                             bench::zuma_solve(),          bench::twice_largest_solve()};
  catalogue.push_back({"brainvita", "cells", "boards", {"board"}, {}, bench::load_trial<OwnTrial>});
  const auto answer_of = [&](const std::string& workload) {
    bench::Case spec;
    spec.game = "brainvita";
    spec.workload = workload;
    spec.options["board"] = {"triangle15"};
    const auto trial = workload_for(catalogue, spec).load(spec, {});
    trial->reset(1);
    trial->solve({});
    return trial->check(0).answer;
  };
  require(answer_of("enumerate") == "1544" && answer_of("cells") == "15", "workloads");
  require(bench::format_backend({Backend::cpu, "auto", 2}) == "cpu 2t", "wording");
  require(to_csv(bench::summary_table({})).starts_with("schema,suite,case"), "tables");
}

}  // namespace
}  // namespace puzzlebench

int main() {
  try {
    puzzlebench::use_solvers();
    puzzlebench::use_pipelines();
    puzzlebench::use_harness();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
