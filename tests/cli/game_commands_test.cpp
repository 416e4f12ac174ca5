// What all games' commands share, and the judge that `verify` shares with the harness.
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "bench/games/all.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;

TEST(EveryGame, GeneratesSolvesAndVerifiesInTheSameFormatsAndLimits) {
  const Sandbox box;
  for (const bench::Game& game : bench::built_in_games()) {
    SCOPED_TRACE(game.name);
    const std::string problem = box.run({game.name, "generate", "--seed", "1"}).out;
    box.write("problem", problem);
    EXPECT_TRUE(nlohmann::json::parse(box.run({game.name, "generate", "--format", "json"}).out)
                    .is_object());
    EXPECT_EQ(box.run({game.name, "generate", "--format", "csv"}).code, 2);
    for (const std::string format : {"text", "json"}) {
      const std::string answer =
          box.run({game.name, "solve", "--format", format, "-"}, problem).out;
      const Finished checked =
          box.run({game.name, "verify", "problem", "--format", "csv", "--threads", "1",
                   "--memory-limit", "1G", "--time-limit", "30"},
                  answer);
      EXPECT_EQ(checked.code, 0) << checked.out << checked.err;
      EXPECT_EQ(parse_csv(checked.out).size(), 1U);
    }
    EXPECT_FALSE(
        parse_csv(box.run({game.name, "solve", "--format", "csv", "-"}, problem).out).empty());
  }
}

TEST(EveryGame, RefusesAValueOutOfBoundsAlikeAsAFlagAndInASuite) {
  const Sandbox box;
  box.write("suite.toml",
            "[[case]]\nname = 'a'\ngame = 'zuma'\nworkload = 'solve'\noptions = { length = 9, hand "
            "= 33 }\n");
  const Finished flag = box.run({"zuma", "generate", "--hand", "33"});
  const Finished suite = box.run({"run", "suite.toml"});
  EXPECT_EQ(flag.code, 2);
  EXPECT_EQ(suite.code, 2);
  EXPECT_THAT(suite.err, HasSubstr(flag.err.substr(flag.err.find("hand must"))));
}

TEST(Holmes, BetterMovesAreJudgedByVerifyAndByTheHarness) {
  for (const std::string size : {"40", "300"}) {
    const Sandbox box;
    const std::string game = box.run({"holmes", "generate", "--hard", "--size", size}).out;
    box.write("game.txt", game);
    box.write(
        "suite.toml",
        "[[case]]\nname = 'a'\ngame = 'holmes'\nworkload = 'solve'\ninput = 'game.txt'\n"
        "[[contender]]\nname = 'cat'\ngames = ['holmes']\ncommand = ['cat', 'answer.json']\n");
    const auto right = nlohmann::json::parse(
        box.run({"holmes", "solve", "game.txt", "--explain", "--format", "json"}).out);
    const auto expect_judged = [&](const nlohmann::json& answer, int code,
                                   const std::string& words) {
      box.write("answer.json", answer.dump());
      for (const Finished& run :
           {box.run({"holmes", "verify", "game.txt", "answer.json"}),
            box.run({"run", "suite.toml", "--backend", "cat", "--budget", "0.001"})}) {
        EXPECT_EQ(run.code, code);
        EXPECT_THAT(run.out, HasSubstr(words));
      }
    };
    expect_judged(right, 0, "");

    // The mistake itself is legal, and loses. The game's lines are N, R and then the moves.
    std::istringstream played(
        std::string(split(game, '\n').at(right["mistakes"][0].get<std::size_t>() + 1)));
    int cell = 0;
    int tile = 0;
    played >> cell >> tile;
    nlohmann::json spoilt = right;
    spoilt["better_moves"][0] = {{"cell", cell}, {"tile", tile}};
    expect_judged(spoilt, 1, "does not keep");
    spoilt["better_moves"][0]["cell"] = 0;
    expect_judged(spoilt, 1, "is not legal");
    spoilt["better_moves"].erase(0);
    expect_judged(spoilt, 1, "better moves for");
  }
}

TEST(TimedProcess, IsOutOfMemoryByItsExitStatusWhateverItSays) {
  const Sandbox box;
  // The device's memory is the limit that only the process itself can find.
  box.write("suite.toml", R"(case = [
  { name = "a", game = "brainvita", workload = "enumerate", options = { board = "triangle15" } },
  { name = "b", game = "zuma", workload = "solve", options = { length = 5 } },
])");
  const auto rows = parse_csv(box.run({"run", "suite.toml", "--timing", "process", "--backend",
                                       "thrust", "--memory-limit", "1K", "--format", "csv"})
                                  .out);
  EXPECT_EQ(rows.at(0).at("status"), "out-of-memory");
  EXPECT_THAT(rows.at(0).at("reason"), HasSubstr("status 3"));
  EXPECT_EQ(rows.at(1).at("status"), "skipped");
}

}  // namespace
}  // namespace puzzlebench::test
