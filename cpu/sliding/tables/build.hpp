// A pattern database gives, for every way in which some tiles and the blank's region can lie, the
// fewest slides of those tiles that bring them home. Tables for disjoint tiles add up (Korf and
// Felner, 2002).
//
// A slide changes that distance by exactly one, so a search that knows it needs only bit 1 of the
// next (Clausecker and Reinefeld, 2019). That bit is all that is stored, as layout.hpp says.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cpu/common/control.hpp"
#include "cpu/common/page_buffer.hpp"
#include "cpu/sliding/tables/layout.hpp"

namespace puzzlebench::sliding::detail {

/// Builds the tables of patterns with one number of tiles, by breadth-first search.
class TableBuilder {
 public:
  TableBuilder(const Cohorts& cohorts, const Orders& orders);

  /// What building takes besides the table itself, with room to spare.
  [[nodiscard]] static double working_bytes(const Cohorts& cohorts, const Orders& orders);

  [[nodiscard]] PageBuffer build(CellMask tiles, const Control& control, int blank_home = 0) const;

 private:
  /// One block of orders, a bit each.
  struct alignas(16) Block {
    std::uint64_t low = 0;
    std::uint64_t high = 0;

    void operator|=(Block other) {
      low |= other.low;
      high |= other.high;
    }
    [[nodiscard]] bool empty() const { return (low | high) == 0; }
  };
  /// A slide into a cohort.
  struct Edge {
    std::uint32_t source : 26;
    std::uint32_t shift : 6;
  };
  struct BlockMove {
    std::uint16_t source;
    std::uint16_t target;
    std::uint16_t inner_shift;
  };
  struct ShiftPlan {
    std::vector<BlockMove> whole;
    std::vector<BlockMove> reordered;
  };
  static constexpr std::size_t used_bytes = 15;
  /// Where the bits of each byte of a block go.
  using ByteImages = std::array<std::array<Block, 256>, used_bytes>;

  class Search;

  void add_shifted(const Block* source, unsigned shift, Block* target) const;

  const Cohorts& cohorts_;
  const Orders& orders_;
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> first_edges_;  ///< By cohort, and one more.
  std::array<std::vector<std::uint32_t>, 2> by_parity_;
  std::array<ShiftPlan, Orders::shift_count> plans_;
  std::vector<ByteImages> byte_images_;  ///< By inner shift.
};

}  // namespace puzzlebench::sliding::detail
