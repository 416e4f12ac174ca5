#include "cpu/sliding/search/lane_tree.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "cpu/sliding/frame.hpp"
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

}  // namespace

LaneTree::LaneTree(Shape shape, const Heuristic& heuristic)
    : heuristic_(heuristic),
      geometry_{shape.cols, can_reflect(shape, heuristic.blank_home) ? 2U : 1U, {}},
      pruner_(reinterpret_cast<const lanes::PrunerRow*>(heuristic.pruner.bytes.data()),
              heuristic.pruner.bytes.size() / sizeof(lanes::PrunerRow)) {
  for (int cell = 0; cell < shape.cells(); ++cell) {
    for (int move = 0; move < move_count; ++move)
      geometry_.allows[move] |= shape.neighbour(cell, move) >= 0 ? cell_bit(cell) : 0;
  }
  for (const PatternTable& pattern : heuristic.patterns()) {
    const Cohorts& cohorts = *pattern.cohorts;
    const auto& orders = orders_by_code_.emplace_back(orders_by_code(pattern));
    patterns_.push_back(
        {{reinterpret_cast<const std::uint8_t*>(pattern.bits.bytes.data()), orders.data(),
          cohorts.index(), static_cast<std::uint32_t>(row_bytes(cohorts))},
         pattern.bits.bytes.size(),
         orders.size(),
         cohorts.high_cell_sets(),
         cohorts.placings()});
  }
}

lanes::Node LaneTree::root_of(const Board& board, const patterns::Distances& distances) const {
  const Shape shape = board.shape();
  const std::span<const PatternTable> tables = heuristic_.patterns();
  lanes::Node node{};
  std::array<unsigned, 2> estimates{};
  for (unsigned view = 0; view < std::min(geometry_.views, 2U); ++view) {
    const auto seen = [&](int cell) { return image_of(shape, view * transposes, cell); };
    node.blanks |= static_cast<std::uint16_t>(seen(board.blank()) << (8 * view));
    for (unsigned pattern = 0; pattern < tables.size(); ++pattern) {
      estimates[view] += distances[view][pattern];
      node.distances |= (distances[view][pattern] % 4U) << ((16 * view) + (2 * pattern));
      for (int cell = 0; cell < shape.cells(); ++cell) {
        const int home = seen(home_of(board.tiles()[cell], heuristic_.blank_home));
        if (!has_bit(tables[pattern].tiles, home)) continue;
        const unsigned code =
            (pattern << lanes::Planes::tile_bits) | rank_among(tables[pattern].tiles, home);
        for (const int i : SetBits(code))
          (view == 0 ? node.plain : node.reflected).plane[i] |= cell_bit(seen(cell));
      }
    }
  }
  node.moves_left = static_cast<std::uint16_t>(std::ranges::max(estimates));
  for (unsigned view = 0; view < geometry_.views; ++view)
    node.slack |= (node.moves_left - estimates[view]) / 2 << (16 * view);
  node.untried = open_moves(geometry_, pruner_.data(), node);
  return node;
}

lanes::Node LaneTree::after(lanes::Node root, int bound, const Moves& opening) const {
  constexpr std::uint32_t in_both_views = 0x0001'0001;
  root.slack += (bound - root.moves_left) / 2 * in_both_views;
  root.moves_left = static_cast<std::uint16_t>(bound);
  for (const char letter : opening)
    root = child_of(root, static_cast<unsigned>(move_letters.find(letter))).value_or(lanes::Node{});
  root.path = root.depth = 0;
  return root;
}

std::vector<lanes::Node> LaneTree::split(const lanes::Node& node, std::size_t most) const {
  std::vector<lanes::Node> nodes{node};
  for (int left = node.moves_left; left > 1 && !nodes.empty() && 3 * nodes.size() < most; --left) {
    for (const lanes::Node& parent : std::exchange(nodes, {})) {
      for (const int move : SetBits(parent.untried)) {
        if (const auto child = child_of(parent, move)) nodes.push_back(*child);
      }
    }
  }
  return nodes;
}

std::optional<lanes::Node> LaneTree::child_of(const lanes::Node& node, unsigned move) const {
  lanes::Node child{};
  for (unsigned view = 0; view < geometry_.views; ++view) {
    const lanes::Slid slid = slide(geometry_, node, move, view);
    if (!enter_view(node, slid, view, look_up(geometry_, patterns_[slid.pattern].arrays, slid),
                    child))
      return std::nullopt;
  }
  finish_child(geometry_, pruner_.data(), node, move, child);
  return child;
}

}  // namespace puzzlebench::sliding::detail
