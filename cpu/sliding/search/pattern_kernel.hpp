#pragma once

#include <memory>

#include "cpu/common/instruction_set.hpp"
#include "cpu/sliding/ranking/guide.hpp"
#include "cpu/sliding/search/deepening.hpp"
#include "cpu/sliding/tables/heuristic.hpp"

namespace puzzlebench::sliding::detail::patterns {

/// A searcher or a guide refers to the heuristic. Only the catalogue's searcher takes more than the
/// first partition.
struct Kernels {
  std::unique_ptr<Searcher> (*searcher_for)(const Board&, const Heuristic&);
  std::unique_ptr<Searcher> (*catalogue_searcher_for)(const Board&, const Heuristic&);
  std::unique_ptr<Guide> (*guide_for)(const Board&, const Heuristic&);
  /// How far one pattern is from home.
  int (*distance_of)(const Board&, const Heuristic&, const Catalogue::Pattern&);
};

PUZZLEBENCH_DECLARE_KERNELS_UP_TO(avx512, Kernels)

}  // namespace puzzlebench::sliding::detail::patterns
