#include "bench/meters/energy_steps.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <utility>

#include "bench/meters/profile.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::bench {

void EnergySteps::add(double seconds, double joules) {
  const Reading now{seconds, joules};
  if (first_ && joules != last_.joules) {
    last_step_ = now;
    if (!first_step_) first_step_ = now;
  }
  if (!first_) first_ = now;
  last_ = now;
}

double EnergySteps::joules() const {
  if (!first_ || !first_step_ || last_step_.joules <= first_step_->joules)
    throw MeterError("the counter did not advance");
  const double watts =
      (last_step_.joules - first_step_->joules) / (last_step_.seconds - first_step_->seconds);
  return watts * (last_.seconds - first_->seconds);
}

EnergyWatch::EnergyWatch(const std::function<double()>& read_joules) {
  std::packaged_task<double(std::stop_token)> watch(
      [read_joules, start = Clock::now()](const std::stop_token& stop) {
        constexpr std::chrono::milliseconds between_readings{5};
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any alarm;
        EnergySteps steps;
        for (bool is_last = false; !is_last;) {
          is_last = stop.stop_requested();
          steps.add(seconds_since(start), read_joules());
          alarm.wait_for(lock, stop, between_readings, [] { return false; });
        }
        return steps.joules();
      });
  joules_ = watch.get_future();
  reader_ = std::jthread(std::move(watch));
}

double EnergyWatch::stop() {
  reader_.request_stop();
  return joules_.get();
}

}  // namespace puzzlebench::bench
