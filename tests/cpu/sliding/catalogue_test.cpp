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

void expect_sound_catalogues(Shape shape, int home) {
  SCOPED_TRACE(shape.name() + " with the blank at " + std::to_string(home));
  const std::vector<detail::Tier> tiers = detail::tiers_for(shape, home);
  const detail::Catalogue smaller(tiers[tiers.size() - 2]);
  const detail::Catalogue catalogue(tiers.back());
  EXPECT_THAT(std::span(catalogue.tables).first(smaller.tables.size()),
              testing::ElementsAreArray(smaller.tables));
  EXPECT_GE(catalogue.partitions.size(), shape == Shape(5, 5) ? detail::max_partitions : 10);
  std::set<std::set<detail::CellMask>> seen;
  for (const auto* list : {&catalogue.partitions, &catalogue.spares}) {
    for (const auto& partition : *list) {
      std::set<detail::CellMask> patterns;
      detail::CellMask covered = detail::cell_bit(home);
      for (const auto& pattern : partition) {
        covered += pattern.tiles;
        patterns.insert(pattern.tiles);
        EXPECT_EQ(popcount(catalogue.tables.at(pattern.table)), popcount(pattern.tiles));
      }
      EXPECT_EQ(covered, low_bits(shape.cells()));
      EXPECT_TRUE(seen.insert(patterns).second);
    }
  }
}

TEST(SlidingCatalogue, EveryShapeOf17To25CellsHasDistinctPartitionsOfAllItsTiles) {
  for (const int home : {0, 1, 2, 6, 7, 12}) expect_sound_catalogues({5, 5}, home);
  for (const Shape shape : {Shape{2, 9}, Shape{10, 2}, Shape{2, 11}, Shape{2, 12}, Shape{6, 3},
                            Shape{3, 7}, Shape{3, 8}, Shape{4, 5}, Shape{6, 4}})
    expect_sound_catalogues(shape, 0);
}

TEST(SlidingCatalogue, ItGivesTheMovesOfOnePartitionInFewerNodes) {
  const detail::Tier of_three_sizes{{4, 4}, {0x003e, 0x00c0, 0x0f00, 0xf000}, 10, 16};
  // It is not square, and has patterns of six tiles.
  detail::Tier oblong = detail::tiers_for({3, 6}).back();
  oblong.partitions = 8;
  oblong.pruner_depth = 10;
  for (const detail::Tier& tier :
       {fives(64, 0), fives(3, 1), fives(12, 5), of_three_sizes, oblong}) {
    const detail::Heuristic heuristic = Tables().load(tier, {});
    const Board goal = detail::framed_goal(tier.shape, tier.blank_home);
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
    EXPECT_LT(nodes, plain_nodes) << tier.name();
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
