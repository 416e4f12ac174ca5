// Known answers on the public data sets. Each test is skipped unless PUZZLEBENCH_DATA has them.
#include <filesystem>

#include <gmock/gmock.h>

#include "cpu/common/strings.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

class PublicData : public testing::Test {
 protected:
  void SetUp() override {
    if (folder.empty() || !std::filesystem::exists(folder / "sliding"))
      GTEST_SKIP() << "PUZZLEBENCH_DATA does not name the public data";
  }

  /// -1 for a board that cannot be solved.
  [[nodiscard]] int length_for(const std::string& file) const {
    const auto rows = parse_csv(
        sandbox.run({"sliding", "solve", folder / "sliding" / file, "--format", "csv"}).out);
    return rows.at(0).at("solvable") == "true" ? std::stoi(rows.at(0).at("length")) : -1;
  }

  std::filesystem::path folder = environment_variable("PUZZLEBENCH_DATA");
  Sandbox sandbox;
};

TEST_F(PublicData, PrincetonsBoardsTakeTheMovesInTheirNames) {
  for (const auto& entry : std::filesystem::directory_iterator(folder / "sliding/princeton")) {
    const std::string name = entry.path().stem();
    EXPECT_EQ(length_for("princeton/" + name + ".txt"), std::stoi(name.substr(name.size() - 2)))
        << name;
  }
}

TEST_F(PublicData, JsplaysBoardsTakeTheirPublishedMoves) {
  for (const auto& [name, length] : std::map<std::string, int>{{"1", 4},
                                                               {"2", -1},
                                                               {"3", 0},
                                                               {"4", 4},
                                                               {"5", 0},
                                                               {"6_1", 4},
                                                               {"6_2", 6},
                                                               {"6_3", 6},
                                                               {"6_4", 8},
                                                               {"7_1", 10},
                                                               {"7_2", 6},
                                                               {"7_3", 8},
                                                               {"7_4", 8}})
    EXPECT_EQ(length_for("jsplay/testcase" + name + ".txt"), length) << name;
  for (const auto& [name, length] :
       std::map<std::string, int>{{"3_20", 6}, {"4_20", 10}, {"4_60", 22}, {"4_100", 28}})
    EXPECT_EQ(length_for("jsplay-server/input8Puzzle" + name + ".txt"), length) << name;
}

TEST_F(PublicData, TheHardSlidingSetsHaveTheirKnownLengths) {
#ifndef NDEBUG
  GTEST_SKIP() << "it takes minutes with assertions";
#endif
  const auto rows =
      parse_csv(sandbox
                    .run({"run", "public", "--filter", "sliding/(korf100|antipodes|random)",
                          "--backend", "cpu", "--budget", "0.01", "--format", "csv"})
                    .out);
  ASSERT_EQ(rows.size(), 3U);
  for (const CsvRow& row : rows)
    EXPECT_EQ(row.at("status") + " " + row.at("verified_by"), "ok expected") << row.at("case");

  // The limit keeps the catalogue's large tables out.
  const auto solved =
      parse_csv(sandbox
                    .run({"sliding", "solve", folder / "sliding/korf-felner24/korf-raw.txt",
                          "--goal", "blank-first", "--pick", "25", "--pick", "40", "--memory-limit",
                          "256M", "--format", "csv"})
                    .out);
  ASSERT_EQ(solved.size(), 2U);
  EXPECT_EQ(solved[0].at("length") + " " + solved[1].at("length"), "81 82");
}

TEST_F(PublicData, CodeJamsSetsGiveTheirAnswerFiles) {
  for (const std::string name : {"sample", "set1"}) {
    for (const std::string backend : {"reference", "cpu"}) {
      const std::filesystem::path input = folder / "holmes/codejam" / (name + ".in");
      EXPECT_EQ(sandbox.run({"holmes", "solve", input, "--backend", backend}).out,
                read_file(folder / "holmes/codejam" / (name + ".ans")));
    }
  }
}

TEST_F(PublicData, Comp305sTestsGiveTheirPublishedTotals) {
  int test = 0;
  for (const int total : {3, 0, 0, 55, 287}) {
    const auto input = folder / "holmes/comp305" / ("test" + std::to_string(++test) + ".txt");
    EXPECT_EQ(sandbox.run({"holmes", "solve", input}).out,
              "Total Mistake: " + std::to_string(total) + "\n");
  }
}

}  // namespace
}  // namespace puzzlebench::test
