// Beam search on a device, with the layers and the ranking of the CPU's.
//
// Each layer has a table of slots. A thread plays one move, runs the network on the position, and
// offers it to the slot that its hash picks, where the better of any two stays. That drops repeats,
// and now and then a good position that shares a slot with a better one. When a layer's turn comes,
// two sorts pick its best, and a scan numbers their moves.
//
// Nothing depends on the order of the threads. The host waits once for each layer, to learn how
// many moves it has, and fetches only the best game.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/device/workspace.hpp"
#include "kernels/samegame/beam_kernels.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {
namespace beam {

/// With this many slots for each position that is kept, about one in sixteen is lost to a better
/// one.
inline constexpr std::size_t slots_per_width = 8;
/// No wider beam's nodes have numbers that fit an Entry.
inline constexpr std::size_t widest = (std::size_t{1} << Entry::node_bits) / 257;
static_assert(widest * slots_per_width < std::size_t{1} << SlotKey::slot_bits);

class Search {
 public:
  /// The nodes and the slots of a layer are found by its number of cells, which is up to `cells`.
  Search(Workspace& workspace, const BeamTask& task, std::size_t cells, std::size_t width)
      : workspace_(workspace),
        task_(task),
        cells_(cells),
        width_(width),
        network_(workspace.upload(std::span(task.network, 1))),
        guide_(workspace.upload(std::span(task.guide, 1))),
        nodes_(workspace.allocate<Node>((cells + 1) * width)),
        slots_(workspace.allocate<std::uint64_t>(cells * slots_per_layer())),
        keys_(workspace.allocate<std::uint64_t>(2 * slots_per_layer())),
        better_(workspace.allocate<std::uint32_t>(2 * slots_per_layer())),
        first_moves_(workspace.allocate<std::uint64_t>(width + 1)),
        best_ending_(workspace.allocate<std::uint64_t>(1)) {}

  /// The bytes for each unit of width. A sort borrows a little more than its keys take.
  [[nodiscard]] static std::size_t bytes_per_width(std::size_t cells) {
    constexpr std::size_t words_per_slot_in_sorting = 8;
    return ((cells + 1) * sizeof(Node)) +
           ((cells + words_per_slot_in_sorting) * slots_per_width * sizeof(std::uint64_t));
  }

  BeamResult run(const Call& call) {
    const Node start{Position::of(task_.start), {}, 0};
    workspace_.upload(std::span(&start, 1), nodes_.span().from(cells_ * width_));
    workspace_.clear(slots_.span());
    workspace_.clear(first_moves_.span());
    workspace_.clear(best_ending_.span());
    std::uint64_t moves_tried = start.position.links().corners().size();
    expand(cells_, 1, moves_tried);
    // A move takes two cells, and none can be made with fewer.
    for (std::size_t left = cells_ - 2; left >= 2; --left) {
      call.checkpoint(1 - (static_cast<double>(left) / static_cast<double>(cells_)));
      const std::uint64_t moves = select(left);
      expand(left, width_, moves);
      moves_tried += moves;
    }
    return best_game(moves_tried);
  }

 private:
  [[nodiscard]] std::size_t slots_per_layer() const { return width_ * slots_per_width; }
  [[nodiscard]] Tree tree() const { return {nodes_.span(), task_.ranking}; }

  /// Makes the layer's nodes, and returns the number of their moves.
  std::uint64_t select(std::size_t layer) {
    const auto slots = slots_.span().from(layer * slots_per_layer(), slots_per_layer());
    const auto keys = keys_.span();
    workspace_.launch(slots.size(), KeyByFamily{tree(), slots, keys});
    workspace_.sort(keys, SlotKey::slot_bits, SlotKey::family_end);
    workspace_.launch(keys.size(), CountBetterKin{keys, better_.span()});
    workspace_.launch(slots.size(), KeyByRank{slots, better_.span(), keys});
    workspace_.sort(keys.first(slots.size()), SlotKey::slot_bits, SlotKey::rank_end);
    workspace_.launch(width_, KeepBest{tree(), slots, keys, layer * width_, first_moves_.span()});
    workspace_.scan(first_moves_.span());
    return workspace_.read(first_moves_.span(), width_);
  }

  void expand(std::size_t layer, std::size_t nodes, std::uint64_t moves) {
    workspace_.launch(
        moves, PlayAndRank{tree(), network_.span(), guide_.span(), layer * width_,
                           first_moves_.span().first(nodes), slots_.span(), slots_per_layer(),
                           task_.prefers_fewest_cells, best_ending_.span()});
  }

  BeamResult best_game(std::uint64_t moves_tried) {
    const auto on_device = workspace_.allocate<std::int32_t>(TraceGame::first_move + (cells_ / 2));
    workspace_.launch(1, TraceGame{tree(), best_ending_.span(), on_device.span()});
    std::vector<std::int32_t> game;
    workspace_.download(on_device.span(), game);
    const auto moves = std::span(game).subspan(TraceGame::first_move, game[0]);
    return {{moves.rbegin(), moves.rend()}, game[1], game[2], moves_tried};
  }

  Workspace& workspace_;
  const BeamTask& task_;
  std::size_t cells_;
  std::size_t width_;
  Buffer<samegame::detail::Network> network_;
  Buffer<samegame::detail::Guide> guide_;
  Buffer<Node> nodes_;
  Buffer<std::uint64_t> slots_;
  Buffer<std::uint64_t> keys_;
  Buffer<std::uint32_t> better_;
  Buffer<std::uint64_t> first_moves_;
  Buffer<std::uint64_t> best_ending_;
};

}  // namespace beam

inline BeamResult run_pipeline(Workspace& workspace, const BeamTask& task, const Call& call) {
  // These hold the network, the guide and small scratch.
  constexpr std::size_t fixed_bytes = std::size_t{256} << 10U;
  const std::size_t cells = beam::Position::of(task.start).occupied().size();
  const std::size_t each = beam::Search::bytes_per_width(cells);
  const std::size_t bytes = workspace.reserve(
      fixed_bytes + each, fixed_bytes + (std::min(task.width, beam::widest) * each),
      call.memory_limit);
  return beam::Search(workspace, task, cells, (bytes - fixed_bytes) / each).run(call);
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
