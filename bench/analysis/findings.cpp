#include "bench/analysis/findings.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <fmt/format.h>

#include "bench/analysis/contests.hpp"
#include "bench/analysis/wording.hpp"
#include "bench/common/sort_stably.hpp"

namespace puzzlebench::bench {
namespace detail {
namespace {

/// `a`, `a and b`, or `a, b and c`.
std::string listed(std::vector<std::string> items) {
  if (items.size() < 2) return join(items);
  const std::string last = items.back();
  items.pop_back();
  return join(items) + " and " + last;
}

std::string wins_in_words(const std::vector<Contest>& contests) {
  std::map<std::string, std::size_t> wins;
  std::size_t undecided = 0;
  for (const Contest& contest : contests)
    ++(contest.has_winner() ? wins[contestant_of(contest.ranked[0])] : undecided);
  if (wins.empty()) return "there is no clear winner";
  if (contests.size() == 1) return wins.begin()->first + " wins";
  if (wins.begin()->second == contests.size())
    return fmt::format("{} wins all {} cases", wins.begin()->first, contests.size());

  std::vector<std::pair<std::string, std::size_t>> ranked(wins.begin(), wins.end());
  sort_stably(ranked, std::greater{}, [](const auto& one) { return one.second; });
  std::vector<std::string> parts;
  parts.reserve(ranked.size() + 1);
  for (const auto& [contestant, count] : ranked)
    parts.push_back(fmt::format("{} wins {}", contestant, count));
  parts[0] += fmt::format(" of {} cases", contests.size());
  if (undecided > 0)
    parts.push_back(
        fmt::format("{} {} no clear winner", undecided, undecided == 1 ? "has" : "have"));
  return listed(parts);
}

std::string margin_in_words(const ShownRow& leader, const ShownRow& rival) {
  const ComparedPair pair = margin_of(leader, rival);
  const Ratio ratio = pair.ratio.value_or(Ratio{});
  const std::string interval =
      fmt::format("{}{}", ratio.interval ? "95% interval " + format_interval(ratio) : "no interval",
                  pair.is_interleaved ? "" : ", uncalibrated");
  const std::string times = format_times(ratio.value);
  if (mean_score_of(*leader.row) == mean_score_of(*rival.row) && pair.measure == Measure::time)
    return fmt::format("is {} as fast as {} ({})", times, rival.label, interval);
  const std::string scores =
      fmt::format("scores {:.0f} to {}'s {:.0f}", mean_score_of(*leader.row).value_or(0),
                  rival.label, mean_score_of(*rival.row).value_or(0));
  return fmt::format("{}, which is {} as {} ({})", scores, times,
                     pair.measure == Measure::score ? "good" : "fast", interval);
}

/// The margins are over the runner-up, and over the best other back end if that is not it.
std::string verdict_on(const std::string& workload, const std::vector<Contest>& contests) {
  const Contest& hardest = *std::ranges::max_element(contests, {}, [](const Contest& contest) {
    // The leader's time alone may not grow with the size.
    return contest.ranked[0].figures.summary.median_s * contest.ranked[1].figures.summary.median_s;
  });
  const ShownRow& leader = hardest.ranked[0];
  std::vector<std::string> margins{margin_in_words(leader, hardest.ranked[1])};
  const auto other = std::ranges::find_if(hardest.ranked, [&](const ShownRow& shown) {
    return shown.row->variant.label() != leader.row->variant.label();
  });
  if (other != hardest.ranked.end() && other != hardest.ranked.begin() + 1)
    margins.push_back(margin_in_words(leader, *other));
  return fmt::format("{}: {}. On {}{}, {} {}.", workload, wins_in_words(contests),
                     leader.row->case_name, contests.size() > 1 ? ", the hardest" : "",
                     leader.label, join(margins, ", and "));
}

std::string leads_in_words(const ShownRows& rows) {
  std::string text;
  for (const auto& [name, series] : grouped(rows, series_by_size)) {
    std::vector<std::string> leads;
    for (const Lead& lead : leads_in(series)) leads.push_back(lead.words);
    if (!leads.empty()) text += fmt::format(" In {}, {}.", name, join(leads, "; "));
  }
  return text;
}

/// Whether the row is one of several that try a device's sizes.
bool tries_a_size(const ShownRow& shown) {
  return shown.row->variant.setting.find('=') != std::string::npos;
}

/// For each case and back end, the best of the sizes that were tried.
std::vector<std::string> best_sizes_in(ShownRows rows) {
  std::erase_if(rows, std::not_fn(tries_a_size));
  std::vector<std::string> sentences;
  const auto backend_of = [](const ShownRow& shown) {
    return shown.prefix + shown.row->variant.label();
  };
  for (auto& [backend, own] : grouped(rows, backend_of)) {
    for (ShownRow& shown : own) shown.label = shown.row->variant.setting;
    for (const Contest& contest : contests_in(own)) {
      const ShownRow& best = contest.ranked[0];
      sentences.push_back(fmt::format("{} on {}: the best is {}{}. It {}.", best.row->case_name,
                                      backend, best.label,
                                      contest.has_winner() ? "" : ", with no clear lead",
                                      margin_in_words(best, contest.ranked[1])));
    }
  }
  return sentences;
}

/// What a back end has no timing for. Nothing if it has one for every case that it was given.
std::optional<std::string> absence_of(const std::vector<const Row*>& rows) {
  std::set<std::string> cases;
  std::set<std::string> missed;
  std::set<std::string> statuses;
  std::set<std::string> reasons;
  for (const Row* row : rows) {
    cases.insert(row->case_name);
    if (row->status == Status::ok) continue;
    missed.insert(row->case_name);
    statuses.insert(status_names[row->status]);
    reasons.insert(row->reason);
  }
  if (missed.empty()) return std::nullopt;
  std::string where = fmt::format("{} of {} cases", missed.size(), cases.size());
  if (missed.size() == cases.size()) where = "any case";
  if (missed.size() == 1) where = *missed.begin();
  const bool has_one_reason = reasons.size() == 1 && missed.size() == cases.size();
  return fmt::format("for {} ({}{})", where, join({statuses.begin(), statuses.end()}),
                     has_one_reason ? ": " + *reasons.begin() : "");
}

/// A sweep of sizes would give a name for every value.
std::string name_without_sizes(const Variant& variant) {
  return variant.setting.find('=') != std::string::npos ? variant.label()
                                                        : with_setting(variant.label(), variant);
}

std::string what_was_not_run(const std::vector<NamedRun>& runs, const ShownRows& timed) {
  std::map<std::string, std::vector<const Row*>> by_contestant;
  for (const NamedRun& named : runs) {
    for (const Row& row : named.run.rows)
      by_contestant[prefix_for(named, runs) + name_without_sizes(row.variant)].push_back(&row);
  }
  std::map<std::string, std::vector<std::string>> names_by_absence;
  for (const auto& [name, rows] : by_contestant) {
    if (const auto absence = absence_of(rows)) names_by_absence[*absence].push_back(name);
  }
  std::vector<std::string> absences;
  absences.reserve(names_by_absence.size());
  for (const auto& [absence, names] : names_by_absence)
    absences.push_back(listed(names) + ' ' + absence);
  std::vector<std::string> sentences;
  if (!absences.empty()) sentences.push_back(fmt::format("Not timed: {}.", join(absences, "; ")));
  if (std::ranges::none_of(
          timed, [](const ShownRow& one) { return one.row->gpu && !one.row->is_simulated(); }))
    sentences.emplace_back("Nothing was timed on a GPU.");
  return join(sentences, " ");
}

}  // namespace
}  // namespace detail

std::vector<std::string> findings_of(const std::vector<NamedRun>& runs) {
  const detail::ShownRows timed = detail::timed_rows(runs);
  std::vector<std::string> findings = detail::best_sizes_in(timed);
  std::vector<std::string> uncontested;
  for (const auto& [workload, rows] : grouped(timed, detail::workload_name)) {
    const bool has_one_backend =
        std::ranges::all_of(rows, [&first = rows[0]](const detail::ShownRow& shown) {
          return shown.row->variant.label() == first.row->variant.label();
        });
    if (has_one_backend && std::ranges::all_of(rows, detail::tries_a_size)) continue;
    const std::vector<detail::Contest> contests = contests_in(rows);
    if (contests.empty()) {
      uncontested.push_back(workload);
    } else {
      findings.push_back(detail::verdict_on(workload, contests) + detail::leads_in_words(rows));
    }
  }
  if (!uncontested.empty())
    findings.push_back(
        fmt::format("No two back ends could be compared on {}.", detail::listed(uncontested)));
  if (const std::string absent = detail::what_was_not_run(runs, timed); !absent.empty())
    findings.push_back(absent);
  return findings;
}

}  // namespace puzzlebench::bench
