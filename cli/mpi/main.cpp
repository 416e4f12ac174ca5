// Rank 0 alone reads the flags and the board and prints, so that each is done once. It hands each
// job to the other ranks, which wait for it.
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <sched.h>

#include "bench/games/brainvita_puzzle.hpp"
#include "bench/workload/description.hpp"
#include "cli/commands.hpp"
#include "cli/mpi/mpi_team.hpp"
#include "cli/program.hpp"
#include "cli/solver_host.hpp"
#include "cpu/common/open_device.hpp"
#include "cpu/common/thread_pool.hpp"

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

/// The processors that this process may run on, as a name.
std::string own_processors() {
  cpu_set_t set{};
  if (sched_getaffinity(0, sizeof(set), &set) != 0) return "unknown";
  return {reinterpret_cast<const char*>(&set), sizeof(set)};
}

/// Unless the user says otherwise, ranks share out what they have in common: a machine's memory, a
/// GPU's, and the processors that the launcher has not divided between them.
brainvita::Enumeration take_part(MpiTeam& team, const Puzzle& puzzle, const Arguments& options,
                                 Control control) {
  const bench::Variant variant = SolverHost(options).variant;
  brainvita::EnumerateOptions settings = enumerate_options(options, variant);
  settings.team = &team;
  const std::optional<device::Gpu> gpu = control.device ? control.device->gpu() : std::nullopt;
  const std::size_t on_memory = team.ranks_sharing(gpu ? gpu->bus_id : "");
  const auto on_processors = static_cast<int>(team.ranks_sharing(own_processors()));
  if (control.device && !options.has("memory-limit"))
    control.memory_limit = control.device->usable_bytes();
  if (!options.has("memory-limit")) control.memory_limit /= on_memory;
  if (team.rank() > 0) control.on_progress = nullptr;
  brainvita::Enumeration found;
  with_threads(
      options.has("threads") ? variant.threads : std::max(1, variant.threads / on_processors),
      [&] { found = enumerate(puzzle, settings, control); });
  return found;
}

void follow(MpiTeam& team, const Words& words) {
  const auto job = bench::Record::from_cbor(std::vector<std::uint8_t>(words.begin(), words.end()));
  std::vector<brainvita::Point> points;
  for (const bench::Record& point : job["points"]) points.push_back({point[0], point[1]});
  Puzzle puzzle{{job["lattice"], points}, job["start"], std::nullopt, job["pattern"]};
  if (job.contains("finish")) puzzle.finish = job["finish"].get<int>();
  const Options rows = bench::brainvita_enumerate().synopsis->all_options();
  auto values = job["options"].get<Arguments::Values>();
  if (const Arguments given(rows, use::solve, values);
      SolverHost(given).variant.backend == Backend::cuda) {
    // A machine's ranks take its GPUs in turn, from the one that --device names.
    values["device"] = {
        std::to_string((given.count<int>("device") + team.rank_on_this_machine()) % count_gpus())};
  }
  const Arguments options(rows, use::solve, values);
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
  workload.make = [&lead, make = workload.make](bench::Request request) {
    request.solver = bench::Solver<Puzzle, brainvita::Enumeration>(lead);
    return make(std::move(request));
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
