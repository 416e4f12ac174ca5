// A node of a search under a catalogue. It follows some of the partitions, which are its *views*.
// A view's *slack* is the number of slides that may still lead away from home within the bound. It
// never grows, and a view can prune only once it is 0.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <span>
#include <vector>

#include <hwy/highway.h>

#include "cpu/sliding/search/look_up_simd.hpp"
#include "cpu/sliding/search/move_filter_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA {

/// Where one pattern's tiles are, under its symmetry.
struct NumberedPart {
  CellMask taken;
  std::uint16_t order;
  std::uint16_t distance;  ///< To home. Only its lowest two bits count.
};

/// What a node has besides its views.
struct Trail {
  std::array<std::uint8_t, max_table_cells> homes;  ///< Of the tile in each cell but the blank.
  std::uint64_t path;       ///< The first moves, from the top bits down, so that paths compare.
  std::uint64_t path_unit;  ///< Where the next move goes in `path`, or 0 if that is full.
  std::uint32_t pruner_state;
  std::uint16_t moves_left;
  std::uint8_t blank;
};

template <std::size_t Views>
struct alignas(32) WideNode {
  std::array<std::array<NumberedPart, max_catalogue_patterns>, Views> parts;
  Trail trail;
  std::array<std::uint8_t, Views> slack;
  std::array<std::uint8_t, Views> partition;
};

/// A move from a node, while its look-ups are under way.
template <std::size_t Views>
struct WideChild {
  const WideNode<Views>* parent;
  const Placing* placing;
  const std::uint8_t* byte;  ///< With `bit`, the entry that is being fetched.
  std::array<NumberedPart, Views> parts;
  std::array<std::uint8_t, Views> patterns;
  std::array<std::uint8_t, Views> slack;
  std::uint8_t step;   ///< Four times the blank's cell, and the move.
  std::uint8_t home;   ///< Of the tile that slides.
  std::uint8_t blank;  ///< Under the symmetry of the pattern that is being looked up.
  std::uint8_t bit;
};

/// Makes the nodes of one board's search.
class NodeMaker {
 public:
  NodeMaker(const Board& board, const Heuristic& heuristic)
      : filter_(board.shape(), heuristic),
        cohorts_(heuristic.tables[0].cohorts->index()),
        row_bytes_(static_cast<std::uint32_t>(row_bytes(*heuristic.tables[0].cohorts))),
        shifted_orders_(heuristic.tables[0].orders->all_shifted()) {
    const Shape shape = board.shape();
    for (unsigned step = 0; std::cmp_less(step, move_count * shape.cells()); ++step) {
      const auto blank = static_cast<int>(step / move_count);
      const int next = shape.neighbour(blank, static_cast<int>(step % move_count));
      for (unsigned symmetry = 0; next >= 0 && symmetry < symmetry_count(shape); ++symmetry) {
        slides_[(symmetry * step_count) + step] = {image_of(shape, symmetry, next),
                                                   image_of(shape, symmetry, blank)};
      }
    }
    for (std::size_t i = 0; i < heuristic.tables.size(); ++i)
      bits_[i] = reinterpret_cast<const std::uint8_t*>(heuristic.tables[i].bits.bytes.data());
    for (int cell = 0; cell < shape.cells(); ++cell) {
      root_.trail.homes[cell] =
          static_cast<std::uint8_t>(home_of(board.tiles()[cell], heuristic.blank_home));
    }
    root_.trail.blank = static_cast<std::uint8_t>(board.blank());

    const auto& partitions = heuristic.catalogue.partitions;
    for (std::size_t i = 0; i < partitions.size(); ++i) {
      add_partition(i, board, heuristic);
      for (std::size_t k = 0; k < partitions.size(); ++k)
        likeness_[i][k] = static_cast<std::uint8_t>(likeness(partitions[i], partitions[k]));
    }
    // A small catalogue fills the root's views by repeating itself.
    for (std::size_t view = 0; view < max_partitions; ++view) {
      root_.partition[view] = static_cast<std::uint8_t>(view % partitions.size());
      root_.parts[view] = root_.parts[root_.partition[view]];
    }
  }

  [[nodiscard]] int estimate() const { return std::ranges::max(estimates_); }

  /// The board, under the first partitions.
  template <std::size_t Views>
  [[nodiscard]] WideNode<Views> root_for(int bound) const {
    WideNode<Views> node;
    node.trail = root_.trail;
    node.trail.moves_left = static_cast<std::uint16_t>(bound);
    for (std::size_t view = 0; view < Views; ++view) {
      node.parts[view] = root_.parts[view];
      node.partition[view] = root_.partition[view];
      node.slack[view] = static_cast<std::uint8_t>(
          std::min((bound - estimates_[node.partition[view]]) / 2, UINT8_MAX));
    }
    return node;
  }

  /// Makes the moves, or returns false if one is refused or goes beyond the bound.
  template <std::size_t Views>
  bool follow(WideNode<Views>& node, const Moves& moves) const {
    for (const char letter : moves) {
      const WideNode<Views> parent = node;
      const auto move = static_cast<unsigned>(move_letters.find(letter));
      if (!has_bit(open_moves(parent.trail), static_cast<int>(move))) return false;
      WideChild<Views> child;
      WideChild<Views>* survivor = &child;
      begin(parent, (move_count * parent.trail.blank) + move, child);
      if (keep_within_bound(&survivor, 1) == 0) return false;
      make_node(child, node);
    }
    return true;
  }

  [[nodiscard]] HWY_INLINE unsigned open_moves(const Trail& trail) const {
    return filter_.open_moves(trail.pruner_state, trail.blank);
  }

  template <std::size_t Views>
  HWY_INLINE void begin(const WideNode<Views>& parent, unsigned step,
                        WideChild<Views>& child) const {
    child.parent = &parent;
    child.step = static_cast<std::uint8_t>(step);
    child.home = parent.trail.homes[slides_[step].from];
    child.slack = parent.slack;
  }

  /// Looks the children up a view at a time, and drops those that a view prunes. A look-up waits
  /// for its placing and then for its entry, so each of those is fetched for all before any is
  /// used. Returns how many are left.
  template <std::size_t Views>
  HWY_INLINE std::size_t keep_within_bound(WideChild<Views>** children, std::size_t count) const {
    // As locals, these need not be loaded again after every store of a byte.
    const CohortIndex cohorts = cohorts_;
    const std::uint16_t* const shifted_orders = shifted_orders_.data();
    const std::uint32_t row_bytes = row_bytes_;
    for (std::size_t view = 0; view < Views; ++view) {
      const std::span alive(children, std::exchange(count, 0));
      for (WideChild<Views>* const child : alive) {
        const Route& route = routes_[child->parent->partition[view]][child->home];
        const NumberedPart& part = child->parent->parts[view][route.pattern];
        const Slide& slide = slides_[std::size_t{route.first_slide} + child->step];
        const CellMask taken = part.taken ^ slide.cells;
        const Placing* const placing = cohorts.placings + cohorts.rank_of(taken);
        __builtin_prefetch(placing);
        const std::uint16_t order =
            shifted_orders[(part.order * Orders::shift_count) + slide.shift_within(part.taken)];
        child->parts[view] = {taken, order, part.distance};
        child->placing = placing;
        child->byte = bits_[route.table] + (std::size_t{order} * row_bytes);
        child->blank = static_cast<std::uint8_t>(slide.from);
        child->patterns[view] = route.pattern;
      }
      for (WideChild<Views>* const child : alive) {
        const std::uint32_t cohort = child->placing->cohort_with(child->blank);
        child->byte += cohort / 8;
        __builtin_prefetch(child->byte);
        child->bit = cohort % 8;
      }
      for (WideChild<Views>* const child : alive) {
        const unsigned slack = child->slack[view];
        const unsigned further = finish_slide(child->parts[view], {child->byte, child->bit});
        child->slack[view] = static_cast<std::uint8_t>(slack - further);
        children[count] = child;
        count += further <= slack ? 1 : 0;
      }
    }
    return count;
  }

  template <std::size_t Views>
  HWY_INLINE void make_node(const WideChild<Views>& child, WideNode<Views>& node) const {
    const WideNode<Views>& parent = *child.parent;
    const unsigned move = child.step % move_count;
    node = parent;
    for (std::size_t view = 0; view < Views; ++view)
      node.parts[view][child.patterns[view]] = child.parts[view];
    node.slack = child.slack;
    node.trail.homes[child.step / move_count] = child.home;
    node.trail.path = parent.trail.path + (move * parent.trail.path_unit);
    node.trail.path_unit = parent.trail.path_unit / move_count;
    node.trail.pruner_state = filter_.after(parent.trail.pruner_state, move);
    node.trail.moves_left = static_cast<std::uint16_t>(parent.trail.moves_left - 1);
    node.trail.blank = static_cast<std::uint8_t>(slides_[child.step].from);
  }

  /// Keeps the views that are likeliest to prune: those with little slack, and unlike each other.
  /// The first has the least slack of all.
  template <std::size_t Views, std::size_t Fewer>
  HWY_INLINE void narrow(const WideNode<Views>& wide, WideNode<Fewer>& node) const {
    // A cost has its view in the lowest byte.
    constexpr std::uint32_t unit = 256;
    constexpr std::uint32_t likeness_per_slack = 16;
    std::array<std::uint32_t, Views> costs;
    for (std::uint32_t view = 0; view < Views; ++view)
      costs[view] = (wide.slack[view] * likeness_per_slack * unit) + view;
    node.trail = wide.trail;
    for (std::size_t kept = 0; kept < Fewer; ++kept) {
      std::uint32_t least = UINT32_MAX;
      for (const std::uint32_t cost : costs) least = std::min(least, cost);
      const std::size_t best = least % unit;
      node.parts[kept] = wide.parts[best];
      node.slack[kept] = wide.slack[best];
      node.partition[kept] = wide.partition[best];
      const auto& likeness = likeness_[wide.partition[best]];
      for (std::size_t view = 0; view < Views; ++view)
        costs[view] += view == best ? unit * unit * unit : likeness[wide.partition[view]] * unit;
    }
  }

 private:
  static constexpr std::size_t step_count = std::size_t{move_count} * max_table_cells;

  /// How a partition looks up a slide of one tile.
  struct Route {
    std::uint16_t first_slide;  ///< Of its pattern's symmetry.
    std::uint8_t pattern;
    std::uint8_t table;
  };

  void add_partition(std::size_t number, const Board& board, const Heuristic& heuristic) {
    const Catalogue::Partition& partition = heuristic.catalogue.partitions[number];
    for (std::size_t i = 0; i < partition.size(); ++i) {
      const auto [tiles, table_number, symmetry] = partition[i];
      for (const int home : SetBits(tiles)) {
        routes_[number][home] = {static_cast<std::uint16_t>(symmetry * step_count),
                                 static_cast<std::uint8_t>(i), table_number};
      }
      const auto [part, distance] = locate_pattern(board, heuristic, partition[i]);
      estimates_[number] += distance;
      root_.parts[number][i] = {
          part.taken, static_cast<std::uint16_t>(Orders::number_of({part.block, part.place})),
          part.distance};
    }
  }

  MoveFilter filter_;
  CohortIndex cohorts_;
  std::uint32_t row_bytes_;
  std::vector<std::uint16_t> shifted_orders_;
  std::array<const std::uint8_t*, UINT8_MAX + 1> bits_{};  ///< By table.
  std::array<Slide, 8 * step_count> slides_;               ///< By symmetry and step.
  std::array<std::array<Route, max_table_cells>, max_partitions>
      routes_{};  ///< By the tile's home.
  std::array<std::array<std::uint8_t, max_partitions>, max_partitions> likeness_{};
  std::array<int, max_partitions> estimates_{};
  WideNode<max_partitions> root_{};
};

}  // namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
