#include "bench/compare/history.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "bench/report/tables.hpp"
#include "bench/report/wording.hpp"
#include "bench/sort_stably.hpp"

namespace puzzlebench::bench {
namespace {

std::string machine_of(const Row& row) {
  std::vector<std::string> parts{row.machine.cpu_model};
  if (row.machine.cores > 0) parts.push_back(fmt::format("{} cores", row.machine.cores));
  parts.push_back(row.machine.instruction_set);
  if (row.gpu) parts.push_back(row.gpu->model);
  std::erase(parts, "");
  return join(parts);
}

/// What rows must share to be on one line, besides their algorithm.
std::vector<std::string> key_of_line(const Row& row) {
  return {row.case_name,
          row.variant.label(),
          timed_names[row.variant.timing],
          std::to_string(row.variant.threads),
          to_lower(machine_of(row)),
          row.input_digest.empty() ? dataset_names[row.dataset] : row.input_digest};
}

/// A row that failed under `auto` does not say which algorithm it ran, so it may be on any one's
/// line. Two rows of one run are never on the same line.
bool continues(const HistoryLine& line, const HistoryPoint& next) {
  return std::ranges::all_of(line, [&](const HistoryPoint& point) {
    const std::string& algorithm = point.row->algorithm();
    return point.run_name != next.run_name &&
           (algorithm == next.row->algorithm() || algorithm == "auto" ||
            next.row->algorithm() == "auto");
  });
}

/// A line's intervals hold together with 95% confidence.
void judge_steps(HistoryLine& line, double threshold) {
  std::vector<RowPair> pairs;
  std::vector<HistoryPoint*> judged;
  const Row* last_timed = nullptr;
  for (HistoryPoint& point : line) {
    if (point.row->status != Status::ok) continue;
    if (last_timed != nullptr) {
      pairs.push_back({last_timed, point.row});
      judged.push_back(&point);
    }
    last_timed = point.row;
  }
  const Comparison comparison = compare(pairs, /*is_one_run=*/false, threshold);
  for (std::size_t i = 0; i < judged.size(); ++i) {
    ComparedPair& step = judged[i]->step.emplace(comparison.pairs[i]);
    const Machine& before = pairs[i].a->machine;
    const Machine& after = pairs[i].b->machine;
    if (before.compiler != after.compiler || before.flags != after.flags)
      step.notes.emplace_back("the compiler or its flags changed");
  }
}

bool has_changed(const HistoryPoint& point) {
  return point.step &&
         (point.step->verdict() == Verdict::faster || point.step->verdict() == Verdict::slower);
}

std::optional<double> speedup_at(const HistoryPoint& point) {
  if (!point.step || !point.step->ratio) return std::nullopt;
  return point.step->ratio->value;
}

std::optional<Summary> summary_at(const HistoryPoint& point) {
  if (point.row->status != Status::ok) return std::nullopt;
  return summarise(point.row->rounds);
}

std::string note_at(const HistoryPoint& point) {
  if (point.row->status != Status::ok)
    return status_names[point.row->status] + ": " + point.row->reason;
  return point.step ? join(point.step->notes, "; ") : "";
}

std::string title_of(const Row& row) {
  const bool says_algorithm = row.algorithm() == "auto" || !row.variant.setting.empty();
  return describe(row) + (says_algorithm ? "" : ", " + row.algorithm());
}

/// Nothing unless two of its runs have timings.
std::optional<Plot> plot_of(const HistoryLine& line) {
  const Row& first = *line[0].row;
  const bool is_by_score = measure_of(first) == Measure::score;
  Plot plot{title_of(first),
            {.title = "run", .is_whole = true},
            {.title = is_by_score ? "score" : "time", .is_time = !is_by_score, .includes = {0}},
            {{machine_of(first), 1, {}}},
            {},
            {},
            /*is_listed=*/false};
  for (std::size_t i = 0; i < line.size(); ++i) {
    const auto summary = summary_at(line[i]);
    if (!summary) continue;
    const Row& row = *line[i].row;
    const auto place = static_cast<double>(i + 1);
    plot.curves[0].points.push_back(
        {place, is_by_score ? mean_score_of(row).value_or(0) : summary->median_s,
         is_by_score ? std::nullopt : summary->interval, row.machine.commit});
    if (has_changed(line[i])) plot.crossings.push_back(place);
  }
  return plot.curves[0].points.size() > 1 ? std::optional(plot) : std::nullopt;
}

}  // namespace

History follow_rows(const std::vector<NamedRun>& runs, double threshold) {
  History history;
  std::map<std::vector<std::string>, std::vector<std::size_t>> lines_by_key;
  std::map<std::string, std::set<std::vector<std::string>>> keys_by_row;
  for (const auto& [name, run] : runs) {
    for (const std::string& warning : run.warnings)
      history.notes.push_back((name + ": ").append(warning));
    for (const Row& row : run.rows) {
      const HistoryPoint point{&row, name, std::nullopt};
      std::vector<std::size_t>& lines = lines_by_key[key_of_line(row)];
      auto line = std::ranges::find_if(
          lines, [&](std::size_t i) { return continues(history.lines[i], point); });
      if (line == lines.end()) {
        line = lines.insert(line, history.lines.size());
        history.lines.emplace_back();
      }
      history.lines[*line].push_back(point);
      keys_by_row[describe(row)].insert(key_of_line(row));
    }
  }
  for (const auto& [row, keys] : keys_by_row) {
    if (keys.size() > 1)
      history.notes.push_back(
          row + " ran on different machines or inputs, so each has a line of its own");
  }
  for (HistoryLine& line : history.lines) {
    sort_stably(line, std::less{},
                [](const HistoryPoint& point) { return point.row->machine.started_at; });
    judge_steps(line, threshold);
  }
  history.notes.emplace_back(
      "separate runs do not take turns, so their changes are uncalibrated: a drift in the "
      "machine's speed can pass for one; confirm it with `run --against`");
  return history;
}

Records history_table(const History& history) {
  Records records{
      {"case",     "backend",   "algorithm", "threads", "commit",       "started_at", "median_s",
       "ci_low_s", "ci_high_s", "change",    "line",    "speedup",      "calibrated", "score",
       "status",   "note",      "setting",   "machine", "input_digest", "run"},
      {}};
  std::uint64_t number = 0;
  for (const HistoryLine& line : history.lines) {
    ++number;
    for (const HistoryPoint& point : line) {
      const Row& row = *point.row;
      const auto summary = summary_at(point);
      const Summary known = summary.value_or(Summary{});
      const Verdict verdict = point.step ? point.step->verdict() : Verdict::inconclusive;
      records.rows.push_back(
          {row.case_name,
           row.variant.label(),
           row.algorithm(),
           std::int64_t{row.variant.threads},
           row.machine.commit,
           row.machine.started_at,
           summary ? Cell(summary->median_s) : Cell(),
           known.interval ? Cell(known.interval->low) : Cell(),
           known.interval ? Cell(known.interval->high) : Cell(),
           has_changed(point) ? Cell(verdict_names[verdict]) : Cell(),
           number,
           cell_of(speedup_at(point)),
           speedup_at(point) ? Cell(false) : Cell(),
           cell_of(mean_score_of(row)),
           status_names[row.status],
           note_at(point),
           row.variant.setting,
           machine_of(row),
           row.input_digest.empty() ? "" : std::string(digest_mark) + row.input_digest,
           point.run_name});
    }
  }
  return records;
}

Report report_of(const History& history) {
  Report report{"puzzlebench: history", {}, history.notes, {}};
  std::vector<Plot> plots;
  TextTable table{{"case", "back end", "algorithm", "commit", "started (UTC)", "median",
                   "95% interval", "score", "speed-up", "change", "machine", "note"},
                  {}};
  for (const HistoryLine& line : history.lines) {
    if (const auto plot = plot_of(line)) plots.push_back(*plot);
    for (const HistoryPoint& point : line) {
      const Row& row = *point.row;
      const auto summary = summary_at(point);
      const std::string change =
          point.step && has_changed(point) ? format_verdict(*point.step) : "";
      table.rows.push_back(
          {{row.case_name},
           {format_backend(row)},
           {row.algorithm()},
           {row.machine.commit},
           {row.machine.started_at},
           seconds_entry(summary ? std::optional(summary->median_s) : std::nullopt),
           {summary ? format_spread(*summary) : ""},
           {mean_score_of(row) ? format_scores(row) : ""},
           times_entry(speedup_at(point)),
           {change},
           {machine_of(row)},
           {note_at(point)}});
      if (!point.step || change.empty()) continue;
      report.findings.push_back(
          fmt::format("{}: {} from {} to {}, with a speed-up of {} ({}).", title_of(row), change,
                      point.step->rows.a->machine.commit, row.machine.commit,
                      format_times(speedup_at(point)), format_interval(point.step->ratio)));
    }
  }
  if (report.findings.empty())
    report.findings = {"No row clearly changed from one run to the next."};
  if (!plots.empty())
    report.sections.push_back({"lines",
                               "Each row, run by run",
                               {"A dashed line marks a run in which it changed."},
                               plots});
  report.sections.push_back({"runs",
                             "Every run of every row",
                             {"A speed-up is over the last run before it that had a timing."},
                             without_empty_columns(table)});
  return report;
}

}  // namespace puzzlebench::bench
