#include "cli/solver_host.hpp"

#include <algorithm>
#include <utility>

#include "bench/games/tuning.hpp"
#include "cli/output.hpp"
#include "cpu/common/open_device.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::cli {

SolverHost::SolverHost(const Arguments& options, const std::vector<bench::AddedBackend>& added)
    : time_limit_s(options.seconds("time-limit")), options_(options) {
  const std::string backend = options.text("backend").value_or("");
  if (std::ranges::count(added, backend, &bench::AddedBackend::name) > 0) {
    variant.added_backend = backend;
  } else {
    variant.backend = backend_names.parse(backend);
  }
  variant.algorithm = to_lower(options.text("algorithm").value_or(""));
  if (const auto set = options.text("instruction-set")) {
    variant.instruction_set = instruction_set_names.parse(*set);
    require_instruction_set(*variant.instruction_set);
  }
  variant.threads = options.has("threads") ? options.count<int>("threads") : hardware_threads();

  console.flush = [this] {
    bar_.erase();
    print(std::exchange(unsent_, ""));
  };
  console.print = [this](std::string_view text) {
    constexpr std::size_t piece_bytes = 65536;
    if (unsent_.append(text).size() >= piece_bytes) console.flush();
  };
  console.warn = [this](std::string_view warning) {
    console.flush();
    if (std::exchange(last_warning_, warning) != warning) print_message(warning);
  };
  console.show_progress = [this](double fraction, std::string_view label) {
    bar_.show(fraction, label);
  };
  console.takes_colour = output_takes_colour();
}

void SolverHost::run(bench::Timing& timing, const std::function<void(const Control&)>& solve) {
  Control control;
  control.memory_limit = options_.has("memory-limit") ? options_.bytes("memory-limit").value_or(0)
                                                      : usual_memory_limit(variant.backend);
  control.instruction_set = variant.instruction_set.value_or(control.instruction_set);
  control.on_progress = [this](double fraction) {
    fraction < 1 ? bar_.show(fraction, "solving") : bar_.erase();
  };
  control.on_notice = console.warn;
  control.device = open_device(variant.backend, options_.count<int>("device"));
  if (control.device) control.device->tuning = bench::tuning_in(options_.given());
  timing.setup_seconds = seconds_since(made_);
  const auto start = Clock::now();
  if (time_limit_s) control.stop_after(*time_limit_s);
  with_threads(variant.threads, [&] { solve(control); });
  timing.seconds = seconds_since(start);
  const double allocating = control.device ? control.device->take_times().allocation_s : 0;
  timing = {timing.seconds - allocating, timing.setup_seconds + allocating};
  console.flush();
}

}  // namespace puzzlebench::cli
