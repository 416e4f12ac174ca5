#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;

TEST(Instances, EachBoardOfEachRowHasItsAnswerWorkAndTime) {
  const Sandbox box;
  box.write("boards.txt", "1 2 3/4 5 6/7 0 8\n1 2 3/4 5 6/0 7 8\n");
  box.write(
      "s.toml",
      R"(case = [{ name = 'c', game = 'sliding', workload = 'solve', input = 'boards.txt', expected = [1, 2], published_best = [1, 2] }])");
  ASSERT_EQ(box.run({"run", "s.toml", "--budget", "0.01", "--out", "r"}).code, 0);
  EXPECT_THAT(box.read("r/instances.csv"),
              testing::StartsWith("schema,suite,case,backend,algorithm,threads,instance,answer,"
                                  "expected,published_best,work,seconds"));
  const auto rows = box.csv("r/instances.csv");
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_THAT(rows[3], IsSupersetOf(CsvRow{{"backend", "cpu"},
                                           {"instance", "2"},
                                           {"answer", "2"},
                                           {"expected", "2"},
                                           {"published_best", "2"}}));
  EXPECT_EQ(std::stoi(rows[2].at("work")) + std::stoi(rows[3].at("work")),
            std::stoi(box.csv("r/summary.csv").at(1).at("work")));
  for (const CsvRow& row : rows) EXPECT_GT(std::stod(row.at("seconds")), 0);

  // This report is made from the CSV files.
  const std::string page = box.run({"report", "r", "--format", "html"}).out;
  EXPECT_THAT(page, HasSubstr("<section id=\"cactus"));
  EXPECT_THAT(page, HasSubstr("<section id=\"scatter"));
}

TEST(Instances, ASearchsScoresStandBesideThePublishedOnes) {
  const Sandbox box;
  box.write("boards/1.txt", "RRR\n");
  box.write("boards/2.txt", "RRRR\n");
  box.write("best.csv", "position,<b>old,new\n1,900,1001\n2,1004,\n");
  box.write(
      "s.toml",
      R"(case = [{ name = 'c', game = 'samegame', workload = 'solve', input = 'boards', options = { rules = 'standard', time-limit = 0.01 }, published_best = 'best.csv' }])");
  ASSERT_EQ(box.run({"run", "s.toml", "--backend", "cpu", "--budget", "0.01", "--out", "r"}).code,
            0);
  const std::string page = box.run({"report", "r", "--format", "markdown"}).out;
  EXPECT_THAT(page, HasSubstr("| best published | &#60;b&#62;old | new |"));
  EXPECT_THAT(page, HasSubstr("| 1 | 1001 | 1001 | 900 | 1001 |\n| 2 | 1004 | 1004 | 1004 | - |\n| "
                              "total | 2005 | 2005 | 1904 | - |"));

  box.write("best.csv", "1001\n");
  EXPECT_THAT(box.run({"run", "s.toml"}).err,
              HasSubstr("published_best covers 1 problems, and the case has 2"));
}

}  // namespace
}  // namespace puzzlebench::test
