#include "cli/solver_flags.hpp"

#include <limits>

#include "cli/terminal.hpp"
#include "cpu/common/device.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {

void SolverFlags::add_to(const Command& command, const std::string& algorithm_help,
                         const std::string& time_help) {
  command.option(
      "--backend", "NAME", backend,
      has_devices ? "reference, cpu (default), thrust or cuda" : "reference or cpu (default)");
  add_device_option(command, device);
  has_algorithms = !algorithm_help.empty();
  command.option("--algorithm", "NAME", algorithm,
                 has_algorithms ? algorithm_help : "auto, which is the only one");
  command.option("--seed", "N", seed, "Seed, if the algorithm is random (default: 0)");
  add_limits_to(command, time_help);
  command.option("--format", "NAME", format, format_help);
}

void SolverFlags::add_limits_to(const Command& command, const std::string& time_help) {
  command.option("--threads", "N", threads, "Threads to use (default: every core)");
  command.option("--time-limit", "SECONDS", time_limit, time_help);
  command.option("--memory-limit", "SIZE", memory_limit, "Such as 512M (default: the free memory)");
}

std::uint64_t parse_seed(const Word& word) {
  return word ? parse_count(*word, "--seed", 0, std::numeric_limits<std::uint64_t>::max()) : 0;
}

int parse_threads(std::string_view word) {
  return static_cast<int>(parse_count(word, "--threads", 1, max_threads));
}

std::vector<Backend> parse_backends(std::string_view list) {
  std::vector<Backend> backends;
  for (const auto name : split(list, ',')) backends.push_back(backend_names.parse(name));
  return backends;
}

void add_device_option(const Command& command, Word& target) {
  command.option("--device", "N", target, "The GPU for cuda, counted from 0 (default: 0)");
}

int parse_device(const Word& word) {
  constexpr std::uint64_t last_device = 1023;
  return word ? static_cast<int>(parse_count(*word, "--device", 0, last_device)) : 0;
}

SolverSettings::SolverSettings(const SolverFlags& flags)
    : backend(flags.backend ? backend_names.parse(*flags.backend) : default_backend),
      format(parse_format(flags.format)),
      seed(parse_seed(flags.seed)),
      threads_(flags.threads ? parse_threads(*flags.threads) : hardware_threads()),
      device_(parse_device(flags.device)),
      memory_limit_(flags.memory_limit ? parse_bytes(*flags.memory_limit, "--memory-limit")
                                       : usual_memory_limit(backend)) {
  if (!flags.has_algorithms && to_lower(flags.algorithm.value_or("auto")) != "auto")
    throw InputError("this command has only the algorithm auto");
  if (flags.time_limit) time_limit_s = parse_seconds(*flags.time_limit, "--time-limit");
}

Timing SolverSettings::run(std::string_view label,
                           const std::function<void(const Control&)>& solve) const {
  ProgressBar bar;
  Control control;
  control.memory_limit = memory_limit_;
  control.on_progress = [&](double fraction) {
    fraction < 1 ? bar.show(fraction, label) : bar.erase();
  };
  control.device = open_device(backend, device_);
  const double setup_seconds = seconds_since(made_);
  const auto start = Clock::now();
  if (time_limit_s) control.stop_after(*time_limit_s);
  with_threads(threads_, [&] { solve(control); });
  const double seconds = seconds_since(start);
  const double allocating = control.device ? control.device->take_times().allocation_s : 0;
  return {seconds - allocating, setup_seconds + allocating};
}

}  // namespace puzzlebench::cli
