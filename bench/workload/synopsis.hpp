#pragma once

#include <string>
#include <vector>

#include "bench/workload/options.hpp"

namespace puzzlebench::bench {

/// With this hidden flag, a command whose back end cannot take its input ends with that status.
/// Status 3 then means a lack of memory or of threads, as it does for a worker.
inline constexpr const char* for_harness_flag = "exit-4-if-unavailable";
inline constexpr int exit_if_unavailable = 4;

// NOLINTBEGIN(readability-redundant-member-init): a description names only the members that it
// needs.
/// What a workload says of itself before it has any input.
struct Synopsis {
  std::string name = "solve";  ///< Of the workload, and of the command that runs it.
  std::string help{};
  /// A game has the commands `verify` and `generate` from the workload that gives their help.
  std::string verify_help{};
  std::string generate_help{};
  std::string instance = "puzzle";  ///< What one problem of a batch is called in a message.
  std::string work_unit = "puzzles";
  /// The game's own rows. One that is named as a common row is, such as `time-limit`, replaces it.
  Options options{};
  std::vector<std::string> algorithms{};  ///< Besides `auto`.
  /// Those of them whose answer need not be the best, in a game whose others find the best.
  std::vector<std::string> inexact_algorithms{};
  bool has_devices = false;  ///< Whether `thrust` and `cuda` can run it.
  /// A case that has no input file must give this option, and its problems are then generated. If
  /// it is empty, the options alone make a problem, and `read` is called without a file.
  std::string generated_by{};
  std::string size_option = generated_by;  ///< The one that `--sizes` sets.
  std::string count_option{};              ///< The one that says how many problems to generate.
  std::string pick_option{};   ///< The one that lists which of the input's problems to keep.
  std::string input_option{};  ///< The one that names a problem, in place of FILE.
  /// The one that lists the words of a program whose moves the command referees, turn by turn.
  std::string referee_option{};
  /// In a file of expected numbers, a column of this name holds them, as one named `answer` does.
  std::string answer_column = "answer";
  bool reads_answers = true;  ///< Whether it can judge what another program prints.
  /// Whether one process is given all of a case's problems, or else each file or generated problem.
  bool takes_batches = false;
  /// Whether Ctrl-C ends the search and prints the best answer so far.
  bool is_anytime = false;
  std::string anytime_algorithm{};  ///< In a game that is not, the one algorithm that is.
  /// Whether `verify` takes any number of answers to a problem that comes alone.
  bool takes_many_answers = false;
  std::size_t max_answer_bytes = std::size_t{64} << 20U;
  /// Whether one answer is several rows of CSV, so that a batch's need the column `instance`.
  bool answers_are_tables = false;
  std::string csv_line_end = "\r\n";

  /// The game's own rows, and then those that every game has.
  [[nodiscard]] Options all_options(const std::vector<std::string>& added_backends = {}) const;
  /// The names of those that have any of these `uses`, each once.
  [[nodiscard]] std::vector<std::string> option_names(unsigned uses) const;
};
// NOLINTEND(readability-redundant-member-init)

}  // namespace puzzlebench::bench
