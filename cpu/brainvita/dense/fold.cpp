#include "cpu/brainvita/dense/fold.hpp"

#include <algorithm>
#include <utility>

#include "cpu/brainvita/dense/dense.hpp"
#include "cpu/brainvita/dense/pattern_table.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

fold::Job job_for(const SweptBitmap& members, bool is_from_start,
                  std::span<fold::BlockValues> values) {
  const Plan& plan = members.plan();
  const Layout& layout = plan.layout;
  fold::Job job{plan, members.bitmap(), is_from_start, {}, {}, {}, {}, {}, {}, {}, values};
  for (const Jump& jump : plan.puzzle.board.jumps()) {
    const auto on = [&](auto part_of) {
      return fold::Change{
          static_cast<std::uint32_t>(part_of(jump.cells())),
          static_cast<std::uint32_t>(part_of(is_from_start ? bit(jump.to) : jump.pegs_before()))};
    };
    const auto page_of = [&](Cells cells) { return gather_bits(cells, layout.page); };
    const auto pattern_of = [&](Cells cells) {
      return (gather_bits(cells, layout.slot) << fold::slot_shift) |
             gather_bits(cells, layout.inner());
    };
    (has_bit(layout.inner(), jump.over) ? job.within_block : job.between_blocks)
        .push_back({jump, on(page_of), on(pattern_of)});
  }
  for (const Cells goal : plan.puzzle.goals()) {
    if (const auto address = plan.address_of(goal)) job.goals.push_back(*address);
  }
  job.seeds = job.goals;
  if (is_from_start) job.seeds = {plan.address_of(plan.puzzle.start).value_or(Address())};
  for (const Symmetry& symmetry : plan.symmetries) {
    job.indices.push_back(pattern_table(layout.inner(), std::uint16_t{0}, [&](int cell) {
      return plan.inner.index_of(symmetry(bit(cell)));
    }));
    std::vector<Place>& places = job.places.emplace_back();
    for (const std::uint16_t image : image_table<std::uint16_t>(layout.slot, symmetry))
      places.push_back(plan.outer.places[image]);
  }
  const auto cosets = pattern_table(layout.inner(), std::uint8_t{0},
                                    [&](int cell) { return layout.tied_parity(bit(cell)); });
  for (std::size_t pattern = 0; pattern < cosets.size(); ++pattern)
    job.patterns[cosets[pattern]][job.indices[0][pattern]] = static_cast<std::uint16_t>(pattern);
  return job;
}

void add_to(fold::Sum& sum, const fold::Sum& more) {
  sum.positions += more.positions;
  for (std::size_t i = 0; i < sum.words.size(); ++i) sum.words[i] += more.words[i];
}

Count total_of(const fold::Sum& sum) { return (Count(sum.words[1]) << 64U) + Count(sum.words[0]); }

}  // namespace

Fold::Fold(std::unique_ptr<const SweptBitmap> members, Measure measure, std::optional<Cells> only,
           const Control& control)
    : members_(std::move(members)),
      words_(measure == Measure::moves ? 1 : 2),
      places_(members_->bitmap().memory.as<Block>().size() * sizeof(fold::BlockValues)),
      job_(job_for(*members_, measure == Measure::ways_from_start,
                   places_.as<fold::BlockValues>())) {
  const Layout& layout = job_.plan.layout;
  const int last = only ? layout.weight_of(*only) : layout.total_weight();
  std::vector<Wave> waves(last + 1);
  for_each_index(waves.size(), [&](std::size_t i) {
    waves[last - i] = wave_of(last - static_cast<int>(i), control);
  });
  if (job_.is_from_start) std::ranges::reverse(waves);

  // With `only`, a wave is written over once it is out of every jump's reach.
  const int reach = only ? reach_of(job_.plan.puzzle.board, layout) : last;
  std::size_t room = 0;
  std::size_t largest = 0;
  for (std::size_t held = 0, weight = 0; weight < waves.size(); ++weight) {
    held += waves[weight].firsts.back() -
            (std::cmp_greater(weight, reach) ? waves[weight - reach - 1].firsts.back() : 0);
    room = std::max(room, held);
    largest = std::max(largest, waves[weight].firsts.back());
  }
  room += only ? largest : 0;  // A wave is not split at the end.
  const auto bytes = static_cast<double>(PageBuffer::footprint(room * sizeof(std::uint64_t)) +
                                         PageBuffer::footprint(job_.values.size_bytes()));
  control.check_growth(members_->bytes() + bytes, job_.is_from_start
                                                      ? "the dense sweep's counts need"
                                                      : "the winning positions need");
  values_ = PageBuffer(room * sizeof(std::uint64_t));
  values_.touch_in_parallel(control);
  places_.touch_in_parallel(control);
  for (std::size_t at = 0, weight = 0; weight < waves.size(); ++weight) {
    const std::size_t words = waves[weight].firsts.back();
    if (at + words > room) at = 0;
    fill(waves[weight], values_.as<std::uint64_t>().subspan(std::exchange(at, at + words), words),
         control);
    control.add_traffic(2.0 * static_cast<double>(words * sizeof(std::uint64_t)), bytes);
    control.report(static_cast<double>(weight + 1) / (last + 1));
  }
  add_bitmap_traffic(layout, 2, control);
}

Fold::Wave Fold::wave_of(int weight, const Control& control) const {
  const fold::Kernels& kernels = fold::kernels_for(control.instruction_set);
  Wave wave{job_.plan.outer.runs_with(&Band::weight, weight), {0}};
  std::erase_if(wave.runs, [&](Run run) { return !job_.members.is_occupied(run); });
  control.check_time();
  for (const Run run : wave.runs)
    wave.firsts.push_back(wave.firsts.back() + (words_ * kernels.positions_in(job_, run)));
  return wave;
}

/// The tasks have about as many positions each.
void Fold::fill(const Wave& wave, std::span<std::uint64_t> values, const Control& control) {
  constexpr std::size_t least_words = 256;
  constexpr std::size_t most_words = 65536;
  constexpr std::size_t tasks_per_thread = 8;
  const fold::Kernels& kernels = fold::kernels_for(control.instruction_set);
  const auto fold_runs = words_ == 2 ? kernels.count_ways : kernels.count_moves;
  const std::size_t words =
      std::clamp(values.size() / (tasks_per_thread * arena_threads()), least_words, most_words);
  for_each_range(values.size(), words, [&](std::size_t first_word, std::size_t end_word) {
    control.check_time();
    const auto run_at = [&](std::size_t word) {
      return static_cast<std::size_t>(std::ranges::lower_bound(wave.firsts, word) -
                                      wave.firsts.begin());
    };
    const std::size_t first = run_at(first_word);
    const std::size_t end = run_at(end_word);
    if (first == end) return;
    const std::span own = values.subspan(wave.firsts[first], wave.firsts[end] - wave.firsts[first]);
    std::ranges::fill(own, 0);
    const auto tally = job_.is_from_start ? std::make_unique<fold::Tally>() : nullptr;
    if (!fold_runs(job_, std::span(wave.runs).subspan(first, end - first), own.data(), tally.get()))
      // Like a lack of memory, this has `auto` try the frontier.
      throw MemoryLimitError(
          "the dense sweep counts up to 2^128 ways to or from a position; the frontier has no such "
          "limit");
    if (!tally) return;
    const std::scoped_lock lock(mutex_);
    for (int pegs = 0; pegs <= job_.plan.puzzle.board.size(); ++pegs) {
      add_to(tally_.reached[pegs], tally->reached[pegs]);
      add_to(tally_.dead_ends[pegs], tally->dead_ends[pegs]);
    }
    add_to(tally_.won, tally->won);
  });
}

GameLevels Fold::game_levels() const {
  GameLevels found{{}, total_of(tally_.won)};
  for (int pegs = popcount(job_.plan.puzzle.start); tally_.reached[pegs].positions > 0; --pegs) {
    const fold::Sum& dead_ends = tally_.dead_ends[pegs];
    found.levels.push_back({total_of(tally_.reached[pegs]), tally_.reached[pegs].positions,
                            dead_ends.positions, total_of(dead_ends)});
  }
  return found;
}

const std::uint64_t* Fold::value_at(const SweptBitmap::Spot& spot) const {
  return job_.values_of(spot.block).at(spot.block->words[spot.index / 64], spot.index, words_);
}

Count Fold::from(Cells position) const {
  const auto spot = members_->find(position);
  return spot ? count_in({value_at(*spot), words_}) : 0;
}

std::optional<int> Fold::moves_by(Cells position, int landing) const {
  const auto spot = members_->find(position);
  if (!spot) return std::nullopt;
  const std::uint64_t value = *value_at(*spot);
  return static_cast<int>(fold::most_moves - (value >> fold::moves_shift)) +
         (has_bit(value, job_.plan.symmetries[spot->symmetry].target[landing]) ? 0 : 1);
}

}  // namespace puzzlebench::brainvita::detail
