#include "cpu/sliding/tables/catalogue.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <functional>
#include <list>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "cpu/common/memo.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/tables/layout.hpp"

namespace puzzlebench::sliding::detail {
namespace {

using Pieces = std::vector<CellMask>;

/// Every connected set of `size` of the cells.
Pieces polyominoes(const Grid& grid, CellMask cells, int size) {
  std::set<CellMask> pieces;
  for (const int cell : SetBits(cells)) pieces.insert(cell_bit(cell));
  for (int count = 1; count < size; ++count) {
    for (const CellMask piece : std::exchange(pieces, {})) {
      for (const int cell : SetBits(grid.with_neighbours(piece) & cells & ~piece))
        pieces.insert(piece | cell_bit(cell));
    }
  }
  return {pieces.begin(), pieces.end()};
}

/// How many pieces there are of each size.
using Stock = std::array<int, max_pattern_tiles + 1>;

/// Adds to `tilings` each way to go on from `laid` and cover `cells`, with pieces that lie in them.
void add_tilings(CellMask cells, const Pieces& pieces, Stock stock, Pieces& laid,
                 std::vector<Pieces>& tilings) {
  if (cells == 0) {
    tilings.push_back(laid);
    return;
  }
  for (const CellMask piece : pieces) {
    if (!has_bit(piece, lowest_bit(cells))) continue;
    Stock left = stock;
    --left[popcount(piece)];
    Pieces others;
    std::ranges::copy_if(pieces, std::back_inserter(others), [&](CellMask other) {
      return (other & piece) == 0 && left[popcount(other)] > 0;
    });
    laid.push_back(piece);
    add_tilings(cells ^ piece, others, left, laid, tilings);
    laid.pop_back();
  }
}

/// Tiles whose homes touch get in each other's way most, so the more pairs of them a partition
/// keeps together, the higher its estimates are.
std::vector<Pieces> tilings_by_compactness(const Grid& grid, const Tier& tier) {
  const auto cells = static_cast<CellMask>(low_bits(tier.shape.cells()) ^ bit(tier.blank_home));
  std::vector<Pieces> tilings;
  Pieces laid;
  Stock stock{};
  Pieces pieces;
  for (const CellMask pattern : tier.patterns) {
    if (stock[popcount(pattern)]++ == 0)
      std::ranges::copy(polyominoes(grid, cells, popcount(pattern)), std::back_inserter(pieces));
  }
  add_tilings(cells, pieces, stock, laid, tilings);
  std::set<std::pair<int, Pieces>> ranked;
  for (const Pieces& tiling : tilings) {
    if (std::ranges::is_permutation(tiling, tier.patterns)) continue;
    int contacts = 0;
    for (const CellMask piece : tiling) {
      for (const int cell : SetBits(piece))
        contacts += popcount(grid.with_neighbours(cell_bit(cell)) & piece);
    }
    ranked.emplace(-contacts, tiling);
  }
  tilings.clear();
  for (const auto& [rank, tiling] : ranked) tilings.push_back(tiling);
  return tilings;
}

/// What a catalogue is chosen from.
struct Choices {
  std::vector<Pieces> tilings;
  std::array<std::size_t, max_pattern_tiles + 1> table_bytes{};  ///< By a pattern's size.

  [[nodiscard]] std::size_t bytes_of(const Pieces& tables) const {
    std::size_t bytes = 0;
    for (const CellMask tiles : tables) bytes += table_bytes[popcount(tiles)];
    return bytes;
  }
};

/// They are the same for every size of catalogue.
const Choices& choices_for(const Grid& grid, const Tier& tier) {
  static Memo<std::tuple<Shape, int, Pieces>, Choices> known;
  return known.get({tier.shape, tier.blank_home, tier.patterns}, [&] {
    Choices choices;
    const auto measure_tables = [&] {
      for (const CellMask pattern : tier.patterns) {
        const int size = popcount(pattern);
        if (choices.table_bytes[size] == 0)
          choices.table_bytes[size] = table_bytes(*Cohorts::shared(tier.shape, size), Orders(size));
      }
    };
    for_each_index(2, [&](std::size_t i) {
      i == 0 ? void(choices.tilings = tilings_by_compactness(grid, tier)) : measure_tables();
    });
    return choices;
  });
}

/// Finds a table that serves the tiles, or adds one. The blank's home must fall in the same region.
Catalogue::Pattern with_table(CellMask tiles, const Grid& grid, const Tier& tier, Pieces& tables) {
  for (unsigned symmetry = 0; symmetry < symmetry_count(tier.shape); ++symmetry) {
    CellMask image = 0;
    for (const int cell : SetBits(tiles)) image |= cell_bit(image_of(tier.shape, symmetry, cell));
    const auto table = std::ranges::find(tables, image);
    if (table != tables.end() && has_bit(grid.region_around(image, tier.blank_home),
                                         image_of(tier.shape, symmetry, tier.blank_home))) {
      return {tiles, static_cast<std::uint8_t>(table - tables.begin()),
              static_cast<std::uint8_t>(symmetry)};
    }
  }
  tables.push_back(tiles);
  return {tiles, static_cast<std::uint8_t>(tables.size() - 1), 0};
}

/// Nothing, with `tables` as they were, if one that it adds does not `fit`.
std::optional<Catalogue::Partition> with_tables(const Pieces& tiling, const Grid& grid,
                                                const Tier& tier, Pieces& tables,
                                                const std::function<bool()>& fit) {
  const std::size_t before = tables.size();
  Catalogue::Partition partition;
  for (const CellMask tiles : tiling) {
    partition.push_back(with_table(tiles, grid, tier, tables));
    if (tables.size() == before || fit()) continue;
    tables.resize(before);
    return std::nullopt;
  }
  return partition;
}

}  // namespace

Catalogue::Catalogue(const Tier& tier) : tables(tier.patterns) {
  const Grid grid(tier.shape);
  Partition& own = partitions.emplace_back();
  for (const CellMask tiles : tier.patterns) own.push_back(with_table(tiles, grid, tier, tables));
  if (tier.partitions == 1) return;
  assert(tier.patterns.size() <= max_catalogue_patterns && tier.partitions <= max_partitions);
  const Choices& choices = choices_for(grid, tier);
  std::list<const Pieces*> unused;
  for (const Pieces& tiling : choices.tilings) unused.push_back(&tiling);
  // Moves the first of those whose tables fit to `list`, until it has so many.
  const auto fill = [&](std::vector<Partition>& list, std::size_t count, std::size_t most_bytes) {
    const auto fit = [&] {
      return tables.size() <= max_catalogue_tables && choices.bytes_of(tables) <= most_bytes;
    };
    for (auto tiling = unused.begin(); tiling != unused.end() && list.size() < count;) {
      std::optional<Partition> partition = with_tables(**tiling, grid, tier, tables, fit);
      if (partition) list.push_back(std::move(*partition));
      tiling = partition ? unused.erase(tiling) : std::next(tiling);
    }
  };
  for (const CatalogueSize size : catalogue_sizes) {
    fill(partitions, std::min(size.partitions, tier.partitions), size.bytes);
    if (size.partitions >= tier.partitions) break;
  }
  fill(spares, 3 * tier.partitions, 0);
}

const Catalogue& Catalogue::of(const Tier& tier) {
  static Memo<std::tuple<Shape, int, Pieces, std::size_t>, Catalogue> known;
  return known.get({tier.shape, tier.blank_home, tier.patterns, tier.partitions},
                   [&] { return Catalogue(tier); });
}

int likeness(const Catalogue::Partition& a, const Catalogue::Partition& b) {
  int triples = 0;
  for (const Catalogue::Pattern& pattern : a) {
    for (const Catalogue::Pattern& other : b) {
      const int shared = popcount(pattern.tiles & other.tiles);
      triples += shared * (shared - 1) * (shared - 2) / 6;
    }
  }
  return triples;
}

}  // namespace puzzlebench::sliding::detail
