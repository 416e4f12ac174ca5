#pragma once

#include <filesystem>

#include "cpu/brainvita/store/store_index.hpp"

namespace puzzlebench::brainvita::detail {

/// A store that has every level, and so can answer questions about its game.
struct FinishedStore {
  std::filesystem::path folder;
  Puzzle puzzle;
  StoreContents contents;

  /// Throws InputError unless `asked` has the same board and finish.
  void check_game(const Puzzle& asked) const;
  /// The error for a position that the store's game does not reach.
  [[nodiscard]] InputError never_reached() const;
};

}  // namespace puzzlebench::brainvita::detail
