#include "bench/report/read_run.hpp"

#include <map>
#include <tuple>

#include <fmt/format.h>

#include "bench/report/figures.hpp"
#include "bench/report/tables.hpp"
#include "bench/run/run_folder.hpp"
#include "cpu/common/csv.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::bench {
namespace {

using CsvRecord = CsvTable::Record;
using RowKey = std::tuple<std::string, std::string, std::string, int, std::string>;

constexpr std::size_t max_csv_bytes = std::size_t{128} << 20U;

template <class Enum, std::size_t Count>
Enum name_in(const CsvRecord& record, const std::string& column, const Names<Enum, Count>& names,
             Enum usual) {
  try {
    return record.text(column).empty() ? usual : names.parse(record.text(column));
  } catch (const InputError& error) {
    throw record.error(error.what());
  }
}

RowKey key_in(const CsvRecord& record) {
  if (const std::uint64_t schema = record.count("schema").value_or(1); schema > run_schema)
    throw record.error(why_unreadable(static_cast<std::int64_t>(schema)));
  const std::uint64_t threads = record.count("threads").value_or(0);
  if (threads < 1 || threads > max_threads)
    throw record.error("the row has no usable thread count");
  return {record.text("case"), Variant::with_label(record.text("backend")).label(),
          to_lower(record.text("algorithm")), threads, to_lower(record.text("setting"))};
}

std::string digest_in(const CsvRecord& record, const std::string& column) {
  const std::string digest = to_lower(record.text(column));
  return digest.substr(digest.starts_with(digest_mark) ? digest_mark.size() : 0);
}

Machine machine_in(const CsvRecord& record) {
  Machine machine;
  machine.cpu_model = record.text("cpu_model");
  machine.cores =
      static_cast<int>(std::min<std::uint64_t>(record.count("cores").value_or(0), INT32_MAX));
  machine.memory_bytes = record.count("memory_bytes").value_or(0);
  machine.instruction_set = record.text("instruction_set");
  machine.system = record.text("system");
  machine.commit = record.text("commit");
  machine.compiler = record.text("compiler");
  machine.build_type = record.text("build_type");
  machine.flags = record.text("flags");
  machine.started_at = record.text("started_at");
  return machine;
}

std::optional<double> positive(const CsvRecord& record, const std::string& column) {
  constexpr double widest = 1e30;
  const auto value = record.real(column);
  if (value && (*value < 1 / widest || *value > widest))
    throw record.error(fmt::format("{} is {}, which cannot be; was it rounded?", column, *value));
  return value;
}

std::optional<bool> flag_in(const CsvRecord& record, const std::string& column) {
  const std::string word = to_lower(record.text(column));
  return word.empty() ? std::nullopt : std::optional(word == "true");
}

Profile profile_in(const CsvRecord& record) {
  return {.bytes_moved = positive(record, "bytes_moved"),
          .working_set_bytes = positive(record, "working_set_bytes"),
          .bandwidth = positive(record, "bandwidth_bytes_per_s"),
          .cache_bytes = record.real("cache_bytes"),
          .instructions = record.real("instructions"),
          .cycles = record.real("cycles"),
          .cache_misses = record.real("cache_misses"),
          .energy_j = record.real("energy_j"),
          .throttled = flag_in(record, "throttled"),
          .not_measured = record.text("not_measured"),
          .gpu_clock_hz = record.real("gpu_clock_hz"),
          .gpu_power_limit_w = record.real("gpu_power_limit_w"),
          .gpu_temperature_c = record.real("gpu_temperature_c"),
          .gpu_shared = flag_in(record, "gpu_shared"),
          .launches = record.real("launches"),
          .host_waits = record.real("host_waits")};
}

Instance instance_in(const CsvRecord& record) {
  Instance instance{record.text("answer"), record.text("expected"), record.count("work"),
                    positive(record, "seconds")};
  const std::string published = record.text("published");
  for (const std::string_view entry : split(published, ';')) {
    const std::size_t equals = entry.rfind('=');
    if (equals == std::string_view::npos) continue;
    if (const auto value = to_real(entry.substr(equals + 1)))
      instance.published.push_back({std::string(entry.substr(0, equals)), *value});
  }
  return instance;
}

Row row_in(const CsvRecord& record) {
  Row row;
  row.variant = Variant::with_label(record.text("backend"));
  std::tie(row.case_name, std::ignore, row.variant.algorithm, row.variant.threads,
           row.variant.setting) = key_in(record);
  row.variant.timing = name_in(record, "timing", timed_names, Timed::call);
  row.input_digest = digest_in(record, "input_digest");
  row.game = record.text("game");
  row.workload = record.text("workload");
  row.profile = profile_in(record);
  row.dataset = name_in(record, "dataset", dataset_names, Dataset::user);
  row.work_unit = record.text("work_unit");
  row.target_s = positive(record, "target_s");
  row.target_source = record.text("target_source");
  row.note = record.text("note");
  row.problem = record.text("problem");
  row.series = record.text("series");
  row.size = positive(record, "size");
  row.status = name_in(record, "status", status_names, Status::failed);
  row.reason = record.text("reason");
  row.outcome.answer = record.text("answer");
  row.outcome.digest = digest_in(record, "answer_digest");
  row.outcome.verified_by = name_in(record, "verified_by", verified_by_names, VerifiedBy::none);
  row.outcome.tables = record.text("tables");
  row.outcome.work = record.count("work").value_or(0);
  row.outcome.uses_its_time =
      name_in(record, "measure", measure_names, Measure::time) == Measure::score;
  row.machine = machine_in(record);
  if (const std::string model = record.text("gpu_model"); !model.empty())
    row.gpu = {model, record.text("gpu_driver"), record.count("gpu_memory_bytes").value_or(0)};
  return row;
}

/// By row, and then by round. A spreadsheet may have sorted them in any way.
std::map<RowKey, std::map<std::uint64_t, Round>> rounds_in(const TextFile& file) {
  std::map<RowKey, std::map<std::uint64_t, Round>> rounds;
  const CsvTable table(file, {"case", "backend", "algorithm", "threads", "round", "time_s"});
  for (const CsvRecord& record : table.records()) {
    const auto round = record.count("round");
    const auto seconds = positive(record, "time_s");
    if (!round || !seconds) throw record.error("the sample lacks its round or its time");
    rounds[key_in(record)][*round].samples.push_back(
        {record.count("calls").value_or(1), *seconds, record.real("cpu_s").value_or(0),
         record.real("transfer_s"), record.real("kernel_s"), record.real("score"),
         record.real("allocation_s")});
  }
  return rounds;
}

}  // namespace

Run run_from_csv(const TextFile& summary, const TextFile& samples) {
  const CsvTable table(summary, {"case", "backend", "algorithm", "threads", "status"});
  if (table.records().empty()) throw summary.error("the run has no rows");
  auto rounds = rounds_in(samples);
  std::map<RowKey, int> lines;
  Run run;
  for (const CsvRecord& record : table.records()) {
    if (const auto [earlier, is_new] = lines.emplace(key_in(record), record.line()); !is_new)
      throw record.error(fmt::format("line {} has the same case, back end, algorithm and threads",
                                     earlier->second));
    Row& row = run.rows.emplace_back(row_in(record));
    if (row.status != Status::ok) continue;
    std::uint64_t count = 0;
    for (auto& [number, round] : rounds[key_in(record)]) {
      count += round.samples.size();
      row.rounds.push_back({record.real("setup_s").value_or(0),
                            record.count("peak_rss_bytes").value_or(0), std::move(round.samples),
                            record.real("context_s")});
    }
    if (count == 0 || count != record.count("samples").value_or(count))
      throw record.error(fmt::format("{} has {} samples of this row, and should have {}",
                                     samples.name(), count, record.count("samples").value_or(1)));
  }
  const CsvRecord& first = table.records()[0];
  run.suite_name = first.text("suite");
  run.machine = run.rows.back().machine;
  return run;
}

void add_instances(Run& run, const TextFile& file) {
  const CsvTable table(file, {"case", "backend", "algorithm", "threads", "instance"});
  std::map<RowKey, std::map<std::uint64_t, Instance>> found;
  for (const CsvRecord& record : table.records())
    found[key_in(record)][record.count("instance").value_or(0)] = instance_in(record);
  for (Row& row : run.rows) {
    const Variant& variant = row.variant;
    auto& numbered = found[{row.case_name, variant.label(), variant.algorithm, variant.threads,
                            variant.setting}];
    if (numbered.empty()) continue;
    if (numbered.begin()->first != 1 || numbered.rbegin()->first != numbered.size())
      throw file.error(fmt::format("some instances of {} are missing", quote(row.case_name)));
    for (auto& [number, instance] : numbered) row.outcome.instances.push_back(std::move(instance));
  }
}

Run read_run(const std::filesystem::path& path) {
  std::error_code ignored;
  const bool is_file = is_regular_file(path, ignored);
  const std::filesystem::path folder = is_file ? path.parent_path() : path;
  const std::filesystem::path summary = is_file ? path : folder / "summary.csv";
  if (!exists(summary, ignored)) {
    if (RunFolder::holds_run(folder)) return read_record(folder);
    throw InputError(
        fmt::format("{} is no run's folder: it has no summary.csv", printable(path.string())));
  }
  const TextFile rows = TextFile::read(summary, max_csv_bytes);
  Run run = run_from_csv(rows, TextFile::read(folder / "samples.csv", max_csv_bytes));
  // The rows stand without the other two files.
  const auto warn_if_refused = [&](const auto& read) {
    try {
      read();
    } catch (const InputError& error) {
      run.warnings.emplace_back(error.what());
    }
  };
  warn_if_refused([&] {
    if (!RunFolder::holds_run(folder)) return;
    const Run record = read_record(folder);
    run.warnings = record.warnings;
    if (!record.complete) run.warnings.emplace_back("the run is unfinished");
  });
  warn_if_refused([&] {
    if (exists(folder / "instances.csv", ignored))
      add_instances(run, TextFile::read(folder / "instances.csv", max_csv_bytes));
  });
  return run;
}

}  // namespace puzzlebench::bench
