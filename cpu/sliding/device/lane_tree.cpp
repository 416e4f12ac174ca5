#include "cpu/sliding/device/lane_tree.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/tables/layout.hpp"

namespace puzzlebench::sliding::detail {
namespace {

static_assert(lanes::PrunerRow::refused == refused);
static_assert(sizeof(lanes::PrunerRow) == sizeof(PrunerState));

/// The orders' numbers, by the Lehmer code that kernels/sliding/node.hpp computes.
std::vector<std::uint16_t> orders_by_code(const PatternTable& pattern) {
  const int tiles = popcount(pattern.tiles);
  std::array<unsigned, max_pattern_tiles> weights{1};
  for (int tile = 1; tile < tiles; ++tile) weights[tile] = weights[tile - 1] * tile;
  std::vector<std::uint16_t> numbers(pattern.orders->count());
  for (unsigned number = 0; number < numbers.size(); ++number) {
    const Orders::Sequence sequence = pattern.orders->sequence_of(number);
    unsigned code = 0;
    CellMask before = 0;
    for (const int tile : std::span(sequence).first(tiles)) {
      code += weights[tile] * rank_among(before, tile);
      before |= cell_bit(tile);
    }
    numbers[code] = static_cast<std::uint16_t>(number);
  }
  return numbers;
}

Catalogue::Partition reflection_of(Catalogue::Partition partition, Shape shape) {
  for (Catalogue::Pattern& pattern : partition) {
    for (const int cell : SetBits(std::exchange(pattern.tiles, 0)))
      pattern.tiles |= cell_bit(image_of(shape, transposes, cell));
    pattern.symmetry = transposes;
  }
  return partition;
}

template <class Item>
std::span<const Item> items_in(const TableBytes& table) {
  return {reinterpret_cast<const Item*>(table.bytes.data()), table.bytes.size() / sizeof(Item)};
}

}  // namespace

LaneTree::LaneTree(Shape shape, Heuristic heuristic)
    : shape_(shape),
      heuristic_(std::move(heuristic)),
      partitions_(heuristic_.catalogue.partitions) {
  if (can_reflect(shape, heuristic_.blank_home)) {
    partitions_.insert(partitions_.begin() + 1, reflection_of(partitions_[0], shape));
    partitions_.resize(std::min(partitions_.size(), max_partitions));
    plain_partitions_ = 2;
  }
  tables_.last_place = place_of(shape.cells() - 1);
  tables_.partitions = static_cast<std::uint32_t>(partitions_.size());
  tables_.pruner = items_in<lanes::PrunerRow>(heuristic_.pruner);
  for (const PatternTable& table : heuristic_.tables) add_table(table);
  for (const Catalogue::Partition& partition : partitions_) {
    add_routes(partition);
    for (const Catalogue::Partition& other : partitions_)
      tables_.likeness.push_back(static_cast<std::uint8_t>(likeness(partition, other)));
  }
}

std::uint32_t LaneTree::place_of(int cell) const {
  return (16 * (cell / shape_.cols)) + (cell % shape_.cols);
}

void LaneTree::add_table(const PatternTable& table) {
  const Cohorts& cohorts = *table.cohorts;
  const CohortIndex index = cohorts.index();
  auto& numberings = tables_.numberings;
  const std::size_t number =
      std::ranges::find(numberings, table.orders->count(),
                        [](const auto& numbering) { return numbering.orders.size(); }) -
      numberings.begin();
  if (number == numberings.size()) {
    numberings.push_back({orders_by_code_.emplace_back(orders_by_code(table)),
                          {index.by_high_cells, cohorts.high_cell_sets()},
                          {index.by_low_cells, std::size_t{index.low_mask} + 1},
                          {index.placings, cohorts.placings()},
                          index.low_cells,
                          static_cast<std::uint32_t>(row_bytes(cohorts))});
  }
  const auto bits = items_in<std::uint8_t>(table.bits);
  tables_.tables.push_back({bits, number});
  arrays_.push_back(
      {bits.data(), numberings[number].orders.data(), index, numberings[number].row_bytes});
}

void LaneTree::add_routes(const Catalogue::Partition& partition) {
  const std::size_t first = tables_.routes.size();
  tables_.routes.resize(first + max_table_cells);
  for (std::size_t i = 0; i < partition.size(); ++i) {
    const Catalogue::Pattern& pattern = partition[i];
    const auto image = [&](int cell) { return image_of(shape_, pattern.symmetry, cell); };
    lanes::Route route{.tiles = {},
                       .tile_count = static_cast<std::uint8_t>(popcount(pattern.tiles)),
                       .table = pattern.table,
                       .pattern = static_cast<std::uint8_t>(i),
                       .image_of_corner = static_cast<std::uint8_t>(image(0)),
                       .image_of_row = static_cast<std::int16_t>(image(shape_.cols) - image(0)),
                       .image_of_column = static_cast<std::int16_t>(image(1) - image(0))};
    std::array<unsigned, max_pattern_tiles> homes{};
    for (const int home : SetBits(pattern.tiles))
      homes[rank_among(heuristic_.tables[pattern.table].tiles, image(home))] = home;
    for (unsigned tile = 0; tile < max_pattern_tiles; ++tile) {
      const unsigned home = homes[tile < route.tile_count ? tile : 0];
      route.tiles[tile / 4].set(tile % 4, (4 * (home % 8)) + (home / 8));
    }
    for (const int home : SetBits(pattern.tiles)) tables_.routes[first + home] = route;
  }
}

Subtree LaneTree::root_of(const Board& board, bool is_wide,
                          const patterns::Kernels& kernels) const {
  Subtree root;
  lanes::Trail& trail = root.trail;
  std::ranges::fill(trail.places, lanes::nowhere * lanes::every_byte);
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    const int home = home_of(board.tiles()[cell], heuristic_.blank_home);
    if (cell != board.blank())
      trail.places[home % 8] ^= (lanes::nowhere ^ place_of(cell)) << (8 * (home / 8));
  }
  trail.blank = place_of(board.blank());
  trail.untried = open_moves(tables_.last_place, tables_.pruner.data(), trail);

  root.views.resize(is_wide ? partitions_.size() : plain_partitions_);
  std::vector<std::uint32_t> estimates(root.views.size());
  const auto locate = [&](std::size_t i) {
    root.views[i].word = static_cast<std::uint32_t>(i) << 16U;
    for (std::size_t k = 0; k < partitions_[i].size(); ++k) {
      const unsigned distance = kernels.distance_of(board, heuristic_, partitions_[i][k]);
      estimates[i] += distance;
      root.views[i].word |= (distance % 4) << (2 * k);
    }
  };
  if (is_wide) {
    for_each_part(estimates.size(), locate);
  } else {
    for (std::size_t i = 0; i < estimates.size(); ++i) locate(i);
  }
  trail.moves_left = std::ranges::max(estimates);
  for (std::size_t i = 0; i < estimates.size(); ++i)
    root.views[i].word += (trail.moves_left - estimates[i]) / 2 * lanes::View::slack_unit;
  return root;
}

Subtree LaneTree::after(Subtree root, int bound, const Moves& opening) const {
  for (lanes::View& view : root.views)
    view.word += (bound - root.trail.moves_left) / 2 * lanes::View::slack_unit;
  root.trail.moves_left = bound;
  for (const char letter : opening)
    root = child_of(root, static_cast<unsigned>(move_letters.find(letter))).value_or(Subtree{});
  root.trail.path = root.trail.depth = 0;
  return root;
}

std::vector<Subtree> LaneTree::split(Subtree node, std::size_t most) const {
  std::uint32_t left = node.trail.moves_left;
  std::vector<Subtree> nodes;
  nodes.push_back(std::move(node));
  for (; left > 1 && !nodes.empty() && 3 * nodes.size() < most; --left) {
    for (const Subtree& parent : std::exchange(nodes, {})) {
      for (const int move : SetBits(parent.trail.untried)) {
        if (auto child = child_of(parent, move)) nodes.push_back(std::move(*child));
      }
    }
  }
  return nodes;
}

std::optional<Subtree> LaneTree::child_of(const Subtree& node, unsigned move) const {
  const lanes::Slid slid = slide(node.trail, move);
  Subtree child{slid.trail, node.views};
  for (lanes::View& view : child.views) {
    const lanes::Route& route = tables_.routes[(view.partition() * max_table_cells) + slid.home];
    view = after_slide(view, route, arrays_[route.table], slid.trail);
    if (view.word == lanes::View::none) return std::nullopt;
  }
  finish_move(tables_.last_place, tables_.pruner.data(), move, child.trail);
  return child;
}

}  // namespace puzzlebench::sliding::detail
