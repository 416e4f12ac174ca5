// What Brainvita's commands share.
#pragma once

#include <optional>
#include <string_view>

#include "cli/command.hpp"
#include "cpu/brainvita/setup.hpp"

namespace puzzlebench::cli {

struct BoardFlags {
  Word file;
  brainvita::Setup setup;

  void add_to(const Command& command);
  void add_holes_to(const Command& command);

  [[nodiscard]] brainvita::Puzzle puzzle(bool may_be_piped) const;

  /// With no flag of the board's, it is the puzzle of `store`, if that is one. A position that is
  /// given without --finish takes that store's finish.
  [[nodiscard]] brainvita::Puzzle puzzle_beside(const Word& store) const;
};

[[nodiscard]] std::optional<int> parse_cell_count(const Word& word, std::string_view flag,
                                                  int least);

}  // namespace puzzlebench::cli
