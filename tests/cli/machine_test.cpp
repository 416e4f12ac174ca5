// The cores, memory and threads that a user's machine really gives.
#include "bench/meters/machine.hpp"

#include <regex>

#include <gmock/gmock.h>

#include "cpu/common/control_groups.hpp"
#include "tests/support/stores.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

ControlGroups groups_in(const Sandbox& box, const std::string& membership) {
  box.write("membership", membership);
  return {box.path("membership"), {box.path("groups")}};
}

TEST(ControlGroups, InVersion1EveryGroupAboveCounts) {
  const Sandbox box;
  const auto groups =
      groups_in(box, "4:memory:/slurm/job:7/step\n3:cpu,cpuacct:/slurm/job:7/step\n0::/\n");
  for (const std::string folder : {"", "/slurm", "/slurm/job:7/step"}) {
    box.write("groups/cpu" + folder + "/cpu.cfs_quota_us", "-1\n");
    box.write("groups/cpu" + folder + "/cpu.cfs_period_us", "100000\n");
    box.write("groups/memory" + folder + "/memory.limit_in_bytes", "9223372036854771712\n");
  }
  EXPECT_EQ(groups.cpu_quota(), std::nullopt);
  EXPECT_EQ(groups.memory_room(), std::nullopt);
  box.write("groups/cpu/slurm/cpu.cfs_quota_us", "250000\n");
  box.write("groups/cpu/slurm/job:7/step/cpu.cfs_quota_us", "400000\n");
  box.write("groups/memory/slurm/job:7/memory.limit_in_bytes", "9000\n");
  box.write("groups/memory/slurm/job:7/memory.stat",
            "rss 1\ntotal_rss 1000\ntotal_shmem 500\ntotal_cache 4000\n");
  box.write("groups/memory/slurm/other/memory.limit_in_bytes", "10\n");
  EXPECT_EQ(groups.cpu_quota(), 2.5);
  EXPECT_EQ(groups.memory_room(), 7500U);
}

TEST(ControlGroups, InVersion2TheHighMarkCountsToo) {
  const Sandbox box;
  const auto groups = groups_in(box, "0::/a/b/c\n");
  box.write("groups/a/b/c/cpu.max", "max 100000\n");
  box.write("groups/a/b/c/memory.max", "8000\n");
  box.write("groups/a/cpu.max", "25000 50000\n");
  box.write("groups/a/b/memory.max", "max\n");
  box.write("groups/a/b/memory.high", "5000\n");
  box.write("groups/a/b/memory.stat", "anon 1000\nfile 3000\n");
  EXPECT_EQ(groups.cpu_quota(), 0.5);
  EXPECT_EQ(groups.memory_room(), 4000U);
}

TEST(ControlGroups, AContainersOwnGroupMayBeTheRoot) {
  const Sandbox box;
  box.write("groups/memory/memory.limit_in_bytes", "9000\n");
  box.write("groups/memory/inner/memory.limit_in_bytes", "3000\n");
  EXPECT_EQ(groups_in(box, "4:memory:/docker/abc\n").memory_room(), 9000U);
  EXPECT_EQ(groups_in(box, "4:memory:/docker/abc/inner\n").memory_room(), 3000U);
  box.write("groups/memory/memory.stat", "hierarchical_memory_limit 7000\n");
  EXPECT_EQ(groups_in(box, "4:memory:/docker/abc\n").memory_room(), 7000U);
}

TEST(Container, ItsQuotaSetsTheThreadsAndIsRecorded) {
  Sandbox box;
  box.write("sys/fs/cgroup/cpu.max", "50000 100000\n");
  box.write("sys/fs/cgroup/memory.high", "100000000\n");
  box.set("PUZZLEBENCH_SYSFS=" + box.path("sys").string());
  const Words run{"run", "zuma/examples", "--backend", "cpu", "--budget", "0.01", "--out"};
  EXPECT_THAT(box.run(run + Words{"usual"}).err, testing::Not(HasSubstr("more than its cores")));
  const CsvRow row = box.csv("usual/summary.csv").at(0);
  EXPECT_EQ(row.at("threads") + ' ' + row.at("cpu_quota"), "1 0.5");
  EXPECT_THAT(box.run(run + Words{"many", "--threads", "3"}).err, HasSubstr("more than its cores"));
  EXPECT_THAT(box.run({"report", "many", "--format", "markdown"}).out,
              HasSubstr("more than its cores"));
  const Finished refused = box.run(
      {"brainvita", "enumerate", "--board", "french", "--hole", "1,3", "--algorithm", "dense"});
  EXPECT_EQ(refused.code, 3);
  EXPECT_THAT(refused.err, HasSubstr("the limit is 95.4 MiB"));
}

TEST(Container, AnUnwritableTemporaryFolderIsNamed) {
  Sandbox box;
  box.set("TMPDIR=/absent/folder");
  const auto rows =
      parse_csv(box.run({"run", "zuma/examples", "--timing", "process", "--format", "csv"}).out);
  EXPECT_THAT(rows.at(0).at("reason"), HasSubstr("TMPDIR, which is '/absent/folder'"));
}

TEST(Container, ThreadsThatCannotStartAreALimit) {
  if (!bench::is_release_build()) GTEST_SKIP() << "a sanitizer needs all of the address space";
  const Sandbox shell(find_program("bash"));
  for (const std::string command :
       {"brainvita enumerate --board english", "run brainvita/english --backend cpu",
        "run brainvita/english --backend cpu --timing process"}) {
    const Finished run =
        shell.run({"-c", "ulimit -v 300000; \"$0\"/puzzlebench " + command + " --threads 200 2>&1",
                   PUZZLEBENCH_PROGRAM_DIR});
    EXPECT_EQ(run.code, 3) << run.out;
    EXPECT_THAT(run.out, HasSubstr("system"));
    EXPECT_THAT(run.out, testing::Not(HasSubstr("skipped")));
  }
}

TEST(MemoryLimit, TheFigureInARefusalIsAccepted) {
  const Sandbox box;
  box.write("board", box.run({"samegame", "generate", "--size", "1000x900x3"}).out);
  // This one can be read within the limit. A larger one may be stopped before the solver sees it.
  box.write("game", box.run({"holmes", "generate", "--size", "250000"}).out);
  const Words english{"brainvita", "enumerate", "--board", "english", "--algorithm", "dense"};
  for (const Words& command :
       {english, english + Words{"--store", "s"}, Words{"holmes", "solve", "game"},
        Words{"samegame", "solve", "board", "--format", "json"}}) {
    const Finished refused = box.run(command + Words{"--memory-limit", "7M"});
    std::smatch figure;
    ASSERT_TRUE(std::regex_search(refused.err, figure, std::regex("needs ([0-9.]+ MiB)")))
        << refused.err;
    EXPECT_EQ(box.run(command + Words{"--memory-limit", figure[1]}).code, 0) << refused.err;
  }
}

TEST(MemoryLimit, WhatNoSolverPlansForIsStoppedToo) {
  if (!bench::is_release_build()) GTEST_SKIP() << "a sanitizer's own memory would count";
  const Sandbox box;
  std::string batch;
  for (int i = 0; i < 1'000'000; ++i) batch += "RR,R\n";
  const Finished stopped = box.run({"zuma", "solve", "--memory-limit", "20M"}, batch);
  EXPECT_EQ(stopped.code, 3);
  EXPECT_THAT(stopped.err, HasSubstr("more memory than the limit, which is 20.0 MiB"));
  // A long, thin board has a very long solution, and the search must still keep within the limit.
  const std::string board = box.run({"sliding", "generate", "--size", "2x128"}).out;
  for (const auto& [threads, limit] : {std::pair{"2", "20M"}, {"16", "20M"}, {"64", "60M"}}) {
    const Finished run = box.run({"sliding", "solve", "--algorithm", "anytime", "--time-limit",
                                  "0.5", "--threads", threads, "--memory-limit", limit},
                                 board);
    EXPECT_EQ(run.code, 0) << threads << " threads: " << run.err;
  }
}

}  // namespace
}  // namespace puzzlebench::test
