#pragma once

#include <span>
#include <vector>

namespace puzzlebench::brainvita::detail {

/// A constraint has a coefficient for each variable, and last the bound on their sum.
using Constraint = std::vector<double>;

/// The variables, none below 0, that make `objective` greatest. No bound may be below 0, and the
/// constraints must enclose a finite region. The result is rounded, so the caller checks it.
[[nodiscard]] std::vector<double> maximise(std::span<const double> objective,
                                           std::vector<Constraint> constraints);

}  // namespace puzzlebench::brainvita::detail
