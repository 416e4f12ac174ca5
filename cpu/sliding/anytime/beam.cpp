#include "cpu/sliding/anytime/beam.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <numeric>
#include <ranges>
#include <utility>
#include <vector>

#include <tbb/enumerable_thread_specific.h>

#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::sliding::detail {
namespace {

/// A bucket knows a repeat of about this many of its earlier layers.
constexpr std::size_t remembered_layers = 8;
constexpr std::size_t least_remembered = 256;
/// A smaller layer is not worth sharing out among the threads.
constexpr std::size_t least_shared_nodes = 1024;
/// For each row and column, the layers that may pass without a better rank.
constexpr int layers_of_patience = 6;

std::size_t layer_bytes(Shape shape, std::size_t width) {
  return sizeof(std::uint32_t) * width * ((shape.cells() + 1) / 2);
}

/// The goal comes first, whatever its rank.
std::int32_t order_of(const Rating& rating) {
  return rating.estimate == 0 ? INT32_MIN : rating.rank;
}

/// The children that a thread is choosing from.
struct Candidates {
  using Key = std::pair<std::int32_t, std::uint32_t>;  ///< A child's order, and its number.

  std::vector<Child> listed;
  std::vector<Key> keys;
  std::vector<Key> by_rank;
  std::vector<std::uint32_t> starts;

  /// Sorts those that could finish in the moves that are left.
  void sort(int moves_left) {
    constexpr std::size_t least_counted = 48;
    constexpr std::int64_t most_classes = 1024;
    keys.clear();
    for (std::uint32_t i = 0; i < listed.size(); ++i) {
      if (listed[i].rating.estimate <= moves_left) keys.emplace_back(order_of(listed[i].rating), i);
    }
    if (keys.size() < least_counted) {
      by_rank = keys;
      std::ranges::sort(by_rank);
      return;
    }
    // A counting sort. Ranks that are far behind the best share the last class.
    const std::int64_t lowest = std::ranges::min(keys | std::views::keys);
    const auto class_of = [&](Key key) { return std::min(key.first - lowest, most_classes - 1); };
    starts.assign(most_classes + 1, 0);
    for (const Key& key : keys) ++starts[class_of(key) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    by_rank.resize(keys.size());
    for (const Key& key : keys) by_rank[starts[class_of(key)]++] = key;
  }
};

/// The blank changes its colour on a chessboard with each move. So a layer reads the buckets of one
/// colour and writes those of the other, and no bucket needs a second copy.
class Beam {
 public:
  Beam(const Board& board, Guide& guide, std::size_t width)
      : shape_(board.shape()), guide_(guide), width_(width), buckets_(shape_.cells()) {
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      by_parity_[shape_.distance(cell, board.blank()) % 2].push_back(cell);
      buckets_[cell].seen.resize(
          std::bit_ceil(std::max(width * remembered_layers, least_remembered)));
    }
    best_ = {0, board.blank(), guide.start(width * shape_.cells(), width * board.blank())};
    buckets_[board.blank()].nodes = {{best_.rating, 0, static_cast<std::uint8_t>(board.blank())}};
  }

  BeamResult run(int most_moves, int most_layers, const Control& control) {
    const int patience = layers_of_patience * (shape_.rows + shape_.cols);
    std::uint64_t nodes = 0;
    std::size_t layer_size = 1;
    for (int layer = 1; layer_size > 0 && best_.rating.estimate > 0 &&
                        layer <= best_.layer + patience && !control.should_stop();
         ++layer) {
      if (layer > most_layers) return {moves_to_best(), nodes, /*is_out_of_room=*/true};
      nodes += layer_size;
      const std::vector<int>& cells = by_parity_[layer % 2];
      parents_.emplace_back(cells.size() * width_);
      const auto fill_one = [&](std::size_t i) {
        fill(cells[i], most_moves - layer, std::span(parents_.back()).subspan(i * width_));
      };
      if (layer_size >= least_shared_nodes) {
        for_each_index(cells.size(), fill_one);
      } else {
        for (std::size_t i = 0; i < cells.size(); ++i) fill_one(i);
      }
      layer_size = 0;
      for (const int cell : cells) {
        const std::vector<Child>& kept = buckets_[cell].nodes;
        layer_size += kept.size();
        if (!kept.empty() && order_of(kept[0].rating) < order_of(best_.rating))
          best_ = {layer, cell, kept[0].rating};
      }
    }
    return {moves_to_best(), nodes};
  }

 private:
  struct alignas(64) Bucket {
    std::vector<Child> nodes;         ///< The best first.
    std::vector<std::uint32_t> seen;  ///< Half of a hash, under the other half. The newest stays.
  };
  struct Best {
    int layer = 0;
    int blank = 0;
    Rating rating;
  };

  void list_children(int cell, std::vector<Child>& children) const {
    children.clear();
    for (int move = 0; move < move_count; ++move) {
      const int from = shape_.neighbour(cell, move);
      if (from < 0) continue;
      const std::size_t first = children.size();
      children.resize(first + buckets_[from].nodes.size());
      std::size_t end = first;
      auto place = static_cast<std::uint32_t>(from * width_);
      for (const Child& parent : buckets_[from].nodes) {
        // GCC would build a whole child in pieces and then copy it, which stalls the processor.
        children[end].rating = parent.rating;
        children[end].parent = place++;
        children[end].from = static_cast<std::uint8_t>(from);
        end += parent.from != cell ? 1 : 0;
      }
      children.resize(end);
      guide_.rate(std::span(children).subspan(first), from, cell);
    }
  }

  /// Fills a bucket with the best children of its neighbours that it has not seen before.
  void fill(int cell, int moves_left, std::span<std::uint32_t> parents) {
    Bucket& bucket = buckets_[cell];
    Candidates& candidates = candidates_.local();
    list_children(cell, candidates.listed);
    bucket.nodes.clear();
    if (candidates.listed.empty()) return;
    const auto slot_for = [&](const Child& child) -> std::uint32_t& {
      return bucket.seen[(child.rating.hash >> 32U) & (bucket.seen.size() - 1)];
    };
    for (const Child& child : candidates.listed) __builtin_prefetch(&slot_for(child));
    candidates.sort(moves_left);
    for (const auto& [order, i] : candidates.by_rank) {
      const Child& child = candidates.listed[i];
      const std::uint32_t mark = static_cast<std::uint32_t>(child.rating.hash) | 1U;
      if (std::exchange(slot_for(child), mark) == mark) continue;
      parents[bucket.nodes.size()] = child.parent;
      bucket.nodes.push_back(child);
      if (bucket.nodes.size() == width_) break;
    }
    guide_.keep(bucket.nodes, cell, cell * width_);
  }

  [[nodiscard]] Moves moves_to_best() const {
    Moves moves(best_.layer, ' ');
    std::size_t place = best_.blank * width_;
    for (int layer = best_.layer; layer-- > 0;) {
      const auto cell = static_cast<int>(place / width_);
      const std::vector<int>& cells = by_parity_[(layer + 1) % 2];
      const std::size_t bucket = std::ranges::lower_bound(cells, cell) - cells.begin();
      place = parents_[layer][(bucket * width_) + (place % width_)];
      int move = 0;
      while (shape_.neighbour(static_cast<int>(place / width_), move) != cell) ++move;
      moves[layer] = move_letters[move];
    }
    return moves;
  }

  Shape shape_;
  Guide& guide_;
  std::size_t width_;
  std::vector<Bucket> buckets_;                ///< By the blank's cell.
  std::array<std::vector<int>, 2> by_parity_;  ///< The cells of even layers, and of odd ones.
  /// For each layer, the places of its nodes' parents, by bucket.
  std::vector<std::vector<std::uint32_t>> parents_;
  tbb::enumerable_thread_specific<Candidates> candidates_;
  Best best_;
};

}  // namespace

BeamResult search_by_beam(const Board& board, Guide& guide, std::size_t width, int most_moves,
                          const Control& control, std::size_t most_bytes) {
  constexpr std::size_t least_layers = 256;
  const Shape shape = board.shape();
  const std::size_t for_nodes = width * beam_bytes_per_width(shape, 0);
  const std::size_t layers =
      (most_bytes - std::min(most_bytes, for_nodes)) / layer_bytes(shape, width);
  return Beam(board, guide, width)
      .run(most_moves, static_cast<int>(std::clamp<std::size_t>(layers, least_layers, INT_MAX)),
           control);
}

std::size_t beam_bytes_per_width(Shape shape, int most_moves) {
  constexpr std::size_t for_each_node = 320;
  const std::size_t cells = shape.cells();
  return (cells * (for_each_node + (2 * cells))) + (layer_bytes(shape, 1) * most_moves);
}

}  // namespace puzzlebench::sliding::detail
