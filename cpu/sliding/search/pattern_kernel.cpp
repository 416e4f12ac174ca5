// Depth-first search under additive pattern databases. A square board is looked up in two views:
// as it is, and reflected in its diagonal.
//
// Nearly every look-up misses the cache, so the search takes a batch of nodes off its stack at a
// time, and starts all their children's look-ups before it waits for any. The stack stays in the
// order of the moves, so the first solution can still be told from later ones.
#include "cpu/sliding/search/pattern_kernel.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>
#include <vector>

#include <hwy/highway.h>

#include "cpu/sliding/tables/tiers.hpp"

// It has no vectors, but wants the bit instructions that come with them.
HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA {
namespace {

/// Where one pattern's tiles are.
struct Part {
  CellMask taken;
  Orders::Order order;
  std::uint16_t distance;
};

class Table {
 public:
  /// A part after a slide, and where to learn its distance.
  struct Probe {
    Part part;
    const std::uint8_t* byte;
  };

  Table() = default;
  explicit Table(const PatternTable& pattern)
      : cosets_(pattern.cosets.get()),
        orders_(pattern.orders.get()),
        bits_(reinterpret_cast<const std::uint8_t*>(pattern.bits.bytes.data())),
        coset_bytes_(pattern.orders->blocks() * Orders::block_bits / 8),
        tiles_(pattern.tiles) {}

  [[nodiscard]] HWY_INLINE Probe start_slide(Part part, int from, int to) const {
    part.order = orders_->shifted(part.order, Orders::shift_of(part.taken, from, to));
    part.taken ^= cell_bit(from) | cell_bit(to);
    const Probe probe = probe_of(part, from);
    __builtin_prefetch(probe.byte);
    return probe;
  }

  /// 1 if the slide took the tiles further from home, and 0 if nearer. One more and one less than a
  /// number differ in bit 1.
  [[nodiscard]] static HWY_INLINE unsigned went_further(const Probe& probe) {
    return ((*probe.byte >> (probe.part.order % 8U)) ^ ((probe.part.distance - 1U) >> 1U)) & 1U;
  }

  /// The table gives a distance only modulo 4, so the whole is found by walking home.
  [[nodiscard]] Part locate(const std::vector<Tile>& tiles, int blank) const {
    Part start{};
    Orders::Sequence sequence{};
    for (int cell = 0; cell < std::ssize(tiles); ++cell) {
      if (!has_bit(tiles_, tiles[cell])) continue;
      sequence[popcount(start.taken)] = static_cast<std::uint8_t>(rank_among(tiles_, tiles[cell]));
      start.taken |= cell_bit(cell);
    }
    start.order = orders_->find(sequence);
    Part part = start;
    const unsigned bit_1 = (*probe_of(part, blank).byte >> (part.order % 8U)) & 1U;
    part.distance =
        static_cast<std::uint16_t>((2 * bit_1) + cosets_->parity_of(part.taken ^ tiles_));
    for (; part.taken != tiles_ || part.order != 0 ||
           !has_bit(cosets_->region_around(tiles_, blank), 0);
         ++start.distance) {
      constexpr int furthest = 1000;
      if (!step_home(part, blank) || start.distance > furthest)
        throw std::runtime_error("a pattern table leads nowhere");
    }
    return start;
  }

 private:
  [[nodiscard]] HWY_INLINE Probe probe_of(Part part, int blank) const {
    return {part, bits_ + (cosets_->find(part.taken, blank) * coset_bytes_) + (part.order / 8)};
  }

  bool step_home(Part& part, int& blank) const {
    std::array<Probe, std::size_t{move_count} * max_pattern_tiles> probes;
    std::size_t count = 0;
    cosets_->for_each_slide(
        part.taken, cosets_->region_around(part.taken, blank),
        [&](int from, int to) { probes[count++] = start_slide(part, from, to); });
    for (std::size_t i = 0; i < count; ++i) {
      if (went_further(probes[i]) != 0) continue;
      blank = lowest_bit(part.taken & ~probes[i].part.taken);
      part = probes[i].part;
      --part.distance;
      return true;
    }
    return false;
  }

  const Cosets* cosets_ = nullptr;
  const Orders* orders_ = nullptr;
  const std::uint8_t* bits_ = nullptr;
  std::size_t coset_bytes_ = 0;
  CellMask tiles_ = 0;
};

/// `Patterns` is at least the number of tables.
template <std::size_t Patterns>
class PatternSearcher final : public Searcher {
 public:
  PatternSearcher(const Board& board, const Heuristic& heuristic)
      : pruner_(reinterpret_cast<const PrunerState*>(heuristic.pruner.bytes.data())),
        views_(board.shape().rows == board.shape().cols ? 2 : 1) {
    const Shape shape = board.shape();
    for (int cell = 0; cell < shape.cells(); ++cell) {
      seen_as_[0][cell] = static_cast<std::uint8_t>(cell);
      seen_as_[1][cell] =
          static_cast<std::uint8_t>((cell % shape.cols * shape.rows) + (cell / shape.cols));
      for (int move = 0; move < move_count; ++move)
        neighbours_[cell][move] = static_cast<std::int8_t>(shape.neighbour(cell, move));
    }
    root_.blank = static_cast<std::uint8_t>(board.blank());
    std::vector<Tile> tiles(shape.cells());
    for (unsigned view = 0; view < views_; ++view) {
      for (int cell = 0; cell < shape.cells(); ++cell)
        tiles[seen_as_[view][cell]] = seen_as_[view][board.tiles()[cell]];
      for (std::size_t i = 0; i < heuristic.patterns.size(); ++i) {
        tables_[i] = Table(heuristic.patterns[i]);
        root_.parts[view][i] = tables_[i].locate(tiles, seen_as_[view][board.blank()]);
        estimates_[view] += root_.parts[view][i].distance;
      }
    }
  }

  [[nodiscard]] int estimate() const override { return std::max(estimates_[0], estimates_[1]); }

  [[nodiscard]] bool admits(const Moves& opening, int bound) const override {
    Node node = root_for(bound);
    return follow(node, opening);
  }

  /// A node remembers only its first moves, so the rest are found by searching again from there.
  /// That tree is tiny beside the first.
  [[nodiscard]] std::optional<Moves> complete(const Moves& opening, int bound,
                                              Watch& watch) const override {
    Moves moves = opening;
    Node node = root_for(bound);
    follow(node, opening);
    while (node.moves_left > 0) {
      const std::optional<std::uint64_t> path = search(node, watch);
      if (!path) return std::nullopt;
      Moves more;
      for (int i = 0; i < std::min<int>(node.moves_left, remembered_moves); ++i)
        more += move_letters[(*path >> (2 * i)) & 3U];
      follow(node, more);
      moves += more;
    }
    return moves;
  }

 private:
  static constexpr int remembered_moves = 32;
  static constexpr std::size_t batch_size = 20;

  struct Node {
    std::array<std::array<Part, Patterns>, 2> parts;
    std::uint64_t path;
    std::uint32_t pruner_state;
    std::uint16_t moves_left;
    std::uint8_t blank;
    /// By view, how many more slides may lead away from home.
    std::array<std::uint8_t, 2> slack;
  };

  /// A move from a node, while its look-ups are under way.
  struct Child {
    std::array<Table::Probe, 2> probes;  ///< By view.
    const Node* parent;
    std::array<std::uint8_t, 2> patterns;
    std::uint8_t move;
    std::uint8_t first_view;  ///< The one with less slack, which is likelier to prune it.
  };

  [[nodiscard]] Node root_for(int bound) const {
    Node node = root_;
    node.moves_left = static_cast<std::uint16_t>(bound);
    for (unsigned view = 0; view < 2; ++view)
      node.slack[view] =
          static_cast<std::uint8_t>(std::min((bound - estimates_[view]) / 2, UINT8_MAX));
    return node;
  }

  [[nodiscard]] HWY_INLINE bool is_open(const Node& node, int move) const {
    return (static_cast<int>(neighbours_[node.blank][move] >= 0) &
            static_cast<int>(pruner_[node.pruner_state][move] != refused)) != 0;
  }

  HWY_INLINE void start_look_up(Child& child, unsigned view) const {
    const Node& node = *child.parent;
    const int from = seen_as_[view][neighbours_[node.blank][child.move]];
    unsigned pattern = 0;
    for (unsigned i = 1; i < Patterns; ++i)
      pattern += i * ((node.parts[view][i].taken >> from) & 1U);
    child.patterns[view] = static_cast<std::uint8_t>(pattern);
    child.probes[view] =
        tables_[pattern].start_slide(node.parts[view][pattern], from, seen_as_[view][node.blank]);
  }

  [[nodiscard]] static HWY_INLINE bool is_within_bound(const Child& child, unsigned view) {
    return Table::went_further(child.probes[view]) <= child.parent->slack[view];
  }

  HWY_INLINE void make_node(const Child& child, Node& node) const {
    const Node& parent = *child.parent;
    node = parent;
    for (unsigned view = 0; view < views_; ++view) {
      const unsigned further = Table::went_further(child.probes[view]);
      Part part = child.probes[view].part;
      part.distance = static_cast<std::uint16_t>(part.distance + (2 * further) - 1);
      node.parts[view][child.patterns[view]] = part;
      node.slack[view] = static_cast<std::uint8_t>(parent.slack[view] - further);
    }
    node.pruner_state = pruner_[parent.pruner_state][child.move];
    __builtin_prefetch(pruner_ + node.pruner_state);
    node.blank = static_cast<std::uint8_t>(neighbours_[parent.blank][child.move]);
    node.moves_left = static_cast<std::uint16_t>(parent.moves_left - 1);
  }

  bool follow(Node& node, const Moves& moves) const {
    for (const char letter : moves) {
      const Node parent = node;
      Child child{{}, &parent, {}, static_cast<std::uint8_t>(move_letters.find(letter)), 0};
      if (!is_open(parent, child.move)) return false;
      for (unsigned view = 0; view < views_; ++view) {
        start_look_up(child, view);
        if (!is_within_bound(child, view)) return false;
      }
      make_node(child, node);
    }
    return true;
  }

  using Children = std::array<Child, (batch_size * move_count) + 1>;
  using Survivors = std::array<Child*, (batch_size * move_count) + 1>;

  /// Lists the children that are within the bound, in order, and returns their number. Whether one
  /// survives is a toss-up, so no step branches on it.
  HWY_INLINE std::size_t expand(std::span<const Node> batch, Children& children,
                                Survivors& survivors) const {
    std::size_t count = 0;
    for (const Node& node : batch) {
      for (std::uint8_t move = 0; move < move_count; ++move) {
        children[count].parent = &node;
        children[count].move = move;
        count += is_open(node, move) ? 1 : 0;
      }
    }
    for (Child& child : std::span(children).first(count)) {
      child.first_view = child.parent->slack[1] < child.parent->slack[0] ? 1 : 0;
      start_look_up(child, child.first_view);
    }
    std::size_t kept = 0;
    for (Child& child : std::span(children).first(count)) {
      survivors[kept] = &child;
      kept += is_within_bound(child, child.first_view) ? 1 : 0;
    }
    if (views_ == 1) return kept;
    count = std::exchange(kept, 0);
    for (Child* child : std::span(survivors).first(count))
      start_look_up(*child, child->first_view ^ 1U);
    for (Child* child : std::span(survivors).first(count)) {
      survivors[kept] = child;
      kept += is_within_bound(*child, child->first_view ^ 1U) ? 1 : 0;
    }
    return kept;
  }

  /// The first moves of the first solution from `start`.
  std::optional<std::uint64_t> search(const Node& start, Watch& watch) const {
    std::vector<Node> stack(batch_size * move_count * 4);  // The first node is on top.
    std::size_t height = 1;
    stack[0] = start;
    stack[0].path = 0;
    std::array<Node, batch_size> batch;
    Children children;
    Survivors survivors;
    std::optional<std::uint64_t> found;
    while (height > 0) {
      const std::size_t taken = std::min(height, batch_size);
      if (!watch.count(taken)) break;
      for (std::size_t i = 0; i < taken; ++i) batch[i] = stack[--height];
      const std::size_t count = expand(std::span(batch).first(taken), children, survivors);
      if (height + count > stack.size()) stack.resize(2 * stack.size());
      for (std::size_t i = count; i-- > 0;) {
        const Child& child = *survivors[i];
        Node& node = stack[height++];
        make_node(child, node);
        const int depth = start.moves_left - child.parent->moves_left;
        node.path = child.parent->path |
                    (depth < remembered_moves ? std::uint64_t{child.move} << (2 * depth) : 0);
        if (node.moves_left > 0) continue;
        found = node.path;
        height = 0;  // All below it come later.
      }
    }
    return found;
  }

  std::array<Table, Patterns> tables_;
  const PrunerState* pruner_;
  unsigned views_;
  std::array<std::array<std::uint8_t, max_table_cells>, 2> seen_as_{};  ///< By view and cell.
  std::array<std::array<std::int8_t, move_count>, max_table_cells> neighbours_{};
  std::array<int, 2> estimates_{};  ///< A view that is not in use has 0, and so the most slack.
  Node root_{};
};

std::unique_ptr<Searcher> searcher_for(const Board& board, const Heuristic& heuristic) {
  if (heuristic.patterns.size() <= 2) return std::make_unique<PatternSearcher<2>>(board, heuristic);
  if (heuristic.patterns.size() <= 4) return std::make_unique<PatternSearcher<4>>(board, heuristic);
  return std::make_unique<PatternSearcher<max_patterns>>(board, heuristic);
}

}  // namespace

extern const Kernels kernels{.searcher_for = searcher_for};

}  // namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
