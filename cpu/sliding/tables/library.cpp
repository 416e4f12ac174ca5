#include "cpu/sliding/tables/library.hpp"

#include <algorithm>
#include <numeric>
#include <system_error>

#include <fmt/format.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/tables/build.hpp"

namespace puzzlebench::sliding {
namespace {

using detail::CellMask;
using detail::Tier;

std::string pattern_name(const Tier& tier, CellMask tiles) {
  std::string name = tier.shape.name();
  if (tier.blank_home != 0) name += fmt::format("-blank-{}", tier.blank_home);
  name += "-tiles";
  for (const int tile : SetBits(tiles)) name += fmt::format("-{}", tile);
  return name;
}

std::string pruner_name(const Tier& tier) {
  return fmt::format("{}-runs-{}", tier.shape.name(), tier.pruner_depth);
}

}  // namespace

class Tables::Loader {
 public:
  Loader(Tables& tables, const Tier& tier, const Control& control)
      : tables_(tables), tier_(tier), control_(control) {}

  detail::Heuristic run() {
    detail::Heuristic heuristic;
    heuristic.blank_home = tier_.blank_home;
    heuristic.catalogue = detail::Catalogue::of(tier_);
    for (const CellMask tiles : heuristic.catalogue.tables) {
      const detail::PatternTable* const held = tables_.held_table(tier_, tiles);
      heuristic.tables.push_back(held != nullptr ? *held : numbered(tiles, heuristic));
    }
    check_memory(heuristic);

    load_cached(heuristic.tables);
    heuristic.pruner = fetch(pruner_name(tier_), std::nullopt, [&] {
      return detail::build_pruner(tier_.shape, tier_.pruner_depth, control_);
    });
    const auto seconds_for = [&](const detail::PatternTable& pattern) {
      return pattern.bits.bytes.empty() ? tier_.seconds_to_build(pattern.tiles) : 0;
    };
    double all_seconds = 0;
    for (const detail::PatternTable& pattern : heuristic.tables)
      all_seconds += seconds_for(pattern);
    double share_done = 0;
    for (detail::PatternTable& pattern : heuristic.tables) {
      if (!pattern.bits.bytes.empty()) continue;
      const double share = seconds_for(pattern) / all_seconds;
      pattern.bits =
          fetch(pattern_name(tier_, pattern.tiles), table_bytes(*pattern.cohorts, *pattern.orders),
                [&] { return build(pattern, share_done, share); });
      share_done += share;
    }
    return heuristic;
  }

 private:
  void load_cached(std::vector<detail::PatternTable>& patterns) {
    if (!tables_.cache_) return;
    const auto start = Clock::now();
    std::vector<double> expected(patterns.size());
    // One table has too few pieces to keep many threads busy on its checksum.
    for_each_index(patterns.size(), [&](std::size_t i) {
      detail::PatternTable& pattern = patterns[i];
      if (!pattern.bits.bytes.empty()) return;
      const auto table = tables_.cache_->load(pattern_name(tier_, pattern.tiles));
      if (!table || table->bytes.size() != table_bytes(*pattern.cohorts, *pattern.orders)) return;
      pattern.bits = *table;
      expected[i] = tier_.seconds_to_load(pattern.tiles);
    });
    tables_.loading_s_ += seconds_since(start);
    tables_.expected_loading_s_ += std::reduce(expected.begin(), expected.end());
  }

  /// Patterns of one size share their numbering.
  [[nodiscard]] detail::PatternTable numbered(CellMask tiles,
                                              const detail::Heuristic& earlier) const {
    for (const detail::PatternTable& other : earlier.tables) {
      if (popcount(other.tiles) == popcount(tiles)) return {tiles, other.cohorts, other.orders, {}};
    }
    control_.check_memory(tier_.least_bytes(tiles), claim() + " over");
    return {tiles,
            detail::Cohorts::shared(tier_.shape, popcount(tiles)),
            std::make_shared<detail::Orders>(popcount(tiles)),
            {}};
  }

  [[nodiscard]] std::string claim() const {
    return fmt::format("the {} tables need", tier_.name());
  }

  /// Checks for all the tables before any is built.
  void check_memory(const detail::Heuristic& heuristic) {
    double working = is_ready(pruner_name(tier_))
                         ? 0
                         : detail::pruner_working_bytes(tier_.shape, tier_.pruner_depth);
    for (const detail::PatternTable& pattern : heuristic.tables) {
      kept_bytes_ += static_cast<double>(table_bytes(*pattern.cohorts, *pattern.orders));
      if (!is_ready(pattern_name(tier_, pattern.tiles)))
        working = std::max(working,
                           detail::TableBuilder::working_bytes(*pattern.cohorts, *pattern.orders));
    }
    control_.check_memory(kept_bytes_ + working, claim());
  }

  /// Whether no room need be kept for building it.
  [[nodiscard]] bool is_ready(const std::string& name) const {
    return !tables_.needs_room_to_build && tables_.cache_ && tables_.cache_->has(name);
  }

  PageBuffer build(const detail::PatternTable& pattern, double share_done, double share) {
    control_.check_memory(
        kept_bytes_ + detail::TableBuilder::working_bytes(*pattern.cohorts, *pattern.orders),
        claim());
    if (builder_cohorts_ != pattern.cohorts.get())
      builder_ = std::make_unique<detail::TableBuilder>(*pattern.cohorts, *pattern.orders);
    builder_cohorts_ = pattern.cohorts.get();
    Control control = control_;
    control.on_progress = [&](double fraction) {
      if (tables_.on_building) tables_.on_building(tier_.name(), share_done + (share * fraction));
    };
    return builder_->build(pattern.tiles, control, tier_.blank_home);
  }

  void warn(const std::string& warning) const {
    if (tables_.on_warning) tables_.on_warning(warning);
  }

  template <class Build>
  TableBytes fetch(const std::string& name, std::optional<std::size_t> size, Build build) {
    const std::optional<TableCache>& cache = tables_.cache_;
    if (cache && cache->has(name)) {
      if (auto table = cache->load(name);
          table && table->bytes.size() == size.value_or(table->bytes.size()))
        return *table;
      warn(fmt::format("the cached table {} is damaged, so it is being built again", name));
    }
    const auto built = std::make_shared<PageBuffer>(build());
    const TableBytes table{built->template as<const std::byte>(), built};
    try {
      if (cache) cache->store(name, table.bytes);
    } catch (const std::system_error& error) {
      if (std::exchange(tables_.all_are_stored_, false)) {
        warn(fmt::format("tables cannot be saved in {} ({}), so the next run will build them again",
                         printable(cache->folder().string()), error.code().message()));
      }
    }
    return table;
  }

  Tables& tables_;
  const Tier& tier_;
  const Control& control_;
  double kept_bytes_ = 16 << 20U;  ///< It starts with an allowance for the program itself.
  std::unique_ptr<detail::TableBuilder> builder_;
  const detail::Cohorts* builder_cohorts_ = nullptr;
};

void Tables::prepare(Shape shape, const Control& control) {
  prepare(Board::solved(shape, Goal::blank_first), control);
}

void Tables::prepare(const Board& goal, const Control& control) {
  get_best(goal.shape(), SIZE_MAX, control, detail::Frame(goal).blank_home());
}

void Tables::get_best(Shape shape, std::size_t tiers, const Control& control, int blank_home) {
  const std::size_t count = detail::tiers_for(shape).size();
  if (count == 0) {
    throw InputError(fmt::format(
        "a {} board has no tables; they are for up to {} cells, in two or more rows and columns",
        shape.name(), detail::max_table_cells));
  }
  const Held* const before = held(shape, blank_home);
  try {
    for (std::size_t tier = before != nullptr ? before->tier + 1 : 0; tier < std::min(tiers, count);
         ++tier)
      get(shape, tier, control, blank_home);
  } catch (const MemoryLimitError& error) {
    if (held(shape, blank_home) == nullptr) throw;
    if (on_warning) on_warning(fmt::format("{}, so smaller tables will serve", error.what()));
  }
}

const detail::PatternTable* Tables::held_table(const Tier& tier, CellMask tiles) const {
  const Held* const found = held(tier.shape, tier.blank_home);
  if (found == nullptr) return nullptr;
  const auto& tables = found->heuristic.tables;
  const auto table = std::ranges::find(tables, tiles, &detail::PatternTable::tiles);
  return table != tables.end() ? &*table : nullptr;
}

const Tables::Held* Tables::held(Shape shape, int blank_home) const {
  const auto found = held_.find({shape, blank_home});
  return found == held_.end() ? nullptr : &found->second;
}

double Tables::seconds_to_get(const Tier& tier) const {
  const auto is_cached = [&](const std::string& name) { return cache_ && cache_->has(name); };
  constexpr double pruner_seconds_per_byte = 1e-9;
  double seconds =
      is_cached(pruner_name(tier))
          ? 0
          : pruner_seconds_per_byte * detail::pruner_working_bytes(tier.shape, tier.pruner_depth);
  // The tier's figures are for two threads. More help until the memory's bandwidth is spent.
  const double speed = std::clamp(static_cast<double>(arena_threads()) / 2, 1.0, 8.0);
  for (const CellMask tiles : detail::Catalogue::of(tier).tables) {
    if (held_table(tier, tiles) != nullptr) continue;
    seconds += is_cached(pattern_name(tier, tiles))
                   ? tier.seconds_to_load(tiles) * loading_s_ / expected_loading_s_
                   : tier.seconds_to_build(tiles) / speed;
  }
  return seconds;
}

void Tables::get(Shape shape, std::size_t tier, const Control& control, int blank_home) {
  held_.insert_or_assign({shape, blank_home},
                         Held{tier, load(detail::tiers_for(shape, blank_home).at(tier), control)});
}

detail::Heuristic Tables::load(const Tier& tier, const Control& control) {
  return Loader(*this, tier, control).run();
}

}  // namespace puzzlebench::sliding
