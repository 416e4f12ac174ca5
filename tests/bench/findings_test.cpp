#include "bench/analysis/findings.hpp"

#include <gmock/gmock.h>

#include "bench/render/scale.hpp"
#include "bench/report/report.hpp"
#include "bench/results/figures.hpp"
#include "cpu/common/strings.hpp"
#include "tests/support/rows.hpp"

namespace puzzlebench::bench {
namespace {

using test::timed_row;
using testing::HasSubstr;

std::string findings_for(const std::vector<Row>& rows) {
  bench::Run run;
  run.rows = rows;
  return join(findings_of({{"run", run}}), "\n");
}

/// The processor's time grows with the size, and the card always takes 100 s.
std::vector<Row> race_by_size() {
  std::vector<Row> rows;
  for (const int size : {10, 1000}) {
    for (const Backend backend : {Backend::cpu, Backend::cuda}) {
      Row& row = rows.emplace_back(
          timed_row("n" + std::to_string(size), backend, backend == Backend::cpu ? size : 100));
      row.series = "boards";
      row.size = size;
    }
  }
  return rows;
}

TEST(Findings, NameTheWinnerItsMarginAndTheSizeAtWhichTheLeadChanges) {
  EXPECT_EQ(findings_for(race_by_size()),
            "brainvita enumerate: cpu wins 1 of 2 cases and cuda wins 1. On n1000, the hardest, "
            "cuda is 10.0x as fast as cpu 1t (95% interval 10.0x to 10.0x). In boards, cuda "
            "overtakes cpu at about size 100, between size 10 and size 1,000.");
}

TEST(Findings, ADifferenceWithinTheThresholdHasNoWinner) {
  EXPECT_THAT(
      findings_for({timed_row("a", Backend::cpu, 1), timed_row("a", Backend::thrust, 1.01)}),
      HasSubstr("there is no clear winner"));
}

TEST(Findings, SayWhatWasNotRunAndNeverCountASimulator) {
  std::vector<Row> rows = race_by_size();
  rows[1].gpu = rows[3].gpu = {"a simulator", "", 0};
  Row& skipped = rows.emplace_back(timed_row("n10", Backend::thrust, 1));
  skipped.status = Status::timeout;
  skipped.reason = "too slow";
  skipped.rounds.clear();
  EXPECT_EQ(findings_for(rows),
            "No two back ends could be compared on brainvita enumerate.\n"
            "Not timed: thrust for n10 (timeout: too slow). Nothing was timed on a GPU.");
}

TEST(Figures, CpuSpeedUpIsOverTheMostThreadsAndEfficiencyOverOne) {
  bench::Run run;
  run.rows = {timed_row("a", Backend::cpu, 12), timed_row("a", Backend::cpu, 4),
              timed_row("a", Backend::cuda, 0.5)};
  run.rows[1].variant.threads = 4;
  const auto figures = [&](std::size_t i) {
    return figures_of(run.rows[i], run).value_or(Figures{});
  };
  EXPECT_EQ(figures(1).cpu_speedup, 1);
  EXPECT_EQ(figures(2).cpu_speedup, 8);
  EXPECT_EQ(figures(1).efficiency, 0.75);
  EXPECT_EQ(figures(2).efficiency, std::nullopt);
}

TEST(Scale, ANarrowLogarithmicAxisEndsNearItsValues) {
  EXPECT_THAT(detail::Scale({2, 14}, true, 5).ticks(), testing::ElementsAre(2, 5, 10, 20));
  EXPECT_THAT(detail::Scale({2, 1400}, true, 5).ticks(),
              testing::ElementsAre(1, 10, 100, 1000, 10'000));
}

TEST(Findings, NameTheBestOfTheSizesThatACaseTried) {
  std::vector<Row> rows;
  for (const auto& [lanes, seconds] :
       {std::pair("16", 3.0), std::pair("64", 1.0), std::pair("256", 2.0)})
    rows.emplace_back(timed_row("t", Backend::cuda, seconds)).variant.setting =
        std::string("games-per-lane=") + lanes;
  EXPECT_EQ(findings_for(rows),
            "t on cuda: the best is games-per-lane=64. It is 2.00x as fast as games-per-lane=256 "
            "(95% interval 2.00x to 2.00x).");
  rows[2].rounds = rows[1].rounds;
  EXPECT_THAT(findings_for(rows), HasSubstr("with no clear lead"));
}

}  // namespace
}  // namespace puzzlebench::bench
