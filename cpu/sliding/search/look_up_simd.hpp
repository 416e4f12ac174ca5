// Follows one pattern's tiles through its table, a slide at a time.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include <hwy/highway.h>

#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/tables/heuristic.hpp"
#include "cpu/sliding/tables/layout.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA {

/// Where one pattern's tiles are.
struct Part {
  CellMask taken;
  std::uint16_t block;  ///< With `place`, their order.
  std::uint8_t place;
  std::uint8_t distance;  ///< To home. The table gives it modulo 4.
};

/// A tile's move into the blank.
struct Slide {
  Slide() = default;
  Slide(int from_cell, int to_cell)
      : cells(cell_bit(from_cell) | cell_bit(to_cell)),
        before_from(cell_bit(from_cell) - 1),
        before_to((cell_bit(to_cell) - 1) & ~cells),
        from(from_cell) {}

  /// What it does to the order of a pattern that takes these cells.
  [[nodiscard]] HWY_INLINE unsigned shift_within(CellMask taken) const {
    return Orders::shift_between(popcount(taken & before_from), popcount(taken & before_to));
  }

  CellMask cells = 0;
  CellMask before_from = 0;
  CellMask before_to = 0;  ///< Without the cell that the tile leaves.
  int from = 0;
};

/// An entry's bit, which may still be on its way to the cache.
struct Entry {
  const std::uint8_t* byte;
  std::uint8_t bit;

  [[nodiscard]] HWY_INLINE unsigned read() const { return (*byte >> bit) & 1U; }
};

/// Sets the distance of a part that has just slid. Returns 1 if that took the tiles further from
/// home, and 0 if nearer. One more and one less than a number differ in bit 1.
template <class AnyPart>
HWY_INLINE unsigned finish_slide(AnyPart& part, Entry entry) {
  const unsigned nearer = part.distance - 1U;
  const unsigned further = entry.read() ^ ((nearer >> 1U) & 1U);
  part.distance = static_cast<decltype(part.distance)>(nearer + (2 * further));
  return further;
}

class Table {
 public:
  Table() = default;
  explicit Table(const PatternTable& pattern)
      : cohorts_(pattern.cohorts.get()),
        orders_(pattern.orders.get()),
        bits_(reinterpret_cast<const std::uint8_t*>(pattern.bits.bytes.data())),
        row_bytes_(static_cast<std::uint32_t>(row_bytes(*pattern.cohorts))),
        tiles_(pattern.tiles) {}

  [[nodiscard]] HWY_INLINE Orders::Order order_after(const Part& before, const Slide& slide) const {
    return orders_->shifted({before.block, before.place}, slide.shift_within(before.taken));
  }

  /// Sets all of `after` but its distance, and starts to fetch the entry that gives that.
  [[nodiscard]] HWY_INLINE Entry start_slide(const Part& before, const Slide& slide,
                                             Part& after) const {
    const CellMask taken = before.taken;
    const Orders::Order order = order_after(before, slide);
    const Entry entry = entry_of(taken ^ slide.cells, order, slide.from);
    __builtin_prefetch(entry.byte);
    after = {taken ^ slide.cells, order.block, order.place, before.distance};
    return entry;
  }

  [[nodiscard]] Part locate(const std::vector<Tile>& tiles, int blank) const {
    CellMask taken = 0;
    Orders::Sequence sequence{};
    for (int cell = 0; cell < std::ssize(tiles); ++cell) {
      if (!has_bit(tiles_, tiles[cell])) continue;
      sequence[popcount(taken)] = static_cast<std::uint8_t>(rank_among(tiles_, tiles[cell]));
      taken |= cell_bit(cell);
    }
    const Orders::Order order = orders_->find(sequence);
    return {taken, order.block, order.place,
            static_cast<std::uint8_t>((2 * entry_of(taken, order, blank).read()) +
                                      cohorts_->parity_of(taken ^ tiles_))};
  }

  /// The table gives a distance only modulo 4, so the whole is found by walking home.
  [[nodiscard]] int whole_distance(Part part, int blank, int blank_home = 0) const {
    int steps = 0;
    for (; part.taken != tiles_ || part.block != 0 || part.place != 0 ||
           !has_bit(cohorts_->grid().region_around(tiles_, blank), blank_home);
         ++steps) {
      constexpr int furthest = 1000;
      if (!step_home(part, blank) || steps > furthest)
        throw std::runtime_error("a pattern table leads nowhere");
    }
    return steps;
  }

 private:
  [[nodiscard]] HWY_INLINE Entry entry_of(CellMask taken, Orders::Order order, int blank) const {
    const std::uint32_t cohort = cohorts_->find(taken, blank);
    return {bits_ + (std::size_t{Orders::number_of(order)} * row_bytes_) + (cohort / 8),
            static_cast<std::uint8_t>(cohort % 8)};
  }

  bool step_home(Part& part, int& blank) const {
    constexpr std::size_t most_slides = std::size_t{move_count} * max_pattern_tiles;
    std::array<Part, most_slides> parts;
    std::array<Entry, most_slides> entries;
    std::size_t count = 0;
    cohorts_->for_each_slide(part.taken, cohorts_->grid().region_around(part.taken, blank),
                             [&](int from, int to) {
                               entries[count] = start_slide(part, {from, to}, parts[count]);
                               ++count;
                             });
    for (std::size_t i = 0; i < count; ++i) {
      if (finish_slide(parts[i], entries[i]) != 0) continue;
      blank = lowest_bit(part.taken & ~parts[i].taken);
      part = parts[i];
      return true;
    }
    return false;
  }

  const Cohorts* cohorts_ = nullptr;
  const Orders* orders_ = nullptr;
  const std::uint8_t* bits_ = nullptr;
  std::uint32_t row_bytes_ = 0;
  CellMask tiles_ = 0;
};

struct LocatedPattern {
  Part part;
  int distance;  ///< The whole of it.
};

/// Finds one pattern of a catalogue in its table, under its symmetry.
[[nodiscard]] inline LocatedPattern locate_pattern(const Board& board, const Heuristic& heuristic,
                                                   const Catalogue::Pattern& pattern) {
  const auto image = [&](int cell) { return image_of(board.shape(), pattern.symmetry, cell); };
  std::vector<Tile> homes(board.shape().cells());
  for (int cell = 0; cell < std::ssize(homes); ++cell)
    homes[image(cell)] =
        static_cast<Tile>(image(home_of(board.tiles()[cell], heuristic.blank_home)));
  const Table table(heuristic.tables[pattern.table]);
  const Part part = table.locate(homes, image(board.blank()));
  return {part, table.whole_distance(part, image(board.blank()), heuristic.blank_home)};
}

/// View 0 is the board as it is, and view 1 the board reflected in its diagonal.
[[nodiscard]] HWY_INLINE int cell_in_view(Shape shape, unsigned view, int cell) {
  return view == 0 ? cell : image_of(shape, transposes, cell);
}

/// The slide that takes the blank `from` one cell `to` another.
[[nodiscard]] HWY_INLINE Slide slide_in_view(Shape shape, unsigned view, int from, int to) {
  return {cell_in_view(shape, view, to), cell_in_view(shape, view, from)};
}

template <std::size_t Patterns>
[[nodiscard]] HWY_INLINE unsigned pattern_that_slides(const std::array<Part, Patterns>& parts,
                                                      const Slide& slide) {
  unsigned pattern = 0;
  for (unsigned i = 1; i < Patterns; ++i) pattern += (parts[i].taken & slide.cells) != 0 ? i : 0;
  return pattern;
}

/// A position. `Patterns` is at least the number of tables.
template <std::size_t Patterns, unsigned Views>
using Parts = std::array<std::array<Part, Patterns>, Views>;

/// A board, found in the tables.
template <std::size_t Patterns, unsigned Views>
struct Located {
  Located(const Board& board, const Heuristic& heuristic) {
    const Shape shape = board.shape();
    std::vector<Tile> tiles(shape.cells());
    for (unsigned view = 0; view < Views; ++view) {
      for (int cell = 0; cell < shape.cells(); ++cell) {
        tiles[cell_in_view(shape, view, cell)] = static_cast<Tile>(
            cell_in_view(shape, view, home_of(board.tiles()[cell], heuristic.blank_home)));
      }
      const int blank = cell_in_view(shape, view, board.blank());
      for (std::size_t i = 0; i < heuristic.patterns().size(); ++i) {
        tables[i] = Table(heuristic.patterns()[i]);
        Part& part = parts[view][i] = tables[i].locate(tiles, blank);
        const int distance = tables[i].whole_distance(part, blank, heuristic.blank_home);
        part.distance = static_cast<std::uint8_t>(distance);
        estimates[view] += distance;
      }
    }
  }

  std::array<Table, Patterns> tables;
  Parts<Patterns, Views> parts{};
  std::array<int, Views> estimates{};
};

}  // namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
