#include "cpu/sliding/tables/catalogue.hpp"

#include <set>

#include <gmock/gmock.h>

#include "cpu/common/thread_pool.hpp"
#include "cpu/sliding/generate.hpp"
#include "cpu/sliding/search/pattern_kernel.hpp"
#include "cpu/sliding/solve.hpp"

namespace puzzlebench::sliding {
namespace {

/// Partitions of the 15-puzzle into three patterns, whose tables take next to no time.
detail::Tier fives(std::size_t partitions, int blank_home) {
  const std::vector<detail::CellMask> patterns{0x003fU ^ detail::cell_bit(blank_home), 0x07c0,
                                               0xf800};
  return {{4, 4}, patterns, 10, partitions, blank_home};
}

detail::SearchState searched_by(const detail::Searcher& searcher) {
  detail::SearchState state;
  deepen(searcher, state, [](int, std::uint64_t) { return false; });
  return state;
}

TEST(SlidingCatalogue, The24PuzzlesPartitionsAreDistinctAndShareFewTables) {
  for (const int home : {0, 1, 2, 6, 7, 12}) {
    const std::vector<detail::Tier> tiers = detail::tiers_for({5, 5}, home);
    const detail::Catalogue smaller(tiers[tiers.size() - 2]);
    const detail::Catalogue catalogue(tiers.back());
    EXPECT_THAT(std::span(catalogue.tables).first(smaller.tables.size()),
                testing::ElementsAreArray(smaller.tables));
    EXPECT_LT(catalogue.tables.size(), 128U);
    std::set<std::set<detail::CellMask>> seen;
    for (const auto& partition : catalogue.partitions) {
      std::set<detail::CellMask> patterns;
      detail::CellMask covered = detail::cell_bit(home);
      for (const auto& pattern : partition) {
        covered += pattern.tiles;
        patterns.insert(pattern.tiles);
      }
      EXPECT_EQ(covered, low_bits(25));
      seen.insert(patterns);
    }
    EXPECT_EQ(seen.size(), detail::max_partitions);
  }
}

TEST(SlidingCatalogue, ItGivesTheMovesOfOnePartitionInFewerNodes) {
  for (const auto& [partitions, home] : {std::pair(64, 0), std::pair(3, 1), std::pair(12, 5)}) {
    const detail::Heuristic heuristic = Tables().load(fives(partitions, home), {});
    const Board goal = detail::framed_goal({4, 4}, home);
    std::uint64_t plain_nodes = 0;
    std::uint64_t nodes = 0;
    for (const std::uint64_t walk : {0, 1, 9, 30, 61, 200, 300, 400}) {
      const Board board = random_board(goal, walk, 1);
      const auto plain = searched_by(
          *detail::patterns::kernels_for(best_instruction_set()).searcher_for(board, heuristic));
      for (const InstructionSet set : supported_instruction_sets()) {
        const auto found = searched_by(
            *detail::patterns::kernels_for(set).catalogue_searcher_for(board, heuristic));
        ASSERT_EQ(found.moves, plain.moves) << write_rows(board);
        plain_nodes += plain.nodes;
        nodes += found.nodes;
      }
    }
    EXPECT_LT(nodes, plain_nodes) << partitions;
  }
}

TEST(SlidingCatalogue, AHardBoardHasTheSameMovesAtEveryThreadCount) {
  const detail::Heuristic heuristic = Tables().load(fives(16, 0), {});
  const Board board = random_board({4, 4}, Goal::blank_last, std::nullopt, 3).turned();
  const auto& kernels = detail::patterns::kernels_for(best_instruction_set());
  const auto expected = searched_by(*kernels.searcher_for(board, heuristic)).moves;
  for (const int threads : {1, 3}) {
    with_threads(threads, [&] {
      EXPECT_EQ(searched_by(*kernels.catalogue_searcher_for(board, heuristic)).moves, expected);
    });
  }
}

TEST(SlidingCatalogue, AMemoryLimitGetsTheBestTierThatFitsAndAWarning) {
  Tables tables;
  std::string warning;
  tables.on_warning = [&](std::string_view text) { warning = text; };
  Control control;
  control.memory_limit = 60 << 20U;
  tables.prepare({5, 5}, control);
  EXPECT_EQ(tables.held({5, 5})->tier, 0U);
  EXPECT_THAT(warning, testing::HasSubstr("5x5 6-6-6-6 tables need"));
}

}  // namespace
}  // namespace puzzlebench::sliding
