// There are N cells in a row and tiles 1 to N. Enola, then Sherlock, take turns to put an unused
// tile in an empty cell. Enola wins if consecutive tiles ever lie in adjacent cells.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace puzzlebench::holmes {

inline constexpr int max_size = 20'000'000;

/// Both count from 1.
struct Move {
  std::int32_t cell = 0;
  std::int32_t tile = 0;

  friend bool operator==(Move, Move) = default;
};

/// A recorded game, which may be unfinished. Its moves are in range, and use no cell or tile twice.
struct Game {
  int size = 0;
  std::vector<Move> moves;
};

/// A move that turned its player's won position into a lost one.
struct Mistake {
  int number = 0;              ///< From 1, so Enola's are odd.
  std::optional<Move> better;  ///< If asked for, a move that would have kept the win.

  [[nodiscard]] bool is_enolas() const { return number % 2 == 1; }
};

struct Analysis {
  std::vector<Mistake> mistakes;
  bool enola_wins = false;  ///< From the last position, with best play.

  [[nodiscard]] std::int64_t enola_mistakes() const {
    std::int64_t count = 0;
    for (const Mistake& mistake : mistakes) count += mistake.is_enolas() ? 1 : 0;
    return count;
  }
  [[nodiscard]] std::int64_t sherlock_mistakes() const {
    return std::ssize(mistakes) - enola_mistakes();
  }
};

}  // namespace puzzlebench::holmes
