// A node of a search under a catalogue. It follows some of the partitions, which are its *views*.
// A view's *slack* is the number of slides that may still lead away from home within the bound. It
// never grows, and a view can prune only once it is 0.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <hwy/highway.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/search/look_up_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA {

namespace hn = hwy::HWY_NAMESPACE;

/// What a view knows of one pattern, besides the cells that it takes. From the top bits down:
///
///     distance from home, modulo 4: 2 | unused: 3 | symmetry: 3 | table: 8 | order: 16
namespace note {
inline constexpr int table_shift = 16;
inline constexpr int symmetry_shift = 24;
inline constexpr int distance_shift = 30;
}  // namespace note

/// A view's *head* is its slack in these units, plus its partition.
inline constexpr std::uint32_t slack_unit = max_partitions;

/// What a node has besides its views.
struct Trail {
  std::uint64_t path;       ///< The first moves, from the top bits down, so that paths compare.
  std::uint64_t path_unit;  ///< Where the next move goes in `path`, or 0 if that is full.
  std::uint32_t pruner_state;
  std::uint16_t moves_left;
  std::uint8_t blank;
};

/// Each view is one lane of its rows.
template <std::size_t Views>
struct alignas(16) WideNode {
  using Row = std::array<std::uint32_t, Views>;

  /// By pattern: the cells that its tiles take, under its symmetry.
  std::array<Row, max_catalogue_patterns> taken;
  std::array<Row, max_catalogue_patterns> notes;
  /// The cells whose tile is in pattern 1 or 3, and those whose tile is in pattern 2 or 3.
  std::array<Row, 2> owners;
  Row heads;
  Trail trail;

  template <std::size_t Others>
  HWY_INLINE void copy_view(std::size_t view, const WideNode<Others>& other, std::size_t from) {
    for (std::size_t i = 0; i < max_catalogue_patterns; ++i) {
      taken[i][view] = other.taken[i][from];
      notes[i][view] = other.notes[i][from];
    }
    for (std::size_t i = 0; i < owners.size(); ++i) owners[i][view] = other.owners[i][from];
    heads[view] = other.heads[from];
  }

  [[nodiscard]] HWY_INLINE std::uint32_t least_slack() const {
    std::uint32_t least = UINT32_MAX;
    for (const std::uint32_t head : heads) least = std::min(least, head);
    return least / slack_unit;
  }
};

/// The views of one board: all of them at the root, and which to keep further down.
class BoardViews {
 public:
  BoardViews(const Board& board, const Heuristic& heuristic) {
    Locations located;
    const std::vector<Catalogue::Partition> partitions = best_for(board, heuristic, located);
    for (std::size_t view = 0; view < partitions.size(); ++view) {
      for (std::size_t i = 0; i < partitions[view].size(); ++i) {
        const Catalogue::Pattern& pattern = partitions[view][i];
        add_pattern(view, i, pattern, located.at(pattern.tiles));
        for (int cell = 0; cell < board.shape().cells(); ++cell) {
          if (!has_bit(pattern.tiles, home_of(board.tiles()[cell], heuristic.blank_home))) continue;
          root_.owners[0][view] |= has_bit(i, 0) ? cell_bit(cell) : 0;
          root_.owners[1][view] |= has_bit(i, 1) ? cell_bit(cell) : 0;
        }
      }
      root_.heads[view] = static_cast<std::uint32_t>(view);
    }
    for_each_range(partitions.size(), items_per_task, [&](std::size_t first, std::size_t end) {
      for (std::size_t view = first; view < end; ++view) {
        for (std::size_t k = 0; k <= view; ++k) {
          likeness_[view][k] = likeness_[k][view] =
              static_cast<std::uint32_t>(likeness(partitions[view], partitions[k]));
        }
      }
    });
    // A small catalogue fills the root's views by repeating itself.
    for (std::size_t view = partitions.size(); view < max_partitions; ++view)
      root_.copy_view(view, root_, view % partitions.size());
    root_.trail.blank = static_cast<std::uint8_t>(board.blank());
  }

  [[nodiscard]] int estimate() const { return std::ranges::max(estimates_); }

  /// The board, under the first partitions.
  template <std::size_t Views>
  [[nodiscard]] WideNode<Views> root_for(int bound) const {
    WideNode<Views> node;
    node.trail = root_.trail;
    node.trail.moves_left = static_cast<std::uint16_t>(bound);
    for (std::size_t view = 0; view < Views; ++view) {
      node.copy_view(view, root_, view);
      node.heads[view] += (bound - estimates_[root_.heads[view]]) / 2 * slack_unit;
    }
    return node;
  }

  /// Keeps the views that are likeliest to prune: those with little slack, and unlike each other.
  /// The first has the least slack of all.
  template <std::size_t Views, std::size_t Fewer>
  HWY_INLINE void narrow(const WideNode<Views>& wide, WideNode<Fewer>& node) const {
    // A cost has its view in the lowest byte.
    constexpr std::uint32_t unit = 256;
    const hn::CappedTag<std::uint32_t, Views> tag;
    std::array<std::uint32_t, Views> costs;
    auto least = hn::Set(tag, UINT32_MAX);
    for (std::size_t view = 0; view < Views; view += hn::Lanes(tag)) {
      const auto slack =
          hn::ShiftRight<std::countr_zero(slack_unit)>(hn::LoadU(tag, &wide.heads[view]));
      const auto cost = hn::Add(hn::Mul(slack, hn::Set(tag, likeness_per_slack * unit)),
                                hn::Iota(tag, static_cast<std::uint32_t>(view)));
      hn::StoreU(cost, tag, &costs[view]);
      least = hn::Min(least, cost);
    }
    node.trail = wide.trail;
    for (std::size_t kept = 0;;) {
      const auto best_cost = hn::MinOfLanes(tag, least);
      const std::size_t best = hn::GetLane(best_cost) % unit;
      node.copy_view(kept, wide, best);
      if (++kept == Fewer) return;
      const std::uint32_t* const likeness = likeness_[wide.heads[best] % slack_unit].data();
      least = hn::Set(tag, UINT32_MAX);
      for (std::size_t view = 0; view < Views; view += hn::Lanes(tag)) {
        const auto partitions =
            hn::And(hn::LoadU(tag, &wide.heads[view]), hn::Set(tag, slack_unit - 1));
        const auto before = hn::LoadU(tag, &costs[view]);
        const auto cost = hn::Add(
            before,
            hn::IfThenElse(
                hn::Eq(before, best_cost), hn::Set(tag, unit * unit * unit),
                hn::ShiftLeft<8>(hn::GatherIndex(
                    tag, likeness, hn::BitCast(hn::RebindToSigned<decltype(tag)>(), partitions)))));
        hn::StoreU(cost, tag, &costs[view]);
        least = hn::Min(least, cost);
      }
    }
  }

 private:
  using Locations = std::map<CellMask, LocatedPattern>;  ///< By a pattern's tiles.
  static constexpr std::size_t items_per_task = 8;

  /// The partitions with high estimates of the board, and early places in the catalogue.
  static std::vector<Catalogue::Partition> best_for(const Board& board, const Heuristic& heuristic,
                                                    Locations& located) {
    constexpr std::ptrdiff_t places_per_move = 100;
    std::vector<const Catalogue::Partition*> all;
    std::vector<std::pair<Catalogue::Pattern, LocatedPattern*>> distinct;
    for (const auto* list : {&heuristic.catalogue.partitions, &heuristic.catalogue.spares}) {
      for (const Catalogue::Partition& partition : *list) {
        all.push_back(&partition);
        for (const Catalogue::Pattern& pattern : partition) {
          const auto [entry, is_new] = located.try_emplace(pattern.tiles);
          if (is_new) distinct.emplace_back(pattern, &entry->second);
        }
      }
    }
    for_each_range(distinct.size(), items_per_task, [&](std::size_t first, std::size_t end) {
      for (const auto& [pattern, place] : std::span(distinct).subspan(first, end - first))
        *place = locate_pattern(board, heuristic, pattern);
    });
    std::multimap<std::ptrdiff_t, const Catalogue::Partition*> ranked;
    for (const Catalogue::Partition* partition : all) {
      std::ptrdiff_t rank = std::ssize(ranked);
      for (const Catalogue::Pattern& pattern : *partition)
        rank -= places_per_move * located.at(pattern.tiles).distance;
      ranked.emplace(rank, partition);
    }
    std::vector<Catalogue::Partition> best;
    for (auto entry = ranked.begin(); entry != ranked.end() && best.size() < max_partitions;
         ++entry)
      best.push_back(*entry->second);
    return best;
  }

  void add_pattern(std::size_t view, std::size_t number, const Catalogue::Pattern& pattern,
                   const LocatedPattern& located) {
    const auto& [part, distance] = located;
    estimates_[view] += distance;
    root_.taken[number][view] = part.taken;
    root_.notes[number][view] = Orders::number_of({part.block, part.place}) |
                                (std::uint32_t{pattern.table} << note::table_shift) |
                                (std::uint32_t{pattern.symmetry} << note::symmetry_shift) |
                                (std::uint32_t{part.distance} << note::distance_shift);
  }

  std::array<std::array<std::uint32_t, max_partitions>, max_partitions> likeness_{};
  std::array<int, max_partitions> estimates_{};
  WideNode<max_partitions> root_{};
};

}  // namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
