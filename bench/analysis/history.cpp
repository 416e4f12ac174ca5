#include "bench/analysis/history.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "bench/analysis/wording.hpp"
#include "bench/common/sort_stably.hpp"

namespace puzzlebench::bench {
namespace {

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

}  // namespace

std::string machine_of(const Row& row) {
  std::vector<std::string> parts{row.machine.cpu_model};
  if (row.machine.cores > 0) parts.push_back(fmt::format("{} cores", row.machine.cores));
  parts.push_back(row.machine.instruction_set);
  if (row.gpu) parts.push_back(row.gpu->model);
  std::erase(parts, "");
  return join(parts);
}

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
      "separate runs are not interleaved, so their changes are uncalibrated: a drift in the "
      "machine's speed can pass for one; confirm it with `run --against`");
  return history;
}

}  // namespace puzzlebench::bench
