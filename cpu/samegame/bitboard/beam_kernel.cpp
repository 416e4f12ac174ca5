// Beam search on one thread. Positions compete only with others that have as many cells left, so
// every way to a position is known before it is expanded, and a move that removes much is not
// favoured merely for being further along. They are ranked by points so far plus points expected.
#include "cpu/samegame/bitboard/beam_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "cpu/samegame/bitboard/evaluate_simd.hpp"

namespace puzzlebench::samegame::detail::beam::PUZZLEBENCH_ISA {
namespace {

constexpr std::uint32_t no_parent = std::numeric_limits<std::uint32_t>::max();

/// A position that has been expanded. Its children are rebuilt from it.
struct Node {
  Planes planes;
  std::uint32_t parent;
  std::uint8_t cell;
};

struct Candidate {
  std::uint64_t hash;
  float rank;
  std::int32_t score;
  std::uint32_t parent;
  std::uint8_t cell;
  std::uint16_t family;  ///< A hash of the bottom rows.
};
static_assert(sizeof(Candidate) == bytes_per_candidate);

/// The best candidates with one number of cells left.
class Stratum {
 public:
  [[nodiscard]] bool dropped_any() const { return dropped_any_; }

  void offer(const Candidate& candidate, std::size_t width) {
    if (candidate.rank <= floor_) return;
    candidates_.push_back(candidate);
    if (candidates_.size() >= 2 * pool * width) trim(pool * width);
  }

  /// Hands over the best, each position once.
  std::vector<Candidate> take(std::size_t width) {
    std::ranges::sort(candidates_, [](const Candidate& a, const Candidate& b) {
      return a.hash != b.hash ? a.hash < b.hash : a.score > b.score;
    });
    candidates_.erase(std::ranges::unique(candidates_, {}, &Candidate::hash).begin(),
                      candidates_.end());
    trim(pool * width);
    if (candidates_.size() > width) discourage_families();
    trim(width);
    return std::move(candidates_);
  }

 private:
  /// This many times the width are held, so that other families are at hand.
  static constexpr std::size_t pool = 8;
  static constexpr float crowding_points = 300;

  /// Left alone, a beam fills with variations on the top of one position, which all meet the same
  /// end. So a candidate loses points for each doubling of the better ones with its bottom rows.
  void discourage_families() {
    std::ranges::sort(candidates_, [](const Candidate& a, const Candidate& b) {
      return a.family != b.family ? a.family < b.family : a.rank > b.rank;
    });
    for (std::size_t i = 1, better = 0; i < candidates_.size(); ++i) {
      better = candidates_[i].family == candidates_[i - 1].family ? better + 1 : 0;
      candidates_[i].rank -= crowding_points * static_cast<float>(std::bit_width(better));
    }
  }

  void trim(std::size_t width) {
    if (candidates_.size() <= width) return;
    std::ranges::nth_element(candidates_, candidates_.begin() + static_cast<std::ptrdiff_t>(width),
                             std::greater{}, &Candidate::rank);
    floor_ = candidates_[width].rank;
    candidates_.resize(width);
    dropped_any_ = true;
  }

  std::vector<Candidate> candidates_;
  float floor_ = -std::numeric_limits<float>::infinity();
  bool dropped_any_ = false;
};

}  // namespace
}  // namespace puzzlebench::samegame::detail::beam::PUZZLEBENCH_ISA

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::samegame::detail::beam::PUZZLEBENCH_ISA {
namespace {

using namespace detail::PUZZLEBENCH_ISA;  // NOLINT(google-build-using-namespace)

HWY_INLINE std::uint64_t hash_of(const Bitboard& position) {
  const Planes planes = position.plain();
  std::uint64_t hash = 0;
  std::uint64_t key = 0;
  for (const CellSet& plane : planes.plane) {
    for (int i = 0; i < CellSet::word_count; i += 2) {
      const std::uint64_t a = plane.word[i] ^ mix_bits(key += golden_gamma);
      const std::uint64_t b = plane.word[i + 1] ^ mix_bits(key += golden_gamma);
      hash += (a * b) ^ scale_down(a, b);
    }
  }
  return hash;
}

constexpr std::uint64_t family_rows = CellSet::bottoms * low_bits(3);

HWY_INLINE std::uint16_t family_of(const Bitboard& position) {
  std::uint64_t hash = 0;
  for (const CellSet& plane : position.plain().plane) {
    for (const std::uint64_t word : plane.word)
      hash = (std::rotl(hash, 23) + (word & family_rows)) * golden_gamma;
  }
  return static_cast<std::uint16_t>(hash >> 48U);
}

class Search {
 public:
  Search(const Request& request, const Control& control)
      : request_(request),
        control_(control),
        colours_(highest_colour(Bitboard::of(request.start))),
        seen_(std::bit_ceil(std::min(request.width * seen_per_width, most_seen))) {}

  Result run() {
    const Bitboard start = Bitboard::of(request_.start);
    const int cells = start.occupied().size();
    if (start.links().in_groups().empty())
      return {Playout{{}, start.final_points(request_.rules), cells}, true, 0};
    nodes_.reserve(request_.width * cells / 2);
    expand(start, cells, {0, 0, 0, no_parent, 0, 0});
    bool exhaustive = true;
    for (int left = cells - 1; left > 0; --left) {
      for (const Candidate& candidate : strata_[left].take(request_.width)) {
        if (nodes_.size() % nodes_between_checks == 0 && control_.should_stop())
          return result(false);
        Bitboard position = Bitboard::of(nodes_[candidate.parent].planes);
        position.remove(position.links().group_at(candidate.cell), request_.rules);
        expand(position, left, candidate);
      }
      exhaustive = exhaustive && !strata_[left].dropped_any();
    }
    return result(exhaustive);
  }

 private:
  /// Two orders of the same moves meet within a few strata, so the table need not reach far back.
  static constexpr std::size_t seen_per_width = 128;
  static constexpr std::size_t most_seen = std::size_t{1} << 18U;
  static constexpr std::size_t nodes_between_checks = 32;
  static constexpr std::size_t most_groups = bitboard_side * bitboard_side / 2;

  struct Seen {
    std::uint64_t hash = 0;
    std::int32_t score = 0;
    float estimate = 0;
  };
  struct Child {
    Bitboard position;
    Candidate candidate;
    int cells_left;
  };
  struct Ending {
    Score score = 0;
    int cells_left = 0;
    std::uint32_t parent = 0;
    std::uint8_t cell = 0;
  };

  Seen& seen_slot(std::uint64_t hash) { return seen_[hash & (seen_.size() - 1)]; }

  void expand(const Bitboard& position, int cells_left, const Candidate& from) {
    const auto parent = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({position.plain(), from.parent, from.cell});
    const Links<Set> links = position.links();
    std::size_t count = 0;
    for (Set rest = links.in_groups(); !rest.empty(); ++count) {
      const int cell = rest.member(0);
      const Set group = links.group_at(cell);
      rest = rest - group;
      Child& child = children_[count];
      child.position = position;
      child.position.remove(group, request_.rules);
      const int size = group.size();
      child.cells_left = cells_left - size;
      child.candidate = {hash_of(child.position),
                         0,
                         from.score + static_cast<std::int32_t>(points_for(request_.rules, size)),
                         parent,
                         static_cast<std::uint8_t>(cell),
                         0};
      __builtin_prefetch(&seen_slot(child.candidate.hash));
    }
    moves_tried_ += count;
    for (std::size_t i = 0; i < count; ++i) consider(children_[i]);
  }

  HWY_INLINE void consider(Child& child) {
    Candidate& candidate = child.candidate;
    Seen& seen = seen_slot(candidate.hash);
    if (seen.hash == candidate.hash && seen.score >= candidate.score) return;
    if (seen.hash != candidate.hash) {
      const Set in_groups = child.position.links().in_groups();
      if (in_groups.empty()) {
        const Ending ending{candidate.score + child.position.final_points(request_.rules),
                            child.cells_left, candidate.parent, candidate.cell};
        if (!best_ || is_better(ending, *best_, request_.objective)) best_ = ending;
        return;
      }
      const float blur =
          static_cast<float>(mix_bits(candidate.hash ^ request_.seed) >> 40U) * 0x1p-24F;
      seen.estimate = estimate(child.position, in_groups) + (request_.noise * blur);
    }
    seen.hash = candidate.hash;
    seen.score = candidate.score;
    candidate.rank =
        seen.estimate +
        (request_.objective == Objective::score ? static_cast<float>(candidate.score) : 0);
    candidate.family = family_of(child.position);
    strata_[child.cells_left].offer(candidate, request_.width);
  }

  [[nodiscard]] HWY_INLINE float estimate(const Bitboard& position, Set in_groups) const {
    Features features;
    describe(position, in_groups, colours_, request_.rules, features);
    if (request_.objective == Objective::score)
      return expected_points(*request_.network, features, request_.optimism) +
             (request_.points_per_grouped_cell * static_cast<float>(in_groups.size()));
    // Where clearing is out of reach, the cells that are in groups tell which position gets
    // nearest.
    constexpr float points_per_cell = 20;
    features.prizes = {};
    features.prizes[bonus_prize] = clearing_bonus(Rules::standard);
    return expected_points(*request_.network, features, {}) +
           (points_per_cell * static_cast<float>(in_groups.size()));
  }

  [[nodiscard]] Result result(bool exhaustive) const {
    if (!best_) return {std::nullopt, false, moves_tried_};
    Playout playout{{best_->cell}, best_->score, best_->cells_left};
    for (const Node* node = &nodes_[best_->parent]; node->parent != no_parent;
         node = &nodes_[node->parent]) {
      playout.cells.push_back(node->cell);
    }
    std::ranges::reverse(playout.cells);
    return {playout, exhaustive, moves_tried_};
  }

  std::array<Child, most_groups> children_;
  const Request& request_;
  const Control& control_;
  int colours_;
  std::vector<Seen> seen_;
  std::vector<Node> nodes_;
  std::array<Stratum, std::size_t{bitboard_side} * bitboard_side> strata_;  ///< By cells left.
  std::optional<Ending> best_;
  std::uint64_t moves_tried_ = 0;
};

Result search(const Request& request, const Control& control) {
  return Search(request, control).run();
}

std::vector<Example> examples(const Planes& start, Rules rules, const Playout& playout) {
  Bitboard position = Bitboard::of(start);
  const int colours = highest_colour(position);
  std::vector<Example> found(playout.cells.size());
  std::vector<ColourRanks> ranks;
  for (std::size_t step = 0; step < found.size(); ++step) {
    const Links<Set> links = position.links();
    ranks.push_back(describe(position, links.in_groups(), colours, rules, found[step].features));
    const Set group = links.group_at(playout.cells[step]);
    int played = 0;
    while ((position.of_colour(played + 1) & group).empty()) ++played;
    for (std::size_t i = 0; i <= step; ++i)
      found[i].won[ranks[i][played]] += static_cast<float>(points_for(rules, group.size()));
    found[step].won[bonus_prize] =
        playout.cells_left == 0 ? static_cast<float>(clearing_bonus(rules)) : 0;
    position.remove(group, rules);
  }
  return found;
}

}  // namespace

extern const Kernels kernels{.search = search, .examples = examples};

}  // namespace puzzlebench::samegame::detail::beam::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
