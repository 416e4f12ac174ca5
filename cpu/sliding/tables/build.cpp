#include "cpu/sliding/tables/build.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <span>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

namespace puzzlebench::sliding::detail {

TableBuilder::TableBuilder(const Cohorts& cohorts, const Orders& orders)
    : cohorts_(cohorts), orders_(orders), first_edges_{0}, byte_images_(Orders::inner_shift_count) {
  cohorts.for_each([&](CellMask taken, CellMask region) {
    by_parity_[cohorts.parity_of(taken)].push_back(
        static_cast<std::uint32_t>(first_edges_.size() - 1));
    cohorts.for_each_slide(taken, region, [&](int from, int to) {
      const CellMask other = taken ^ cell_bit(from) ^ cell_bit(to);
      edges_.push_back({cohorts.find(other, from) % (1U << 26U),
                        Orders::shift_of(other, to, from) % Orders::shift_count});
    });
    first_edges_.push_back(static_cast<std::uint32_t>(edges_.size()));
  });
  for (unsigned shift = 0; shift < Orders::shift_count; ++shift) {
    for (std::size_t block = 0; block < orders.blocks(); ++block) {
      const auto [target, inner_shift] = orders.shifted_block(block, shift);
      (inner_shift == 0 ? plans_[shift].whole : plans_[shift].reordered)
          .push_back({static_cast<std::uint16_t>(block), target, inner_shift});
    }
    std::ranges::sort(plans_[shift].reordered, {},
                      [](BlockMove move) { return std::pair(move.inner_shift, move.source); });
  }
  for (unsigned inner_shift = 0; inner_shift < Orders::inner_shift_count; ++inner_shift) {
    for (unsigned byte = 0; byte < used_bytes; ++byte) {
      auto& images = byte_images_[inner_shift][byte];
      for (unsigned value = 1; value < images.size(); ++value) {
        const auto place =
            static_cast<int>(orders.shifted_place((8 * byte) + lowest_bit(value), inner_shift));
        images[value] = images[value & (value - 1)];
        images[value] |= place < 64 ? Block{bit(place), 0} : Block{0, bit(place - 64)};
      }
    }
  }
}

double TableBuilder::working_bytes(const Cohorts& cohorts, const Orders& orders) {
  constexpr double graph_bytes_per_cohort = 192;
  // The bits by cohort lie beside the frontier at first, and beside the table at last.
  const auto by_cohort = static_cast<double>(bytes_by_cohort(cohorts, orders));
  const auto table = static_cast<double>(table_bytes(cohorts, orders));
  return by_cohort + std::max(0.0, by_cohort - table) + (graph_bytes_per_cohort * cohorts.count()) +
         (sizeof(ByteImages) * Orders::inner_shift_count);
}

void TableBuilder::add_shifted(const Block* source, unsigned shift, Block* target) const {
  if (shift % (max_pattern_tiles + 1) == 0) {  // The tile keeps its rank.
    for (std::size_t i = 0, count = orders_.blocks(); i < count; ++i) target[i] |= source[i];
    return;
  }
  for (const BlockMove move : plans_[shift].whole) target[move.target] |= source[move.source];
  for (const BlockMove move : plans_[shift].reordered) {
    if (source[move.source].empty()) continue;
    const ByteImages& images = byte_images_[move.inner_shift];
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(source + move.source);
    Block sum = target[move.target];
    for (std::size_t byte = 0; byte < used_bytes; ++byte) sum |= images[byte][bytes[byte]];
    target[move.target] = sum;
  }
}

/// Every slide changes a cohort's parity, so a cohort has new entries only at every other depth,
/// and one frontier array serves both depths. It also stands in for the set of all that has been
/// seen, since a neighbour of depth d - 1 is at depth d or d - 2.
class TableBuilder::Search {
 public:
  Search(const TableBuilder& builder, std::span<Block> table, const Control& control)
      : builder_(builder),
        control_(control),
        blocks_(builder.orders_.blocks()),
        table_(table),
        storage_(table.size_bytes()),
        frontier_(storage_.as<Block>()),
        is_active_(builder.cohorts_.count()) {
    static_assert(std::endian::native == std::endian::little);
  }

  void run(CellMask tiles, int blank_home) {
    const std::uint32_t goal = builder_.cohorts_.find(tiles, blank_home);
    frontier_[goal * blocks_].low = 1;
    is_active_[goal] = 1;
    for (unsigned depth = 1;; ++depth) {
      const auto& cohorts = builder_.by_parity_[(builder_.cohorts_.parity_of(tiles) + depth) % 2];
      std::atomic<bool> found_any = false;
      tbb::parallel_for(
          tbb::blocked_range<std::size_t>(0, cohorts.size(), blocks_per_task / blocks_),
          [&](const auto& range) {
            control_.check_time();
            if (advance(std::span(cohorts).subspan(range.begin(), range.size()), depth))
              found_any = true;
          });
      if (!found_any) return;
      report(cohorts);
    }
  }

 private:
  static constexpr std::size_t blocks_per_task = 2048;

  [[nodiscard]] std::span<const Edge> edges_into(std::uint32_t cohort) const {
    const auto& first = builder_.first_edges_;
    return std::span(builder_.edges_).subspan(first[cohort], first[cohort + 1] - first[cohort]);
  }

  bool advance(std::span<const std::uint32_t> cohorts, unsigned depth) {
    std::vector<Block> reached(blocks_);
    bool found_any = false;
    for (const std::uint32_t cohort : cohorts) {
      bool has_source = false;
      for (const Edge edge : edges_into(cohort)) {
        if (is_active_[edge.source] == 0) continue;
        builder_.add_shifted(&frontier_[edge.source * blocks_], edge.shift, reached.data());
        has_source = true;
      }
      const bool found = has_source && keep_new(cohort, reached, (depth & 2U) != 0);
      is_active_[cohort] = found ? 1 : 0;
      found_any = found_any || found;
    }
    return found_any;
  }

  /// Leaves `reached` empty, and returns whether any of it was new.
  bool keep_new(std::uint32_t cohort, std::span<Block> reached, bool sets_bit) {
    Block* const frontier = &frontier_[cohort * blocks_];
    const std::uint64_t counts = is_active_[cohort] != 0 ? ~std::uint64_t{0} : 0;
    Block any;
    for (std::size_t i = 0; i < reached.size(); ++i) {
      frontier[i] = {reached[i].low & ~(frontier[i].low & counts),
                     reached[i].high & ~(frontier[i].high & counts)};
      any |= frontier[i];
      reached[i] = {};
    }
    if (any.empty()) return false;
    Block* const table = &table_[cohort * blocks_];
    for (std::size_t i = 0; sets_bit && i < reached.size(); ++i) table[i] |= frontier[i];
    return true;
  }

  /// The share of the entries that are done is judged from a sample of the cohorts.
  void report(std::span<const std::uint32_t> cohorts) {
    constexpr std::size_t stride = 97;

    for (std::size_t i = 0; i < cohorts.size(); i += stride) {
      if (is_active_[cohorts[i]] == 0) continue;
      for (const Block block : frontier_.subspan(cohorts[i] * blocks_, blocks_))
        entries_done_ += stride * static_cast<double>(popcount(block.low) + popcount(block.high));
    }
    control_.report(
        std::min(1.0, entries_done_ / Orders::block_size / static_cast<double>(table_.size())));
  }

  const TableBuilder& builder_;
  const Control& control_;
  std::size_t blocks_;
  std::span<Block> table_;
  PageBuffer storage_;
  std::span<Block> frontier_;  ///< An inactive cohort's part of it means nothing.
  std::vector<std::uint8_t> is_active_;
  double entries_done_ = 0;
};

PageBuffer TableBuilder::build(CellMask tiles, const Control& control, int blank_home) const {
  const PageBuffer by_cohort(bytes_by_cohort(cohorts_, orders_));
  Search(*this, by_cohort.as<Block>(), control).run(tiles, blank_home);
  return laid_out_by_order(by_cohort.as<const std::uint64_t>(), cohorts_, orders_, control);
}

}  // namespace puzzlebench::sliding::detail
