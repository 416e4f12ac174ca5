// Beam search on one thread. Positions compete only with others that have as many cells left, which
// make a layer. So every way to a position is known before it is expanded, and a move that removes
// much is not favoured merely for being further along.
//
// A good game saves the largest colour until it is one group, and still clears the board. A layer
// is made in four steps:
//
// 1. Shortlist the moves that lead into it. Most positions have most columns in common, and the
//    network is most of the cost. So what each move did to the rank is remembered, under a hash of
//    the columns that it changed, and only about one move in five is played.
// 2. Play those, and drop the repeats.
// 3. Rank each position by its score and a network's estimate of the points to come. The score
//    alone would take the saved colour far too early. The network works in 8-bit and 16-bit
//    integers, on a position in each lane of a vector, and takes about half of the time.
// 4. Keep the best. A position is marked down for the better ones that have its bottom three rows,
//    and for those that have its count of each colour. Otherwise a beam fills with variations on
//    one position, which all meet the same end.
//
// methods.cpp runs many beams, each of which builds on the best game so far.
#include "cpu/samegame/bitboard/beam_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "cpu/samegame/bitboard/estimate_kernel.hpp"
#include "cpu/samegame/bitboard/shortlist.hpp"
#include "cpu/samegame/bitboard/vector_set_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::samegame::detail::beam::PUZZLEBENCH_ISA {
namespace {

using namespace detail::PUZZLEBENCH_ISA;  // NOLINT(google-build-using-namespace)

/// How the beam came to a position that it has kept.
struct Node {
  std::uint32_t parent;
  std::int32_t score;
  std::uint16_t cells_left;
  std::uint16_t cell;  ///< The move that led to it.
};

/// A different position of the layer in hand, and the best way to it.
struct Child {
  std::uint64_t hash;
  std::int32_t score;
  PendingMove move;
  std::uint32_t node = no_node;
};

/// What came of one move. If it ended the game, there is no child.
struct Played {
  std::uint32_t child;
  std::int32_t earned;
};

struct Ending {
  Score score = 0;
  int cells_left = 0;
  PendingMove move{};
};

/// A wide beam's positions do not fit the cache, so each is fetched this many turns early.
constexpr std::size_t look_ahead = 4;

template <class Frame>
HWY_INLINE void prefetch(const Planes<Frame>& planes) {
  constexpr std::size_t stride = std::min<std::size_t>(64, sizeof(CellSet<Frame>));
  for (std::size_t at = 0; at < sizeof(planes); at += stride)
    __builtin_prefetch(reinterpret_cast<const char*>(&planes) + at);
}

template <class Frame>
class Search {
 public:
  Search(const Request& request, const Control& control)
      : request_(request),
        goal_(request.ranking.goal),
        control_(control),
        shortlist_(request.width) {}

  Result run(const Planes<Frame>& planes) {
    const auto start = Bitboard<Frame>::of(planes);
    const int cells = start.occupied().size();
    if (start.links().in_groups().empty())
      return {Playout{{}, start.final_points(goal_.rules), cells}, true, 0};
    nodes_.reserve(request_.width * cells);
    boards_.reserve(request_.width * cells);
    keep(planes, {no_node, 0, static_cast<std::uint16_t>(cells), 0}, {});
    for (left_ = cells - 1; left_ >= 0 && !control_.should_stop(); --left_) {
      if (pending_[left_].empty()) continue;
      moves_.swap(pending_[left_]);
      pass_on_memory();
      if (request_.graph == nullptr && shortlist_.trim(moves_, standings_)) dropped_any_ = true;
      play_moves();
      estimate_children();
      keep_best();
      learn_from_moves();
    }
    const Result result{best_playout(), left_ < 0 && !dropped_any_, moves_tried_};
    if (request_.graph != nullptr) request_.graph->nodes = std::move(boards_);
    return result;
  }

 private:
  /// Gives the last layer's list to a later one, which then need not grow a move at a time.
  void pass_on_memory() {
    constexpr int layers_ahead = 8;
    std::vector<PendingMove> list = std::move(pending_[left_]);
    if (left_ < layers_ahead) return;
    std::vector<PendingMove>& later = pending_[left_ - layers_ahead];
    list.assign(later.begin(), later.end());
    later.swap(list);
  }

  HWY_FLATTEN void play_moves() {
    positions_.clear();
    children_.clear();
    played_.clear();
    child_by_hash_.assign(std::bit_ceil(4 * moves_.size()), no_node);
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      prefetch(boards_[moves_[std::min(i + look_ahead, moves_.size() - 1)].from]);
      const PendingMove move = moves_[i];
      const Node& parent = nodes_[move.from];
      auto position = Bitboard<Frame>::of(boards_[move.from]);
      position.remove(position.links().group_at(move.cell()), goal_.rules);
      const auto score = static_cast<std::int32_t>(
          parent.score + points_for(goal_.rules, parent.cells_left - left_));
      std::uint32_t child = no_node;
      if (position.links().in_groups().empty()) {
        const Ending ending{score + position.final_points(goal_.rules), left_, move};
        if (!best_ || is_better(ending, *best_, request_.objective)) best_ = ending;
      } else {
        child = add_child(position.plain(), score, move);
      }
      played_.push_back({child, goal_.earned(score, left_)});
    }
  }

  /// Returns the child's number, which is an old one if the position is a repeat.
  HWY_INLINE std::uint32_t add_child(const Planes<Frame>& planes, std::int32_t score,
                                     PendingMove move) {
    const std::uint64_t hash = hash_of(planes);
    for (std::uint64_t slot = hash;; ++slot) {
      std::uint32_t& known = child_by_hash_[slot & (child_by_hash_.size() - 1)];
      if (known == no_node) {
        known = static_cast<std::uint32_t>(children_.size());
        children_.emplace_back() = {hash, score, move};
        positions_.push_back(planes);
        return known;
      }
      if (children_[known].hash == hash) {
        if (children_[known].score < score) children_[known] = {hash, score, move};
        return known;
      }
    }
  }

  HWY_FLATTEN void estimate_children() {
    estimates_.resize(positions_.size());
    estimate::kernels_for(control_.instruction_set)
        .points(*request_.network, goal_, estimate::Positions<Frame>(positions_), estimates_);
    // The guide reads across the vectors of hashes, which stalls if they have just been written.
    column_hashes_.clear();
    for (const Planes<Frame>& position : positions_) column_hashes_.emplace_back(position);
    for (std::size_t i = 0; i < positions_.size(); ++i)
      estimates_[i] += request_.guide.points_for(column_hashes_[i]);
  }

  [[nodiscard]] std::int32_t rank_of(std::uint32_t child) const {
    return goal_.earned(children_[child].score, left_) + estimates_[child];
  }

  void keep_best() {
    order_.clear();
    for (std::uint32_t i = 0; i < children_.size(); ++i)
      order_.push_back({rank_of(i) + request_.ranking.blur(children_[i].hash), i});
    if (order_.size() > request_.width) {
      dropped_any_ = true;
      discourage_crowds();
      sorter_.sort(order_);
      order_.resize(request_.width);
    }
    for (std::size_t i = 0; i < order_.size(); ++i) {
      prefetch(positions_[order_[std::min(i + look_ahead, order_.size() - 1)].item]);
      const Ranked ranked = order_[i];
      Child& child = children_[ranked.item];
      child.node = static_cast<std::uint32_t>(nodes_.size());
      keep(positions_[ranked.item],
           {child.move.from, child.score, static_cast<std::uint16_t>(left_), child.move.cell()},
           {rank_of(ranked.item), ranked.rank});
    }
  }

  HWY_FLATTEN void discourage_crowds() {
    sorter_.sort(order_);
    const std::size_t families =
        std::bit_ceil(std::min<std::size_t>(4 * order_.size(), UINT16_MAX));
    families_.resize(positions_.size());
    for (std::size_t i = 0; i < positions_.size(); ++i) families_[i] = families_of(positions_[i]);
    family_sizes_.assign(2 * families, 0);
    for (Ranked& ranked : order_) {
      const auto [by_rows, by_counts] = families_[ranked.item];
      ranked.rank -= Ranking::penalty(family_sizes_[by_rows & (families - 1)]++) +
                     Ranking::penalty(family_sizes_[families + (by_counts & (families - 1))]++);
    }
  }

  /// Adds a node, and lists each of its moves under the layer that it leads into.
  HWY_FLATTEN void keep(const Planes<Frame>& planes, const Node& node, Standing standing) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(node);
    boards_.push_back(planes);
    standings_.push_back(standing);
    const Patterns<Frame> patterns(planes);
    const auto links = Bitboard<Frame>::of(planes).links();
    CellSet<Frame> corners;
    links.corners().store(corners);
    CellSet<Frame> listed{};
    for (int i = 0; i < CellSet<Frame>::word_count; ++i) {
      for (const int place : SetBits(corners.word[i])) {
        if (has_bit(listed.word[i], place)) continue;
        const int cell = (64 * i) + place;
        const Set<Frame> group = links.group_at(cell);
        (Set<Frame>(listed) | group).store(listed);
        pending_[node.cells_left - group.size()].push_back(
            patterns.move(index, cell, group.columns()));
        ++moves_tried_;
      }
    }
  }

  void learn_from_moves() {
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      const auto [child, earned] = played_[i];
      const bool is_over = child == no_node;
      const std::int32_t estimate = is_over ? 0 : estimates_[child];
      shortlist_.learn(moves_[i], earned + estimate - standings_[moves_[i].from].rank);
      if (request_.graph != nullptr) {
        const Node& from = nodes_[moves_[i].from];
        request_.graph->edges.push_back({moves_[i].from, is_over ? no_node : children_[child].node,
                                         earned - goal_.earned(from.score, from.cells_left),
                                         estimate});
      }
    }
  }

  [[nodiscard]] std::optional<Playout> best_playout() const {
    if (!best_) return std::nullopt;
    Playout playout{{best_->move.cell()}, best_->score, best_->cells_left};
    for (const Node* node = &nodes_[best_->move.from]; node->parent != no_node;
         node = &nodes_[node->parent]) {
      playout.cells.push_back(node->cell);
    }
    std::ranges::reverse(playout.cells);
    return playout;
  }

  const Request& request_;
  Goal goal_;
  const Control& control_;
  Shortlist shortlist_;
  std::vector<Node> nodes_;
  Boards<Frame> boards_;             ///< Of each node.
  std::vector<Standing> standings_;  ///< Likewise.
  std::array<std::vector<PendingMove>, Frame::cells> pending_;
  std::optional<Ending> best_;
  std::uint64_t moves_tried_ = 0;
  bool dropped_any_ = false;

  // The layer in hand.
  int left_ = 0;
  std::vector<PendingMove> moves_;
  std::vector<Played> played_;  ///< For each move.
  std::vector<Child> children_;
  Boards<Frame> positions_;                         ///< Of each child.
  std::vector<std::int32_t> estimates_;             ///< Likewise.
  std::vector<ColumnHashes<Frame>> column_hashes_;  ///< Likewise.
  std::vector<std::uint32_t> child_by_hash_;
  std::vector<Ranked> order_;  ///< The children, under their adjusted ranks.
  RankSorter sorter_;
  std::vector<Families> families_;
  std::vector<std::uint32_t> family_sizes_;
};

Result search(const Request& request, const Control& control) {
  const auto run = [&]<class Frame>(const Planes<Frame>& start) {
    return Search<Frame>(request, control).run(start);
  };
  return std::visit(run, request.start);
}

}  // namespace

extern const Kernels kernels{.search = search};

}  // namespace puzzlebench::samegame::detail::beam::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
