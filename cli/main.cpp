#include "cli/program.hpp"

int main(int argc, char** argv) {
  const auto games = puzzlebench::bench::built_in_games();
  return puzzlebench::cli::run_program(argc, argv, workloads_of(games), games);
}
