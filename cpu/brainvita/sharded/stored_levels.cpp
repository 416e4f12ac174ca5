#include "cpu/brainvita/sharded/stored_levels.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cpu/brainvita/sharded/shard_file.hpp"
#include "cpu/brainvita/sharded/store_index.hpp"
#include "cpu/brainvita/solutions/canonical.hpp"
#include "cpu/brainvita/store.hpp"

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

}  // namespace

StoredLevels::StoredLevels(const std::filesystem::path& store)
    : store_(store), puzzle_(puzzle_of_finished(store)), ledger_(read_store_index(store).ledger) {}

const LevelRecord& StoredLevels::level_with(int pegs) const {
  static const LevelRecord none;
  const auto found = ledger_.find(puzzle_.board.size() - pegs);
  return found == ledger_.end() ? none : found->second;
}

void StoredLevels::check_has(const Puzzle& other) const {
  if (other.board != puzzle_.board || other.finish != puzzle_.finish)
    throw InputError(
        fmt::format("the store {} is for another board or finish", printable(store_.string())));
  const KeyCode code(puzzle_.board.size());
  const Key key = code.key_of(Canonicaliser(puzzle_)(other.start).position);
  const LevelRecord& level = level_with(popcount(other.start));
  const auto shard = level.shards(Kind::reached).find(code.shard_of(key, level.shard_bits));
  if (shard == level.shards(Kind::reached).end() ||
      !std::ranges::binary_search(read_shard(store_, shard->second), key))
    throw InputError(fmt::format("the game in the store {} never reaches this position",
                                 printable(store_.string())));
}

std::uint64_t StoredLevels::count_winning(int pegs) const {
  return level_with(pegs).positions(Kind::winning);
}

std::vector<Cells> StoredLevels::winning(int pegs) const {
  const KeyCode code(puzzle_.board.size());
  std::vector<Cells> positions;
  for (const auto& [number, shard] : level_with(pegs).shards(Kind::winning)) {
    for (const Key key : read_shard(store_, shard)) positions.push_back(code.position_of(key));
  }
  return positions;
}

}  // namespace puzzlebench::brainvita::detail
