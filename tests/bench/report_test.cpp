#include <cmath>
#include <numbers>
#include <string>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "bench/analysis/compare.hpp"
#include "bench/render/html.hpp"
#include "bench/render/markdown.hpp"
#include "bench/results/benchmark_json.hpp"
#include "bench/results/columns.hpp"
#include "bench/results/figures.hpp"
#include "bench/results/read_run.hpp"
#include "bench/results/run_json.hpp"
#include "bench/results/summary.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench::bench {
namespace {

using test::message_from;
using testing::HasSubstr;

Round round_of(std::initializer_list<double> times) {
  Round round;
  for (const double time : times) round.samples.push_back({1, time, 2 * time});
  return round;
}

std::string stored_file(const std::string& name) {
  return test::read_file(test::source_path("tests/bench/schema-1/" + name));
}

TEST(Statistics, TheIntervalCountsProcessesAndNotSamples) {
  // The rounds' medians are 1, 2 and 4, whose logarithms have a deviation of ln 2.
  const std::vector rounds{round_of({1, 1, 1}), round_of({1, 2, 3}), round_of({4, 4, 10})};
  const Summary summary = summarise(rounds);
  EXPECT_EQ(summary.samples, 9U);
  EXPECT_EQ(summary.median_s, 2);
  EXPECT_EQ(summary.cpu_s, 4);
  EXPECT_DOUBLE_EQ(summary.moments.mean, 3);
  EXPECT_NEAR(summary.moments.stddev.value_or(0), std::sqrt(68.0 / 8), 1e-12);
  EXPECT_EQ(summary.min_s, 1);
  EXPECT_EQ(summary.max_s, 10);
  const double factor =
      std::pow(2, 4.302652730 / std::numbers::sqrt3);  // Student's t, two degrees of freedom.
  ASSERT_TRUE(summary.interval);
  EXPECT_NEAR(summary.interval->low, 2 / factor, 1e-8);
  EXPECT_NEAR(summary.interval->high, 2 * factor, 1e-7);
}

TEST(Statistics, OneProcessGivesNoInterval) {
  const Summary summary = summarise(std::vector{round_of({1, 2, 3, 4})});
  EXPECT_EQ(summary.median_s, 2.5);
  EXPECT_FALSE(summary.interval);
}

TEST(Csv, TextStaysTextInASpreadsheet) {
  const std::vector<std::pair<std::string, std::string>> cells{
      {"=1+1", "'=1+1"}, {" @a", "' @a"},        {"+a", "'+a"},
      {"-1+2", "'-1+2"}, {"\tx", "'\tx"},        {"'a", "''a"},
      {"-1", "-1"},      {"a,\"b\"", "a,\"b\""}, {"a\r\nb", "a\r\nb"}};
  for (const auto& [text, read_back] : cells) {
    EXPECT_EQ(test::parse_csv(to_csv({{"a", "b"}, {{text, 0.5}}})).at(0).at("a"), read_back);
  }
  EXPECT_EQ(to_csv({{"a", "b"}, {{std::string("x;=1"), TableCell()}}}), "a,b\r\n\"x;=1\",\r\n");
}

TEST(Csv, TheSummaryStartsWithThePromisedColumns) {
  EXPECT_THAT(
      to_csv(summary_table({})),
      testing::StartsWith(
          "schema,suite,case,game,dataset,backend,algorithm,threads,timing,status,reason,samples,"
          "median_s,mean_s,stddev_s,min_s,max_s,ci_low_s,ci_high_s,cpu_s,setup_s,"
          "context_s,transfer_s,kernel_s,peak_rss_bytes,work,work_unit,throughput,"
          "answer,verified_by,baseline_speedup,"
          "target_s,target_speedup,target_met,cpu_model,gpu_model,compiler,commit,started_at"));
}

TEST(GpuFigures, SurviveStoringAndReachBothTables) {
  bench::Run run;
  Row& row = run.rows.emplace_back();
  row.variant.backend = Backend::cuda;
  row.gpu = {"Card", "1.2", 1024};
  row.rounds = {
      {.samples = {{1, 9, 9, 1.0, 4.0, {}, 0.5}, {1, 9, 9, 2.0, 6.0, {}, 1.0}}, .context_s = 0.25}};
  run = run_from_json(TextFile("run.json", to_json_text(run)));
  EXPECT_THAT(test::parse_csv(to_csv(summary_table(run))).at(0),
              testing::IsSupersetOf(test::CsvRow{{"context_s", "0.25"},
                                                 {"transfer_s", "1.5"},
                                                 {"kernel_s", "5"},
                                                 {"allocation_s", "0.75"},
                                                 {"runs_on", "gpu"},
                                                 {"gpu_model", "Card"},
                                                 {"gpu_driver", "1.2"},
                                                 {"gpu_memory_bytes", "1024"}}));
  EXPECT_EQ(test::parse_csv(to_csv(samples_table(run))).at(1).at("kernel_s"), "6");
}

TEST(SimulatedRows, SaySoEverywhereAndGetNoSpeedUpOrVerdict) {
  bench::Run run;
  for (const Backend backend : {Backend::reference, Backend::cuda}) {
    Row& row = run.rows.emplace_back();
    row.case_name = "a";
    row.variant.backend = backend;
    row.outcome.digest = "1";
    row.target_s = 5;
    row.rounds = {round_of({1}), round_of({2})};
  }
  run.rows[1].gpu = {"some simulator", "1.2", 1024};
  const std::string summary = to_csv(summary_table(run));
  const std::string samples = to_csv(samples_table(run));
  EXPECT_THAT(test::parse_csv(summary).at(1),
              testing::IsSupersetOf(test::CsvRow{{"runs_on", "simulator"},
                                                 {"baseline_speedup", ""},
                                                 {"target_speedup", ""},
                                                 {"target_met", ""}}));
  EXPECT_EQ(test::parse_csv(samples).back().at("runs_on"), "simulator");
  EXPECT_THAT(to_benchmark_json(run), HasSubstr("some simulator"));

  run = run_from_csv(TextFile("", summary), TextFile("", samples));
  const Report report = make_report({{"run", run}});
  for (const std::string& page : {to_html(report), to_markdown(report)}) {
    EXPECT_THAT(page, testing::ContainsRegex("cuda .?\\(simulated"));
    EXPECT_THAT(page, HasSubstr("their times mean nothing"));
  }
  const ComparedPair pair = compare(pair_backends(run, "reference", run, "cuda"), true).pairs.at(0);
  EXPECT_FALSE(pair.ratio);
  EXPECT_THAT(pair.notes, testing::ElementsAre(HasSubstr("B ran on a simulator")));
}

TEST(BestRows, AreEachBackEndsFastestRightAnswerToAProblem) {
  bench::Run run;
  for (const double seconds : {3, 1, 2, 5}) {
    Row& row = run.rows.emplace_back();
    row.problem = "one";
    row.rounds = {round_of({seconds})};
  }
  run.rows[1].status = Status::wrong;
  run.rows[3].variant.backend = Backend::thrust;
  EXPECT_THAT(best_rows(run), testing::ElementsAre(&run.rows[2], &run.rows[3]));
}

TEST(StoredRun, Schema1OpensWhole) {
  const bench::Run run = run_from_json(TextFile("run.json", stored_file("run.json")));
  const auto expect_kept = [](const DataTable& table, const std::string& file) {
    const auto now = test::parse_csv(to_csv(table));
    auto then = test::parse_csv(stored_file(file));
    // The interval is made afresh from the samples. With five rounds it must reach the slowest.
    if (file == "summary.csv") then.at(1).at("ci_high_s") = then.at(1).at("max_s");
    ASSERT_EQ(now.size(), then.size());
    for (std::size_t i = 0; i < now.size(); ++i)
      EXPECT_THAT(now[i], testing::IsSupersetOf(then[i]));
  };
  expect_kept(summary_table(run), "summary.csv");
  expect_kept(samples_table(run), "samples.csv");
}

TEST(StoredRun, ADamagedOrNewerOneIsRefused) {
  const auto refusal_of = [](const std::string& text) {
    return message_from([&] { return run_from_json(TextFile("run.json", text)); });
  };
  EXPECT_THAT(refusal_of(stored_file("run.json").substr(0, 500)), HasSubstr("run.json: damaged"));
  EXPECT_THAT(refusal_of(R"({"schema": 99})"), HasSubstr("the run has schema 99"));
  EXPECT_THAT(refusal_of(R"({"schema": 1e30})"), HasSubstr("schema must be a whole number"));
  auto emptied = nlohmann::json::parse(stored_file("run.json"));
  emptied["rows"][0]["rounds"].clear();
  EXPECT_THAT(refusal_of(emptied.dump()), HasSubstr("do not fit its status"));
}

TEST(BenchmarkJson, HasARepetitionForEachProcessAndNothingForAFailedRow) {
  bench::Run run;
  run.rows.resize(2);
  run.rows[0].case_name = "a";
  run.rows[0].rounds = {round_of({1, 2, 6}), round_of({4})};
  run.rows[1].status = Status::wrong;
  const auto benchmarks = nlohmann::json::parse(to_benchmark_json(run)).at("benchmarks");
  ASSERT_EQ(benchmarks.size(), 5U);
  EXPECT_EQ(benchmarks[0].at("name"), "a/cpu/auto/threads:1");
  EXPECT_EQ(benchmarks[0].at("real_time"), 2e9);
  EXPECT_EQ(benchmarks[0].at("iterations"), 3);
  EXPECT_EQ(benchmarks[2].at("name"), "a/cpu/auto/threads:1_mean");
  EXPECT_EQ(benchmarks[2].at("cpu_time"), 6e9);
}

}  // namespace
}  // namespace puzzlebench::bench
