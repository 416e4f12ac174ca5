#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace puzzlebench::brainvita {

/// Processes that enumerate one puzzle together, each with a rank from 0. Every rank makes the same
/// calls in the same order. If one throws, it is for the caller to end the others.
class Team {
 public:
  using Words = std::vector<std::uint64_t>;

  Team() = default;
  Team(const Team&) = delete;
  Team(Team&&) = delete;
  Team& operator=(const Team&) = delete;
  Team& operator=(Team&&) = delete;
  virtual ~Team() = default;

  [[nodiscard]] virtual std::size_t rank() const = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;
  /// They share its memory.
  [[nodiscard]] virtual std::size_t ranks_on_this_machine() const = 0;

  [[nodiscard]] std::size_t owner_of(std::size_t shard) const { return shard % size(); }
  [[nodiscard]] bool owns(std::size_t shard) const { return owner_of(shard) == rank(); }

  /// Sends each rank in turn the next `counts[rank]` of `outgoing`. `incoming` becomes what this
  /// rank is sent, in order of sender.
  virtual void exchange(std::span<const std::uint64_t> outgoing,
                        std::span<const std::size_t> counts, Words& incoming) = 0;

  /// Every rank's `words`, in order of rank.
  [[nodiscard]] virtual Words gather(std::span<const std::uint64_t> words) = 0;
};

}  // namespace puzzlebench::brainvita
