// Same Game's hot kernels, on one thread. Each counts moves, or rollouts, as its items.
#include <cstdint>

#include <benchmark/benchmark.h>

#include "bench/micro/instruction_sets.hpp"
#include "cpu/samegame/bitboard/beam_kernel.hpp"
#include "cpu/samegame/bitboard/monte_carlo_kernel.hpp"
#include "cpu/samegame/fast/policy.hpp"

namespace puzzlebench::samegame::detail {
namespace {

Planes usual_board() {
  return to_planes(random_board(15, 15, 5, Rules::standard, 1)).value_or(Planes{});
}

/// Times `work(instruction set)`, which returns the items that it got through.
template <class Work>
void time_items(benchmark::State& state, Work work) {
  const InstructionSet set = bench::instruction_set_of(state);
  std::uint64_t items = 0;
  for ([[maybe_unused]] const auto iteration : state) items += work(set);
  state.SetItemsProcessed(static_cast<std::int64_t>(items));
}

void fast_game(benchmark::State& state) {
  const Board board = random_board(200, 200, 5, Rules::gravity, 1);
  const fast::Policy policy{1, std::vector<std::uint8_t>(board.width())};
  time_items(state, [&](InstructionSet set) {
    return fast::kernels_for(set).play(board, policy, {}).value_or(Game{}).moves.size();
  });
}

void rollouts(benchmark::State& state) {
  const Planes start = usual_board();
  time_items(state, [&](InstructionSet set) {
    return monte_carlo::kernels_for(set).rollouts(start, Rules::standard, 1, 0, 1000).count;
  });
}

void beam_search(benchmark::State& state) {
  const beam::Request request{.start = usual_board(),
                              .ranking = {{.colours = 5}},
                              .network = &trained_network(),
                              .width = 32};
  time_items(state, [&](InstructionSet set) {
    Control control;
    control.instruction_set = set;
    return beam::kernels_for(set).search(request, control).moves_tried;
  });
}

BENCHMARK(fast_game)->Name("samegame/fast")->Apply(bench::on_each_instruction_set);
BENCHMARK(rollouts)->Name("samegame/rollouts")->Apply(bench::on_each_instruction_set);
BENCHMARK(beam_search)->Name("samegame/beam")->Apply(bench::on_each_instruction_set);

}  // namespace
}  // namespace puzzlebench::samegame::detail
