#include <string>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "cpu/brainvita/enumerate.hpp"
#include "cpu/brainvita/formats/drawing.hpp"
#include "cpu/brainvita/formats/setup.hpp"
#include "cpu/brainvita/on_device.hpp"
#include "cpu/common/thread_pool.hpp"
#include "tests/support/brainvita_boards.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/stores.hpp"

namespace puzzlebench::brainvita {
namespace {

using testing::HasSubstr;

/// Little more than the least in which the frontier can work.
constexpr std::uint64_t tiny_memory = 700 << 10U;

class BrainvitaOnDevice : public test::OnDevice {
 protected:
  std::string table(const Puzzle& puzzle, Algorithm algorithm, std::optional<int> max_blanks = {}) {
    return to_csv(enumerate(puzzle, {GetParam(), algorithm, max_blanks}, control).table);
  }
  static std::string reference(const Puzzle& puzzle, std::optional<int> max_blanks = {}) {
    return to_csv(enumerate(puzzle, {Backend::reference, Algorithm::automatic, max_blanks}).table);
  }
};

INSTANTIATE_TEST_SUITE_P(Each, BrainvitaOnDevice, test::device_backends, test::backend_name);

TEST_P(BrainvitaOnDevice, ReproducesTheKnownTables) {
  for (const std::string name :
       {"arrow", "cross", "plus", "pyramid", "rect4x6", "square5-centre", "tri15"}) {
    EXPECT_EQ(table(known_puzzle(name), Algorithm::frontier), known_file(name + ".csv"));
    EXPECT_EQ(table(known_puzzle(name), Algorithm::automatic), known_file(name + ".csv"));
  }
  for (const std::string name : {"arrow", "rect4x6", "square5-centre", "tri15", "english"})
    EXPECT_EQ(table(known_puzzle(name), Algorithm::dense), known_file(name + ".csv"));
}

#ifdef NDEBUG  // It takes minutes in a debug build.
TEST_P(BrainvitaOnDevice, TheFrontierGivesTheWholeEnglishTable) {
  EXPECT_EQ(table(english_to_centre(), Algorithm::frontier), known_file("english-centre.csv"));
}
#endif

TEST_P(BrainvitaOnDevice, EqualsTheReferenceOnRandomBoards) {
  EXPECT_TRUE(rc::check([&] {
    const Puzzle puzzle = random_puzzle(21);
    const std::string expected = reference(puzzle);
    RC_ASSERT(table(puzzle, Algorithm::frontier) == expected);
    RC_ASSERT(table(puzzle, Algorithm::dense) == expected);
  }));
}

TEST_P(BrainvitaOnDevice, TheDenseSweepHasRoomForPagesThatParityRulesOut) {
  const Puzzle puzzle = read_drawing(
      TextFile("", "  ooo\n  o\noo o  o\no o.o o\no  o oo\n    o\n  ooo"), Lattice::square);
  EXPECT_EQ(table(puzzle, Algorithm::dense), "blanks,total,unique,similar,winning\n1,1,1,0,0\n");
}

TEST_P(BrainvitaOnDevice, FirstLevelsEqualTheReferenceOnUpTo64Cells) {
  EXPECT_TRUE(rc::check([&] {
    const Puzzle puzzle = random_puzzle(max_cells);
    const int max_blanks = puzzle.blanks_at_start() + pick(-1, 3);
    RC_ASSERT(table(puzzle, Algorithm::frontier, max_blanks) == reference(puzzle, max_blanks));
  }));
}

TEST_P(BrainvitaOnDevice, LevelsTooLargeForTheDeviceAreProcessedInChunks) {
  control.memory_limit = tiny_memory;
  with_threads(3, [&] {
    EXPECT_EQ(table(known_puzzle("rect4x6"), Algorithm::frontier), known_file("rect4x6.csv"));
    EXPECT_EQ(table(named_puzzle("triangle21"), Algorithm::frontier),
              reference(named_puzzle("triangle21")));
    EXPECT_EQ(table(named_puzzle("english"), Algorithm::automatic, 11),
              reference(named_puzzle("english"), 11));
  });
}

TEST_P(BrainvitaOnDevice, TheFrontierOutgrowsAPoolThatWasGuessedTooSmall) {
  const Puzzle english = named_puzzle("english");
  const Table found =
      detail::frontier_on_device(*control.device, english, 14, /*likely_positions=*/1, control);
  EXPECT_EQ(to_csv(found), test::first_levels(known_file("english.csv"), 14));
}

TEST_P(BrainvitaOnDevice, TooLittleMemoryIsAnErrorAndSpoilsNoLaterCall) {
  const Puzzle english = named_puzzle("english");
  control.memory_limit = 100 << 10U;
  EXPECT_THAT(
      test::message_from<MemoryLimitError>([&] { return table(english, Algorithm::dense); }),
      HasSubstr("the dense sweep needs at least 8.91 MiB of device memory"));
  EXPECT_THROW(table(english, Algorithm::frontier), MemoryLimitError);
  control.memory_limit = tiny_memory;
  EXPECT_EQ(table(known_puzzle("cross"), Algorithm::frontier), known_file("cross.csv"));
}

TEST_P(BrainvitaOnDevice, StopsWhenAskedAndSpoilsNoLaterCall) {
  for (const Algorithm algorithm : {Algorithm::frontier, Algorithm::dense}) {
    int asked = 0;
    control.stop_requested = [&] { return ++asked > 5; };
    EXPECT_THROW(table(known_puzzle("rect4x6"), algorithm), TimeLimitError);
    control.stop_requested = nullptr;
    EXPECT_EQ(table(known_puzzle("rect4x6"), algorithm), known_file("rect4x6.csv"));
  }
}

TEST_P(BrainvitaOnDevice, ASecondCallAllocatesNothingUnlessThePoolWasReleased) {
  table(known_puzzle("rect4x6"), Algorithm::frontier);
  EXPECT_GT(control.device->take_times().allocation_s, 0);
  table(known_puzzle("rect4x6"), Algorithm::frontier);
  const device::Times times = control.device->take_times();
  EXPECT_EQ(times.allocation_s, 0);
  EXPECT_EQ(times.kernel_s > 0, GetParam() == Backend::cuda);
  EXPECT_EQ(times.transfer_s > 0, GetParam() == Backend::cuda);

  control.device->release_memory();
  control.device->take_times();
  EXPECT_EQ(table(known_puzzle("rect4x6"), Algorithm::frontier), known_file("rect4x6.csv"));
  EXPECT_GT(control.device->take_times().allocation_s, 0);
}

}  // namespace
}  // namespace puzzlebench::brainvita
