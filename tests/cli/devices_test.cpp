#include <gmock/gmock.h>

#include "cpu/common/backend.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/stores.hpp"

namespace puzzlebench::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr const char* two_ways = R"(backends = ["cpu", "thrust", "cuda"]
[[case]]
name = "frontier"
game = "brainvita"
workload = "enumerate"
problem = "small"
options = { board = "triangle15", algorithm = "frontier" }
[[case]]
name = "dense"
game = "brainvita"
workload = "enumerate"
problem = "small"
options = { board = "triangle15", algorithm = "dense" }
)";

TEST(Devices, OnlyAGpuProducesGpuFigures) {
  const Sandbox sandbox;
  sandbox.write("suite.toml", two_ways);
  const Finished finished = sandbox.run({"run", "suite.toml", "--budget", "0.01", "--out", "out"});
  ASSERT_EQ(finished.code, 0) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr("The thrust rows ran on the CPU"));
  EXPECT_THAT(finished.out, ContainsRegex("small +thrust [0-9]+t +(dense|frontier)"));
  const auto rows = sandbox.csv("out/summary.csv");
  ASSERT_EQ(rows.size(), 6U);
  const Availability gpu = probe(Backend::cuda);
  for (const CsvRow& row : rows) {
    const bool is_cuda = row.at("backend") == "cuda";
    EXPECT_EQ(row.at("runs_on"), is_cuda ? "gpu" : "cpu");
    for (const char* column :
         {"context_s", "transfer_s", "kernel_s", "allocation_s", "gpu_model", "gpu_driver"})
      EXPECT_EQ(!row.at(column).empty(), is_cuda && gpu.available) << column;
    if (is_cuda && !gpu.available) {
      EXPECT_EQ(row.at("status"), "skipped");
      EXPECT_THAT(row.at("reason"), HasSubstr(gpu.detail));
    } else {
      EXPECT_EQ(row.at("verified_by"), "reference");
    }
  }
}

TEST(Devices, WithoutAGpuOneLineSaysWhyThereAreNoCudaRows) {
  Sandbox sandbox;
  sandbox.set("CUDA_VISIBLE_DEVICES=");
  const auto says = [&](const std::vector<std::string>& more) {
    return sandbox.run(std::vector<std::string>{"run", "--budget", "0.001"} + more).err;
  };
  sandbox.write("suite.toml",
                "[[case]]\nname = 'a'\ngame = 'brainvita'\nworkload = 'enumerate'\noptions = { "
                "board = 'triangle15' }\n");
  EXPECT_THAT(says({"suite.toml"}),
              ContainsRegex(
                  "no cuda rows \\((not built|no driver|no device|old driver)[^\n]*run backends"));
  EXPECT_THAT(says({"suite.toml", "--backend", "cpu"}), testing::Not(HasSubstr("cuda")));
  EXPECT_THAT(says({"holmes/test1"}), testing::Not(HasSubstr("cuda")));
}

TEST(Devices, ResultsFromASimulatorAreNotRecorded) {
  const Sandbox sandbox(source_path("bench/record"));
  sandbox.write_script("program",
                       R"(mkdir "$4" && cd "$4" && touch samples.csv instances.csv report.html
printf 'case,runs_on,size\r\na,%s,1\r\n' "$2" >summary.csv)");
  EXPECT_EQ(sandbox.run({"./program", "kept", "gpu"}).code, 0);
  EXPECT_TRUE(exists(sandbox.path("kept/gpu/summary.csv")));
  const Finished refused = sandbox.run({"./program", "kept", "simulator"});
  EXPECT_EQ(refused.code, 1);
  EXPECT_THAT(refused.err, HasSubstr("ran on a simulator"));
  EXPECT_FALSE(exists(sandbox.path("kept/simulator")));
}

TEST(Devices, TooLittleDeviceMemoryFailsOnlyTheRowThatNeedsIt) {
  const Sandbox sandbox;
  sandbox.write("suite.toml", two_ways);
  const Finished finished = sandbox.run({"run", "suite.toml", "--backend", "thrust", "--budget",
                                         "0.01", "--memory-limit", "420K", "--format", "csv"});
  EXPECT_EQ(finished.code, 3);
  const auto rows = parse_csv(finished.out);
  EXPECT_EQ(rows.at(0).at("status"), "out-of-memory");
  EXPECT_THAT(rows.at(0).at("reason"), HasSubstr("of device memory, and can have 420 KiB"));
  EXPECT_NE(rows.at(1).at("status"), "out-of-memory") << rows.at(1).at("reason");
}

TEST(Devices, ACardThatIsNotThereExits3WithTheReason) {
  for (std::vector<std::string> command :
       std::vector<std::vector<std::string>>{{"brainvita", "enumerate", "--board", "triangle15"},
                                             {"samegame", "solve"},
                                             {"samegame", "rollouts"},
                                             {"selftest"}}) {
    command.insert(command.end(), {"--backend", "cuda", "--device", "999"});
    const Finished finished = Sandbox().run(command, "abba\n");
    EXPECT_EQ(finished.code, 3);
    EXPECT_THAT(finished.err + finished.out,
                ContainsRegex("not built|no driver|no device|old driver"));
  }
}

TEST(Devices, CudaHasARowForEachGpuWithAllTheHostsThreads) {
  const Sandbox sandbox;
  sandbox.write("suite.toml", two_ways);
  const Finished finished =
      sandbox.run({"run", "suite.toml", "--filter", "dense", "--backend", "cpu,cuda", "--device",
                   "998,999", "--threads", "1,3", "--budget", "0.01", "--format", "csv"});
  std::string rows;
  for (const CsvRow& row : parse_csv(finished.out))
    rows += row.at("backend") + ' ' + row.at("threads") + ' ' + row.at("setting") + ", ";
  EXPECT_EQ(rows, "cpu 1 , cpu 3 , cuda 3 gpu998, cuda 3 gpu999, ");
}

TEST(Devices, ASweptSizeGivesRowsOfOneCaseAndReachesThePipeline) {
  const Finished finished =
      Sandbox().run({"run", "samegame/rollouts-10k", "--backend", "cpu,thrust", "--threads", "1",
                     "--sweep", "games-per-lane=40,64", "--budget", "0.01", "--format", "csv"});
  EXPECT_EQ(finished.code, 0) << finished.err;
  std::string rows;
  for (const CsvRow& row : parse_csv(finished.out))
    rows += row.at("verified_by") + ' ' + row.at("setting") + ' ' + row.at("launches") + ", ";
  EXPECT_EQ(rows, "expected  , expected games-per-lane=40 16, expected games-per-lane=64 10, ");
}

TEST(Devices, EveryCaseOfTheTuningSuiteHasARowForEachValue) {
  const auto rows =
      parse_csv(Sandbox().run({"run", "tuning", "--device", "999", "--format", "csv"}).out);
  ASSERT_EQ(rows.size(), 30U);
  for (const CsvRow& row : rows) EXPECT_THAT(row.at("setting"), ContainsRegex("^[a-z-]+=[0-9]+$"));
}

TEST(Devices, TheDenseSweepMovesItsBitmapTwiceInEachSweep) {
  const Sandbox sandbox;
  sandbox.write("suite.toml", two_ways);
  const auto rows = parse_csv(sandbox
                                  .run({"run", "suite.toml", "--filter", "dense", "--backend",
                                        "thrust", "--budget", "0.01", "--format", "csv"})
                                  .out);
  EXPECT_EQ(std::stod(rows.at(0).at("bytes_moved")),
            4 * std::stod(rows[0].at("working_set_bytes")));
}

TEST(Devices, TheRowsOfASlidingCaseHaveOneTierWhateverIsCached) {
  Sandbox sandbox;
  sandbox.set("PUZZLEBENCH_CACHE=" + sandbox.path("cache").string());
  sandbox.write("suite.toml", R"(case = [
  { name = "chosen", game = "sliding", workload = "solve", slow_reference = true, options = { size = "3x4", count = 9, seed = 1 } },
  { name = "named", game = "sliding", workload = "solve", options = { size = "3x4", walk = 9, tables = "5-6" } },
])");
  for (const char* cache : {"empty", "full"}) {
    const Finished finished = sandbox.run(
        {"run", "suite.toml", "--backend", "cpu,thrust", "--budget", "0.01", "--format", "csv"});
    std::string tiers;
    for (const CsvRow& row : parse_csv(finished.out)) tiers += row.at("tables") + ", ";
    EXPECT_EQ(tiers, "3x4 3-4-4, 3x4 3-4-4, 3x4 5-6, 3x4 5-6, ") << cache << finished.err;
  }
  const Finished unknown =
      sandbox.run({"sliding", "solve", "--tables", "7-8"}, "1 2 3 4 5 6 7 0 8\n");
  EXPECT_EQ(unknown.code, 2);
  EXPECT_THAT(unknown.err, HasSubstr("its tiers are named 8"));
}

TEST(Devices, ATierThatFitsOnlyWhenCachedIsNotChosen) {
  Sandbox sandbox;
  sandbox.set("PUZZLEBENCH_CACHE=" + sandbox.path("cache").string());
  sandbox.write("suite.toml", R"(case = [
  { name = "a", game = "sliding", workload = "solve", slow_reference = true, options = { size = "2x6", count = 2, seed = 1, algorithm = "patterns" } },
])");
  const auto tier_within = [&](const char* limit) {
    const Finished finished = sandbox.run({"run", "suite.toml", "--backend", "thrust", "--budget",
                                           "0.01", "--memory-limit", limit, "--format", "csv"});
    return parse_csv(finished.out).at(0).at("tables");
  };
  EXPECT_EQ(tier_within("1G"), "2x6 5-6");
  EXPECT_EQ(tier_within("20M"), "2x6 3-4-4");
}

TEST(Devices, TheTablesAndTheSizesOfADeviceAreNoPartOfTheInput) {
  const Sandbox sandbox;
  sandbox.write("suite.toml", R"(case = [
  { name = "a", game = "sliding", workload = "solve", options = { size = "3x3" } },
  { name = "b", game = "sliding", workload = "solve", options = { size = "3x3", tables = "8", search-lanes = 64 } },
  { name = "c", game = "sliding", workload = "solve", options = { size = "3x3", seed = 1 } },
])");
  const auto rows = parse_csv(
      sandbox.run({"run", "suite.toml", "--backend", "cpu", "--budget", "0.01", "--format", "csv"})
          .out);
  EXPECT_EQ(rows.at(0).at("input_digest"), rows.at(1).at("input_digest"));
  EXPECT_NE(rows.at(0).at("input_digest"), rows.at(2).at("input_digest"));
}

TEST(SelfTest, PassesOnEveryBackEndThatCanRun) {
  const Finished finished = Sandbox().run({"selftest", "--format", "csv"});
  EXPECT_EQ(finished.code, 0) << finished.out;
  EXPECT_THAT(finished.out, HasSubstr("brainvita/frontier-random,thrust,ok,24"));
}

TEST(SelfTest, SkipsWhatItCannotCheck) {
  const Sandbox sandbox;
  sandbox.write("suite.toml", std::string(two_ways) +
                                  "slow_reference = true\n[[case]]\nname = 'absent'\ngame = "
                                  "'zuma'\nworkload = 'solve'\npublic_data = 'no/such.csv'\n");
  const Finished finished =
      sandbox.run({"selftest", "suite.toml", "--backend", "cpu", "--format", "csv"});
  EXPECT_EQ(finished.code, 3);
  EXPECT_THAT(finished.out, HasSubstr("absent,cpu,skipped"));
  EXPECT_THAT(finished.out, HasSubstr("the reference would take too long"));
}

TEST(SelfTest, FailsOnAWrongAnswer) {
  const Sandbox sandbox;
  sandbox.write("suite.toml", std::string(two_ways) + "expected = 7\n");
  const Finished finished = sandbox.run({"selftest", "suite.toml", "--backend", "thrust"});
  EXPECT_EQ(finished.code, 1);
  EXPECT_THAT(finished.out, HasSubstr("expected 7"));
}

}  // namespace
}  // namespace puzzlebench::test
