// A block mixes positions of many levels, so counting it level by level would cost more than the
// sweep. But in blocks of one coset a bit always has the same inner pegs. So blocks are queued by
// coset and summed bit by bit, and only the sums are split into levels.
#include "cpu/brainvita/dense/count_kernel.hpp"

#include <cstddef>
#include <vector>

#include "cpu/brainvita/dense/bit_counters_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::brainvita::detail::count::PUZZLEBENCH_ISA {
namespace {

using namespace detail::PUZZLEBENCH_ISA;  // NOLINT(google-build-using-namespace)

constexpr std::size_t batch_size = BitCounters::batch_size;

/// A block's jumps in a word: `CountPlan::mixed_jumps` from bit 0, and from this bit the number of
/// its outer jumps.
constexpr unsigned outer_jumps_shift = 2 * max_mixed_lines;

/// Sums blocks, and given a CountPlan their legal jumps too.
class CensusTaker {
 public:
  CensusTaker(const Plan& plan, const CountPlan* jump_tables)
      : queues_(plan.inner.cosets()), plan_(plan), jump_tables_(jump_tables) {}

  HWY_INLINE void add(const Bits& bits, unsigned coset, std::uint64_t jumps = 0) {
    Queue& queue = queues_[coset];
    const std::size_t size = queue.size;
    store(bits, queue.blocks[size]);
    queue.jumps[size] = jumps;
    queue.size = size + (is_empty(bits) ? 0 : 1);
    if (queue.size == batch_size) flush(coset);
  }

  Census finish() {
    Census census;
    for (unsigned coset = 0; coset < plan_.inner.cosets(); ++coset) {
      Queue& queue = queues_[coset];
      if (queue.size > 0) {
        for (std::size_t i = queue.size; i < batch_size; ++i) queue.blocks[i] = {};
        flush(coset);
      }
      if (jump_tables_ != nullptr) {
        for (const auto& line : jump_tables_->inner_lines)
          queue.jump_counts.add(queue.position_counts, line[coset]);
      }
      for (int pegs = 0; pegs <= max_inner_cells; ++pegs) {
        const Block& level = plan_.inner.with_pegs(coset, pegs);
        if (is_empty(load(level))) continue;
        census.positions[pegs] += queue.position_counts.sum(level);
        census.jumps[pegs] += queue.jump_counts.sum(level);
      }
    }
    return census;
  }

 private:
  struct Queue {
    std::array<Block, batch_size> blocks{};
    std::array<std::uint64_t, batch_size> jumps{};
    std::size_t size = 0;
    BitCounters position_counts;
    BitCounters jump_counts;
  };

  HWY_NOINLINE void flush(unsigned coset) {
    Queue& queue = queues_[coset];
    queue.size = 0;
    queue.position_counts.add_batch(
        [&](std::size_t i, std::size_t part) { return load_part(queue.blocks[i], part); });
    if (jump_tables_ == nullptr) return;

    std::uint64_t any_jumps = 0;
    for (const std::uint64_t jumps : queue.jumps) any_jumps |= jumps;
    unsigned shift = 0;
    for (const auto& line : jump_tables_->mixed_lines) {
      if (((any_jumps >> shift) & 3U) != 0) add_jumps(queue, shift, line[coset], 0);
      shift += 2;
    }
    // The number of outer jumps multiplies the whole block, one binary digit at a time.
    const std::array<Block, 4> if_odd{Block{}, ~Block{}, Block{}, ~Block{}};
    for (const int digit : SetBits(any_jumps >> outer_jumps_shift)) {
      add_jumps(queue, outer_jumps_shift + digit, if_odd, digit);
    }
  }

  /// Adds each block, masked as the two bits at `shift` in its jumps choose.
  static HWY_NOINLINE void add_jumps(Queue& queue, unsigned shift,
                                     const std::array<Block, 4>& masks, std::size_t plane) {
    std::array<const Block*, batch_size> chosen;
    for (std::size_t i = 0; i < batch_size; ++i) chosen[i] = &masks[(queue.jumps[i] >> shift) & 3U];
    queue.jump_counts.add_batch(
        [&](std::size_t i, std::size_t part) {
          return hn::And(load_part(queue.blocks[i], part), load_part(*chosen[i], part));
        },
        plane);
  }

  std::vector<Queue> queues_;  ///< By coset.
  const Plan& plan_;
  const CountPlan* jump_tables_;
};

/// Calls `visit(bits, offset, coset)` for a run's blocks, with one position of each symmetric
/// family. Only a page that some symmetry fixes holds more than one; the least is kept.
template <class Visit>
HWY_INLINE void for_each_block(const Plan& plan, const Bitmap& bitmap, Run run, Visit visit) {
  const std::uint16_t stabiliser = plan.outer.pages[run.page].stabiliser;
  const unsigned page_coset = plan.outer.coset_of_page(run.page);
  const Band band = plan.outer.slot_bands[run.band];
  const Block* const blocks = bitmap.blocks(run);
  const Place* const places = &plan.outer.slot_images[0][band.begin];
  // The next page's run is the likeliest to come next.
  const Run next{run.page + 1, run.band};
  const Block* const upcoming = next.page < plan.outer.pages.size() && bitmap.is_occupied(next)
                                    ? bitmap.blocks(next)
                                    : blocks;
  for (std::size_t offset = 0; offset < band.size(); ++offset) {
    __builtin_prefetch(upcoming + offset);
    const unsigned coset = places[offset].coset ^ page_coset;
    Bits bits = load(blocks[offset]);
    for (const int symmetry : SetBits(stabiliser)) {
      const std::size_t image = plan.outer.slot_images[symmetry][band.begin + offset].offset;
      if (image == offset) bits = bits & load(plan.inner.not_lowered_by(symmetry)[coset]);
      if (image < offset) bits = no_bits();
    }
    visit(bits, offset, coset);
  }
}

Census census(const Plan& plan, const CountPlan& tables, const Bitmap& bitmap,
              std::span<const Run> runs) {
  CensusTaker taker(plan, &tables);
  std::array<std::uint64_t, max_band_slots> jumps{};
  for (const Run run : runs) {
    if (!bitmap.is_occupied(run)) continue;
    const std::uint32_t pattern = plan.outer.pages[run.page].pattern;
    const Band band = plan.outer.slot_bands[run.band];
    const auto for_each_slot = [&](const JumpFilter& filter, auto visit) {
      const std::uint64_t by_page = filter.allowed_by_page(pattern);
      const std::uint64_t* const by_slot = &filter.allowed_by_slot()[band.begin];
      for (std::size_t i = 0; i < band.size(); ++i) visit(jumps[i], by_page & by_slot[i]);
    };
    for_each_slot(tables.mixed_jumps,
                  [](std::uint64_t& word, std::uint64_t allowed) { word = allowed; });
    for (const JumpFilter& filter : tables.outer_jumps) {
      for_each_slot(filter, [](std::uint64_t& word, std::uint64_t allowed) {
        word += static_cast<std::uint64_t>(popcount(allowed)) << outer_jumps_shift;
      });
    }
    for_each_block(plan, bitmap, run, [&](const Bits& bits, std::size_t offset, unsigned coset) {
      taker.add(bits, coset, jumps[offset]);
    });
  }
  return taker.finish();
}

Census positions(const Plan& plan, const Bitmap& bitmap, std::span<const Run> runs) {
  CensusTaker taker(plan, nullptr);
  for (const Run run : runs) {
    if (!bitmap.is_occupied(run)) continue;
    for_each_block(
        plan, bitmap, run,
        [&](const Bits& bits, std::size_t /*offset*/, unsigned coset) { taker.add(bits, coset); });
  }
  return taker.finish();
}

Census positions_with_complement(const Plan& plan, const Bitmap& bitmap,
                                 std::span<const Run> runs) {
  const OuterTables& outer = plan.outer;
  const unsigned coset_change = plan.layout.tied_parity(plan.layout.inner());
  CensusTaker taker(plan, nullptr);
  with_flip(Flip(plan.inner.index_of(plan.layout.inner())), [&](const auto flipped) {
    for (const Run run : runs) {
      if (!bitmap.is_occupied(run)) continue;
      const PageAlias other =
          outer.page_aliases[outer.pages[run.page].pattern ^ (outer.page_aliases.size() - 1)];
      // Complementing commutes with a symmetry.
      const Place* const images =
          &outer.slot_images[other.symmetry][outer.slot_bands[run.band].begin];
      const std::uint32_t* const patterns =
          &outer.slot_patterns[outer.slot_bands[images[0].band].begin];
      const auto other_place = [&](std::size_t offset) {
        return outer.places[patterns[images[offset].offset] ^ (outer.places.size() - 1)];
      };
      const Run other_run{other.page, other_place(0).band};
      if (!bitmap.is_occupied(other_run)) continue;
      const Block* const other_blocks = bitmap.blocks(other_run);
      prefetch(other_blocks, outer.slot_bands[run.band].size());
      for_each_block(plan, bitmap, run, [&](const Bits& bits, std::size_t offset, unsigned coset) {
        const Block& stored = other_blocks[other_place(offset).offset];
        if (other.symmetry == 0) return taker.add(bits & flipped(stored), coset);
        Block complements;
        store(shuffled(stored, plan.inner.from_image(other.symmetry)[coset ^ coset_change]),
              complements);
        taker.add(bits & flipped(complements), coset);
      });
    }
  });
  return taker.finish();
}

}  // namespace

extern const Kernels kernels{.census = census,
                             .positions = positions,
                             .positions_with_complement = positions_with_complement};

}  // namespace puzzlebench::brainvita::detail::count::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
