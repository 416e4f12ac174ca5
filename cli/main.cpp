#include "cli/program.hpp"

int main(int argc, char** argv) {
  return puzzlebench::cli::run_program(argc, argv, puzzlebench::bench::built_in_games());
}
