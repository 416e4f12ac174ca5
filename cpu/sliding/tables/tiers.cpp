// Larger patterns cut far more of a search, but take longer to build. So each shape has a ladder of
// tiers, which a search climbs as it proves to be worth the next.
#include "cpu/sliding/tables/tiers.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "cpu/sliding/core/frame.hpp"
#include "cpu/sliding/tables/catalogue.hpp"
#include "cpu/sliding/tables/orders.hpp"

namespace puzzlebench::sliding::detail {
namespace {

constexpr int quick_pruner_depth = 10;
constexpr int full_pruner_depth = 14;

/// The patterns that a drawing's letters mark.
std::vector<CellMask> drawn(std::string_view letters) {
  std::vector<CellMask> patterns(std::ranges::max(letters) - 'a' + 1);
  for (int cell = 1; cell < std::ssize(letters); ++cell)
    patterns[letters[cell] - 'a'] |= cell_bit(cell);
  return patterns;
}

/// Cuts a path that snakes along the board into the fewest, nearly equal, pieces. Tiles that lie
/// together get in each other's way, which is what a table knows and a distance does not.
std::vector<CellMask> snaked(Shape shape, int most_tiles) {
  const int tiles = shape.cells() - 1;
  const int across = std::min(shape.rows, shape.cols);
  std::vector<CellMask> patterns((tiles + most_tiles - 1) / most_tiles);
  for (int step = 1; step <= tiles; ++step) {
    const int along = step / across;
    const int side = along % 2 == 0 ? step % across : across - 1 - (step % across);
    const int cell =
        shape.cols == across ? (along * shape.cols) + side : (side * shape.cols) + along;
    patterns[((step * patterns.size()) - 1) / tiles] |= cell_bit(cell);
  }
  return patterns;
}

double placings_of(Shape shape, CellMask pattern) {
  double placings = 1;
  for (int i = 0; i < popcount(pattern); ++i)
    placings *= static_cast<double>(shape.cells() - i) / (i + 1);
  return placings;
}

std::vector<Tier> plain_tiers_for_corner(Shape shape) {
  const int cells = shape.cells();
  if (!has_tables(shape)) return {};
  // The squares' larger partitions are Korf and Felner's.
  if (shape == Shape{4, 4}) {
    return {{shape,
             drawn(".aaa"
                   "bbcc"
                   "bbcc"
                   "bbcc"),
             quick_pruner_depth},
            {shape,
             drawn(".aaa"
                   "aaaa"
                   "bbbb"
                   "bbbb"),
             full_pruner_depth}};
  }
  if (shape == Shape{5, 5}) {
    return {{shape,
             drawn(".aabb"
                   "aaebb"
                   "cceee"
                   "ccfdd"
                   "fffdd"),
             quick_pruner_depth},
            {shape,
             drawn(".abbb"
                   "aabbb"
                   "aaacc"
                   "dddcc"
                   "dddcc"),
             full_pruner_depth}};
  }
  if (cells <= 9) return {{shape, snaked(shape, max_pattern_tiles), quick_pruner_depth}};
  // The larger tables of a shape take up to about 300 MB.
  const int few = cells <= 16 ? 5 : 4;
  int many = cells <= 21 ? 7 : 6;
  if (cells <= 16) many = max_pattern_tiles;
  return {{shape, snaked(shape, few), quick_pruner_depth},
          {shape, snaked(shape, many), full_pruner_depth}};
}

}  // namespace

std::string Tier::name() const {
  std::vector<std::string> sizes;
  sizes.reserve(patterns.size());
  for (const CellMask pattern : patterns) sizes.push_back(std::to_string(popcount(pattern)));
  return shape.name() + ' ' + join(sizes, "-") +
         (partitions > 1 ? " x" + std::to_string(partitions) : "");
}

double Tier::least_bytes(CellMask pattern) const {
  constexpr double numbering_bytes = 20;
  return placings_of(shape, pattern) * (numbering_bytes + (std::tgamma(popcount(pattern) + 1) / 8));
}

double Tier::seconds_to_build(CellMask pattern) const {
  const auto blocks = static_cast<double>(Orders::blocks_for(popcount(pattern)));
  return placings_of(shape, pattern) * (2e-6 + (blocks * 4e-7));
}

double Tier::seconds_to_load(CellMask pattern) const {
  const auto blocks = static_cast<double>(Orders::blocks_for(popcount(pattern)));
  return placings_of(shape, pattern) * (2e-8 + (blocks * 4e-9));
}

std::vector<Tier> tiers_for(Shape shape, int blank_home) {
  std::vector<Tier> tiers = plain_tiers_for_corner(shape);
  // A smaller board needs only two patterns, and a larger one over four.
  if (!tiers.empty() && shape.cells() > 16 &&
      tiers.back().patterns.size() <= max_catalogue_patterns) {
    for (const CatalogueSize size : catalogue_sizes) {
      tiers.push_back(tiers.back());
      tiers.back().partitions = size.partitions;
    }
  }
  if (tiers.empty() || blank_home == 0) return tiers;
  // The tiles make way as the blank slides home from the corner, which keeps each pattern together.
  Board slid = Board::solved(shape, Goal::blank_first);
  for (const char move : taken_back(moves_to_corner(shape, blank_home))) slid.play(move);
  for (Tier& tier : tiers) {
    tier.blank_home = blank_home;
    for (CellMask& pattern : tier.patterns) {
      const CellMask tiles = std::exchange(pattern, 0);
      for (int cell = 0; cell < shape.cells(); ++cell)
        pattern |= has_bit(tiles, slid.tiles()[cell]) ? cell_bit(cell) : 0;
    }
  }
  return tiers;
}

}  // namespace puzzlebench::sliding::detail
