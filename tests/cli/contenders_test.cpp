#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;

void write_race(const Sandbox& sandbox, const std::string& command, const std::string& more = "") {
  sandbox.write("suite/list.txt", "2 4 1 0\n");
  sandbox.write("suite/s.toml",
                "[[case]]\nname = 'c'\ngame = 'twice-largest'\nworkload = 'solve'\ninput = "
                "'list.txt'\nbudget_s = 0.01\n" +
                    more + "\n[[contender]]\nname = 'mine'\ngames = ['twice-largest']\ncommand = " +
                    command + "\n");
}

struct Misdeed {
  const char* name;
  const char* script;
  const char* status;
  const char* reason;
};

class MisbehavingContender : public testing::TestWithParam<Misdeed> {};

TEST_P(MisbehavingContender, BecomesARowAndLeavesNothingRunning) {
  const Misdeed misdeed = GetParam();
  const Sandbox sandbox;
  write_race(sandbox, "['./mine']",
             std::string("memory_limit = '300M'\ntime_limit_s = ") +
                 (std::string(misdeed.status) == "timeout" ? "2" : "60"));
  if (misdeed.script != nullptr)
    sandbox.write_script("suite/mine", std::string("echo $$ > pid\n") + misdeed.script);
  EXPECT_NE(sandbox.run({"run", "suite/s.toml", "--backend", "cpu", "--out", "r"}).code, 0);
  const auto rows = sandbox.csv("r/summary.csv");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].at("status"), "ok") << rows[0].at("reason");
  EXPECT_EQ(rows[1].at("status"), misdeed.status);
  EXPECT_THAT(rows[1].at("reason"), HasSubstr(misdeed.reason));
  EXPECT_EQ(rows[1].at("median_s"), "");
  EXPECT_FALSE(misdeed.script != nullptr && is_running(std::stoi(sandbox.read("suite/pid"))));
}

INSTANTIATE_TEST_SUITE_P(
    Contenders, MisbehavingContender,
    testing::Values(Misdeed{"missing", nullptr, "failed", "cannot run './mine': No such file"},
                    Misdeed{"wrong", "echo 3", "wrong", "answered 3, but the reference answered 1"},
                    Misdeed{"silent", "", "wrong", "its output: the answers number 0"},
                    Misdeed{"exits", "echo 1; echo oh dear >&2; exit 5", "failed",
                            "status 5; it last printed 'oh dear'"},
                    Misdeed{"crashes", "ulimit -c 0; kill -SEGV $$", "crashed", "signal 11"},
                    Misdeed{"hangs", "trap '' TERM; setsid sleep 600 & echo $! > pid; wait",
                            "timeout", "time limit"},
                    Misdeed{"leaves_a_child",
                            "setsid sleep 600 > /dev/null 2>&1 & echo $! > pid; echo 1", "failed",
                            "left 1 child"},
                    Misdeed{"prints_without_end", "yes", "failed", "printed more than"},
                    Misdeed{"hogs_in_a_child", "head -c 2G /dev/zero | tail -c 2G", "out-of-memory",
                            "limit is 300"}),
    [](const auto& test) { return test.param.name; });

TEST(Contenders, OneMayPlayAnotherSameGameThanTheExpectedOne) {
  const Sandbox sandbox;
  sandbox.write("board.txt", "1 3 2\n1 2 1\n");
  sandbox.write("s.toml",
                "[[case]]\nname = 'c'\ngame = 'samegame'\nworkload = 'solve'\ninput = "
                "'board.txt'\nexpected = 99\nbudget_s = 0.01\n"
                "[[contender]]\nname = 'idle'\ngames = ['samegame']\ncommand = ['true']\n");
  EXPECT_EQ(sandbox.run({"run", "s.toml", "--backend", "cpu", "--out", "r"}).code, 1);
  const auto rows = sandbox.csv("r/summary.csv");
  EXPECT_THAT(rows.at(0).at("reason"), HasSubstr("expected 99"));
  EXPECT_EQ(rows.at(1).at("status"), "ok") << rows.at(1).at("reason");
}

TEST(Contenders, NoneOutlivesARunnerThatIsStoppedOrKilled) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const Sandbox sandbox;
    write_race(sandbox, "['./mine']");
    sandbox.write_script("suite/mine", "setsid sleep 600 & echo $! > pid; wait");
    const pid_t runner = sandbox.start({"run", "suite/s.toml", "--backend", "mine", "--out", "r"});
    ASSERT_TRUE(eventually([&] { return sandbox.read("suite/pid").ends_with('\n'); }));
    kill(runner, signal);
    EXPECT_EQ(sandbox.wait(runner).signal, signal);
    EXPECT_TRUE(eventually([&] { return !is_running(std::stoi(sandbox.read("suite/pid"))); }));
  }
}

TEST(Contenders, ArgumentsReachTheProgramWithNoShell) {
  const Sandbox sandbox;
  write_race(sandbox, "['sh', 'mine', '$(touch x); *', '--in={input}']");
  sandbox.write("suite/mine", "printf '%s|' \"$@\" > seen; echo 1");
  ASSERT_EQ(sandbox.run({"run", "suite/s.toml", "--out", "r"}).code, 0);
  EXPECT_EQ(sandbox.read("suite/seen"),
            "$(touch x); *|--in=" + sandbox.path("suite/list.txt").string() + "|");
  for (const CsvRow& row : sandbox.csv("r/summary.csv")) EXPECT_EQ(row.at("timing"), "process");
  write_race(sandbox, "'./mine {input}'");
  EXPECT_THAT(sandbox.run({"run", "suite/s.toml"}).err,
              HasSubstr("s.toml:11: command runs with no shell"));
}

TEST(Contenders, EveryGameCanBeRacedInItsTextFormat) {
  const Sandbox sandbox;
  std::string suite;
  const auto add = [&](const std::string& game, const std::string& workload,
                       const std::string& options) {
    suite += "[[case]]\nname = '" + game + "'\ngame = '" + game + "'\nworkload = '" + workload +
             "'\nbudget_s = 0.01\noptions = {" + options + "}\n" + "[[contender]]\nname = 'own " +
             game + "'\ngames = ['" + game +
             "']\ncommand = ['" PUZZLEBENCH_PROGRAM_DIR "/puzzlebench', '" + game + "', '" +
             workload + "']\n";
  };
  add("brainvita", "enumerate", "board = 'triangle15'");
  add("samegame", "solve", "size = '9x7x3', boards = 2");
  add("sliding", "solve", "size = '2x3', count = 3");
  add("holmes", "solve", "size = 20, hard = true, count = 2");
  add("zuma", "solve", "length = 8, count = 3");
  add("twice-largest", "solve", "count = 5");
  sandbox.write("s.toml", suite);
  EXPECT_EQ(sandbox.run({"run", "s.toml", "--backend", "cpu", "--out", "r"}).code, 0);
  const auto rows = sandbox.csv("r/summary.csv");
  ASSERT_EQ(rows.size(), 12U);
  for (std::size_t i = 0; i < rows.size(); i += 2) {
    EXPECT_EQ(rows[i + 1].at("status"), "ok") << rows[i + 1].at("reason");
    EXPECT_EQ(rows[i + 1].at("answer"), rows[i].at("answer"));
    EXPECT_NE(rows[i + 1].at("verified_by"), "none");
  }
}

TEST(Contenders, TheExamplePlaysALegalGame) {
  const Sandbox sandbox;
  sandbox.write("race.toml", read_file(source_path("examples/contender/race.toml")));
  std::filesystem::create_symlink(PUZZLEBENCH_PROGRAM_DIR "/biggest-group",
                                  sandbox.path("biggest-group"));
  ASSERT_EQ(sandbox.run({"run", "race.toml", "--budget", "0.01", "--out", "r"}).code, 0);
  EXPECT_EQ(sandbox.csv("r/summary.csv").back().at("verified_by"), "replay");
  EXPECT_THAT(parse_csv(sandbox.run({"compare", "r"}).out).at(0).at("note"),
              HasSubstr("the answers differ"));
}

TEST(Contenders, ACodinGameBotIsRacedAsItIs) {
  const Sandbox box;
  // It never stops, and takes the leftmost pair of the bottom row.
  box.write_script("bot", R"(while :; do
read -r top; read -r a b c d
[ "$a" = "$b" ] && [ "$a" != -1 ] && echo "0 0 left" || echo "2 0 right"
done)");
  box.write_script("all-at-once", R"(read -r top && [ "$top" = "-1 -1 0 -1" ] && echo '0 0;2 0')");
  box.write("board.txt", "2 4 2\n0 0 1 0\n2 2 1 1\n");
  box.write("s.toml", R"([[case]]
name = "one"
game = "samegame"
workload = "solve"
input = "board.txt"
dataset = "published"
options = { moves = "codingame" }
budget_s = 0.01
[[contender]]
name = "bot"
games = ["samegame"]
command = ["./bot"]
turns = true
[[contender]]
name = "all-at-once"
games = ["samegame"]
command = ["./all-at-once"]
)");
  const Finished done =
      box.run({"run", "s.toml", "--backend", "cpu,bot,all-at-once", "--out", "run"});
  EXPECT_EQ(done.code, 0) << done.out << done.err;
  const std::vector<CsvRow> rows = box.csv("run/summary.csv");
  EXPECT_GE(rows.size(), 3U);
  for (const CsvRow& row : rows) EXPECT_EQ(row.at("answer"), "1") << row.at("reason");
  box.write_script("stuck", "while read -r row; do echo 3 1; done");
  EXPECT_THAT(box.run({"samegame", "solve", "board.txt", "--bot", "./stuck"}).err,
              HasSubstr("move 1 is illegal"));
}

TEST(Contenders, AScriptWithWindowsLineEndsIsRefusedForThat) {
  const Sandbox box;
  const auto reason_in = [&](const std::string& suite, const std::string& out) {
    EXPECT_EQ(box.run({"run", suite, "--backend", "mine", "--out", out}).code, 1);
    return box.csv(out + "/summary.csv").at(0).at("reason");
  };
  EXPECT_THAT(reason_in(source_path("tests/cli/forms/crlf.toml"), "a"),
              HasSubstr("first line ends in a carriage return"));
  box.write_script("crlf.sh", "");
  box.write("crlf.sh", "#!/usr/bin/env sh\r\necho 2\r\n");
  box.write("crlf.txt", "1 0 7");
  box.write("crlf.toml", read_file(source_path("tests/cli/forms/crlf.toml")));
  EXPECT_THAT(reason_in("crlf.toml", "b"), HasSubstr("first line ends in a carriage return"));
}

}  // namespace
}  // namespace puzzlebench::test
