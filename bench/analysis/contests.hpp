// Who leads in each case, and where in a series of sizes the lead changes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/analysis/compare.hpp"
#include "bench/analysis/shown_row.hpp"
#include "bench/render/chart.hpp"

namespace puzzlebench::bench::detail {

/// A back end and its setting, on any number of threads.
[[nodiscard]] std::string contestant_of(const ShownRow& shown);

/// `leader` as B, and `rival` as A.
[[nodiscard]] ComparedPair margin_of(const ShownRow& leader, const ShownRow& rival);

/// One case, in which at least two contestants can be compared.
struct Contest {
  /// Each contestant's best row: the highest score first, and then the least time.
  ShownRows ranked;
  /// The first against the second.
  ComparedPair margin;

  [[nodiscard]] bool has_winner() const { return margin.verdict() == Verdict::faster; }
};

/// A simulator's rows take no part.
[[nodiscard]] std::vector<Contest> contests_in(const ShownRows& rows);

/// The row's series, if that is one of time against size.
[[nodiscard]] std::string series_by_size(const ShownRow& shown);

/// A case's own size, or else the most work that any of its rows in `series` did.
[[nodiscard]] double size_of(const Row& row, const ShownRows& series);

/// The x from which `challenger` stays below `holder`, interpolated on logarithmic axes. It is 0 if
/// it is below at every x that they share, and nothing if it is not below at the last.
[[nodiscard]] std::optional<double> crossover(const Curve& holder, const Curve& challenger);

struct Lead {
  std::string words;  ///< A sentence, without its full stop.
  bool changes = false;
  std::optional<double> size;  ///< At which it changes, interpolated.
};

/// Each change of the lead as the size grows, or else who keeps it. That is over all the rows of
/// one series, and then within each back end that has several settings.
[[nodiscard]] std::vector<Lead> leads_in(const ShownRows& series);

}  // namespace puzzlebench::bench::detail
