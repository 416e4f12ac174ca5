// The real runner against real workers that misbehave, and against being killed itself.
#include <csignal>
#include <string>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;

std::string faulty_case(const std::string& name, const std::string& fault,
                        const std::string& more = "expected = 42") {
  return "[[case]]\nname = '" + name + "'\ngame = 'faulty'\nworkload = 'solve'\nbudget_s = 0.01\n" +
         "options = { fault = '" + fault + "' }\n" + more + "\n";
}

/// Waits until a worker has hung, and returns it.
pid_t hung_worker(const Sandbox& sandbox) {
  EXPECT_TRUE(eventually([&] { return sandbox.read("worker.pid").ends_with('\n'); }));
  return std::stoi(sandbox.read("worker.pid"));
}

struct Fault {
  const char* name;
  const char* fault;
  const char* more;
  const char* status;
  const char* reason;
  int code;
};

class MisbehavingWorker : public testing::TestWithParam<Fault> {};

TEST_P(MisbehavingWorker, BecomesARowAndTheRunGoesOn) {
  const Fault fault = GetParam();
  const Sandbox sandbox("puzzlebench-faulty");
  sandbox.write("s.toml", faulty_case("bad", fault.fault, fault.more) + faulty_case("good", ""));
  const Finished finished =
      sandbox.run({"run", "s.toml", "--out", "out", "--memory-limit", "400M"});
  EXPECT_EQ(finished.code, fault.code) << finished.err;
  EXPECT_THAT(finished.out, HasSubstr(fault.status));

  const auto rows = sandbox.csv("out/summary.csv");
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_EQ(rows[1].at("status"), fault.status);
  EXPECT_THAT(rows[1].at("reason"), HasSubstr(fault.reason));
  EXPECT_EQ(rows[1].at("median_s"), "");
  for (const int other : {0, 2, 3}) EXPECT_EQ(rows[other].at("status"), "ok");
  for (const CsvRow& sample : sandbox.csv("out/samples.csv"))
    EXPECT_NE(sample.at("case") + sample.at("backend"), "badcpu");
  if (!sandbox.read("worker.pid").empty()) {
    EXPECT_FALSE(is_running(hung_worker(sandbox)));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Faults, MisbehavingWorker,
    testing::Values(
        Fault{"Wrong", "wrong", "expected = 42", "wrong", "answered 43, expected 42", 1},
        Fault{"WrongWithNoExpectedAnswer", "wrong", "", "wrong", "the reference answered 42", 1},
        Fault{"WrongOnceInABatch", "wrong-once", "expected = 42", "wrong", "answered 43", 1},
        Fault{"Inconsistent", "wrong-once", "", "wrong", "changed between calls", 1},
        Fault{"Crash", "crash", "", "crashed",
              "signal 6 (Aborted); it last printed 'about to crash'", 1},
        Fault{"Throw", "throw", "", "failed", "a planted error", 1},
        Fault{"ExitWithAnError", "exit-7", "", "failed", "status 7", 1},
        Fault{"ExitQuietly", "exit-0", "", "failed", "without a result", 1},
        Fault{"Hang", "hang", "time_limit_s = 0.5", "timeout", "limit of 500 ms", 3},
        Fault{"PrintWithoutEnd", "chatter", "time_limit_s = 0.5", "timeout", "limit of 500 ms", 3},
        Fault{"HogMemory", "hog", "", "out-of-memory", "the limit is 400 MiB", 3},
        Fault{"RefusedAllocation", "bad-alloc", "", "out-of-memory", "refused", 3}),
    [](const auto& instance) { return std::string(instance.param.name); });

class StoppedRun : public testing::TestWithParam<int> {};

TEST_P(StoppedRun, KeepsItsRowsLeavesNoWorkerAndResumes) {
  const Sandbox sandbox("puzzlebench-faulty");
  sandbox.write("s.toml", faulty_case("first", "") + faulty_case("second", "hang") +
                              faulty_case("third", ""));
  const pid_t runner = sandbox.start({"run", "s.toml", "--out", "out"});
  const pid_t worker = hung_worker(sandbox);
  EXPECT_THAT(sandbox.run({"run", "--out", "out", "--resume"}).err,
              HasSubstr("another run is using the folder"));
  kill(runner, GetParam());
  EXPECT_EQ(sandbox.wait(runner).signal, GetParam());
  EXPECT_TRUE(eventually([&] { return !is_running(worker); }));

  const auto before = sandbox.csv("out/summary.csv");
  ASSERT_EQ(before.size(), 2U);
  EXPECT_FALSE(sandbox.csv("out/samples.csv").empty());

  sandbox.write("mended", "");
  const Finished resumed = sandbox.run({"run", "s.toml", "--out", "out", "--resume"});
  EXPECT_EQ(resumed.code, 0) << resumed.err;
  const auto after = sandbox.csv("out/summary.csv");
  ASSERT_EQ(after.size(), 6U);
  EXPECT_EQ(std::vector(after.begin(), after.begin() + 2), before);
  for (const CsvRow& row : after) EXPECT_EQ(row.at("status"), "ok");
}

INSTANTIATE_TEST_SUITE_P(Signals, StoppedRun, testing::Values(SIGINT, SIGTERM, SIGKILL));

TEST(Resume, KeepsTheRowsThatAKilledRunHadOnlyAppended) {
  const Sandbox sandbox("puzzlebench-faulty");
  sandbox.write("s.toml", faulty_case("a", "") + faulty_case("b", "") + faulty_case("c", "") +
                              faulty_case("d", "hang"));
  const pid_t runner = sandbox.start({"run", "s.toml", "--backend", "cpu", "--out", "r"});
  hung_worker(sandbox);
  kill(runner, SIGKILL);
  EXPECT_EQ(sandbox.wait(runner).signal, SIGKILL);
  const auto before = sandbox.csv("r/summary.csv");
  ASSERT_EQ(before.size(), 3U);
  ASSERT_NE(sandbox.read("r/journal.jsonl"), "");
  sandbox.write("r/journal.jsonl", sandbox.read("r/journal.jsonl") + "{\"a line that was cut");
  sandbox.write("mended", "");
  ASSERT_EQ(sandbox.run({"run", "--resume", "--out", "r"}).code, 0);
  auto after = sandbox.csv("r/summary.csv");
  ASSERT_EQ(after.size(), 4U);
  after.pop_back();
  EXPECT_EQ(after, before);
  EXPECT_FALSE(exists(sandbox.path("r/journal.jsonl")));
}

TEST(Resume, FindsTheUnfinishedRunAndRefusesOtherWork) {
  const Sandbox sandbox("puzzlebench-faulty");
  const std::string suite = faulty_case("first", "") + faulty_case("second", "hang");
  sandbox.write("s.toml", suite);
  const pid_t runner = sandbox.start({"run", "s.toml", "--backend", "cpu"});
  hung_worker(sandbox);
  kill(runner, SIGINT);
  EXPECT_THAT(sandbox.wait(runner).err, HasSubstr("puzzlebench run --resume --out runs/"));
  sandbox.write("mended", "");

  const Finished other_flags = sandbox.run({"run", "--resume", "--backend", "reference"});
  EXPECT_EQ(other_flags.code, 2);
  EXPECT_THAT(other_flags.err, HasSubstr("began with another"));
  for (const std::string& changed :
       {faulty_case("first", "wrong"), faulty_case("first", "", "expected = 41")}) {
    sandbox.write("s.toml", changed);
    EXPECT_THAT(sandbox.run({"run", "--resume"}).err, HasSubstr("the case 'first' has changed"));
  }
  sandbox.write("s.toml", suite);
  EXPECT_EQ(parse_csv(sandbox.run({"run", "--resume", "--format", "csv"}).out).size(), 2U);
}

TEST(Load, ABusyMachineIsWarnedOf) {
  const Sandbox sandbox("puzzlebench-faulty");
  sandbox.write("s.toml", faulty_case("a", ""));
  std::vector<std::jthread> spinners(std::thread::hardware_concurrency());
  for (std::jthread& spinner : spinners) {
    spinner = std::jthread([](const std::stop_token& stop) {
      while (!stop.stop_requested()) std::this_thread::yield();
    });
  }
  EXPECT_THAT(sandbox.run({"run", "s.toml", "--out", "out"}).err,
              HasSubstr("warning: the machine is loaded"));
  EXPECT_THAT(sandbox.read("out/benchmark.json"), HasSubstr("the machine is loaded"));
}

TEST(SelfTest, AFaultCostsOnlyItsOwnCase) {
  const Sandbox sandbox("puzzlebench-faulty");
  sandbox.write("s.toml", faulty_case("bad", "crash") + faulty_case("good", ""));
  const Finished finished =
      sandbox.run({"selftest", "s.toml", "--backend", "cpu", "--format", "csv"});
  EXPECT_EQ(finished.code, 1);
  EXPECT_THAT(finished.out, HasSubstr("bad,cpu,crashed,0"));
  EXPECT_THAT(finished.out, HasSubstr("good,cpu,ok,1"));
}

TEST(ProfileCommand, MakesOneCallAndSaysWhatVerifiedIt) {
  const Sandbox sandbox("puzzlebench-faulty");
  sandbox.write("s.toml", faulty_case("bad", "wrong", "") + faulty_case("good", "", ""));
  const Finished good = sandbox.run({"profile", "s.toml", "--filter", "good", "--threads", "1"});
  EXPECT_EQ(good.code, 0) << good.err;
  EXPECT_EQ(good.out, "good on cpu 1t: 42, verified by reference\n");
  const Finished bad = sandbox.run({"profile", "s.toml", "--filter", "bad"});
  EXPECT_EQ(bad.code, 1);
  EXPECT_THAT(bad.err, HasSubstr("answered 43, but the reference answered 42"));
  const Finished both = sandbox.run({"profile", "s.toml"});
  EXPECT_EQ(both.code, 2);
  EXPECT_THAT(both.err, HasSubstr("--filter"));
}

}  // namespace
}  // namespace puzzlebench::test
