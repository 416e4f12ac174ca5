#include "cpu/brainvita/store/finished_store.hpp"

#include <fmt/format.h>

namespace puzzlebench::brainvita::detail {

void FinishedStore::check_game(const Puzzle& asked) const {
  if (Puzzle{asked.board, puzzle.start, asked.finish, asked.pattern} != puzzle)
    throw InputError(
        fmt::format("the store {} is for another board or finish", printable(folder.string())));
}

InputError FinishedStore::never_reached() const {
  return InputError{fmt::format("the game in the store {} never reaches this position",
                                printable(folder.string()))};
}

}  // namespace puzzlebench::brainvita::detail
