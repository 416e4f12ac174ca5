#pragma once

#include <array>
#include <cstdint>

#include <hwy/highway.h>

#include "cpu/sliding/tables/heuristic.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA {

namespace hn = hwy::HWY_NAMESPACE;

/// Tells the moves that neither a wall nor the pruner stops.
class MoveFilter {
 public:
  MoveFilter(Shape shape, const Heuristic& heuristic)
      : pruner_(reinterpret_cast<const PrunerState*>(heuristic.pruner.bytes.data())) {
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (int move = 0; move < move_count; ++move) {
        if (shape.neighbour(cell, move) >= 0) legal_[cell] |= static_cast<std::uint8_t>(bit(move));
      }
    }
  }

  /// A bit for each.
  [[nodiscard]] HWY_INLINE unsigned open_moves(std::uint32_t state, unsigned blank) const {
    constexpr hn::FixedTag<std::uint32_t, move_count> tag;
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, hn::Eq(hn::LoadU(tag, pruner_[state].data()), hn::Set(tag, refused)),
                      bits.data());
    return legal_[blank] & ~unsigned{bits[0]};
  }

  /// The pruner's next state, which it starts to fetch.
  [[nodiscard]] HWY_INLINE std::uint32_t after(std::uint32_t state, unsigned move) const {
    const std::uint32_t next = pruner_[state][move];
    __builtin_prefetch(pruner_ + next);
    return next;
  }

 private:
  const PrunerState* pruner_;
  std::array<std::uint8_t, max_table_cells> legal_{};
};

}  // namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
