#include "bench/workloads/brainvita_puzzle.hpp"

#include "cpu/brainvita/drawing.hpp"
#include "cpu/brainvita/generate.hpp"
#include "cpu/brainvita/setup.hpp"
#include "cpu/common/units.hpp"
#include "kernels/random.hpp"

namespace puzzlebench::bench {
namespace {

/// A board of a random shape, full but for one or two holes.
brainvita::Puzzle random_puzzle(const Case& spec, const std::string& cells) {
  if (spec.input || spec.option("board") || spec.options.contains("hole") || spec.option("finish"))
    throw InputError("cells makes a board of its own, so it takes only lattice and seed");
  const brainvita::Board board = random_board(
      brainvita::lattice_names.parse(spec.option("lattice").value_or("square")),
      static_cast<int>(parse_count(cells, "cells", 1, brainvita::max_cells)), spec.seed());
  Random random(spec.seed(), 1);
  brainvita::Cells pegs = board.all_cells();
  for (int hole = 0; hole < 2 && popcount(pegs) > 1; ++hole)
    pegs &= ~bit(static_cast<int>(random.below(board.size())));
  return {board, pegs, std::nullopt};
}

}  // namespace

brainvita::Puzzle puzzle_of(const Case& spec) {
  if (const auto cells = spec.option("cells")) return random_puzzle(spec, *cells);
  brainvita::Setup setup;
  if (spec.input)
    setup.drawing = TextFile::read(spec.folder / *spec.input, brainvita::max_drawing_bytes);
  setup.board = spec.option("board");
  setup.lattice = spec.option("lattice");
  setup.finish = spec.option("finish");
  if (spec.options.contains("hole")) setup.holes = spec.options.at("hole");
  return make_puzzle(setup);
}

Question question_about(const Case& spec, const brainvita::Puzzle& puzzle,
                        std::vector<std::string> keys) {
  keys.emplace_back("finish");
  if (spec.is_passed_as_given()) keys.insert(keys.end(), {"lattice", "hole"});
  return {spec.command_with(keys), draw(puzzle.board, puzzle.start)};
}

}  // namespace puzzlebench::bench
