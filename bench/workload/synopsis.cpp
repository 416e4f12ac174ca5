#include "bench/workload/synopsis.hpp"

#include <algorithm>

namespace puzzlebench::bench {

Options Synopsis::all_options(const std::vector<std::string>& added_backends) const {
  std::vector<std::string> all_algorithms{"auto"};
  all_algorithms.insert(all_algorithms.end(), algorithms.begin(), algorithms.end());
  std::vector<std::string> backends{"cpu", "reference"};
  if (has_devices) backends.insert(backends.end(), {"thrust", "cuda"});
  backends.insert(backends.end(), added_backends.begin(), added_backends.end());

  const Options common{
      option::text("FILE", "", "The input (default: standard input)", use::solve | use::verify),
      option::text("ANSWER", "", "As solve prints it (default: standard input)", use::verify),
      option::choice("backend", backends, "The back end", use::solve),
      option::device(),
      option::choice("algorithm", all_algorithms, "The algorithm", use::solving),
      option::text("instruction-set", "NAME",
                   "For cpu: portable, sse4, avx2 or avx512 (default: the best here)",
                   use::solving),
      option::count("seed", 0, UINT64_MAX, "The same seed gives the same problems", use::generating,
                    0),
      option::count("seed", 0, UINT64_MAX, "For an algorithm that is random", use::solve, 0),
      option::threads(),
      option::seconds("time-limit", "Give up after this long", use::solve | use::verify),
      option::bytes("memory-limit", "Such as 512M (default: the free memory)",
                    use::solve | use::verify),
      option::format(),
      option::choice("format", {"text", "json"}, "The output", use::generate),
      option::flag(for_harness_flag, "", use::solve)};
  Options rows = options;
  for (Option row : common) {
    for (const Option& own : options) {
      if (own.name == row.name)
        row.uses &= row.name == "FILE" ? 0 : ~own.uses;  // A game may take no FILE.
    }
    rows.push_back(row);
  }
  return rows;
}

std::vector<std::string> Synopsis::option_names(unsigned uses) const {
  std::vector<std::string> names;
  for (const Option& row : all_options()) {
    if ((row.uses & uses) != 0 && std::ranges::count(names, row.name) == 0)
      names.push_back(row.name);
  }
  return names;
}

}  // namespace puzzlebench::bench
