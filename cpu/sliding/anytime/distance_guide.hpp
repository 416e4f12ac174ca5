#pragma once

#include <memory>

#include "cpu/sliding/anytime/beam.hpp"

namespace puzzlebench::sliding::detail {

/// A guide that needs no table, for a board within its frame.
[[nodiscard]] std::unique_ptr<Guide> guide_by_distances(const Board& board, int blank_home);

}  // namespace puzzlebench::sliding::detail
