// Depth-first search under additive pattern databases. A square board whose blank belongs on the
// diagonal is looked up in two views: as it is, and reflected in that diagonal.
//
// Many look-ups miss the cache, so the search takes a batch of nodes off its stack at a time, and
// starts all their children's look-ups before it waits for any. The stack stays in the order of the
// moves, so the first solution can still be told from later ones.
#include "cpu/sliding/search/pattern_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include <hwy/highway.h>

#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/search/catalogue_search_simd.hpp"
#include "cpu/sliding/search/look_up_simd.hpp"
#include "cpu/sliding/search/move_filter_simd.hpp"
#include "cpu/sliding/search/pattern_guide_simd.hpp"
#include "cpu/sliding/tables/tiers.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA {
namespace {

/// A probe is one look-up in a table that has yet to be made. From its top bits down, it holds the
/// node's place in the batch, the cell of its blank, the move and the view.
///
///     pppppppp bbbbbmmv
using Probe = std::uint16_t;

constexpr Probe probe_for(std::size_t place, unsigned blank, unsigned move, unsigned view) {
  return static_cast<Probe>((place << 8U) | (blank << 3U) | (move << 1U) | view);
}
constexpr unsigned place_in(unsigned probe) { return probe >> 8U; }
constexpr unsigned slide_in(unsigned probe) { return probe & 0xffU; }
constexpr unsigned move_in(unsigned probe) { return (probe >> 1U) & 3U; }
constexpr unsigned view_in(unsigned probe) { return probe & 1U; }

/// The view to try first. Only one with no slack can prune a child. Between equals, the one in
/// which the move is along a row is likelier to be in the cache.
enum FirstView : std::uint8_t { plain, reflected, along_a_row };

/// For each first view and set of moves, up to four probes packed in a word, with the first lowest.
/// They are for place 0 and blank 0, so that one addition fits them all to a node.
constexpr auto probe_lists = [] {
  std::array<std::array<std::uint64_t, 1U << move_count>, 3> lists{};
  for (const FirstView first : {plain, reflected, along_a_row}) {
    for (unsigned moves = 0; moves < lists[first].size(); ++moves) {
      for (unsigned move = move_count; move-- > 0;) {
        if (!has_bit(moves, static_cast<int>(move))) continue;
        const bool is_upright = move_letters[move] == 'U' || move_letters[move] == 'D';
        const bool reflects = first == along_a_row ? is_upright : first == reflected;
        lists[first][moves] =
            (lists[first][moves] << 16U) | probe_for(0, 0, move, reflects ? 1 : 0);
      }
    }
  }
  return lists;
}();

/// `Patterns` is at least the number of tables.
template <std::size_t Patterns, unsigned Views>
class PatternSearcher final : public Searcher {
 public:
  PatternSearcher(const Board& board, const Heuristic& heuristic)
      : start_(board, heuristic),
        filter_(board.shape(), heuristic),
        blank_(static_cast<std::uint8_t>(board.blank())) {
    const Shape shape = board.shape();
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (int move = 0; move < move_count; ++move) {
        const int next = shape.neighbour(cell, move);
        if (next < 0) continue;
        for (unsigned view = 0; view < Views; ++view)
          slides_[probe_for(0, cell, move, view)] = slide_in_view(shape, view, cell, next);
      }
    }
  }

  [[nodiscard]] int estimate() const override { return std::ranges::max(start_.estimates); }

  [[nodiscard]] bool admits(const Moves& opening, int bound) const override {
    Node node = root_for(bound);
    return follow(node, opening);
  }

  [[nodiscard]] std::optional<Moves> extend(const Moves& opening, int bound,
                                            Watch& watch) const override {
    Node node = root_for(bound);
    follow(node, opening);
    const std::optional<std::uint64_t> path = search(node, watch);
    return path ? std::optional(with_path(opening, *path, bound)) : std::nullopt;
  }

 private:
  static constexpr std::size_t batch_size = 20;

  struct alignas(32) Node {
    Parts<Patterns, Views> parts;
    std::uint64_t path;
    std::uint64_t path_unit;  ///< Where the next move goes in `path`, or 0 if that is full.
    std::uint32_t pruner_state;
    std::uint16_t moves_left;
    /// By view, how many more slides may lead away from home.
    std::array<std::uint8_t, Views> slack;
    std::uint8_t blank;
  };

  /// A move from a node, while its look-ups are under way. The arrays are by view.
  struct Child {
    std::array<Part, Views> parts;
    const std::uint8_t* byte;  ///< With `bit`, the entry that is being fetched.
    Probe probe;
    std::array<std::uint8_t, Views> patterns;
    std::array<std::uint8_t, Views> slack;
    std::uint8_t bit;
  };

  [[nodiscard]] Node root_for(int bound) const {
    Node node{};
    node.parts = start_.parts;
    node.blank = blank_;
    node.moves_left = static_cast<std::uint16_t>(bound);
    for (unsigned view = 0; view < Views; ++view)
      node.slack[view] =
          static_cast<std::uint8_t>(std::min((bound - start_.estimates[view]) / 2, UINT8_MAX));
    return node;
  }

  [[nodiscard]] HWY_INLINE unsigned open_moves(const Node& node) const {
    return filter_.open_moves(node.pruner_state, node.blank);
  }

  HWY_INLINE void start_look_up(const Node* batch, unsigned probe, Child& child) const {
    const unsigned view = Views == 1 ? 0 : view_in(probe);
    const Node& parent = batch[place_in(probe)];
    const Slide& slide = slides_[slide_in(probe)];
    const unsigned pattern = pattern_that_slides(parent.parts[view], slide);
    const Entry entry =
        start_.tables[pattern].start_slide(parent.parts[view][pattern], slide, child.parts[view]);
    child.byte = entry.byte;
    child.bit = entry.bit;
    child.probe = static_cast<Probe>(probe);
    child.patterns[view] = static_cast<std::uint8_t>(pattern);
    child.slack[view] = parent.slack[view];
  }

  /// Returns whether the child is within the bound in that view.
  static HWY_INLINE bool finish_look_up(Child& child) {
    const unsigned view = Views == 1 ? 0 : view_in(child.probe);
    const unsigned slack = child.slack[view];
    const unsigned further = finish_slide(child.parts[view], {child.byte, child.bit});
    child.slack[view] = static_cast<std::uint8_t>(slack - further);
    return further <= slack;
  }

  HWY_INLINE void make_node(const Node* batch, const Child& child, Node& node) const {
    const unsigned probe = child.probe;
    const Node& parent = batch[place_in(probe)];
    const std::uint32_t pruner_state = filter_.after(parent.pruner_state, move_in(probe));
    node.parts = parent.parts;
    for (unsigned view = 0; view < Views; ++view)
      node.parts[view][child.patterns[view]] = child.parts[view];
    node.path = parent.path + (move_in(probe) * parent.path_unit);
    node.path_unit = parent.path_unit / move_count;
    node.pruner_state = pruner_state;
    node.moves_left = static_cast<std::uint16_t>(parent.moves_left - 1);
    node.slack = child.slack;
    node.blank = static_cast<std::uint8_t>(slides_[slide_in(probe) & ~1U].from);
  }

  bool follow(Node& node, const Moves& moves) const {
    for (const char letter : moves) {
      const Node parent = node;
      const auto move = static_cast<int>(move_letters.find(letter));
      if (!has_bit(open_moves(parent), move)) return false;
      Child child{};
      for (unsigned view = 0; view < Views; ++view) {
        start_look_up(&parent, probe_for(0, parent.blank, move, view), child);
        if (!finish_look_up(child)) return false;
      }
      make_node(&parent, child, node);
    }
    return true;
  }

  template <class Item>
  using PerChild = std::array<Item, (batch_size * move_count) + 1>;

  [[nodiscard]] static HWY_INLINE FirstView first_view(const Node& node) {
    constexpr std::array<FirstView, 4> by_tight_views{along_a_row, plain, reflected, along_a_row};
    return Views == 1 ? plain
                      : by_tight_views[(node.slack.front() == 0 ? 1 : 0) +
                                       (node.slack.back() == 0 ? 2 : 0)];
  }

  /// Lists the children that are within the bound, in order, and returns their number. Whether one
  /// survives is a toss-up, so no step branches on it.
  HWY_INLINE std::size_t expand(std::span<const Node> batch, PerChild<Child>& children,
                                PerChild<Child*>& survivors) const {
    constexpr std::uint64_t in_every_probe = 0x0001'0001'0001'0001;
    PerChild<Probe> probes;
    std::size_t count = 0;
    for (std::size_t place = 0; place < batch.size(); ++place) {
      const Node& node = batch[place];
      const unsigned moves = open_moves(node);
      const std::uint64_t list = probe_lists[first_view(node)][moves] +
                                 (probe_for(place, node.blank, 0, 0) * in_every_probe);
      std::memcpy(&probes[count], &list, sizeof(list));
      count += popcount(moves);
    }
    for (std::size_t i = 0; i < count; ++i) start_look_up(batch.data(), probes[i], children[i]);
    std::size_t kept = 0;
    for (Child& child : std::span(children).first(count)) {
      survivors[kept] = &child;
      kept += finish_look_up(child) ? 1 : 0;
    }
    if (Views == 1) return kept;
    count = std::exchange(kept, 0);
    for (Child* child : std::span(survivors).first(count))
      start_look_up(batch.data(), child->probe ^ 1U, *child);
    for (Child* child : std::span(survivors).first(count)) {
      survivors[kept] = child;
      kept += finish_look_up(*child) ? 1 : 0;
    }
    return kept;
  }

  /// The first moves of the first solution from `start`.
  std::optional<std::uint64_t> search(const Node& start, Watch& watch) const {
    std::vector<Node> stack(batch_size * move_count);  // The first node is on top.
    std::size_t height = 1;
    stack[0] = start;
    stack[0].path = 0;
    stack[0].path_unit = first_path_unit;
    std::array<Node, batch_size> batch;
    PerChild<Child> children;
    PerChild<Child*> survivors;
    std::optional<std::uint64_t> found;
    while (height > 0) {
      const std::size_t taken = std::min(height, batch_size);
      if (!watch.count(taken)) break;
      for (std::size_t i = 0; i < taken; ++i) batch[i] = stack[--height];
      const std::size_t count = expand(std::span(batch).first(taken), children, survivors);
      if (height + count > stack.size()) stack.resize(2 * stack.size());
      Node* const nodes = stack.data();
      for (std::size_t i = count; i-- > 0;) {
        Node& node = nodes[height++];
        make_node(batch.data(), *survivors[i], node);
        if (node.moves_left > 0) continue;
        found = node.path;
        height = 0;  // All below it come later.
      }
    }
    return found;
  }

  Located<Patterns, Views> start_;
  MoveFilter filter_;
  std::uint8_t blank_;
  std::array<Slide, slide_in(UINT16_MAX) + 1> slides_;
};

template <class Base, template <std::size_t, unsigned> class Kind, unsigned Views>
std::unique_ptr<Base> make_with_views(const Board& board, const Heuristic& heuristic) {
  if (heuristic.patterns().size() <= 2) return std::make_unique<Kind<2, Views>>(board, heuristic);
  if (heuristic.patterns().size() <= 4) return std::make_unique<Kind<4, Views>>(board, heuristic);
  return std::make_unique<Kind<max_patterns, Views>>(board, heuristic);
}

/// The copy of a class template that suits the board and the tables.
template <class Base, template <std::size_t, unsigned> class Kind>
std::unique_ptr<Base> make_suitable(const Board& board, const Heuristic& heuristic) {
  // One pattern of all the tiles is exact, so a second view could add nothing.
  return can_reflect(board.shape(), heuristic.blank_home) && heuristic.patterns().size() > 1
             ? make_with_views<Base, Kind, 2>(board, heuristic)
             : make_with_views<Base, Kind, 1>(board, heuristic);
}

std::unique_ptr<Searcher> catalogue_searcher_for(const Board& board, const Heuristic& heuristic) {
  return std::make_unique<CatalogueSearcher>(board, heuristic);
}

int distance_of(const Board& board, const Heuristic& heuristic, const Catalogue::Pattern& pattern) {
  return locate_pattern(board, heuristic, pattern).distance;
}

}  // namespace

extern const Kernels kernels{.searcher_for = make_suitable<Searcher, PatternSearcher>,
                             .catalogue_searcher_for = catalogue_searcher_for,
                             .guide_for = make_suitable<Guide, PatternGuide>,
                             .distance_of = distance_of};

}  // namespace puzzlebench::sliding::detail::patterns::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
