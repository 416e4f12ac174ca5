// Users script against these columns. Add new ones at the end, and rename none.
#include "bench/report/tables.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "bench/report/figures.hpp"

namespace puzzlebench::bench {
namespace {

using Fields = std::vector<std::pair<std::string, Cell>>;

Cell count(auto value) { return static_cast<std::uint64_t>(value); }

Cell whole(std::optional<double> value) {
  constexpr double most = 0x1p63;
  return value ? count(std::clamp(*value, 0.0, most)) : Cell();
}

/// The mark keeps a spreadsheet from reading the digits as a number.
Cell marked(const std::string& digest) {
  return digest.empty() ? "" : std::string(digest_mark) + digest;
}

Cell processor_kind(const Row& row) {
  if (row.gpu) return row.is_simulated() ? "simulator" : "gpu";
  // Nothing is known of a contender, or of an added back end that never ran.
  if (row.variant.contender && (row.variant.timing == Timed::process || row.status != Status::ok))
    return {};
  return row.variant.backend == Backend::cuda ? "gpu" : "cpu";
}

Fields summary_fields(const Row& row, const Run& run) {
  const std::optional<Figures> measured = row.rounds.empty() ? std::nullopt : figures_of(row, run);
  const Figures figures = measured.value_or(Figures{});
  const Summary& summary = figures.summary;
  const auto if_timed = [&](const Cell& cell) { return measured ? cell : Cell(); };
  const Interval interval = summary.interval.value_or(Interval{});
  const Profile& profile = row.profile;
  const std::vector<double> scores = round_scores(row);
  const auto if_counted = [&](const Cell& cell) {
    return measured && has_work(row) ? cell : Cell();
  };
  return {
      {"schema", count(run_schema)},
      {"suite", run.suite_name},
      {"case", row.case_name},
      {"game", row.game},
      {"dataset", dataset_names[row.dataset]},
      {"backend", row.variant.label()},
      {"algorithm", row.algorithm()},
      {"threads", count(row.variant.threads)},
      {"timing", timed_names[row.variant.timing]},
      {"status", status_names[row.status]},
      {"reason", row.reason},
      {"samples", if_timed(count(summary.samples))},
      {"median_s", if_timed(summary.median_s)},
      {"mean_s", if_timed(summary.moments.mean)},
      {"stddev_s", cell_of(summary.moments.stddev)},
      {"min_s", if_timed(summary.min_s)},
      {"max_s", if_timed(summary.max_s)},
      {"ci_low_s", summary.interval ? Cell(interval.low) : Cell()},
      {"ci_high_s", summary.interval ? Cell(interval.high) : Cell()},
      {"cpu_s", if_timed(summary.cpu_s)},
      {"setup_s", if_timed(summary.setup_s)},
      {"context_s", cell_of(summary.context_s)},
      {"transfer_s", cell_of(summary.transfer_s)},
      {"kernel_s", cell_of(summary.kernel_s)},
      {"peak_rss_bytes", summary.peak_rss_bytes > 0 ? Cell(summary.peak_rss_bytes) : Cell()},
      {"work", if_counted(row.outcome.work)},
      {"work_unit", if_counted(row.work_unit)},
      {"throughput",
       if_counted(measured ? static_cast<double>(row.outcome.work) / summary.median_s : 0)},
      {"answer", row.outcome.answer},
      {"verified_by", verified_by_names[row.outcome.verified_by]},
      {"baseline_speedup", cell_of(figures.baseline_speedup)},
      {"target_s", cell_of(row.target_s)},
      {"target_speedup", cell_of(figures.target_speedup)},
      {"target_met", cell_of(meets_target(row))},
      {"cpu_model", row.machine.cpu_model},
      {"gpu_model", row.gpu ? Cell(row.gpu->model) : Cell()},
      {"compiler", row.machine.compiler},
      {"commit", row.machine.commit},
      {"started_at", row.machine.started_at},
      {"rounds", if_timed(count(row.rounds.size()))},
      {"target_source", row.target_source},
      {"build_type", row.machine.build_type},
      {"flags", row.machine.flags},
      {"instruction_set", row.machine.instruction_set},
      {"note", row.note},
      {"problem", row.problem},
      {"runs_on", processor_kind(row)},
      {"gpu_driver", row.gpu ? Cell(row.gpu->driver) : Cell()},
      {"gpu_memory_bytes", row.gpu ? Cell(row.gpu->memory_bytes) : Cell()},
      {"series", row.series},
      {"size", cell_of(row.size)},
      {"measure", measure_names[measure_of(row)]},
      {"input_digest", marked(row.input_digest)},
      {"answer_digest", marked(row.outcome.digest)},
      {"cores", count(row.machine.cores)},
      {"memory_bytes", row.machine.memory_bytes},
      {"system", row.machine.system},
      {"allocation_s", cell_of(summary.allocation_s)},
      {"score_median", scores.empty() ? Cell() : Cell(median(scores))},
      {"score_min", scores.empty() ? Cell() : Cell(std::ranges::min(scores))},
      {"score_max", scores.empty() ? Cell() : Cell(std::ranges::max(scores))},
      {"cpu_speedup", cell_of(figures.cpu_speedup)},
      {"efficiency", cell_of(figures.efficiency)},
      {"bytes_moved", whole(profile.bytes_moved)},
      {"bandwidth_share", measured ? cell_of(profile.bandwidth_share(summary.median_s)) : Cell()},
      {"energy_j", cell_of(profile.energy_j)},
      {"instructions", cell_of(profile.instructions)},
      {"cycles", cell_of(profile.cycles)},
      {"cache_misses", cell_of(profile.cache_misses)},
      {"throttled", cell_of(profile.throttled)},
      {"working_set_bytes", whole(profile.working_set_bytes)},
      {"fits_in_cache", cell_of(profile.fits_in_cache())},
      {"bandwidth_bytes_per_s", whole(profile.bandwidth)},
      {"cache_bytes", whole(profile.cache_bytes)},
      {"not_measured", profile.not_measured},
      {"workload", row.workload},
      {"setting", row.variant.setting},
      {"gpu_clock_hz", whole(profile.gpu_clock_hz)},
      {"gpu_power_limit_w", cell_of(profile.gpu_power_limit_w)},
      {"gpu_temperature_c", cell_of(profile.gpu_temperature_c)},
      {"gpu_shared", cell_of(profile.gpu_shared)},
      {"launches", whole(profile.launches)},
      {"host_waits", whole(profile.host_waits)},
      {"tables", row.outcome.tables},
  };
}

}  // namespace

Records summary_table(const Run& run) {
  Records records;
  for (auto& [column, cell] : summary_fields(Row{}, Run{}))
    records.columns.push_back(std::move(column));
  for (const Row& row : run.rows) {
    std::vector<Cell>& cells = records.rows.emplace_back();
    for (auto& [column, cell] : summary_fields(row, run)) cells.push_back(std::move(cell));
  }
  return records;
}

Records samples_table(const Run& run) {
  Records records{
      {"schema", "suite", "case", "backend", "algorithm", "threads", "round", "sample", "calls",
       "time_s", "cpu_s", "transfer_s", "kernel_s", "score", "allocation_s", "runs_on", "setting"},
      {}};
  for (const Row& row : run.rows) {
    for (std::size_t round = 0; round < row.rounds.size(); ++round) {
      std::size_t number = 0;
      for (const Sample& sample : row.rounds[round].samples) {
        records.rows.push_back({count(run_schema), run.suite_name, row.case_name,
                                row.variant.label(), row.algorithm(), count(row.variant.threads),
                                count(round + 1), count(++number), sample.calls, sample.wall_s,
                                sample.cpu_s, cell_of(sample.transfer_s), cell_of(sample.kernel_s),
                                cell_of(sample.score), cell_of(sample.allocation_s),
                                processor_kind(row), row.variant.setting});
      }
    }
  }
  return records;
}

Records instances_table(const Run& run) {
  Records records{
      {"schema", "suite", "case", "backend", "algorithm", "threads", "instance", "answer",
       "expected", "published_best", "work", "seconds", "setting", "published", "runs_on"},
      {}};
  for (const Row& row : run.rows) {
    if (row.status != Status::ok) continue;
    const std::vector<Instance>& instances = row.outcome.instances;
    for (std::size_t i = 0; i < instances.size(); ++i) {
      const Instance& instance = instances[i];
      std::vector<std::string> published;
      published.reserve(instance.published.size());
      for (const auto& [source, value] : instance.published)
        published.push_back(fmt::format("{}={}", source, value));
      records.rows.push_back(
          {count(run_schema), run.suite_name, row.case_name, row.variant.label(), row.algorithm(),
           count(row.variant.threads), count(i + 1), instance.answer, instance.expected,
           cell_of(published_best(row, instance)), cell_of(instance.work),
           cell_of(instances.size() == 1 ? summarise(row.rounds).median_s : instance.seconds),
           row.variant.setting, join(published, ";"), processor_kind(row)});
    }
  }
  return records;
}

}  // namespace puzzlebench::bench
