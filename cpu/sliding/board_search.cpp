#include "cpu/sliding/board_search.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "cpu/sliding/anytime/anytime.hpp"
#include "cpu/sliding/anytime/beam.hpp"
#include "cpu/sliding/anytime/line_by_line.hpp"
#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/search/conflicts.hpp"
#include "cpu/sliding/search/pattern_kernel.hpp"
#include "cpu/sliding/search/reference.hpp"

namespace puzzlebench::sliding::detail {

bool BoardSearch::is_cut_short() const {
  return is_anytime() && control_->stop_requested && control_->stop_requested();
}

double BoardSearch::seconds_left() const {
  if (is_cut_short()) return 0;
  return options_->seconds.value_or(std::numeric_limits<double>::infinity()) - solution.seconds -
         solution.table_seconds;
}

double BoardSearch::seconds_reserved(Shape shape) const {
  constexpr double most_seconds = 2;
  if (is_anytime() || options_->algorithm == Algorithm::fast ||
      options_->backend == Backend::reference || shape.cells() > max_beam_cells)
    return 0;
  return std::min(reserved_share * options_->seconds.value_or(0), most_seconds);
}

double BoardSearch::seconds_spare(Shape shape) const {
  return std::max(0.0, seconds_left() - seconds_reserved(shape));
}

void BoardSearch::share_table_time(Shape shape, double seconds, std::size_t boards,
                                   double all_spare) {
  const bool is_even = all_spare <= 0 || std::isinf(all_spare);
  solution.table_seconds +=
      is_even ? seconds / static_cast<double>(boards) : seconds * seconds_spare(shape) / all_spare;
}

void BoardSearch::check_time() const {
  if (control_->should_stop() && !is_cut_short()) control_->check_time();
}

bool BoardSearch::work(const Turn& turn) {
  const auto start = Clock::now();
  const auto left = [&] { return seconds_left() - seconds_since(start); };
  const double reserved = seconds_reserved(turn.board.shape());
  const double seconds = std::min(turn.seconds, left() - reserved);
  bool is_over = options_->algorithm == Algorithm::fast;
  if (is_over || is_anytime()) {
    state_.bound = std::max(state_.bound, estimate_by_conflicts(turn.board, turn.blank_home));
    if (is_anytime()) shorten(turn, seconds);
    solution.algorithm = options_->algorithm;
    is_over = is_over || state_.moves;
  } else {
    if (!is_device(options_->backend)) prove(turn, seconds, std::numeric_limits<int>::max());
    // It may hold a shortest solution, and have yet to show that it is the first.
    is_over = state_.is_finished;
  }
  if (!is_over) check_time();
  is_over = is_over || left() <= reserved;
  if (is_over && !state_.moves && reserved > 0) shorten(turn, left());

  const std::uint64_t nodes = state_.nodes + (shortener_ ? shortener_->nodes() : 0);
  add_traffic(turn, nodes - solution.nodes);
  solution.nodes = nodes;
  solution.lower_bound = state_.bound;
  if (is_over) {
    solution.moves = std::move(state_.moves);
    if (!solution.moves)
      solution.moves =
          shortener_ ? shortener_->best() : solve_line_by_line(turn.board, turn.blank_home);
    shortener_.reset();
  }
  solution.seconds += seconds_since(start);
  return is_over;
}

DeviceJob BoardSearch::job_for_device(const Board& board, std::function<void()> on_end) {
  const double seconds = seconds_left() - seconds_reserved(board.shape());
  solution.algorithm = Algorithm::patterns;
  return {&board, &state_, seconds, &solution.seconds, std::move(on_end)};
}

void BoardSearch::prove(const Turn& turn, double seconds, int enough) {
  const ShouldStop should_stop = [&, start = Clock::now()](int bound, std::uint64_t nodes) {
    turn.on_search(bound, nodes);
    return bound >= enough || seconds_since(start) >= seconds || control_->should_stop();
  };
  if (options_->backend == Backend::reference) {
    solution.algorithm = Algorithm::manhattan;
    search_plainly(turn.board, state_, should_stop, turn.blank_home);
  } else if (turn.tables == nullptr) {
    search_by_conflicts(turn.board, state_, should_stop, turn.blank_home);
  } else {
    solution.algorithm = Algorithm::patterns;
    search_by_patterns(turn, should_stop);
  }
}

/// Finding a board in a whole catalogue takes as long as a small search, so that comes first.
void BoardSearch::search_by_patterns(const Turn& turn, const ShouldStop& should_stop) {
  constexpr std::uint64_t small_search = 400'000;
  const auto& kernels = patterns::kernels_for(control_->instruction_set);
  const bool has_more = turn.tables->has_many_partitions();
  std::atomic<std::uint64_t> all_nodes = state_.nodes;
  deepen(*kernels.searcher_for(turn.board, *turn.tables), state_,
         [&](int bound, std::uint64_t nodes) {
           return should_stop(bound, nodes) || (has_more && (all_nodes += nodes) > small_search);
         });
  if (has_more && !state_.is_finished && !should_stop(state_.bound, 0))
    deepen(*kernels.catalogue_searcher_for(turn.board, *turn.tables), state_, should_stop);
}

void BoardSearch::shorten(const Turn& turn, double seconds) {
  if (!shortener_)
    shortener_ = std::make_unique<Shortener>(turn.board, turn.blank_home, turn.threads);
  const Prove proof = [&](double allowed, int enough) { prove(turn, allowed, enough); };
  shorten_and_prove(*shortener_, turn.tables, is_anytime() ? proof : nullptr, state_, seconds,
                    *control_);
}

/// A node has about two children, and each is looked up once for each view of the board. A search
/// with no tables takes only the board from memory.
void BoardSearch::add_traffic(const Turn& turn, std::uint64_t nodes) const {
  const auto board_bytes = static_cast<double>(std::span(turn.board.tiles()).size_bytes());
  control_->add_traffic(board_bytes, board_bytes);
  if (turn.tables == nullptr) return;
  std::size_t table_bytes = turn.tables->pruner.bytes.size();
  for (const auto& pattern : turn.tables->tables) table_bytes += pattern.bits.bytes.size();
  int views = can_reflect(turn.board.shape(), turn.blank_home) ? 2 : 1;
  if (turn.tables->has_many_partitions()) views = 4;
  const double look_ups = static_cast<double>(nodes) * 2 * views;
  control_->add_traffic(look_ups * cache_line_bytes, static_cast<double>(table_bytes));
}

}  // namespace puzzlebench::sliding::detail
