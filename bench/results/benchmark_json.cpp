#include "bench/results/benchmark_json.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "bench/results/summary.hpp"
#include "cpu/common/strings.hpp"

namespace puzzlebench::bench {
namespace {

using Json = nlohmann::ordered_json;

constexpr double nanoseconds_per_second = 1e9;

Json context_of(const Run& run) {
  const Machine& machine = run.machine;
  return {{"date", machine.started_at},
          {"executable", "puzzlebench"},
          {"num_cpus", machine.cores},
          {"mhz_per_cpu", static_cast<int>(machine.mhz)},
          {"caches", Json::array()},
          {"library_build_type", to_lower(machine.build_type)},
          {"schema", run_schema},
          {"suite", run.suite_name},
          {"cpu_model", machine.cpu_model},
          {"memory_bytes", machine.memory_bytes},
          {"instruction_set", machine.instruction_set},
          {"system", machine.system},
          {"version", machine.version},
          {"commit", machine.commit},
          {"compiler", machine.compiler},
          {"flags", machine.flags},
          {"warnings", run.warnings}};
}

void add_row(Json& benchmarks, const Row& row, std::size_t family) {
  const std::string& setting = row.variant.setting;
  const std::string name =
      fmt::format("{}/{}/{}/threads:{}{}", row.case_name, row.variant.label(), row.algorithm(),
                  row.variant.threads, setting.empty() ? "" : "/setting:" + setting);
  const auto add = [&](const Json& details, std::uint64_t iterations, double wall_s, double cpu_s) {
    Json entry{{"name", name},
               {"family_index", family},
               {"per_family_instance_index", 0},
               {"run_name", name},
               {"run_type", "iteration"},
               {"repetitions", row.rounds.size()},
               {"threads", row.variant.threads},
               {"iterations", iterations},
               {"real_time", wall_s * nanoseconds_per_second},
               {"cpu_time", cpu_s * nanoseconds_per_second},
               {"time_unit", "ns"}};
    if (row.gpu) entry["label"] = row.gpu->model;
    entry.update(details);
    benchmarks.push_back(entry);
  };

  std::vector<double> walls;
  std::vector<double> cpus;
  for (const Round& round : row.rounds) {
    std::uint64_t calls = 0;
    for (const Sample& sample : round.samples) calls += sample.calls;
    walls.push_back(median(times_in(round)));
    cpus.push_back(median(times_in(round, &Sample::cpu_s)));
    add({{"repetition_index", walls.size() - 1}}, calls, walls.back(), cpus.back());
  }

  const auto add_aggregate = [&](const std::string& statistic, double wall_s, double cpu_s) {
    add({{"name", name + "_" + statistic},
         {"run_type", "aggregate"},
         {"aggregate_name", statistic},
         {"aggregate_unit", "time"}},
        row.rounds.size(), wall_s, cpu_s);
  };
  const Moments wall = moments_of(walls);
  const Moments cpu = moments_of(cpus);
  if (!wall.stddev || !cpu.stddev) return;
  add_aggregate("mean", wall.mean, cpu.mean);
  add_aggregate("median", median(walls), median(cpus));
  add_aggregate("stddev", *wall.stddev, *cpu.stddev);
}

}  // namespace

std::string to_benchmark_json(const Run& run) {
  Json benchmarks = Json::array();
  std::size_t family = 0;
  for (const Row& row : run.rows) {
    if (row.status == Status::ok) add_row(benchmarks, row, family++);
  }
  const Json report{{"context", context_of(run)}, {"benchmarks", benchmarks}};
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace puzzlebench::bench
