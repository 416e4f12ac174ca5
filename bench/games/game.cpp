#include "bench/games/game.hpp"

namespace puzzlebench::bench {

Workload workload_of(const std::string& game, const Synopsis& synopsis) {
  Workload workload{game, synopsis.name, synopsis.work_unit, {}, synopsis.algorithms};
  workload.speaks_text = synopsis.reads_answers;
  if (!synopsis.size_option.empty()) workload.size_option = synopsis.size_option;
  workload.synopsis = &synopsis;
  for (const Option& row : synopsis.all_options()) {
    if ((row.uses & use::suite) == 0 || row.name == "algorithm") continue;
    if (std::ranges::count(workload.options, row.name) == 0) workload.options.push_back(row.name);
    if ((row.uses & use::solve) == 0) workload.generator_options.push_back(row.name);
  }
  return workload;
}

}  // namespace puzzlebench::bench
