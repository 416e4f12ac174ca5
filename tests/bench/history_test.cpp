#include "bench/analysis/history.hpp"

#include <gmock/gmock.h>

#include "bench/report/history.hpp"
#include "tests/support/rows.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::bench {
namespace {

using testing::ElementsAre;

NamedRun run_on_day(int day, double seconds) {
  NamedRun named{"day" + std::to_string(day), {}};
  Row& row = named.run.rows.emplace_back(test::timed_row("a", Backend::cpu, seconds));
  row.outcome.algorithm = "dense";
  row.machine.started_at = "2026-01-0" + std::to_string(day);
  return named;
}

/// Each record's line, run and change.
std::vector<std::string> history_in_brief(const std::vector<NamedRun>& runs) {
  std::vector<std::string> records;
  for (const test::CsvRow& row : test::parse_csv(to_csv(history_table(follow_rows(runs)))))
    records.push_back(row.at("line") + ' ' + row.at("run") + ' ' + row.at("change"));
  return records;
}

TEST(History, MarksEachChangeInTheOrderOfTime) {
  EXPECT_THAT(
      history_in_brief({run_on_day(4, 1), run_on_day(1, 1), run_on_day(3, 2), run_on_day(2, 1.01)}),
      ElementsAre("1 day1 ", "1 day2 ", "1 day3 slower", "1 day4 faster"));
}

TEST(History, NeverJoinsOtherMachinesInputsOrAlgorithms) {
  std::vector runs{run_on_day(1, 1), run_on_day(2, 2), run_on_day(3, 3), run_on_day(4, 4)};
  runs[1].run.rows[0].machine.cpu_model = "another";
  runs[2].run.rows[0].input_digest = "another";
  runs[3].run.rows[0].outcome.algorithm = "frontier";
  EXPECT_THAT(history_in_brief(runs), ElementsAre("1 day1 ", "2 day2 ", "3 day3 ", "4 day4 "));
}

TEST(History, AFailedRunStaysOnItsLineAndIsSteppedOver) {
  std::vector runs{run_on_day(1, 1), run_on_day(2, 1), run_on_day(3, 2)};
  Row& failed = runs[1].run.rows[0];
  failed.status = Status::crashed;
  failed.outcome = {};
  failed.rounds.clear();
  runs[2].run.rows[0].variant.setting = "dense";
  EXPECT_THAT(history_in_brief(runs), ElementsAre("1 day1 ", "1 day2 ", "1 day3 slower"));
}

}  // namespace
}  // namespace puzzlebench::bench
