#include "bench/analysis/compare.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "bench/statistics/estimate.hpp"

namespace puzzlebench::bench {
namespace {

void add_once(std::vector<std::string>& notes, const std::string& note) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(note);
}

std::string hardware_of(const Row& row) {
  const int cores = row.machine.cores;
  return row.machine.cpu_model + (cores > 0 ? fmt::format(" with {} cores", cores) : "");
}

void note_sides(const Row& a, const Row& b, std::vector<std::string>& notes) {
  const auto note = [&](const char* what, const std::string& first, const std::string& second) {
    if (to_lower(first) != to_lower(second))
      add_once(notes, fmt::format("the {} differ: {} against {}", what, first, second));
  };
  note("machines", hardware_of(a), hardware_of(b));
  if (a.gpu && b.gpu) note("GPUs", a.gpu->model, b.gpu->model);
  if (a.variant.setting == b.variant.setting && a.variant.label() == b.variant.label())
    note("instruction sets", a.machine.instruction_set, b.machine.instruction_set);
  note("compilers", a.machine.compiler, b.machine.compiler);
  note("build flags", a.machine.flags, b.machine.flags);
}

void check_answers(ComparedPair& pair, const Row& a, const Row& b) {
  const bool is_exact = !a.outcome.digest.empty() && !b.outcome.digest.empty();
  const std::string answers =
      fmt::format("the answers differ: {} against {}", a.outcome.answer, b.outcome.answer);
  if (is_exact && a.outcome.digest != b.outcome.digest) {
    // In a game with a score, another legal answer is no fault unless it is a worse one.
    pair.is_broken = round_scores(a).empty() || round_scores(b).empty() ||
                     round_scores(b)[0] < round_scores(a)[0];
    if (pair.is_broken || a.outcome.answer != b.outcome.answer) pair.notes.push_back(answers);
  } else if (pair.measure == Measure::time && a.outcome.answer != b.outcome.answer) {
    pair.notes.push_back(answers);
  }
}

/// Adds notes on what the two rows do not share. Returns whether their figures compare all the
/// same.
bool check_likeness(ComparedPair& pair, const Row& a, const Row& b) {
  const auto refuse = [&](const std::string& note) {
    pair.notes.push_back(note);
    return false;
  };
  if (a.status != Status::ok || b.status != Status::ok) {
    pair.is_broken = b.status != Status::ok && b.status != Status::skipped &&
                     (a.status == Status::ok || b.status == Status::wrong);
    const Row& failed = b.status != Status::ok ? b : a;
    return refuse(fmt::format("{}: {}: {}", &failed == &a ? "A" : "B", status_names[failed.status],
                              failed.reason));
  }
  const bool are_both_digested = !a.input_digest.empty() && !b.input_digest.empty();
  if (are_both_digested ? a.input_digest != b.input_digest : a.dataset != b.dataset)
    return refuse("the inputs differ");
  if (a.variant.timing != b.variant.timing)
    return refuse(fmt::format("A timed a {} and B a {}", timed_names[a.variant.timing],
                              timed_names[b.variant.timing]));

  check_answers(pair, a, b);
  if (a.is_simulated() || b.is_simulated())
    return refuse(fmt::format("{} ran on a simulator, whose times mean nothing",
                              b.is_simulated() ? "B" : "A"));
  if (!a.outcome.tables.empty() && !b.outcome.tables.empty() &&
      a.outcome.tables != b.outcome.tables)
    pair.notes.push_back(
        fmt::format("the tables differ: {} against {}", a.outcome.tables, b.outcome.tables));
  if (a.variant.label() == b.variant.label()) {
    if (a.variant.threads != b.variant.threads)
      pair.notes.push_back(
          fmt::format("the threads differ: {} against {}", a.variant.threads, b.variant.threads));
    if (a.algorithm() != b.algorithm() && a.variant.setting == b.variant.setting)
      pair.notes.push_back(
          fmt::format("the algorithms differ: {} against {}", a.algorithm(), b.algorithm()));
  }
  return !pair.is_broken;
}

Estimate difference(const std::vector<double>& first, const std::vector<double>& second,
                    bool is_interleaved) {
  if (!is_interleaved)
    return unpaired_difference(first, second, drift_in(first) + drift_in(second));
  return std::min(first.size(), second.size()) > 1 ? paired_difference(first, second)
                                                   : unpaired_difference(first, second);
}

/// Puts scores on a scale on which their ratio is above zero, and grows with B's. A score below
/// zero, such as minus the cells left, counts as a cost, so that the ratio of two is A's cost over
/// B's.
double as_magnitude(double score) { return score < 0 ? 1 / (1 - score) : std::max(score, 1.0); }

double mean_score(const Row& row) { return mean_score_of(row).value_or(0); }

bool have_scores(const RowPair& rows) {
  return !round_scores(*rows.a).empty() && !round_scores(*rows.b).empty();
}

/// For times it is the logarithm of A's over B's, and for scores B's less A's.
Estimate estimate_of(const ComparedPair& pair, Measure measure) {
  const auto [a, b] = pair.rows;
  return measure == Measure::time
             ? difference(log_medians(a->rounds), log_medians(b->rounds), pair.is_interleaved)
             : difference(round_scores(*b), round_scores(*a), pair.is_interleaved);
}

/// `score_of_a` is given for an estimate of scores.
Ratio ratio_of(const Estimate& estimate, std::optional<double> score_of_a, double confidence,
               double threshold) {
  const auto as_ratio = [&](double x) {
    return score_of_a ? as_magnitude(*score_of_a + x) / as_magnitude(*score_of_a) : std::exp(x);
  };
  const double half_width = estimate.half_width(confidence);
  const Interval interval{as_ratio(estimate.value - half_width),
                          as_ratio(estimate.value + half_width)};
  Ratio ratio{as_ratio(estimate.value), std::nullopt, Verdict::inconclusive};
  if (!std::isfinite(interval.high)) return ratio;
  ratio.interval = interval;
  ratio.verdict = verdict_of(interval, threshold);
  return ratio;
}

/// Where the measure is time and the answers have scores, a worse answer is never faster.
void weigh_scores(ComparedPair& pair, Ratio& ratio, double confidence, double threshold) {
  const double a = mean_score(*pair.rows.a);
  const double b = mean_score(*pair.rows.b);
  if (a == b) return;
  const bool is_quicker = ratio.value > 1;
  pair.notes.push_back(fmt::format("{}B takes {} time and scores {}: {:.6g} against A's {:.6g}",
                                   is_quicker == (b > a) ? "" : "time and score disagree: ",
                                   is_quicker ? "less" : "more", b > a ? "better" : "worse", b, a));
  if (b > a) return;
  if (ratio_of(estimate_of(pair, Measure::score), a, confidence, threshold).verdict ==
      Verdict::slower) {
    ratio.verdict = Verdict::slower;
    pair.has_worse_score = true;
  } else if (ratio.verdict == Verdict::faster) {
    ratio.verdict = Verdict::inconclusive;
  }
}

/// Returns the estimate of times, unless the measure is the score or the gain came with a worse
/// answer.
std::optional<Estimate> give_verdict(ComparedPair& pair, double confidence, double threshold) {
  const Estimate estimate = estimate_of(pair, pair.measure);
  const bool is_by_score = pair.measure == Measure::score;
  Ratio& ratio = pair.ratio.emplace(
      ratio_of(estimate, is_by_score ? std::optional(mean_score(*pair.rows.a)) : std::nullopt,
               confidence, threshold));
  if (!is_by_score && have_scores(pair.rows)) weigh_scores(pair, ratio, confidence, threshold);
  if (is_by_score && mean_score(*pair.rows.a) * mean_score(*pair.rows.b) < 0)
    pair.notes.emplace_back("the scores differ in sign, so their ratio shows only which is better");
  if (estimate.freedom == 0)
    pair.notes.emplace_back("one round each gives no interval; raise --budget");
  const bool scores_less =
      have_scores(pair.rows) && mean_score(*pair.rows.b) < mean_score(*pair.rows.a);
  return is_by_score || (scores_less && estimate.value > 0) ? std::nullopt
                                                            : std::optional(estimate);
}

}  // namespace

Verdict verdict_of(const Interval& interval, double threshold) {
  const double least = 1 / (1 + threshold);
  const double most = 1 + threshold;
  if (interval.low > most) return Verdict::faster;
  if (interval.high < least) return Verdict::slower;
  return interval.low >= least && interval.high <= most ? Verdict::same : Verdict::inconclusive;
}

Comparison compare(const std::vector<RowPair>& pairs, bool is_one_run, double threshold) {
  Comparison comparison;
  std::vector<std::size_t> comparable;
  for (const auto [a, b] : pairs) {
    ComparedPair& pair = comparison.pairs.emplace_back();
    pair.rows = {a, b};
    if (a == nullptr || b == nullptr) {
      pair.notes.push_back(fmt::format("only in {}", a == nullptr ? "B" : "A"));
      continue;
    }
    if (a->outcome.uses_its_time && have_scores(pair.rows)) pair.measure = Measure::score;
    pair.is_interleaved = is_one_run && a->machine.started_at == b->machine.started_at;
    note_sides(*a, *b, comparison.notes);
    if (!check_likeness(pair, *a, *b)) continue;
    comparable.push_back(comparison.pairs.size() - 1);
    if (!pair.is_interleaved) {
      add_once(comparison.notes,
               "A and B were not interleaved, so their verdicts are uncalibrated: a drift in the "
               "machine's speed can pass for a "
               "difference; `run --against` cancels it");
    }
  }

  const double confidence = 1 - ((1 - usual_confidence) /
                                 static_cast<double>(std::max<std::size_t>(1, comparable.size())));
  std::vector<Estimate> times;
  for (const std::size_t i : comparable) {
    ComparedPair& pair = comparison.pairs[i];
    if (const auto time = give_verdict(pair, confidence, threshold)) times.push_back(*time);
  }
  if (!times.empty())
    comparison.geometric_mean = ratio_of(mean_of(times), std::nullopt, usual_confidence, threshold);
  return comparison;
}

}  // namespace puzzlebench::bench
