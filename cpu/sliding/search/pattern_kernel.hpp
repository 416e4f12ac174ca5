#pragma once

#include <array>
#include <memory>
#include <vector>

#include "cpu/common/instruction_set.hpp"
#include "cpu/sliding/anytime/beam.hpp"
#include "cpu/sliding/search/deepening.hpp"
#include "cpu/sliding/tables/heuristic.hpp"

namespace puzzlebench::sliding::detail::patterns {

/// How far each pattern is from home: on the board, and on its reflection if that has the same
/// goal.
using Distances = std::vector<std::array<int, max_patterns>>;

/// A searcher or a guide refers to the heuristic. Only the catalogue's searcher takes more than the
/// first partition.
struct Kernels {
  std::unique_ptr<Searcher> (*searcher_for)(const Board&, const Heuristic&);
  std::unique_ptr<Searcher> (*catalogue_searcher_for)(const Board&, const Heuristic&);
  std::unique_ptr<Guide> (*guide_for)(const Board&, const Heuristic&);
  Distances (*distances_of)(const Board&, const Heuristic&);
};

PUZZLEBENCH_DECLARE_KERNELS(Kernels)

}  // namespace puzzlebench::sliding::detail::patterns
