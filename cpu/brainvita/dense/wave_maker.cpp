#include "cpu/brainvita/dense/wave_maker.hpp"

#include <algorithm>
#include <utility>

#include <tbb/enumerable_thread_specific.h>

#include "cpu/brainvita/dense/sweep_kernel.hpp"
#include "cpu/brainvita/store/shard_file.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

const Shard* find_shard(const WaveRecord& wave, std::size_t number) {
  const auto shard = std::ranges::find(wave.shards, number, &Shard::number);
  return shard == wave.shards.end() ? nullptr : &*shard;
}

}  // namespace

WaveMaker::WaveMaker(const Plan& plan, const ShardMap& map, Kind kind, WaveShelf& shelf, Team& team,
                     double set_aside, const Control& control)
    : plan_(plan),
      map_(map),
      kind_(kind),
      shelf_(shelf),
      team_(team),
      control_(control),
      window_(plan, map, kind == Kind::reached ? Direction::forwards : Direction::backwards, team),
      count_plan_(plan),
      reach_(reach_of(plan.puzzle.board, plan.layout)) {
  for (const Jump& jump : plan.puzzle.board.jumps()) {
    const int lost = plan.layout.weight_of(jump.pegs_before()) - plan.layout.weight[jump.to];
    if (lost != 0) offsets_.insert(kind == Kind::reached ? lost : -lost);
  }
  room_ =
      control.memory_limit - std::min(control.memory_limit, static_cast<std::uint64_t>(set_aside));
}

/// With a store, that is a wave and any one of its sources. Without, it is the whole window.
std::uint64_t WaveMaker::least_room() const {
  const int heaviest = plan_.layout.total_weight();
  std::uint64_t most = 0;
  for (int weight = 0; weight <= heaviest; ++weight) {
    std::uint64_t others = 0;
    for (int other = weight + 1; other <= std::min(heaviest, weight + reach_); ++other) {
      const std::uint64_t bytes = window_.bytes_for(other);
      others = shelf_.store ? std::max(others, bytes) : others + bytes;
    }
    most = std::max(most, window_.bytes_for(weight) + others);
  }
  return most;
}

std::set<int> WaveMaker::sources_of(int weight) const {
  std::set<int> sources;
  for (const int offset : offsets_) {
    const auto wave = shelf_.ledger.find({kind_, weight + offset});
    if (wave != shelf_.ledger.end() && !wave->second.shards.empty())
      sources.insert(weight + offset);
  }
  return sources;
}

void WaveMaker::drop(int weight) {
  PageBuffer own = window_.close(weight);
  if (kind_ == Kind::reached && shelf_.keeps_reached) shelf_.reached[weight] = std::move(own);
}

// The farthest wave goes first, since the fewest of the waves to come need it.
bool WaveMaker::make_room(int added, int target, const std::set<int>& wanted) {
  std::set<int> spare = window_.weights_held();
  std::erase_if(spare, [&](int held) { return held == target || wanted.contains(held); });
  while (window_.bytes_held() + window_.bytes_for(added) > room_) {
    if (spare.empty()) return false;
    drop(spare.extract(kind_ == Kind::reached ? *spare.rbegin() : *spare.begin()).value());
  }
  return true;
}

void WaveMaker::load(int weight) {
  const Wave& wave = window_.open(weight);
  const WaveRecord& record = shelf_.ledger.at({kind_, weight});
  window_.for_own_shards([&](std::size_t number) {
    control_.check_time();
    if (const Shard* shard = find_shard(record, number); shard != nullptr && shelf_.store)
      read_shard(*shelf_.store, *shard, std::as_writable_bytes(wave.shards[number]));
  });
  window_.publish(weight);
  window_.swap_copies(weight);
}

// The backward sweep keeps only what it finds in its blocks, so those start as the reached ones.
void WaveMaker::pass(int weight, Wave& wave) {
  const sweep::Kernels& kernels = sweep::kernels_for(control_.instruction_set);
  constexpr std::size_t runs_per_task = 32;  // There may be fewer shards than threads.
  Bitmap& bitmap = window_.bitmap;
  tbb::enumerable_thread_specific<std::vector<Block>> drafts;
  window_.for_own_shards([&](std::size_t number) {
    control_.check_time();
    const std::span<Block> blocks = wave.shards[number];
    std::vector<Block>& draft = drafts.local();
    draft.resize(blocks.size());
    if (kind_ == Kind::winning) {
      const Shard* reached = find_shard(shelf_.ledger.at({Kind::reached, weight}), number);
      if (reached == nullptr) return;
      if (shelf_.store) {
        read_shard(*shelf_.store, *reached, std::as_writable_bytes(std::span(draft)));
      } else {
        const std::span<Block> kept = shelf_.reached.at(weight).as<Block>();
        std::ranges::copy(kept.subspan(blocks.data() - wave.own.as<Block>().data(), blocks.size()),
                          draft.begin());
      }
    }
    for_each_run(plan_, wave.runs[number], draft, [&](Run run, std::span<Block> drafted) {
      bitmap.place(run, drafted.data(), kind_ == Kind::winning && has_positions(drafted));
    });
    const std::span<const Run> runs = wave.runs[number];
    for_each_range(runs.size(), runs_per_task, [&](std::size_t first, std::size_t end) {
      kernels.fill(plan_, window_.sweep, runs.subspan(first, end - first), bitmap);
    });
    for_each_run(plan_, wave.runs[number], blocks, [&](Run run, std::span<Block> kept) {
      if (bitmap.is_occupied(run))
        std::ranges::transform(kept, std::span(bitmap.blocks(run), kept.size()), kept.begin(),
                               std::bit_or{});
      bitmap.place(run, nullptr, false);
    });
  });
}

/// Counts and stores this rank's part.
WaveRecord WaveMaker::shelve(int weight, const Wave& wave) {
  std::vector<Shard> shards(map_.count());
  std::vector<std::vector<Run>> by_pegs(popcount(plan_.layout.outer()) + 1);
  for (const Run run : wave.occupied) {
    const std::size_t number = map_.shard_of(run.page);
    shards[number] = {weight, kind_, number, shards[number].entries + plan_.outer.size_of(run)};
    by_pegs[popcount(plan_.outer.pages[run.page].pattern) + plan_.outer.slot_bands[run.band].pegs]
        .push_back(run);
  }
  const count::Kernels& kernels = count::kernels_for(control_.instruction_set);
  PegCounts counts;
  const auto count = [&] {
    counts = count_runs(
        plan_.outer, 0, popcount(plan_.layout.outer()),
        [&](int pegs) { return std::move(by_pegs[pegs]); },
        [&](std::span<const Run> runs) {
          return kind_ == Kind::reached ? kernels.census(plan_, count_plan_, window_.bitmap, runs)
                                        : kernels.positions(plan_, window_.bitmap, runs);
        },
        control_);
  };
  const auto write = [&](std::size_t number) {
    control_.check_time();
    if (shelf_.store && shards[number].entries > 0)
      write_shard(*shelf_.store, shards[number], std::as_bytes(wave.shards[number]));
  };
  // A wave may have too few shards to keep every thread busy.
  for_each_index(2, [&](std::size_t i) { i == 0 ? window_.for_own_shards(write) : count(); });
  std::erase_if(shards, [](const Shard& shard) { return shard.entries == 0; });
  return {kind_, weight, counts, shards};
}

const WaveRecord& WaveMaker::make(int weight) {
  for (const int held : window_.weights_held()) {
    if (std::abs(held - weight) > reach_) drop(held);
  }
  std::set<int> waiting = sources_of(weight);
  make_room(weight, weight, {});
  Wave& wave = window_.open(weight);
  for (bool is_whole = false; !is_whole; is_whole = waiting.empty()) {
    for (const int source : waiting) {
      if (!window_.weights_held().contains(source) && make_room(source, weight, waiting))
        load(source);
    }
    window_.show_only(waiting);
    pass(weight, wave);
    for (const int held : window_.weights_held()) waiting.erase(held);
  }
  window_.publish(weight);
  if (kind_ == Kind::winning) shelf_.reached.erase(weight);
  // All the rank's own work comes first, so that it waits for the others only once a wave.
  const WaveRecord own = shelve(weight, wave);
  window_.swap_copies(weight);
  std::ignore = add_waves(team_.gather(words_of(own)), shelf_.ledger);
  return shelf_.ledger.at({kind_, weight});
}

void WaveMaker::finish() {
  for (const int held : window_.weights_held()) drop(held);
}

}  // namespace puzzlebench::brainvita::detail
