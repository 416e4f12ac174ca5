#include "cpu/brainvita/solutions/resource_counts.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <utility>

#include <tbb/parallel_for.h>

#include "cpu/brainvita/solutions/linear_program.hpp"

namespace puzzlebench::brainvita::detail {
namespace {

/// With this, the difference between two positions' counts fits in 16 bits.
constexpr int most_cell_weight = 500;

/// The weights from -1 to 1 under which `pegs`, which may be fractions, are furthest below the
/// goals. The variables are 1 less each weight, and then the goals' least count plus `max_cells`.
/// So all zeros is a point to start from.
std::vector<double> best_weights(const Board& board, std::vector<double> pegs,
                                 std::span<const Cells> goals) {
  const int cells = board.size();
  std::vector<Constraint> constraints;
  const auto constrain = [&](Cells added, double bound) -> Constraint& {
    Constraint& row = constraints.emplace_back(cells + 2);
    for (const int cell : SetBits(added)) row[cell] = 1;
    row.back() = bound;
    return row;
  };
  for (const Jump& jump : board.jumps()) constrain(jump.pegs_before(), 1)[jump.to] = -1;
  for (int cell = 0; cell < cells; ++cell) constrain(bit(cell), 2);
  for (const Cells goal : goals) constrain(goal, popcount(goal) + max_cells)[cells] = 1;
  pegs.push_back(1);
  std::vector<double> weights = maximise(pegs, std::move(constraints));
  weights.pop_back();
  for (double& weight : weights) weight = 1 - weight;
  return weights;
}

/// The fractions over their least common denominator, if that is small.
std::optional<std::vector<int>> as_integers(const std::vector<double>& fractions) {
  for (int scale = 1; scale <= most_cell_weight; ++scale) {
    const auto is_whole = [&](double one) {
      return std::abs(std::remainder(one * scale, 1)) < 1e-5;
    };
    if (!std::ranges::all_of(fractions, is_whole)) continue;
    std::vector<int> integers(fractions.size());
    std::ranges::transform(fractions, integers.begin(),
                           [&](double one) { return static_cast<int>(std::lround(one * scale)); });
    return integers;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ResourceCount> ResourceCount::checked(const Board& board, std::vector<int> weights,
                                                    std::span<const Cells> goals) {
  ResourceCount count;
  count.weights_ = std::move(weights);
  const auto adds_weight = [&](const Jump& jump) {
    return count.of(bit(jump.to)) > count.of(jump.pegs_before());
  };
  if (std::ranges::any_of(count.weights_,
                          [](int weight) { return std::abs(weight) > most_cell_weight; }) ||
      std::ranges::any_of(board.jumps(), adds_weight))
    return std::nullopt;
  count.least_ = count.of(std::ranges::min(goals, {}, [&](Cells goal) { return count.of(goal); }));
  return count;
}

std::optional<ResourceCount> ResourceCount::against(const Board& board, Cells position,
                                                    std::span<const Cells> goals,
                                                    std::span<const Cells> others) {
  // The further that the pegs lean towards the others' mean, the more of them a count rules out.
  for (const double lean : {0.4, 0.01}) {
    std::vector<double> pegs(board.size());
    const double share = others.empty() ? 0 : lean;
    for (const int cell : SetBits(position)) pegs[cell] = 1 - share;
    for (const Cells other : others) {
      for (const int cell : SetBits(other))
        pegs[cell] += share / static_cast<double>(others.size());
    }
    const auto weights = as_integers(best_weights(board, pegs, goals));
    auto count = weights ? checked(board, *weights, goals) : std::nullopt;
    if (count && count->rules_out(position)) return count;
    if (others.empty()) break;
  }
  return std::nullopt;
}

int ResourceCount::of(Cells position) const {
  int sum = 0;
  for (const int cell : SetBits(position)) sum += weights_[cell];
  return sum;
}

ResourceSieve::ResourceSieve(Board board, std::vector<Cells> goals, Cells flip)
    : board_(std::move(board)), goals_(std::move(goals)), flip_(flip) {
  for (Cells& goal : goals_) goal ^= flip_;
}

void ResourceSieve::learn_from(std::vector<Cells> sample) {
  constexpr std::size_t most_sampled = 4096;
  constexpr std::size_t programs = 96;
  constexpr std::size_t leant_towards = 64;
  using Struck = std::bitset<most_sampled>;
  sample.resize(std::min(sample.size(), most_sampled));
  std::vector<Cells> passing = sample;
  strike(passing);
  std::erase(passing, 0);
  for (Cells& position : sample) position ^= flip_;
  for (Cells& position : passing) position ^= flip_;

  std::vector<std::optional<ResourceCount>> offered(std::min(programs, passing.size()));
  const std::size_t derived = offered.size();
  offered.insert(offered.end(), counts_.begin(), counts_.end());
  std::vector<Struck> struck(offered.size());
  tbb::parallel_for(std::size_t{0}, offered.size(), [&](std::size_t i) {
    std::optional<ResourceCount>& count = offered[i];
    if (i < derived) {
      count =
          ResourceCount::against(board_, passing[i * passing.size() / derived], goals_,
                                 std::span(passing).last(std::min(leant_towards, passing.size())));
    }
    for (std::size_t k = 0; count && k < sample.size(); ++k)
      struck[i][k] = count->rules_out(sample[k]);
  });

  // Each time, the count is taken that rules out most of those that are left.
  counts_.clear();
  for (Struck covered; counts_.size() < most_counts;) {
    const auto best = std::ranges::max_element(
        struck, {}, [&](const Struck& one) { return (one & ~covered).count(); });
    if (best == struck.end() || (*best & ~covered).none()) break;
    covered |= *best;
    if (const auto& count = offered[best - struck.begin()]) counts_.push_back(*count);
  }
  fill_tables();
}

void ResourceSieve::fill_tables() {
  tables_.assign(counts_.empty() ? 0 : (board_.size() + 7) / 8, {});
  for (std::size_t byte = 0; byte < tables_.size(); ++byte) {
    for (Cells value = 0; value < 256; ++value) {
      const Cells pegs = (value << (8 * byte)) & board_.all_cells();
      for (std::size_t i = 0; i < counts_.size(); ++i) {
        tables_[byte][value][i] =
            static_cast<std::int16_t>(counts_[i].of(pegs) - (byte == 0 ? counts_[i].least() : 0));
      }
    }
  }
}

void ResourceSieve::strike(std::span<Cells> positions) const {
  if (tables_.empty()) return;
  for (Cells& position : positions) {
    Sums margins{};
    Cells rest = position ^ flip_;
    for (const auto& table : tables_) {
      const Sums& added = table[rest & 0xffU];
      for (std::size_t i = 0; i < most_counts; ++i)
        margins[i] = static_cast<std::int16_t>(margins[i] + added[i]);
      rest >>= 8U;
    }
    std::int16_t least = 0;
    for (const std::int16_t margin : margins) least = std::min(least, margin);
    position *= least < 0 ? 0 : 1;
  }
}

}  // namespace puzzlebench::brainvita::detail
