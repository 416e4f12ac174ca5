#pragma once

#include <memory>

#include "cpu/common/instruction_set.hpp"
#include "cpu/sliding/anytime/beam.hpp"
#include "cpu/sliding/search/deepening.hpp"
#include "cpu/sliding/tables/heuristic.hpp"

namespace puzzlebench::sliding::detail::patterns {

struct Kernels {
  // The searcher and the guide refer to the heuristic.
  std::unique_ptr<Searcher> (*searcher_for)(const Board&, const Heuristic&);
  std::unique_ptr<Guide> (*guide_for)(const Board&, const Heuristic&);
};

PUZZLEBENCH_DECLARE_KERNELS(Kernels)

}  // namespace puzzlebench::sliding::detail::patterns
