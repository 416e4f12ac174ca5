#pragma once

#include <filesystem>
#include <vector>

#include "cpu/brainvita/puzzle.hpp"
#include "cpu/brainvita/sharded/ledger.hpp"

namespace puzzlebench::brainvita::detail {

/// The positions of a finished store. Every function throws InputError if it meets damage.
class StoredLevels {
 public:
  explicit StoredLevels(const std::filesystem::path& store);

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }

  /// Throws InputError unless `other` has the same board and finish, and starts at a position that
  /// the store's game reaches.
  void check_has(const Puzzle& other) const;

  [[nodiscard]] std::uint64_t count_winning(int pegs) const;
  [[nodiscard]] std::vector<Cells> winning(int pegs) const;

 private:
  [[nodiscard]] const LevelRecord& level_with(int pegs) const;

  std::filesystem::path store_;
  Puzzle puzzle_;
  Ledger ledger_;
};

}  // namespace puzzlebench::brainvita::detail
