// A GPU's energy counter moves in steps, as seldom as ten times a second. So the difference of two
// readings a second apart may be a tenth out. The power between its first and its last step is
// exact, though, as far as the times of those steps are known.
#pragma once

#include <functional>
#include <future>
#include <optional>
#include <thread>

namespace puzzlebench::bench {

class EnergySteps {
 public:
  /// Takes the readings in order.
  void add(double seconds, double joules);

  /// From the first reading to the last. Throws MeterError if it saw under two steps.
  [[nodiscard]] double joules() const;

 private:
  struct Reading {
    double seconds;
    double joules;
  };

  std::optional<Reading> first_;
  Reading last_{};
  std::optional<Reading> first_step_;
  Reading last_step_{};
};

/// Reads a counter often, on a thread of its own, from its construction until `stop`.
class EnergyWatch {
 public:
  /// With ten steps in it, this gives the energy to about 1%.
  static constexpr double least_window_s = 1;

  explicit EnergyWatch(const std::function<double()>& read_joules);

  /// Returns the energy. Throws MeterError, or whatever a reading threw.
  double stop();

 private:
  std::future<double> joules_;
  std::jthread reader_;
};

}  // namespace puzzlebench::bench
