// Rank 0 alone reads the flags and the board and prints, so that each is done once. It hands each
// job to the other ranks, which wait for it.
#include <optional>
#include <vector>

#include "bench/games/brainvita_puzzle.hpp"
#include "bench/games/game.hpp"
#include "cli/commands.hpp"
#include "cli/mpi/mpi_team.hpp"
#include "cli/program.hpp"
#include "cli/solver_host.hpp"

namespace puzzlebench::cli {
namespace {

using brainvita::Puzzle;
using Words = brainvita::Team::Words;

Words job_as_words(const Puzzle& puzzle, Arguments::Values options) {
  options.erase("algorithm");  // Rank 0 chooses it.
  if (options.contains("store"))
    options["store"] = {std::filesystem::absolute(options["store"][0])};
  bench::Record job{{"lattice", puzzle.board.lattice()},
                    {"start", puzzle.start},
                    {"pattern", puzzle.pattern},
                    {"options", options}};
  for (const brainvita::Point point : puzzle.board.points())
    job["points"].push_back({point.row, point.col});
  if (puzzle.finish) job["finish"] = *puzzle.finish;
  const std::vector<std::uint8_t> bytes = bench::Record::to_cbor(job);  // A path need not be UTF-8.
  return {bytes.begin(), bytes.end()};
}

/// Unless the user sets a limit, the ranks of one machine share its free memory.
brainvita::Enumeration take_part(MpiTeam& team, const Puzzle& puzzle, const Arguments& options,
                                 Control control) {
  brainvita::EnumerateOptions settings = enumerate_options(options, SolverHost(options).variant);
  settings.team = &team;
  if (!options.has("memory-limit")) control.memory_limit /= team.ranks_on_this_machine();
  if (team.rank() > 0) control.on_progress = nullptr;
  return enumerate(puzzle, settings, control);
}

void follow(MpiTeam& team, const Words& words) {
  const auto job = bench::Record::from_cbor(std::vector<std::uint8_t>(words.begin(), words.end()));
  std::vector<brainvita::Point> points;
  for (const bench::Record& point : job["points"]) points.push_back({point[0], point[1]});
  Puzzle puzzle{{job["lattice"], points}, job["start"], std::nullopt, job["pattern"]};
  if (job.contains("finish")) puzzle.finish = job["finish"].get<int>();
  const Arguments options(bench::brainvita_enumerate().synopsis->all_options(), use::solve,
                          job["options"].get<Arguments::Values>());
  SolverHost host(options);
  host.time_limit_s.reset();  // Rank 0 keeps the time, and ends the others.
  bench::Timing timing;
  host.run(timing, [&](const Control& control) { take_part(team, puzzle, options, control); });
}

ExitCode run_rank(MpiTeam& team, int argc, const char* const* argv) {
  Words job;
  const auto lead = [&](const Puzzle& puzzle, const bench::SolverCall& call) {
    job = team.gather(job_as_words(puzzle, call.options.given()));
    return take_part(team, puzzle, call.options, call.control);
  };
  bench::Workload workload = bench::brainvita_enumerate();
  workload.open = [&lead, open = workload.open](bench::Request request) {
    auto batch = open(std::move(request));
    bench::solve_with<Puzzle, brainvita::Enumeration>(*batch, lead);
    return batch;
  };
  const ExitCode code = run_and_explain([&] {
    if (team.rank() == 0) {
      return Command::parse_and_run("puzzlebench-mpi", argc, argv, [&](const Command& program) {
        const Command game = program.group("brainvita", "Peg solitaire");
        add_game_commands(game, workload);
        add_brainvita_status(game);
      });
    }
    for (job = team.gather({}); !job.empty(); job = team.gather({})) follow(team, job);
    return ExitCode::answered;
  });
  // After a job, the others may be waiting for a rank that failed. Else they wait for the next job.
  if (!job.empty() && code != ExitCode::answered && team.size() > 1)
    MpiTeam::abort(static_cast<int>(code));
  if (team.rank() == 0) job = team.gather({});
  return code;
}

}  // namespace
}  // namespace puzzlebench::cli

int main(int argc, char** argv) {
  using namespace puzzlebench::cli;  // NOLINT(google-build-using-namespace)
  return static_cast<int>(run_and_explain([&] {
    MpiTeam team(argc, argv);
    return run_rank(team, argc, argv);
  }));
}
