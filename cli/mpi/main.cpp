// Rank 0 alone reads the flags and the board and prints, so that each is done once. It hands the
// job to the other ranks, which wait for it.
#include <optional>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/brainvita.hpp"
#include "cli/mpi/mpi_team.hpp"
#include "cli/program.hpp"
#include "cli/solver_flags.hpp"

namespace puzzlebench::cli {
namespace {

using brainvita::EnumerateOptions;
using brainvita::Puzzle;
using Words = brainvita::Team::Words;

Words job_as_words(const Puzzle& puzzle, const EnumerateOptions& options,
                   const SolverFlags& flags) {
  nlohmann::json job{{"lattice", puzzle.board.lattice()}, {"start", puzzle.start}};
  for (const brainvita::Point point : puzzle.board.points())
    job["points"].push_back({point.row, point.col});
  const auto add = [&](const char* key, const auto& value) {
    if (value) job[key] = *value;
  };
  add("finish", puzzle.finish);
  add("max_blanks", options.max_blanks);
  add("backend", flags.backend);
  add("device", flags.device);
  add("threads", flags.threads);
  add("memory_limit", flags.memory_limit);
  if (options.store) job["store"] = absolute(*options.store).string();
  const std::vector<std::uint8_t> bytes =
      nlohmann::json::to_cbor(job);  // A path need not be UTF-8.
  return {bytes.begin(), bytes.end()};
}

/// Unless the user sets a limit, the ranks of one machine share its free memory.
brainvita::Enumeration take_part(MpiTeam& team, const Puzzle& puzzle, EnumerateOptions options,
                                 const SolverFlags& flags, Control control) {
  options.team = &team;
  if (!flags.memory_limit) control.memory_limit /= team.ranks_on_this_machine();
  return enumerate(puzzle, options, control);
}

ExitCode follow(MpiTeam& team, const Words& words) {
  const auto job = nlohmann::json::from_cbor(std::vector<std::uint8_t>(words.begin(), words.end()));
  const auto take = [&]<class Value>(const char* key, std::optional<Value>& value) {
    if (job.contains(key)) value = job[key].get<Value>();
  };
  std::vector<brainvita::Point> points;
  for (const nlohmann::json& point : job["points"]) points.push_back({point[0], point[1]});
  Puzzle puzzle{{job["lattice"], points}, job["start"], std::nullopt};
  take("finish", puzzle.finish);
  SolverFlags flags;
  take("backend", flags.backend);
  take("device", flags.device);
  take("threads", flags.threads);
  take("memory_limit", flags.memory_limit);
  const SolverSettings settings(flags);
  EnumerateOptions options{settings.backend, brainvita::Algorithm::frontier, std::nullopt};
  take("max_blanks", options.max_blanks);
  if (job.contains("store")) options.store = job["store"].get<std::string>();
  settings.run("", [&](Control control) {
    control.on_progress = nullptr;
    take_part(team, puzzle, options, flags, control);
  });
  return ExitCode::answered;
}

ExitCode run_rank(MpiTeam& team, int argc, const char* const* argv) {
  Words job;
  const Enumerator lead = [&](const Puzzle& puzzle, const EnumerateOptions& options,
                              const SolverFlags& flags, const Control& control) {
    job = team.gather(job_as_words(puzzle, options, flags));
    return take_part(team, puzzle, options, flags, control);
  };
  const ExitCode code = run_and_explain([&] {
    if (team.rank() == 0) {
      return Command::parse_and_run("puzzlebench-mpi", argc, argv, [&](const Command& program) {
        add_brainvita_levels(program.subcommand("brainvita", "Peg solitaire"), lead);
      });
    }
    job = team.gather({});
    return job.empty() ? ExitCode::answered : follow(team, job);
  });
  // With no job the others must be told so. With one, they may be waiting for a rank that failed.
  if (job.empty() && team.rank() == 0) job = team.gather({});
  if (!job.empty() && code != ExitCode::answered && team.size() > 1)
    MpiTeam::abort(static_cast<int>(code));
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
