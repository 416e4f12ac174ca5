// The simplex method, on a dense tableau. The programs here have under 70 variables and their
// answers are checked in integers, so this serves. Debian's solvers are under the GPL, or would
// load LAPACK at the start of every timed process.
#include "cpu/brainvita/solutions/linear_program.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace puzzlebench::brainvita::detail {
namespace {

/// Swaps the variable of a column with that of a row.
void pivot(std::vector<Constraint>& tableau, Constraint& chosen, std::size_t column) {
  const double scale = 1 / std::exchange(chosen[column], 1);
  for (double& entry : chosen) entry *= scale;
  for (Constraint& row : tableau) {
    if (&row == &chosen || row[column] == 0) continue;
    const double factor = std::exchange(row[column], 0);
    for (std::size_t i = 0; i < row.size(); ++i) row[i] -= factor * chosen[i];
  }
}

}  // namespace

std::vector<double> maximise(std::span<const double> objective,
                             std::vector<Constraint> constraints) {
  constexpr double tolerance = 1e-9;
  constexpr int most_pivots = 2000;  // This ends any cycle.
  const std::size_t variables = objective.size();
  const std::size_t rows = constraints.size();
  std::vector<Constraint> tableau = std::move(constraints);
  Constraint& gains = tableau.emplace_back(objective.begin(), objective.end());
  gains.push_back(0);
  // The variable of each column, and then that of each row.
  std::vector<std::size_t> names(variables + rows);
  std::iota(names.begin(), names.end(), 0);

  for (int count = 0; count < most_pivots; ++count) {
    const std::size_t column = std::max_element(gains.begin(), gains.end() - 1) - gains.begin();
    const auto ratio = [&](std::size_t row) { return tableau[row].back() / tableau[row][column]; };
    std::size_t tightest = rows;
    for (std::size_t row = 0; row < rows; ++row) {
      if (tableau[row][column] > tolerance && (tightest == rows || ratio(row) < ratio(tightest)))
        tightest = row;
    }
    if (gains[column] < tolerance || tightest == rows) break;
    pivot(tableau, tableau[tightest], column);
    std::swap(names[column], names[variables + tightest]);
  }
  std::vector<double> values(variables + rows);
  for (std::size_t row = 0; row < rows; ++row) values[names[variables + row]] = tableau[row].back();
  values.resize(variables);
  return values;
}

}  // namespace puzzlebench::brainvita::detail
