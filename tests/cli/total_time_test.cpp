#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace puzzlebench::test {
namespace {

using testing::HasSubstr;

constexpr const char* one_that_hangs = R"(case = [
  { name = "endless", game = "faulty", workload = "solve", expected = 42, options = { fault = "hang" } },
  { name = "quick", game = "faulty", workload = "solve", expected = 42 },
])";

TEST(TotalTime, WhatDoesNotFitIsSkippedAndResumeGoesOnWithIt) {
  const Sandbox sandbox("puzzlebench-faulty");
  sandbox.write("s.toml", one_that_hangs);
  const Finished cut = sandbox.run({"run", "s.toml", "--backend", "cpu", "--budget", "0.01",
                                    "--total-time", "5", "--out", "out"});
  EXPECT_EQ(cut.code, 0) << cut.err;
  EXPECT_THAT(cut.err, HasSubstr("1 of 2 rows did not fit the total time"));
  const auto rows = sandbox.csv("out/summary.csv");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].at("status"), "skipped");
  EXPECT_EQ(rows[1].at("status"), "ok");
  EXPECT_FALSE(is_running(std::stoi(sandbox.read("worker.pid"))));

  sandbox.write("mended", "");
  EXPECT_EQ(sandbox.run({"run", "--resume", "--out", "out"}).code, 0);
  const auto resumed = sandbox.csv("out/summary.csv");
  ASSERT_EQ(resumed.size(), 2U);
  EXPECT_EQ(resumed[0].at("status"), "ok");
  EXPECT_EQ(resumed[1].at("median_s"), rows[1].at("median_s"));
}

TEST(TotalTime, ARowThatWasCutShortIsMeasuredAgainBesideTheOneThatWasPostponed) {
  const Sandbox sandbox("puzzlebench-faulty");
  sandbox.write("s.toml", one_that_hangs);
  ASSERT_EQ(sandbox
                .run({"run", "s.toml", "--filter", "endless", "--budget", "0.01", "--total-time",
                      "3", "--out", "out"})
                .code,
            0);
  const auto cut = sandbox.csv("out/summary.csv");
  EXPECT_EQ(cut.at(0).at("rounds"), "1");
  EXPECT_EQ(cut.at(1).at("status"), "skipped");

  sandbox.write("mended", "");
  ASSERT_EQ(sandbox.run({"run", "--resume", "--out", "out"}).code, 0);
  const auto resumed = sandbox.csv("out/summary.csv");
  ASSERT_EQ(resumed.size(), 2U);
  EXPECT_GE(std::stoi(resumed[0].at("rounds")), 3);
  const Finished compared = sandbox.run({"compare", "out", "--backend", "reference,cpu"});
  EXPECT_EQ(parse_csv(compared.out).at(0).at("interleaved"), "true");
}

TEST(TotalTime, ATargetThatThereWasNoTimeToJudgeFailsTheCheck) {
  const Finished finished =
      Sandbox().run({"run", "sliding/level1", "--total-time", "0.01", "--check"});
  EXPECT_EQ(finished.code, 1);
  EXPECT_THAT(finished.err, HasSubstr("could not be judged within the total time"));
}

TEST(TotalTime, SelfTestSkipsWhatDoesNotFit) {
  const Sandbox sandbox("puzzlebench-faulty");
  sandbox.write("s.toml", one_that_hangs);
  const Finished finished = sandbox.run(
      {"selftest", "s.toml", "--backend", "cpu", "--total-time", "0.3", "--format", "csv"});
  EXPECT_EQ(finished.code, 3);
  EXPECT_THAT(finished.out, HasSubstr("endless,cpu,skipped,0,it did not fit the total time"));
}

}  // namespace
}  // namespace puzzlebench::test
