// A resource count, or pagoda function, weighs the cells so that no jump makes the pegs heavier. A
// position that is already lighter than every goal can therefore reach none (Berlekamp, Conway and
// Guy, Winning Ways). A linear program finds such weights for any board.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cpu/brainvita/core/board.hpp"

namespace puzzlebench::brainvita::detail {

class ResourceCount {
 public:
  /// Nothing if some jump would add weight. There is no other way to make one, and so no rounding
  /// error can rule out a position that wins.
  [[nodiscard]] static std::optional<ResourceCount> checked(const Board& board,
                                                            std::vector<int> weights,
                                                            std::span<const Cells> goals);

  /// One that rules `position` out, if there is any. It leans towards ruling out `others` too.
  [[nodiscard]] static std::optional<ResourceCount> against(const Board& board, Cells position,
                                                            std::span<const Cells> goals,
                                                            std::span<const Cells> others = {});

  [[nodiscard]] int of(Cells position) const;
  /// That of the lightest goal.
  [[nodiscard]] int least() const { return least_; }
  [[nodiscard]] bool rules_out(Cells position) const { return of(position) < least_; }

 private:
  ResourceCount() = default;

  std::vector<int> weights_;
  int least_ = 0;
};

/// The resource counts that rule out most of a search's positions, all applied at once.
class ResourceSieve {
 public:
  /// A game played backwards is a game on the complements, so for that `flip` is the whole board.
  ResourceSieve(Board board, std::vector<Cells> goals, Cells flip);

  /// Derives further counts, and keeps the best for positions like these.
  void learn_from(std::vector<Cells> sample);
  /// Sets each position that is ruled out to zero.
  void strike(std::span<Cells> positions) const;

 private:
  static constexpr std::size_t most_counts = 32;
  using Sums = std::array<std::int16_t, most_counts>;

  void fill_tables();

  Board board_;
  std::vector<Cells> goals_;
  Cells flip_;
  std::vector<ResourceCount> counts_;
  /// By a position's byte and its value, what that adds to each count's margin over its least.
  std::vector<std::array<Sums, 256>> tables_;
};

}  // namespace puzzlebench::brainvita::detail
