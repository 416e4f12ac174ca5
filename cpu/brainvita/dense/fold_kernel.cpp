// A jump takes all of a run's positions into one other run. So the positions of some blocks are
// listed, and each jump sifts the list for those that allow it. Each of them then costs two table
// look-ups, a bit test and a count of the bits before its child's. Children are members at random,
// and a block may have few positions, so each step is one long loop that does not branch on them.
#include "cpu/brainvita/dense/fold_kernel.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::brainvita::detail::fold::PUZZLEBENCH_ISA {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

struct WayRule {
  static constexpr std::size_t words = 2;
  static constexpr std::uint64_t won = 1;

  /// Returns false if the sum overflowed.
  static HWY_INLINE bool add(std::uint64_t* own, const std::uint64_t* child, int /*from*/,
                             int /*landing*/) {
    const auto whole = [](const std::uint64_t* number) {
      return (static_cast<__uint128_t>(number[1]) << 64U) | number[0];
    };
    const __uint128_t term = whole(child);
    const __uint128_t sum = whole(own) + term;
    own[0] = static_cast<std::uint64_t>(sum);
    own[1] = static_cast<std::uint64_t>(sum >> 64U);
    return sum >= term;
  }
};

/// A jump costs a move unless a shortest game from the child begins with the peg that landed.
struct MoveRule {
  static constexpr std::size_t words = 1;
  static constexpr std::uint64_t won = std::uint64_t{most_moves} << moves_shift;

  static HWY_INLINE bool add(std::uint64_t* own, const std::uint64_t* child, int from,
                             int landing) {
    const std::uint64_t offered = (*child >> moves_shift) - 1 + ((*child >> landing) & 1U);
    const std::uint64_t held = *own >> moves_shift;
    *own = (offered > held ? offered << moves_shift : *own) | (offered >= held ? bit(from) : 0);
    return true;
  }
};

constexpr int most_lanes = 8;

/// For each mask, its lanes in order. Highway 1.0's Compress copies such a table at every call.
constexpr auto lanes_in = [] {
  std::array<std::array<std::uint8_t, most_lanes>, 1U << most_lanes> lanes{};
  for (unsigned mask = 0; mask < lanes.size(); ++mask) {
    for (std::uint8_t lane = 0, count = 0; lane < most_lanes; ++lane) {
      if (has_bit(mask, lane)) lanes[mask][count++] = lane;
    }
  }
  return lanes;
}();

constexpr std::size_t most_listed = 4 * block_bits;
using List = std::array<std::uint32_t, most_listed + most_lanes>;

/// Lists the numbers of the first `size` items whose bits in `mask` are `wanted`, and returns how
/// many they are. It reads on to a multiple of 64.
HWY_INLINE std::size_t sift(const List& items, std::size_t size, std::uint32_t mask,
                            std::uint32_t wanted, List& numbers) {
  const hn::CappedTag<std::uint32_t, most_lanes> tag;
  const hn::Rebind<std::uint8_t, decltype(tag)> byte_tag;
  constexpr std::uint32_t lanes = hn::MaxLanes(tag);
  std::size_t count = 0;
  for (std::uint32_t first = 0; first < size; first += 64) {
    std::uint64_t matches = 0;
    for (std::uint32_t i = 0; i < 64; i += lanes) {
      const auto bits = hn::And(hn::LoadU(tag, &items[first + i]), hn::Set(tag, mask));
      std::array<std::uint8_t, 8> match{};
      hn::StoreMaskBits(tag, hn::Eq(bits, hn::Set(tag, wanted)), match.data());
      matches |= std::uint64_t{match[0]} << i;
    }
    matches &= low_bits(static_cast<int>(std::min<std::size_t>(size - first, 64)));
    if (matches == 0) continue;
    auto base = hn::Set(tag, first);
    for (std::uint32_t i = 0; i < 64; i += lanes, base = hn::Add(base, hn::Set(tag, lanes))) {
      const std::uint64_t match = (matches >> i) & low_bits(lanes);
      hn::StoreU(hn::Add(base, hn::PromoteTo(tag, hn::LoadU(byte_tag, lanes_in[match].data()))),
                 tag, &numbers[count]);
      count += popcount(match);
    }
  }
  return count;
}

template <class Rule>
class Folder {
 public:
  Folder(const Job& job, std::uint64_t* values)
      : job_(job), outer_(job.plan.outer), values_(values) {}

  bool fold(std::span<const Run> runs, Tally* tally) {
    for (const Run run : runs) {
      run_ = run;
      for (end_block_ = 0; end_block_ < outer_.size_of(run); values_ += listed() * Rule::words) {
        list_positions();
        follow_between_blocks();
        for (const Address& seed : job_.seeds) {
          if (std::uint64_t* const value = value_at(seed)) *value = Rule::won;
        }
        follow_within_blocks();
        if (tally != nullptr) add_up(*tally);
      }
    }
    return fits_;
  }

 private:
  static constexpr std::uint32_t inner_mask = (1U << slot_shift) - 1;

  /// A jump from a listed position to a member.
  struct Term {
    const std::uint64_t* child;
    std::uint32_t parent;
    std::uint8_t from;
    std::uint8_t landing;  ///< In the image that is stored.
  };

  [[nodiscard]] std::uint32_t listed() const { return firsts_[end_block_]; }
  [[nodiscard]] int inner_pegs(std::uint32_t i) const {
    return popcount(patterns_[i] & inner_mask);
  }

  /// Null unless it is listed.
  [[nodiscard]] std::uint64_t* value_at(const Address& address) const {
    if (address.run != run_ || address.offset < first_block_ || address.offset >= end_block_)
      return nullptr;
    const Block& block = job_.members.blocks(run_)[address.offset];
    return block.test(address.index) ? job_.values_of(&block).at(block.words[address.index / 64],
                                                                 address.index, Rule::words)
                                     : nullptr;
  }

  void add_up(Tally& tally) {
    const Page page = outer_.pages[run_.page];
    const Band& band = outer_.slot_bands[run_.band];
    const std::uint64_t images = job_.plan.symmetries.size() / (1 + popcount(page.stabiliser));
    const auto add = [images](Sum& sum, const std::uint64_t* value) {
      sum.positions += images;
      for (std::size_t i = 0; i < Rule::words; ++i)
        sum.words[i] += static_cast<__uint128_t>(value[i]) * images;
    };
    const int outer_pegs = popcount(page.pattern) + band.pegs;
    for (std::uint32_t i = 0; i < listed(); ++i)
      add(tally.reached[outer_pegs + inner_pegs(i)], values_ + (i * Rule::words));
    for (const Address& goal : job_.goals) {
      if (const std::uint64_t* const value = value_at(goal)) add(tally.won, value);
    }
    for (std::size_t offset = first_block_; offset < end_block_; ++offset) {
      if (firsts_[offset] == firsts_[offset + 1] ||
          !may_have_dead_ends(page.pattern, patterns_[firsts_[offset]]))
        continue;
      for (std::uint32_t i = firsts_[offset]; i < firsts_[offset + 1]; ++i) {
        if (std::ranges::none_of(open_jumps_,
                                 [&](Change jump) { return jump.can_be_undone(patterns_[i]); }))
          add(tally.dead_ends[outer_pegs + inner_pegs(i)], values_ + (i * Rule::words));
      }
    }
  }

  /// In most blocks the outer pegs alone have a jump. For the others, it lists the jumps that they
  /// allow. `pattern` is any of the block's.
  bool may_have_dead_ends(std::uint32_t page, std::uint32_t pattern) {
    open_jumps_.clear();
    for (const SplitJump& jump : job_.between_blocks) {
      const Change slot{jump.rest.cells & ~inner_mask, jump.rest.pegs_before & ~inner_mask};
      if (!jump.page.can_be_undone(page) || !slot.can_be_undone(pattern)) continue;
      if (slot.cells == jump.rest.cells) return false;
      open_jumps_.push_back(jump.rest);
    }
    for (const SplitJump& jump : job_.within_block) open_jumps_.push_back(jump.rest);
    return true;
  }

  /// Takes the run's next blocks, for as long as a full one would fit.
  HWY_NOINLINE void list_positions() {
    const Band& band = outer_.slot_bands[run_.band];
    const Block* const blocks = job_.members.blocks(run_);
    const unsigned page_coset = outer_.coset_of_page(run_.page);
    std::size_t offset = first_block_ = end_block_;
    std::uint32_t count = firsts_[offset] = 0;
    for (; offset < band.size() && count + block_bits <= most_listed; firsts_[++offset] = count) {
      const std::uint32_t slot = outer_.slot_patterns[band.begin + offset];
      const auto& patterns = job_.patterns[outer_.places[slot].coset ^ page_coset];
      job_.values_of(blocks + offset) = {blocks[offset], values_ + (count * Rule::words)};
      for (std::size_t word = 0; word < block_words; ++word) {
        for (const int index : SetBits(blocks[offset].words[word]))
          patterns_[count++] = (slot << slot_shift) | patterns[(64 * word) + index];
      }
    }
    end_block_ = offset;
  }

  /// Adds a jump's terms to `terms_`, and starts to fetch their children's values.
  HWY_NOINLINE void list_terms(const SplitJump& jump) {
    const std::uint32_t change = jump.rest.cells;
    const std::size_t legal = sift(patterns_, listed(), change, jump.rest.pegs_before, parents_);
    if (legal == 0) return;
    const PageAlias alias = outer_.page_aliases[outer_.pages[run_.page].pattern ^ jump.page.cells];
    const Place* const places = job_.places[alias.symmetry].data();
    const std::uint16_t* const indices = job_.indices[alias.symmetry].data();
    // A band maps onto a band.
    const Run target{alias.page, places[(patterns_[parents_[0]] ^ change) >> slot_shift].band};
    if (!job_.members.is_occupied(target)) return;
    const Block* const blocks = job_.members.blocks(target);
    const BlockValues* const values = &job_.values_of(blocks);
    // Neighbours in the list lead to the same block, so the loop below would wait for each in turn.
    for (std::size_t i = 0; i < legal; i += 8) {
      const std::size_t offset = places[(patterns_[parents_[i]] ^ change) >> slot_shift].offset;
      __builtin_prefetch(blocks + offset);
      __builtin_prefetch(values + offset);
    }
    const auto from = static_cast<std::uint8_t>(jump.jump.from);
    const auto landing =
        static_cast<std::uint8_t>(job_.plan.symmetries[alias.symmetry].target[jump.jump.to]);
    if (terms_.size() < term_count_ + legal) terms_.resize(2 * (term_count_ + legal));
    Term* term = &terms_[term_count_];
    for (const std::uint32_t parent : std::span(parents_).first(legal)) {
      const std::uint32_t child = patterns_[parent] ^ change;
      const std::size_t offset = places[child >> slot_shift].offset;
      const unsigned index = indices[child & inner_mask];
      const std::uint64_t word = blocks[offset].words[index / 64];
      const std::uint64_t* const value = values[offset].at(word, index, Rule::words);
      __builtin_prefetch(value);
      *term = {value, parent, from, landing};
      term += (word >> (index % 64)) & 1U;
    }
    term_count_ = static_cast<std::size_t>(term - terms_.data());
  }

  HWY_NOINLINE void add_terms(const std::vector<Term>& terms) {
    bool fits = fits_;
    std::uint64_t* const values = values_;
    for (const Term& term : std::span(terms).first(std::exchange(term_count_, 0)))
      fits &= Rule::add(values + (term.parent * Rule::words), term.child, term.from, term.landing);
    fits_ = fits;
  }

  void follow_between_blocks() {
    constexpr std::size_t batch = 64;  // By then the first values have come from memory.
    for (const SplitJump& jump : job_.between_blocks) {
      if (jump.page.is_legal(outer_.pages[run_.page].pattern)) list_terms(jump);
      if (term_count_ >= batch) add_terms(terms_);
    }
    add_terms(terms_);
  }

  /// A child must be finished before its parent, so the terms are taken by their number of pegs.
  HWY_NOINLINE void follow_within_blocks() {
    for (const SplitJump& jump : job_.within_block) list_terms(jump);
    const auto turn_of = [&, flip = job_.is_from_start ? inner_mask : 0](const Term& term) {
      return popcount((patterns_[term.parent] & inner_mask) ^ flip);
    };
    const std::span terms(terms_.data(), term_count_);
    std::array<std::uint32_t, max_inner_cells + 2> places{};
    for (const Term& term : terms) ++places[turn_of(term) + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    sorted_.resize(terms_.size());
    for (const Term& term : terms) sorted_[places[turn_of(term)]++] = term;
    add_terms(sorted_);
  }

  const Job& job_;
  const OuterTables& outer_;
  Run run_;
  std::size_t first_block_ = 0;  ///< The run's blocks from here to `end_block_` are listed.
  std::size_t end_block_ = 0;
  std::array<std::uint32_t, max_band_slots + 1> firsts_{};  ///< Each one's first position.
  std::uint64_t* values_;                                   ///< Of the listed positions.
  List patterns_;                                           ///< Their slot and inner pegs.
  List parents_;  ///< The numbers of those that allow a jump.
  std::vector<Term> terms_;
  std::size_t term_count_ = 0;
  std::vector<Term> sorted_;
  std::vector<Change> open_jumps_;
  bool fits_ = true;
};

std::size_t positions_in(const Job& job, Run run) {
  std::size_t count = 0;
  for (const Block& block : std::span(job.members.blocks(run), job.plan.outer.size_of(run))) {
    for (const std::uint64_t word : block.words) count += popcount(word);
  }
  return count;
}

template <class Rule>
// NOLINTNEXTLINE(readability-non-const-parameter): the check does not see into the template.
bool fold_by(const Job& job, std::span<const Run> runs, std::uint64_t* values, Tally* tally) {
  return Folder<Rule>(job, values).fold(runs, tally);
}

}  // namespace

extern const Kernels kernels{
    .positions_in = positions_in, .count_ways = fold_by<WayRule>, .count_moves = fold_by<MoveRule>};

}  // namespace puzzlebench::brainvita::detail::fold::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
