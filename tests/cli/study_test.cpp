// From a run to a paper: planning it, pinning it, splitting it, repeating it and exporting it.
#include <filesystem>
#include <tuple>

#include <gmock/gmock.h>

#include "bench/meters/processor_set.hpp"
#include "cpu/common/strings.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Study : public testing::Test {
 protected:
  Study() {
    box.write("own/board.txt", "1 0 2 3\n");
    box.write("goal.txt", "0 1 2 3\n");
    box.write("own/lengths.txt", "1\n");
    box.write("own/s.toml", R"([[case]]
name = "[tiles] 100% & #1_é 中"
game = "sliding"
workload = "solve"
input = "board.txt"
options = { goal = "../goal.txt" }
expected = "lengths.txt"
budget_s = 0.01
[[case]]
name = "games"
game = "samegame"
workload = "rollouts"
options = { size = "5x5x3", count = 50 }
budget_s = 0.01
[[case]]
name = "list"
game = "twice-largest"
workload = "solve"
options = { count = 100 }
budget_s = 0.01
)");
  }

  [[nodiscard]] Finished run(const std::string& command, int code = 0) const {
    const auto words = split(command, ' ');
    Finished done = box.run({words.begin(), words.end()});
    EXPECT_EQ(done.code, code) << command << '\n' << done.err;
    return done;
  }

  static std::vector<std::string> column(const std::vector<CsvRow>& rows, const std::string& name) {
    std::vector<std::string> cells;
    cells.reserve(rows.size());
    for (const CsvRow& row : rows) cells.push_back(row.at(name));
    return cells;
  }

  Sandbox box;
};

TEST_F(Study, ADryRunListsTheRowsAndMakesNoFolder) {
  const Finished done =
      run("run backends --dry-run --filter french$ --backend cpu --threads 1 --time-limit 2 "
          "--format csv");
  const auto rows = parse_csv(done.out);
  EXPECT_THAT(column(rows, "status"), ElementsAre("skipped", "planned"));
  EXPECT_GT(std::stod(rows.at(1).at("estimated_s")), 1);
  EXPECT_THAT(done.err, HasSubstr("2 rows, in about"));
  EXPECT_FALSE(exists(box.path("runs")));
  EXPECT_THAT(column(parse_csv(run("list own/s.toml --filter ^g --format csv").out), "case"),
              ElementsAre("games"));
}

TEST_F(Study, ARowRecordsTheProcessorsThatItWasKeptTo) {
  const std::string one = std::to_string(*bench::allowed_processors().rbegin());
  box.write("sys/devices/system/cpu/cpu" + one + "/cpufreq/scaling_governor", "powersave\n");
  box.write("sys/devices/system/cpu/cpu" + one + "/node1/cpulist", "");
  box.write("sys/devices/system/cpu/smt/active", "1\n");
  box.set("PUZZLEBENCH_SYSFS=" + box.path("sys").string());
  EXPECT_THAT(run("run own/s.toml --filter list --backend cpu --out a --cpus " + one).err,
              HasSubstr("[1/1] list: cpu 1t "));
  const CsvRow row = box.csv("a/summary.csv").at(0);
  EXPECT_THAT((std::vector{row.at("cpus"), row.at("threads"), row.at("cores"), row.at("governor"),
                           row.at("smt"), row.at("numa_nodes")}),
              ElementsAre(one, "1", "1", "powersave", "true", "1"));
  box.write("sys/devices/system/cpu/cpu" + one + "/cpufreq/scaling_governor", "performance\n");
  std::ignore = run("run a --out b");
  EXPECT_THAT(run("compare a b").err,
              HasSubstr("the governors differ: powersave against performance"));
  EXPECT_THAT(run("run own/s.toml --cpus 0,8000", 2).err, HasSubstr("may use only"));
  EXPECT_EQ(bench::format_processors(bench::parse_processors("5,0-2,8-12:2,3")), "0-3,5,8,10,12");
  for (const char* list : {"a", "3-1", "1:2", "0-4:0", "1,", "-1"})
    EXPECT_THAT(run(std::string("run --cpus=") + list, 2).err, HasSubstr("reads like"));
}

TEST_F(Study, ShardsReportAsOneRun) {
  std::ignore = run("run own/s.toml --backend cpu --shard 2/2 --out all/2");
  EXPECT_THAT(run("report all/2 --format markdown").out, HasSubstr("only 1 of the run's 2 shards"));
  std::ignore = run("run own/s.toml --backend cpu --shard 1/2 --out all/1");
  for (const std::string folders : {"all", "all/2 all/1"}) {
    const auto rows = parse_csv(run("report --format csv " + folders).out);
    EXPECT_THAT(column(rows, "case"), ElementsAre(HasSubstr("tiles"), "games", "list"));
    EXPECT_EQ(rows[0].at("run"), rows[1].at("run"));
    EXPECT_THAT(run("report --format markdown " + folders).out, Not(HasSubstr("shards")));
  }
  for (const char* shard : {"0/2", "3/2", "1", "1/4"})
    std::ignore = run(std::string("run own/s.toml --shard ") + shard, 2);
}

TEST_F(Study, AFolderRepeatsWithNothingElse) {
  std::ignore = run("run own/s.toml --sweep seed=1,2 --filter games --threads 1 --out swept");
  std::ignore = run("run own/s.toml --threads 1 --out first");
  remove_all(box.path("own"));
  remove(box.path("goal.txt"));
  rename(box.path("first"), box.path("moved"));
  for (const std::string folder : {"moved", "swept", "moved-again"}) {
    std::ignore = run(("run " + folder).append(" --out ").append(folder).append("-again"));
    for (const char* name : {"suite", "case", "backend", "threads", "status", "input_digest",
                             "answer", "verified_by", "series"})
      EXPECT_EQ(column(box.csv(folder + "-again/summary.csv"), name),
                column(box.csv(folder + "/summary.csv"), name))
          << name;
  }
  EXPECT_THAT(box.read("moved/report.html"),
              HasSubstr("Command: puzzlebench run own/s.toml --threads 1 --out first"));
  for (const auto& entry : std::filesystem::recursive_directory_iterator(box.path("moved/cases"))) {
    if (entry.path().filename() == "board.txt")
      box.write(relative(entry.path(), box.path("")), "2 1 0 3\n");
  }
  EXPECT_THAT(run("run moved", 2).err, HasSubstr("is not the one that the earlier run measured"));
}

TEST_F(Study, AStrangersFolderStartsNoProgramUnasked) {
  const std::string mark = "touch " + box.path("started").string() + '\n';
  box.write_script("mine", mark + "echo 0");
  box.write_script("other", mark + "exec " PUZZLEBENCH_PROGRAM_DIR "/puzzlebench \"$@\"");
  box.write("c.toml",
            "[[contender]]\nname = 'mine'\ngames = ['twice-largest']\ncommand = ['./mine']\n");
  for (const std::string flag : {"--contenders=c.toml", "--against=./other"}) {
    const std::string folder = flag.substr(2, 3);
    const int code = box.run({"run", "own/s.toml", "--filter", "list", flag, "--out", folder}).code;
    ASSERT_TRUE(remove(box.path("started")));
    const Finished barred = run("run " + folder);
    EXPECT_THAT(barred.out + barred.err, HasSubstr("--allow-commands"));
    EXPECT_FALSE(exists(box.path("started")));
    std::ignore = run("run --allow-commands " + folder, code);
    EXPECT_TRUE(remove(box.path("started")));
  }
}

TEST_F(Study, AnOlderFolderSaysWhatItLacks) {
  std::filesystem::copy(source_path("tests/bench/schema-1"), box.path("old"));
  EXPECT_THAT(run("report old --format markdown").out, HasSubstr("lacks the command"));
  EXPECT_THAT(box.run({"run", "old", "--dry-run"}).err, HasSubstr("lacks its cases and inputs"));
}

TEST_F(Study, ScalingIsAFinding) {
  const Finished strong = run("run own/s.toml --filter games --threads 1,2 --out strong");
  EXPECT_THAT(strong.out, testing::StartsWith("samegame rollouts: on games, cpu is "));
  EXPECT_THAT(box.read("strong/report.html"),
              testing::AllOf(HasSubstr("an efficiency of"), HasSubstr("level"),
                             HasSubstr(">ideal<"), Not(HasSubstr("No two"))));
  EXPECT_THAT(column(parse_csv(run("compare strong --threads 1,2").out), "threads"),
              ElementsAre("2"));
  EXPECT_THAT(run("compare strong --threads 1,3", 2).err, HasSubstr("no case has rows"));

  EXPECT_THAT(
      run("run own/s.toml --filter games --backend cpu --threads 1,3 --weak count --out weak").out,
      HasSubstr("weak scaling"));
  const auto rows = box.csv("weak/summary.csv");
  EXPECT_THAT(column(rows, "work"), ElementsAre("50", "150"));
  EXPECT_THAT(column(rows, "threads"), ElementsAre("1", "3"));
  EXPECT_NEAR(std::stod(rows[1].at("efficiency")),
              std::stod(rows[0].at("median_s")) / std::stod(rows[1].at("median_s")), 1e-6);
  EXPECT_THAT(run("run own/s.toml --filter games --weak size", 2).err, HasSubstr("whole number"));
}

TEST_F(Study, ExportsKeepTextAsTextAndKnowTheirEndings) {
  std::ignore = run("run own/s.toml --threads 1 --out a");
  std::ignore = run("report a --out t.tex");
  EXPECT_THAT(box.read("t.tex"),
              testing::StartsWith("\\begin{tabular}{lrr}\n\\hline\ncase & reference & cpu 1t "
                                  "\\\\\n\\hline\n{[}tiles] 100\\% \\& \\#1\\_é U+4E2D & "));
  std::ignore = run("report a --out t.csv");
  EXPECT_THAT(box.read("t.csv"), HasSubstr(",run\r\n"));
  EXPECT_THAT(run("report a --out t.pdf", 2).err, HasSubstr("'.pdf'"));
  EXPECT_FALSE(exists(box.path("t.pdf")));
  const std::string files = run("report a --format svg --filter games --out figures").out;
  EXPECT_THAT(files, testing::AllOf(HasSubstr("overview.svg"), Not(HasSubstr("list")),
                                    Not(HasSubstr("samples"))));
  EXPECT_THAT(run("report a --format svg --histograms --out figures").out, HasSubstr("samples"));
}

}  // namespace
}  // namespace puzzlebench::test
