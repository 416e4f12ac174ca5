#include "cpu/brainvita/sharded/stored_levels.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "cpu/brainvita/dense/dense.hpp"
#include "cpu/brainvita/sharded/shard_file.hpp"
#include "cpu/brainvita/solutions/canonical.hpp"
#include "cpu/brainvita/store.hpp"
#include "cpu/brainvita/waves/shard_map.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

Puzzle puzzle_of_finished(const std::filesystem::path& store) {
  const StoreStatus status = store_status(store);
  if (status.puzzle && status.is_finished) return *status.puzzle;
  throw InputError(fmt::format(
      "the store {} is unfinished; {}", printable(store.string()),
      status.is_running ? "a run is at work on it"
                        : "run the `enumerate` command that began it again, without --max-blanks"));
}

std::vector<Block> blocks_of(const std::filesystem::path& store, const Shard& shard,
                             const ShardMap& map, std::span<const Run> runs) {
  std::vector<Block> blocks(map.blocks_in(runs));
  read_shard(store, shard, std::as_writable_bytes(std::span(blocks)));
  return blocks;
}

}  // namespace

StoredLevels::StoredLevels(const std::filesystem::path& store)
    : store_(store), puzzle_(puzzle_of_finished(store)), contents_(read_store_index(store)) {}

const LevelRecord& StoredLevels::level_with(int pegs) const {
  static const LevelRecord none;
  const auto found = contents_.ledger.find(puzzle_.board.size() - pegs);
  return found == contents_.ledger.end() ? none : found->second;
}

void StoredLevels::check_game(const Puzzle& asked) const {
  if (Puzzle{asked.board, puzzle_.start, asked.finish, asked.pattern} != puzzle_)
    throw InputError(
        fmt::format("the store {} is for another board or finish", printable(store_.string())));
}

void StoredLevels::check_reached(bool is_reached) const {
  if (!is_reached)
    throw InputError(fmt::format("the game in the store {} never reaches this position",
                                 printable(store_.string())));
}

Levels StoredLevels::winning_levels(const Puzzle& asked, const Control& control) const {
  check_game(asked);
  const KeyCode code(puzzle_.board.size());
  const Key start = code.key_of(Canonicaliser(puzzle_)(asked.start).position);
  const LevelRecord& first = level_with(popcount(asked.start));
  const auto home = first.shards(Kind::reached).find(code.shard_of(start, first.shard_bits));
  check_reached(home != first.shards(Kind::reached).end() &&
                std::ranges::binary_search(read_shard(store_, home->second), start));

  Levels levels(max_cells + 1);
  for (int pegs = 1; pegs <= popcount(puzzle_.start); ++pegs) {
    control.check_time();
    constexpr std::uint64_t bytes_per_position = 3 * sizeof(Cells);
    const LevelRecord& level = level_with(pegs);
    control.check_memory(static_cast<double>(bytes_in(levels) +
                                             (bytes_per_position * level.positions(Kind::winning))),
                         "the winning positions need at least");
    std::vector<Cells> positions;
    for (const auto& [number, shard] : level.shards(Kind::winning)) {
      for (const Key key : read_shard(store_, shard)) positions.push_back(code.position_of(key));
    }
    levels[pegs] = Tally::of(positions, 0);
  }
  return levels;
}

bool StoredLevels::sweep_reaches(const Plan& plan, Cells position) const {
  const auto address = plan.address_of(plan.storing(position)(position));
  if (!address) return false;
  const ShardMap map(plan);
  const WaveRecord& wave = contents_.waves.at({Kind::reached, plan.layout.weight_of(position)});
  const auto shard =
      std::ranges::find(wave.shards, map.shard_of(address->run.page), &Shard::number);
  if (shard == wave.shards.end()) return false;
  const std::vector<Run> runs = map.runs_with(wave.weight)[shard->number];
  const std::size_t before = map.blocks_in({runs.begin(), std::ranges::find(runs, address->run)});
  return blocks_of(store_, *shard, map, runs)[before + address->offset].test(address->index);
}

// Only the runs that are occupied get memory.
std::unique_ptr<SweptBitmap> StoredLevels::winning_bitmap(const Puzzle& asked,
                                                          const Control& control) const {
  check_game(asked);
  const std::vector<Symmetry> symmetries = symmetries_of(puzzle_);
  const Layout layout = choose_layout(puzzle_.board, symmetries);
  std::vector<const WaveRecord*> waves;
  std::size_t blocks = 0;
  for (const auto& [key, wave] : contents_.waves) {
    if (wave.kind != Kind::winning || wave.weight > layout.weight_of(asked.start)) continue;
    waves.push_back(&wave);
    for (const Shard& shard : wave.shards) blocks += shard.positions;
  }
  control.check_memory(table_bytes(layout) + static_cast<double>(blocks * sizeof(Block)),
                       "the winning positions need at least");
  auto plan = std::make_unique<const Plan>(puzzle_, symmetries, layout);
  check_reached(sweep_reaches(*plan, asked.start));

  const ShardMap map(*plan);
  Bitmap bitmap(*plan);
  bitmap.memory = PageBuffer(blocks * sizeof(Block));
  std::atomic<std::size_t> used = 0;
  const auto keep = [&](Run run, std::span<const Block> stored) {
    if (!has_positions(stored)) return;
    const std::size_t first = used.fetch_add(stored.size());
    if (first + stored.size() > blocks) throw InputError("the store has a damaged database");
    bitmap.place(run, &bitmap.memory.as<Block>()[first], true);
    std::ranges::copy(stored, bitmap.blocks(run));
  };
  for (const WaveRecord* wave : waves) {
    const auto runs = map.runs_with(wave->weight);
    for_each_in_order(wave->shards.size(), [&](std::size_t i) {
      control.check_time();
      const Shard& shard = wave->shards[i];
      std::vector<Block> stored = blocks_of(store_, shard, map, runs.at(shard.number));
      for_each_run(*plan, runs[shard.number], stored, keep);
    });
  }
  return std::make_unique<SweptBitmap>(std::move(plan), std::move(bitmap));
}

}  // namespace puzzlebench::brainvita::detail
