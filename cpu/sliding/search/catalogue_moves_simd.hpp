// Makes a batch of moves under a catalogue. Each move takes a *look-up* in each view of its node.
// The arithmetic is done in vectors, with a look-up in each lane. The tables are read by plain
// loads, which cost no more than gathers do, and can leave out a move that has been pruned.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include <hwy/highway.h>

#include "cpu/sliding/search/catalogue_nodes_simd.hpp"
#include "cpu/sliding/search/move_filter_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA {

/// A move's look-ups lie side by side in each array.
struct alignas(64) LookUps {
  static constexpr std::size_t most = 1024;

  /// The spare room keeps the arrays from falling in the same sets of the cache.
  template <class Item>
  using Array = std::array<Item, most + 80>;

  Array<std::uint32_t> taken;
  Array<std::uint32_t> notes;
  Array<std::uint32_t> heads;
  Array<std::uint32_t> cells;    ///< Under the symmetry: the tile's, and 256 times the blank's.
  Array<std::uint32_t> orders;   ///< A place among the shifted orders, and then what is there.
  Array<std::uint32_t> further;  ///< 1 if the move leads away from home.

  /// One that is under way. These are in the order in which they were started.
  struct Fetch {
    const Placing* placing;
    const std::uint8_t* row;
    std::uint32_t cohort;     ///< Until that is known, the blank's cell.
    std::uint32_t if_nearer;  ///< The entry that would mean so.

    /// One more and one less than a distance differ in bit 1, which is what a table holds.
    [[nodiscard]] HWY_INLINE std::uint32_t leads_further() const {
      return ((row[cohort / 8] >> (cohort % 8)) ^ if_nearer) & 1U;
    }
  };
  Array<Fetch> fetches;
};

/// A *step* is four times the blank's cell, plus the move.
class MoveMaker {
 public:
  MoveMaker(Shape shape, const Heuristic& heuristic)
      : filter_(shape, heuristic), cohorts_(heuristic.tables[0].cohorts->index()) {
    for (int step = 0; step < move_count * shape.cells(); ++step) {
      const int blank = step / move_count;
      const int tile = shape.neighbour(blank, step % move_count);
      for (unsigned symmetry = 0; tile >= 0 && symmetry < symmetry_count(shape); ++symmetry) {
        images_[step][symmetry] = static_cast<std::uint8_t>(image_of(shape, symmetry, tile));
        images_[step][8 + symmetry] = static_cast<std::uint8_t>(image_of(shape, symmetry, blank));
      }
    }
    for (std::size_t i = 0; i < heuristic.tables.size(); ++i) {
      const PatternTable& table = heuristic.tables[i];
      const CohortIndex index = table.cohorts->index();
      std::vector<std::uint16_t>& shifted = shifted_orders_[popcount(table.tiles)];
      if (shifted.empty()) shifted = table.orders->all_shifted();
      tables_[i] = {reinterpret_cast<const std::uint8_t*>(table.bits.bytes.data()),
                    row_bytes(*table.cohorts), shifted.data(), index.by_high_cells, index.placings};
    }
  }

  [[nodiscard]] HWY_INLINE unsigned open_moves(const Trail& trail) const {
    return filter_.open_moves(trail.pruner_state, trail.blank);
  }

  /// Lists a move's look-ups from `first` on. Each is of the pattern whose tile slides.
  template <std::size_t Views>
  HWY_INLINE void list(const WideNode<Views>& node, unsigned step, LookUps& all,
                       std::size_t first) const {
    const hn::CappedTag<std::uint32_t, Views> tag;
    const hn::Repartition<std::uint8_t, decltype(tag)> byte_tag;
    const auto images = hn::LoadDup128(byte_tag, images_[step].data());
    const auto tile = hn::Set(tag, cell_bit(images_[step][0]));
    for (std::size_t view = 0; view < Views; view += hn::Lanes(tag)) {
      const auto is_odd = hn::TestBit(hn::LoadU(tag, &node.owners[0][view]), tile);
      const auto is_high = hn::TestBit(hn::LoadU(tag, &node.owners[1][view]), tile);
      const auto pick = [&](const auto& rows) HWY_ATTR {
        return hn::IfThenElse(
            is_high,
            hn::IfThenElse(is_odd, hn::LoadU(tag, &rows[3][view]), hn::LoadU(tag, &rows[2][view])),
            hn::IfThenElse(is_odd, hn::LoadU(tag, &rows[1][view]), hn::LoadU(tag, &rows[0][view])));
      };
      const auto notes = pick(node.notes);
      const auto symmetry = hn::And(hn::ShiftRight<note::symmetry_shift>(notes), hn::Set(tag, 7));
      const auto pair = hn::Or(hn::Or(symmetry, hn::ShiftLeft<8>(symmetry)), hn::Set(tag, 0x800));
      hn::StoreU(pick(node.taken), tag, &all.taken[first + view]);
      hn::StoreU(notes, tag, &all.notes[first + view]);
      hn::StoreU(hn::LoadU(tag, &node.heads[view]), tag, &all.heads[first + view]);
      hn::StoreU(hn::TableLookupBytes(images, pair), tag, &all.cells[first + view]);
    }
  }

  /// Slides the tile in each of the look-ups, as if that brought it nearer to home. It works on
  /// whole vectors, and nothing uses the lanes past `count`.
  static HWY_INLINE void slide(LookUps& all, std::size_t count) {
    const hn::CappedTag<std::uint32_t, 16> tag;
    const auto one = hn::Set(tag, 1);
    const auto cell_mask = hn::Set(tag, max_table_cells - 1);
    for (std::size_t i = 0; i < count; i += hn::Lanes(tag)) {
      const auto cells = hn::LoadU(tag, &all.cells[i]);
      const auto from = hn::Shl(one, hn::And(cells, cell_mask));
      const auto to = hn::Shl(one, hn::And(hn::ShiftRight<8>(cells), cell_mask));
      const auto others = hn::Xor(hn::LoadU(tag, &all.taken[i]), from);
      const auto notes = hn::LoadU(tag, &all.notes[i]);
      const auto from_rank = hn::PopulationCount(hn::And(others, hn::Sub(from, one)));
      const auto to_rank = hn::PopulationCount(hn::And(others, hn::Sub(to, one)));
      static_assert(max_pattern_tiles == 8, "Orders::shift_between is done by shifts");
      const auto order = hn::And(notes, hn::Set(tag, UINT16_MAX));
      hn::StoreU(hn::Or(hn::Or(hn::ShiftLeft<6>(order), hn::ShiftLeft<3>(from_rank)), to_rank), tag,
                 &all.orders[i]);
      hn::StoreU(hn::Or(others, to), tag, &all.taken[i]);
      hn::StoreU(hn::Sub(hn::Xor(notes, order), hn::Set(tag, 1U << note::distance_shift)), tag,
                 &all.notes[i]);
    }
  }

  /// Finishes the look-ups `number(0)` to `number(count - 1)`. An entry is found by way of a
  /// placing, and each is fetched well before it is read.
  template <class Number>
  HWY_INLINE void read(LookUps& all, std::size_t count, Number number) const {
    constexpr std::size_t placings_in_flight = 16;
    const std::size_t lead = std::min(count, placings_in_flight);
    CohortIndex cohorts = cohorts_;
    for (std::size_t i = 0; i < lead; ++i) fetch_placing(cohorts, all, number(i), all.fetches[i]);
    for (std::size_t i = lead; i < count; ++i) {
      fetch_placing(cohorts, all, number(i), all.fetches[i]);
      fetch_entry(all.fetches[i - lead]);
    }
    for (std::size_t i = count - lead; i < count; ++i) fetch_entry(all.fetches[i]);
    for (std::size_t i = 0; i < count; ++i) all.further[number(i)] = all.fetches[i].leads_further();
  }

  /// Whether a move, whose look-ups are finished, leaves any view less than so much slack.
  template <std::size_t Views>
  [[nodiscard]] static HWY_INLINE bool leaves_under(std::uint32_t slack, const LookUps& all,
                                                    std::size_t first) {
    const hn::CappedTag<std::uint32_t, Views> tag;
    const hn::RebindToSigned<decltype(tag)> signed_tag;
    auto any = hn::FirstN(signed_tag, 0);
    for (std::size_t i = first; i < first + Views; i += hn::Lanes(tag)) {
      any = hn::Or(any, hn::Lt(hn::BitCast(signed_tag, heads_after(tag, all, i)),
                               hn::Set(signed_tag, static_cast<std::int32_t>(slack * slack_unit))));
    }
    return !hn::AllFalse(signed_tag, any);
  }

  /// Makes the node after a move, whose look-ups are finished.
  template <std::size_t Views>
  HWY_INLINE void make_node(const WideNode<Views>& parent, unsigned step, const LookUps& all,
                            std::size_t first, WideNode<Views>& node) const {
    const hn::CappedTag<std::uint32_t, Views> tag;
    const std::uint8_t blank = images_[step][0];
    const auto tile = hn::Set(tag, cell_bit(blank));
    const auto both = hn::Set(tag, cell_bit(blank) | cell_bit(static_cast<int>(step / move_count)));
    for (std::size_t view = 0; view < Views; view += hn::Lanes(tag)) {
      const std::size_t own = first + view;
      const auto odd = hn::LoadU(tag, &parent.owners[0][view]);
      const auto high = hn::LoadU(tag, &parent.owners[1][view]);
      const auto is_odd = hn::TestBit(odd, tile);
      const auto is_high = hn::TestBit(high, tile);
      const auto nearer = hn::Or(hn::LoadU(tag, &all.notes[own]), hn::LoadU(tag, &all.orders[own]));
      const auto notes = hn::Xor(nearer, hn::ShiftLeft<31>(hn::LoadU(tag, &all.further[own])));
      const auto heads = heads_after(tag, all, own);
      const auto taken = hn::LoadU(tag, &all.taken[own]);
      const auto keep_or_slide = [&](std::size_t i, auto slides) HWY_ATTR {
        hn::StoreU(hn::IfThenElse(slides, taken, hn::LoadU(tag, &parent.taken[i][view])), tag,
                   &node.taken[i][view]);
        hn::StoreU(hn::IfThenElse(slides, notes, hn::LoadU(tag, &parent.notes[i][view])), tag,
                   &node.notes[i][view]);
      };
      keep_or_slide(0, hn::Not(hn::Or(is_odd, is_high)));
      keep_or_slide(1, hn::AndNot(is_high, is_odd));
      keep_or_slide(2, hn::AndNot(is_odd, is_high));
      keep_or_slide(3, hn::And(is_odd, is_high));
      hn::StoreU(hn::Xor(odd, hn::IfThenElseZero(is_odd, both)), tag, &node.owners[0][view]);
      hn::StoreU(hn::Xor(high, hn::IfThenElseZero(is_high, both)), tag, &node.owners[1][view]);
      hn::StoreU(heads, tag, &node.heads[view]);
    }
    const Trail& before = parent.trail;
    const unsigned move = step % move_count;
    node.trail = {before.path + (move * before.path_unit), before.path_unit / move_count,
                  filter_.after(before.pruner_state, move),
                  static_cast<std::uint16_t>(before.moves_left - 1), blank};
  }

  /// Makes the moves, or returns false if one is refused or goes beyond the bound.
  template <std::size_t Views>
  bool follow(WideNode<Views>& node, const Moves& moves, LookUps& all) const {
    for (const char letter : moves) {
      const auto move = static_cast<unsigned>(move_letters.find(letter));
      if (!has_bit(open_moves(node.trail), static_cast<int>(move))) return false;
      const unsigned step = (move_count * node.trail.blank) + move;
      list(node, step, all, 0);
      slide(all, Views);
      read(all, Views, std::identity{});
      if (leaves_under<Views>(0, all, 0)) return false;
      make_node(node, step, all, 0, node);
    }
    return true;
  }

 private:
  struct alignas(64) TableArrays {
    const std::uint8_t* bits;
    std::size_t row_bytes;
    const std::uint16_t* shifted_orders;
    const std::uint32_t* by_high_cells;
    const Placing* placings;
  };

  template <class Tag>
  static HWY_INLINE auto heads_after(Tag tag, const LookUps& all, std::size_t i) {
    return hn::Sub(hn::LoadU(tag, &all.heads[i]),
                   hn::ShiftLeft<std::countr_zero(slack_unit)>(hn::LoadU(tag, &all.further[i])));
  }

  HWY_INLINE void fetch_placing(CohortIndex& cohorts, LookUps& all, std::size_t i,
                                LookUps::Fetch& fetch) const {
    const std::uint32_t notes = all.notes[i];
    const TableArrays& table = tables_[static_cast<std::uint8_t>(notes >> note::table_shift)];
    cohorts.by_high_cells = table.by_high_cells;
    const Placing* const placing = table.placings + cohorts.rank_of(all.taken[i]);
    __builtin_prefetch(placing);
    const std::uint32_t order = all.orders[i] = table.shifted_orders[all.orders[i]];
    fetch = {placing, table.bits + (order * table.row_bytes),
             static_cast<std::uint8_t>(all.cells[i]), notes >> 31U};
  }

  static HWY_INLINE void fetch_entry(LookUps::Fetch& fetch) {
    fetch.cohort = fetch.placing->cohort_with(static_cast<int>(fetch.cohort));
    __builtin_prefetch(fetch.row + (fetch.cohort / 8));
  }

  MoveFilter filter_;
  CohortIndex cohorts_;
  /// By step and symmetry: the cell of the tile, and 8 bytes on that of the blank.
  alignas(16)
      std::array<std::array<std::uint8_t, 16>, std::size_t{move_count} * max_table_cells> images_{};
  std::array<std::vector<std::uint16_t>, max_pattern_tiles + 1> shifted_orders_;  ///< By size.
  std::array<TableArrays, max_catalogue_tables> tables_{};
};

}  // namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
