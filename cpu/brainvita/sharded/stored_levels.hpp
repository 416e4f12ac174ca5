#pragma once

#include <filesystem>
#include <memory>

#include "cpu/brainvita/dense/swept_bitmap.hpp"
#include "cpu/brainvita/sharded/store_index.hpp"
#include "cpu/brainvita/solutions/tally.hpp"

namespace puzzlebench::brainvita::detail {

/// The positions of a finished store. Every function throws InputError if it meets damage.
class StoredLevels {
 public:
  explicit StoredLevels(const std::filesystem::path& store);

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] Algorithm algorithm() const { return contents_.algorithm(); }

  // These give the winning positions of a frontier's store, and of a dense sweep's. They throw
  // InputError unless `asked` has the same board and finish, and starts at a position that the
  // store's game reaches.
  [[nodiscard]] Levels winning_levels(const Puzzle& asked, const Control& control) const;
  [[nodiscard]] std::unique_ptr<SweptBitmap> winning_bitmap(const Puzzle& asked,
                                                            const Control& control) const;

 private:
  void check_game(const Puzzle& asked) const;
  void check_reached(bool is_reached) const;
  [[nodiscard]] const LevelRecord& level_with(int pegs) const;
  [[nodiscard]] bool sweep_reaches(const Plan& plan, Cells position) const;

  std::filesystem::path store_;
  Puzzle puzzle_;
  StoreContents contents_;
};

}  // namespace puzzlebench::brainvita::detail
