#include <csignal>
#include <filesystem>
#include <fstream>
#include <regex>

#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;

constexpr const char* hardest_8_puzzle = "8 6 7 / 2 5 4 / 3 0 1";
constexpr const char* table_file = "cache/sliding/3x3-tiles-1-2-3-4-5-6-7-8.v2.table";

Finished solve_with_tables(const Sandbox& sandbox) {
  return sandbox.run({"sliding", "solve", "--algorithm", "patterns", "--format", "json"},
                     hardest_8_puzzle);
}

TEST(SlidingCommand, PrintsAsJsplayDoesAndSeparatesABatch) {
  const Finished finished = Sandbox().run(
      {"sliding", "solve"}, "2\n0 1\n3 2\n2\n1 2\n3 0\n3\n1 2 3\n4 5 6\n8 7 0\n2\n0 1\n2 3");
  EXPECT_EQ(finished.code, 0);
  EXPECT_EQ(finished.out,
            "0 1\n3 2\n\n1 0\n3 2\n\n---\n[]\n---\nBoard cannot be solved\n---\nBoard cannot be "
            "solved\n");
  EXPECT_EQ(finished.err,
            "puzzlebench: board 3 could be solved with --goal spiral\n"
            "puzzlebench: board 4 could be solved with --goal blank-first\n");
}

TEST(SlidingCommand, ShowDrawsEveryBoardAndGivesTheLength) {
  const Sandbox sandbox;
  EXPECT_EQ(sandbox.run({"sliding", "solve", "--show"}, "2\n0 1\n3 2\n2\n0 1\n2 3").out,
            ". 1\n3 2\n\nMove 1: R, tile 1\n1 .\n3 2\n\nMove 2: D, tile 2\n1 2\n3 .\n\n"
            "Solved in 2 moves\n---\n. 1\n2 3\n\nBoard cannot be solved\n");
  EXPECT_THAT(
      sandbox.run({"sliding", "solve", "--show", "--moves", "tile"}, "1 2 3 4/5 6 7 8/9 10 0 11")
          .out,
      testing::EndsWith(
          "Move 1: L, tile 11\n 1  2  3  4\n 5  6  7  8\n 9 10 11  .\n\nSolved in 1 move\n"));
}

TEST(SlidingCommand, VerifyReadsWhatShowDraws) {
  const Sandbox sandbox;
  sandbox.write("b.txt", "2\n0 1\n3 2\n2\n0 1\n2 3\n2\n1 2\n3 0\n3 1\n1\n0\n2");
  for (const std::string mover : {"blank", "tile"}) {
    std::string drawn = sandbox.run({"sliding", "solve", "b.txt", "--show", "--moves", mover}).out;
    EXPECT_EQ(sandbox.run({"sliding", "verify", "b.txt", "--moves", mover}, drawn).code, 0);
    drawn[drawn.find("Move 1: ") + 8] = 'U';
    EXPECT_EQ(sandbox.run({"sliding", "verify", "b.txt", "--moves", mover}, drawn).code, 1);
  }
}

TEST(SlidingCommand, AnEasyBoardMakesNoTable) {
  const Sandbox sandbox;
  EXPECT_EQ(sandbox.run({"sliding", "solve"}, "1 2 3 4 / 5 11 6 8 / 10 13 7 12 / 9 0 14 15").code,
            0);
  EXPECT_FALSE(std::filesystem::exists(sandbox.path("cache")));
}

TEST(SlidingCommand, ADamagedTableIsNoticedAndBuiltAgain) {
  const Sandbox sandbox;
  EXPECT_EQ(sandbox.run({"sliding", "tables", "build", "--size", "3x3", "board.txt"}).code, 2);
  ASSERT_EQ(sandbox.run({"sliding", "tables", "build", "--size", "3x3"}).code, 0);
  const std::string whole = sandbox.read(table_file);
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& damaged : {whole.substr(0, whole.size() - 1), flipped, std::string(),
                                     sandbox.read("cache/sliding/3x3-runs-10.v2.table")}) {
    sandbox.write(table_file, damaged);
    EXPECT_THAT(sandbox.run({"sliding", "tables", "list"}).out, HasSubstr("damaged"));
    const Finished finished = solve_with_tables(sandbox);
    EXPECT_THAT(finished.out, HasSubstr(R"("length":31,)"));
    EXPECT_THAT(finished.err, HasSubstr("is damaged"));
    EXPECT_EQ(sandbox.read(table_file), whole);
  }
  sandbox.write("cache/sliding/notes.txt", "mine");
  EXPECT_EQ(sandbox.run({"sliding", "tables", "clear"}).out, "Removed 2 files\n");
  EXPECT_EQ(sandbox.read("cache/sliding/notes.txt"), "mine");
}

TEST(SlidingCommand, ProcessesThatBuildAtOnceLeaveSoundTables) {
  const Sandbox sandbox;
  std::vector<pid_t> builders(4);
  for (pid_t& builder : builders)
    builder = sandbox.start({"sliding", "tables", "build", "--size", "3x4"});
  for (const pid_t builder : builders) EXPECT_EQ(sandbox.wait(builder).code, 0);
  const auto tables = parse_csv(sandbox.run({"sliding", "tables", "list", "--format", "csv"}).out);
  EXPECT_EQ(tables.size(), 7U);
  for (const CsvRow& table : tables) EXPECT_EQ(table.at("status"), "ok");
}

TEST(SlidingCommand, ACacheThatCannotBeWrittenCostsOnlyAWarning) {
  const Sandbox sandbox;
  sandbox.write("cache", "a file, which stops even root");
  const Finished finished = solve_with_tables(sandbox);
  EXPECT_EQ(finished.code, 0);
  EXPECT_THAT(finished.out, HasSubstr(R"("length":31,)"));
  EXPECT_THAT(finished.err, HasSubstr("tables cannot be saved"));
  EXPECT_EQ(sandbox.run({"sliding", "tables", "build", "--size", "3x3"}).code, 1);
}

TEST(SlidingCommand, ATimeLimitExits3AndFastExits0) {
  const Sandbox sandbox;
  sandbox.write("board",
                sandbox.run({"sliding", "generate", "--size", "17x17", "--format", "json"}).out);
  const Finished limited =
      sandbox.run({"sliding", "solve", "board", "--time-limit", "0.01", "--format", "json"});
  EXPECT_EQ(limited.code, 3);
  EXPECT_THAT(limited.out, HasSubstr(R"("optimal":false,"lower_bound":3)"));
  const Finished fast = sandbox.run({"sliding", "solve", "board", "--fast", "--format", "json"});
  EXPECT_EQ(fast.code, 0);
  EXPECT_THAT(sandbox.run({"sliding", "verify", "board", "--time-limit", "0.01"}, fast.out).out,
              HasSubstr("legal, with no proof"));
}

TEST(SlidingCommand, AnytimeExits0WhenItsTimeEndsAndOnCtrlC) {
  const Sandbox sandbox;
  sandbox.write("boards",
                sandbox.run({"sliding", "generate", "--size", "10x10", "--count", "5"}).out);
  for (const bool is_interrupted : {false, true}) {
    const pid_t search =
        sandbox.start({"sliding", "solve", "boards", "--algorithm", "anytime", "--format", "json",
                       "--time-limit", is_interrupted ? "3600" : "0.01"});
    if (is_interrupted) {
      EXPECT_TRUE(eventually([&] { return catches_interrupts(search); }));
      kill(search, SIGINT);
    }
    const Finished finished = sandbox.wait(search);
    EXPECT_EQ(finished.code, 0);
    EXPECT_THAT(finished.out, HasSubstr(R"("optimal":false,"lower_bound":)"));
    EXPECT_THAT(finished.out, HasSubstr(R"("algorithm":"anytime")"));
    EXPECT_EQ(
        sandbox.run({"sliding", "verify", "boards", "--time-limit", "0.001"}, finished.out).code,
        0);
  }
}

TEST(SlidingCommand, ASuiteJudgesAnytimeByItsLengthAndDrawsThatAgainstTime) {
  const Sandbox sandbox;
  std::string suite = "version = 1\n";
  for (const std::string seconds : {"0.005", "0.01"}) {
    suite += "[[case]]\nname = 'for-" + seconds + "'\nseries = 'large'\ngame = 'sliding'\n";
    suite += "workload = 'solve'\noptions = { size = '7x7', algorithm = 'anytime', time-limit = ";
    suite += seconds + " }\n";
  }
  sandbox.write("suite.toml", suite);
  const Finished finished =
      sandbox.run({"run", "suite.toml", "--backend", "cpu", "--budget", "0.05", "--out", "run"});
  ASSERT_EQ(finished.code, 0) << finished.err;
  EXPECT_THAT(sandbox.read("run/summary.csv"), HasSubstr(",score"));
  EXPECT_THAT(sandbox.read("run/report.html"), HasSubstr(">cost<"));

  // An optimal search that is cut short has no time to compare.
  sandbox.write("cut.toml", std::regex_replace(suite, std::regex("anytime"), "conflicts"));
  const Finished cut = sandbox.run({"run", "cut.toml", "--backend", "cpu"});
  EXPECT_NE(cut.code, 0);
  EXPECT_THAT(cut.out + cut.err, HasSubstr("time-limit is only for anytime"));
}

TEST(SlidingCommand, VerifySaysWhatItProved) {
  const Sandbox sandbox;
  sandbox.write("board", "2\n0 1\n3 2");
  for (const auto& [answer, code, words] : std::vector<std::tuple<std::string, int, std::string>>{
           {"0 1\n3 2\n\n1 0\n3 2\n\n", 0, "legal and shortest: 2 moves"},
           {"rd", 0, "legal and shortest"},
           {"RLRD", 0, "legal, but not the shortest: 4 moves, where 2 will do"},
           {R"({"moves":"RLRD","optimal":true})", 1, "as it claims"},
           {R"({"moves":"RD","length":3})", 1, "said to be 3"},
           {R"({"moves":"RD","lower_bound":50})", 1, "the lower bound is more"},
           {"RR", 1, "move 2, 'R', is illegal"},
           {"[]", 1, "do not end at the goal"},
           {"0 1\n3 2\n", 1, "not one move from the goal"},
           {"Board cannot be solved", 1, "said to be unsolvable"}}) {
    const Finished finished = sandbox.run({"sliding", "verify", "board"}, answer);
    EXPECT_EQ(finished.code, code) << answer;
    EXPECT_THAT(finished.out, HasSubstr(words));
  }
  sandbox.write("batch", "2\n0 1\n3 2\n2\n1 2\n3 0\n2\n1 2\n0 3");
  for (const char* answers : {"RD\n[]\nR", "RD\n---\n[]\n---\nR", "RD\n---\n[]\n---\n1 2\n0 3"})
    EXPECT_EQ(sandbox.run({"sliding", "verify", "batch"}, answers).code, 0) << answers;
}

}  // namespace
}  // namespace puzzlebench::test
