// IDA*: deepens a bound, and shares each large iteration's tree out among the threads.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "cpu/sliding/search/progress.hpp"

namespace puzzlebench::sliding::detail {

/// Counts one task's nodes, and asks now and then whether to stop.
class Watch {
 public:
  explicit Watch(std::function<bool(std::uint64_t)> should_stop)
      : should_stop_(std::move(should_stop)) {}

  /// Returns whether to go on.
  bool count(std::uint64_t nodes) {
    unreported_ += nodes;
    if (unreported_ >= between_checks) report();
    return !stopped_;
  }
  void report() {
    nodes_ += unreported_;
    stopped_ = should_stop_(std::exchange(unreported_, 0)) || stopped_;
  }

  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_ + unreported_; }

 private:
  static constexpr std::uint64_t between_checks = 4096;

  std::function<bool(std::uint64_t)> should_stop_;
  std::uint64_t nodes_ = 0;
  std::uint64_t unreported_ = 0;
  bool stopped_ = false;
};

/// One board under one heuristic, whose estimates have the parity of the true distance.
class Searcher {
 public:
  Searcher() = default;
  Searcher(const Searcher&) = delete;
  Searcher(Searcher&&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  Searcher& operator=(Searcher&&) = delete;
  virtual ~Searcher() = default;

  [[nodiscard]] virtual int estimate() const = 0;

  /// Whether `opening` is legal, and might begin the first solution of `bound` moves.
  [[nodiscard]] virtual bool admits(const Moves& opening, int bound) const = 0;

  /// A longer start of the first solution of `bound` moves that begins with an admitted `opening`.
  /// There is no shorter solution. If the watch stops it, it may follow a later one, or find none.
  [[nodiscard]] virtual std::optional<Moves> extend(const Moves& opening, int bound,
                                                    Watch& watch) const = 0;
};

/// A search's node remembers only its first moves, in a word, from the top bits down. The rest of a
/// solution is found by searching again from there, in a tree that is tiny beside the first.
inline constexpr std::uint64_t first_path_unit = std::uint64_t{1} << 62U;

/// `opening` and then the moves of `path`, but no more than `bound` in all.
[[nodiscard]] Moves with_path(Moves opening, std::uint64_t path, int bound);

/// Goes on from `state` until it is finished or `should_stop` says so.
void deepen(const Searcher& searcher, SearchState& state, const ShouldStop& should_stop);

}  // namespace puzzlebench::sliding::detail
