// Fills a run by pulling from its sources, so that no two threads write the same block. All that
// comes through one symmetry is gathered first and shuffled back once.
#include "cpu/brainvita/dense/sweep_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "cpu/brainvita/dense/block_simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace puzzlebench::brainvita::detail::sweep::PUZZLEBENCH_ISA {
namespace {

using namespace detail::PUZZLEBENCH_ISA;  // NOLINT(google-build-using-namespace)

/// One step from one occupied run.
struct Pull {
  const Step* step;
  const Block* sources;
  std::span<const Link> links;
};

using RunBlocks = std::array<Block, max_band_slots>;

class Filler {
 public:
  Filler(const Plan& plan, const SweepPlan& sweep, Bitmap& bitmap)
      : plan_(plan), outer_(plan.outer), sweep_(sweep), bitmap_(bitmap) {}

  /// The sources come from main memory or a distant cache, so each run's are fetched while the run
  /// before it is worked out.
  void fill(std::span<const Run> runs) {
    const std::size_t most_pulls = plan_.puzzle.board.jumps().size() + 1;
    std::vector<Pull> storage(2 * most_pulls);
    for (std::size_t i = 0; i <= runs.size(); ++i) {
      const std::span<const Pull> pulls = upcoming_;
      upcoming_ = i < runs.size() ? list_pulls(runs[i], &storage[i % 2 * most_pulls])
                                  : std::span<const Pull>();
      unfetched_ = upcoming_;
      if (i > 0) fill(runs[i - 1], pulls);
      for (const Pull& pull : unfetched_) fetch(pull.sources, pull.links);
    }
  }

 private:
  [[nodiscard]] bool can_be_skipped(Run run) const {
    return sweep_.direction == Direction::backwards && !bitmap_.is_occupied(run);
  }

  [[nodiscard]] std::span<const Pull> list_pulls(Run run, Pull* pulls) const {
    if (can_be_skipped(run)) return {};
    std::array<std::uint16_t, max_symmetries> image_bands{};
    for (std::size_t i = 0; i < outer_.slot_images.size(); ++i) {
      image_bands[i] = outer_.slot_images[i][outer_.slot_bands[run.band].begin].band;
    }
    std::size_t count = 0;
    for (const Step& step : sweep_.steps_into(run.page)) {
      const LinkRange range = sweep_.ranges[step.first_range + image_bands[step.symmetry]];
      const Run source{step.source_page, range.source_band};
      // An empty range names no real run, whose entries another thread might be writing.
      if (range.size == 0) continue;
      pulls[count] = {&step, bitmap_.blocks(source), sweep_.links_in(range)};
      count += bitmap_.is_occupied(source) ? 1 : 0;
    }
    return {pulls, count};
  }

  static HWY_INLINE void fetch(const Block* sources, std::span<const Link> links) {
    for (const Link& link : links) __builtin_prefetch(sources + link.source_offset);
  }

  /// Calls `visit` for each link. Each also fetches a block of the next run's, since in a burst the
  /// fetches would hold up the loads.
  template <class Visit>
  HWY_INLINE void for_each_link(const Pull pull, Visit visit) {
    Pull ahead{};
    if (!unfetched_.empty()) ahead = unfetched_.front();
    unfetched_ = unfetched_.subspan(unfetched_.empty() ? 0 : 1);
    for (std::size_t i = 0; i < pull.links.size(); ++i) {
      // NOLINTNEXTLINE(clang-analyzer-core.NullPointerArithm): a pull with links has sources.
      if (i < ahead.links.size()) __builtin_prefetch(ahead.sources + ahead.links[i].source_offset);
      visit(pull.links[i]);
    }
    fetch(ahead.sources, ahead.links.subspan(std::min(pull.links.size(), ahead.links.size())));
  }

  void fill(Run run, std::span<const Pull> pulls) {
    if (can_be_skipped(run)) return;
    band_ = outer_.slot_bands[run.band];
    page_coset_ = outer_.coset_of_page(run.page);
    clear(blocks_);
    bool seeded = false;
    for (const Address& seed : sweep_.seeds) {
      if (seed.run != run) continue;
      blocks_[seed.offset].set(seed.index);
      seeded = true;
    }
    if (pulls.empty() && !seeded) {
      bitmap_.set_occupied(run, false);
      return;
    }

    for (auto pull = pulls.begin(); pull != pulls.end();) {
      const std::size_t symmetry = pull->step->symmetry;
      if (symmetry != 0) clear(images_);
      for (; pull != pulls.end() && pull->step->symmetry == symmetry; ++pull) {
        play(*pull, symmetry == 0 ? blocks_ : images_);
      }
      if (symmetry != 0) add_images(symmetry);
    }
    prefetch(bitmap_.blocks(run), band_.size());
    for (const std::uint8_t step : sweep_.within_block)
      play_within_blocks(sweep_.inner_steps[step]);
    sweep_.direction == Direction::forwards ? write_back<true>(run) : write_back<false>(run);
  }

  HWY_INLINE void clear(RunBlocks& blocks) const {
    for (std::size_t i = 0, size = band_.size(); i < size; ++i) store(no_bits(), blocks[i]);
  }

  HWY_INLINE void play(const Pull pull, RunBlocks& targets) {
    if (pull.step->inner_step == Step::no_inner_cell) {
      for_each_link(pull, [&](const Link& link) {
        add_to(targets[link.target_offset], load(pull.sources[link.source_offset]));
      });
      return;
    }
    const InnerStep& step = sweep_.inner_steps[pull.step->inner_step];
    const unsigned page_coset = pull.step->target_coset;
    with_flip(step.flip, [&](const auto flipped) {
      for_each_link(pull, [&](const Link& link) {
        add_to(targets[link.target_offset], flipped(pull.sources[link.source_offset]) &
                                                load(step.mask[link.target_coset ^ page_coset]));
      });
    });
  }

  /// Shuffling is dear and many images are empty, so those that are not are listed first.
  HWY_NOINLINE void add_images(std::size_t symmetry) {
    const ByCoset<Shuffle>& shuffles = plan_.inner.from_image(symmetry);
    const Place* const places = &outer_.slot_images[0][band_.begin];
    const Place* const images = &outer_.slot_images[symmetry][band_.begin];
    const unsigned page_coset = page_coset_;
    std::array<std::uint32_t, max_band_slots> offsets;
    std::size_t count = 0;
    for (std::size_t i = 0, size = band_.size(); i < size; ++i) {
      offsets[count] = static_cast<std::uint32_t>(i);
      count += is_empty(load(images_[images[i].offset])) ? 0 : 1;
    }
    for (const std::size_t i : std::span(offsets).first(count)) {
      add_to(blocks_[i],
             shuffled(images_[images[i].offset], shuffles[places[i].coset ^ page_coset]));
    }
  }

  HWY_NOINLINE void play_within_blocks(const InnerStep& step) {
    const Place* const places = &outer_.slot_images[0][band_.begin];
    const unsigned page_coset = page_coset_;
    with_flip(step.flip, [&](const auto flipped) {
      for (std::size_t i = 0, size = band_.size(); i < size; ++i) {
        add_to(blocks_[i], flipped(blocks_[i]) & load(step.mask[places[i].coset ^ page_coset]));
      }
    });
  }

  template <bool Forwards>
  void write_back(Run run) {
    Block* const stored = bitmap_.blocks(run);
    Bits any = no_bits();
    for (std::size_t i = 0, size = band_.size(); i < size; ++i) {
      const Bits bits = Forwards ? load(blocks_[i]) : load(blocks_[i]) & load(stored[i]);
      store(bits, stored[i]);
      any = any | bits;
    }
    bitmap_.set_occupied(run, !is_empty(any));
  }

  RunBlocks blocks_;
  RunBlocks images_;
  const Plan& plan_;
  const OuterTables& outer_;
  const SweepPlan& sweep_;
  Bitmap& bitmap_;
  std::span<const Pull> upcoming_;
  std::span<const Pull> unfetched_;  ///< The end of `upcoming_`.
  Band band_;
  unsigned page_coset_ = 0;
};

void fill(const Plan& plan, const SweepPlan& sweep, std::span<const Run> runs, Bitmap& bitmap) {
  Filler(plan, sweep, bitmap).fill(runs);
}

}  // namespace

extern const Kernels kernels{.fill = fill};

}  // namespace puzzlebench::brainvita::detail::sweep::PUZZLEBENCH_ISA
HWY_AFTER_NAMESPACE();
