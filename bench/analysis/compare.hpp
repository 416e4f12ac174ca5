#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/analysis/pairing.hpp"
#include "bench/results/figures.hpp"

namespace puzzlebench::bench {

/// What B is, beside A. For a score, `faster` means better.
enum class Verdict : std::uint8_t { faster, slower, same, inconclusive };

inline constexpr Names<Verdict, 4> verdict_names{"verdict",
                                                 {"faster", "slower", "same", "inconclusive"}};

/// A difference of less than this share does not matter, unless the user says otherwise.
inline constexpr double usual_threshold = 0.03;

/// What the interval of a speed-up shows.
[[nodiscard]] Verdict verdict_of(const Interval& interval, double threshold);

struct Ratio {
  double value = 1;  ///< A's time over B's, or B's score over A's, or A's cost over B's.
  std::optional<Interval> interval;
  Verdict verdict = Verdict::inconclusive;
};

struct ComparedPair {
  RowPair rows;
  Measure measure = Measure::time;
  bool is_interleaved = false;
  /// Nothing if the two do not compare. The notes then say why.
  std::optional<Ratio> ratio;
  /// Whether B failed where A did not, or gave another answer to a question that has only one.
  bool is_broken = false;
  std::vector<std::string> notes;
  /// Whether the verdict is `slower` for B's score, though the measure is time.
  bool has_worse_score = false;

  [[nodiscard]] const Row& row() const { return rows.b != nullptr ? *rows.b : *rows.a; }
  [[nodiscard]] Verdict verdict() const { return ratio ? ratio->verdict : Verdict::inconclusive; }
};

struct Comparison {
  std::vector<ComparedPair> pairs;
  std::optional<Ratio> geometric_mean;  ///< Of the ratios of times.
  std::vector<std::string> notes;       ///< On the two sides as a whole.
};

/// The intervals hold together with 95% confidence, however many there are (Bonferroni).
/// `is_one_run` says whether both sides are from the same run, and so may have been interleaved.
[[nodiscard]] Comparison compare(const std::vector<RowPair>& pairs, bool is_one_run,
                                 double threshold = usual_threshold);

}  // namespace puzzlebench::bench
