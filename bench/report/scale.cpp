#include "bench/report/scale.hpp"

#include <algorithm>
#include <cmath>

namespace puzzlebench::bench::detail {
namespace {

/// The least of 1, 2 and 5 times a power of ten that is not below `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double step : {power, 2 * power, 5 * power}) {
    if (step >= least) return step;
  }
  return 10 * power;
}

}  // namespace

Scale::Scale(const std::vector<double>& values, bool is_logarithmic, int most_ticks)
    : is_logarithmic_(is_logarithmic) {
  auto [least, most] = std::ranges::minmax(values);
  double step = 0;
  if (is_logarithmic) {
    least = std::floor(std::log10(least));
    most = std::max(least + 1, std::ceil(std::log10(most)));
    step = std::ceil((most - least) / (most_ticks - 1));
  } else {
    if (most - least <= 1e-9 * std::abs(most)) most = least + std::max(1.0, std::abs(least) / 100);
    step = round_step((most - least) / (most_ticks - 1));
    least = std::floor(least / step) * step;
  }
  const int steps =
      std::clamp(static_cast<int>(std::ceil(((most - least) / step) - 1e-9)), 1, 2 * most_ticks);
  low_ = least;
  high_ = least + (steps * step);
  for (int i = 0; i <= steps; ++i)
    ticks_.push_back(is_logarithmic ? std::pow(10, low_ + (i * step)) : low_ + (i * step));
}

double Scale::operator()(double value) const {
  return std::clamp(((is_logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_), 0.0,
                    1.0);
}

}  // namespace puzzlebench::bench::detail
