#include <csignal>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;

TEST(SameGameCommands, AGeneratedBoardIsSolvedAndVerifiedInEveryFormat) {
  const Sandbox sandbox;
  const std::string board =
      sandbox.run({"samegame", "generate", "--size", "40x30x255", "--seed", "4"}).out;
  EXPECT_THAT(board, testing::StartsWith("40 30 255\n"));
  sandbox.write("b.txt", board);
  for (const char* format : {"text", "json", "csv"}) {
    const Finished verified =
        sandbox.run({"samegame", "verify", "b.txt", "-"},
                    sandbox.run({"samegame", "solve", "--format", format}, board).out);
    EXPECT_EQ(verified.code, 0) << verified.err;
    EXPECT_THAT(verified.out, HasSubstr("legal and finished"));
  }
  const Finished unfinished = sandbox.run({"samegame", "verify", "b.txt"});
  EXPECT_EQ(unfinished.code, 1);
  EXPECT_THAT(unfinished.out, HasSubstr("unfinished"));
}

TEST(SameGameCommands, ABoardWithNoMovePrintsNothing) {
  const Finished finished = Sandbox().run({"samegame", "solve"}, "1 1 1\n1\n");
  EXPECT_EQ(finished.code, 0);
  EXPECT_EQ(finished.out + finished.err, "");
}

TEST(SameGameCommands, ShowDrawsEachMoveAndAnExhaustiveSearchSaysSo) {
  const Finished finished = Sandbox().run(
      {"samegame", "solve", "--show", "--rules", "standard", "--time-limit", "3600"}, "abba");
  EXPECT_EQ(
      finished.out,
      " a*b*b a\n\n0 1  +0 = 0\n*a*a . .\n\n0 0  +0 = 0\n . . . .\n\nscore 1000, 0 cells left\n");
  EXPECT_THAT(finished.err, HasSubstr("optimal"));
}

TEST(SameGameCommands, HintListsEachGroupWithTheBestFirst) {
  const auto hint = [](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"samegame", "hint", "--rules", "standard"});
    return Sandbox().run(flags, "RRGGGR").out;
  };
  EXPECT_EQ(hint({}), "0 2 1002 0\n0 0 1 1\n");
  EXPECT_EQ(hint({"--time-limit", "3600", "--moves", "codingame"}), "2 0 1002 0\n0 0 1 1\n");
  EXPECT_THAT(
      hint({"--show"}),
      testing::StartsWith("0 2, a group of 3: score 1002, 0 cells left, optimal\n R R*G*G*G R\n"));
  EXPECT_THAT(
      hint({"--format", "csv"}),
      testing::StartsWith("row,col,cells,score,cells_left,optimal\r\n0,2,3,1002,0,true\r\n"));
  EXPECT_EQ(nlohmann::json::parse(hint({"--format", "json"})).at("hints").at(1).at("cells_left"),
            1);
}

TEST(SameGameCommands, HintLeavesOutTheGroupsThatItHasNoTimeFor) {
  const Sandbox sandbox;
  const std::string board = sandbox.run({"samegame", "generate", "--size", "300x300x5"}).out;
  const Finished finished = sandbox.run({"samegame", "hint", "--time-limit", "0.01"}, board);
  EXPECT_EQ(finished.code, 0);
  const auto listed = std::ranges::count(finished.out, '\n');
  EXPECT_GE(listed, 1);
  EXPECT_THAT(finished.err, testing::HasSubstr("only " + std::to_string(listed) + " of the"));
}

TEST(SameGameCommands, CtrlCPrintsTheBestGameSoFar) {
  const Sandbox sandbox;
  sandbox.write("b.txt", sandbox.run({"samegame", "generate"}).out);
  const pid_t search = sandbox.start({"samegame", "solve", "b.txt", "--time-limit", "3600"});
  EXPECT_TRUE(eventually([&] { return catches_interrupts(search); }));
  kill(search, SIGINT);
  const Finished finished = sandbox.wait(search);
  EXPECT_EQ(finished.code, 0);
  EXPECT_EQ(sandbox.run({"samegame", "verify", "b.txt"}, finished.out).code, 0);
}

TEST(SameGameCommands, RolloutsPrintJson) {
  const auto totals =
      nlohmann::json::parse(Sandbox().run({"samegame", "rollouts", "--count", "5"}, "aaaab").out);
  EXPECT_EQ(totals.at("best_score"), 4);
  EXPECT_EQ(totals.at("mean_score"), 4.0);
  EXPECT_TRUE(totals.at("checksum").is_string());
}

TEST(SameGameCommands, ABoardTooLargeForTheAlgorithmIsRefused) {
  const Finished finished =
      Sandbox().run({"samegame", "solve", "--algorithm", "beam"}, std::string(33, 'a'));
  EXPECT_EQ(finished.code, 2);
  EXPECT_THAT(finished.err, HasSubstr("up to 32x32"));
}

TEST(SameGameCases, AreVerifiedWithOrWithoutTheirPublicData) {
  const Sandbox sandbox;
  const auto entry = [](const std::string& name, const std::string& more) {
    return "[[case]]\nname = '" + name +
           "'\ngame = 'samegame'\nworkload = 'solve'\nbudget_s = 0.01\n" + more + "\n";
  };
  sandbox.write("boards/1.txt", "aaaab");
  sandbox.write("boards/2.txt", "aaaaa");
  sandbox.write(
      "s.toml",
      entry("stand-in", "public_data = 'absent'\nstand_in = true\noptions = { size = '9x9x4' }") +
          entry("absent", "public_data = 'absent'") +
          entry("search", "input = 'boards'\nnote = 'a remark'\noptions = { work = 1000 }"));
  const Finished finished = sandbox.run({"run", "s.toml", "--backend", "cpu", "--out", "out"});
  EXPECT_THAT(finished.out, testing::AllOf(HasSubstr("a remark"), HasSubstr("stand-ins"),
                                           testing::ContainsRegex("beam .* 13\n")));
  const auto rows = sandbox.csv("out/summary.csv");
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows[0].at("dataset") + " " + rows[0].at("verified_by"), "stand-in reference");
  EXPECT_EQ(rows[1].at("status"), "skipped");
  EXPECT_EQ(rows[2].at("answer") + " " + rows[2].at("verified_by"), "13 replay");
}

}  // namespace
}  // namespace puzzlebench::test
