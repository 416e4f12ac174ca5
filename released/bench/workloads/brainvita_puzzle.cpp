#include "bench/workloads/brainvita_puzzle.hpp"

#include "bench/games/brainvita_puzzle.hpp"
#include "cpu/brainvita/drawing.hpp"

namespace puzzlebench::bench {

brainvita::Puzzle puzzle_of(const Case& spec) {
  const Options rows = Synopsis{.options = puzzle_options()}.all_options();
  Arguments::Values given = spec.options;
  std::erase_if(given, [&](const auto& entry) {
    return std::ranges::count(rows, entry.first, &Option::name) == 0;
  });
  return read_puzzle({rows, use::suite, given},
                     spec.input ? InputFile(spec.folder / *spec.input) : std::nullopt, {});
}

Question question_about(const Case& spec, const brainvita::Puzzle& puzzle,
                        std::vector<std::string> keys) {
  keys.emplace_back("finish");
  if (spec.is_passed_as_given()) keys.insert(keys.end(), {"lattice", "hole"});
  return {spec.command_with(keys), draw(puzzle.board, puzzle.start)};
}

}  // namespace puzzlebench::bench
