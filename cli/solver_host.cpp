#include "cli/solver_host.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "bench/games/tuning.hpp"
#include "bench/meters/machine.hpp"
#include "cli/output.hpp"
#include "cpu/common/available_memory.hpp"
#include "cpu/common/control_groups.hpp"
#include "cpu/common/open_device.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/common/units.hpp"

namespace puzzlebench::cli {

SolverHost::SolverHost(const Arguments& options, const std::vector<bench::AddedBackend>& added)
    : time_limit_s(options.seconds("time-limit")), options_(options) {
  std::vector<std::string> names(backend_names.words.begin(), backend_names.words.end());
  for (const bench::AddedBackend& one : added) names.push_back(one.name);
  variant = bench::backend_named(options.text("backend").value_or(""), names);
  variant.algorithm = to_lower(options.text("algorithm").value_or(""));
  if (const auto set = options.text("instruction-set")) {
    variant.instruction_set = instruction_set_names.parse(*set);
    require_instruction_set(*variant.instruction_set);
  }
  variant.threads = options.has("threads") ? options.count<int>("threads") : hardware_threads();
  if (!is_device(variant.backend)) limit_memory();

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
  console.is_terminal = output_is_terminal();
  console.takes_colour = output_takes_colour();
}

void SolverHost::limit_memory() {
  const auto given = options_.bytes("memory-limit");
  if (!given && !ControlGroups().memory_room()) return;
  const std::uint64_t limit = given ? *given : available_memory();
  memory_.emplace(limit, variant.threads);
  // The harness does its own watching, and a sanitizer's memory would count.
  if (options_.flag(bench::for_harness_flag) || !bench::is_release_build()) return;
  // A control group gives no grace.
  memory_->watch(given ? limit / 10 : 0, [limit] {
    print_message("the job needs more memory than the limit, which is " +
                  format_bytes(static_cast<double>(limit)));
    std::_Exit(static_cast<int>(ExitCode::limited));
  });
}

void SolverHost::run(bench::Timing& timing, const std::function<void(const Control&)>& solve) {
  Control control;
  control.memory_limit = options_.has("memory-limit") ? options_.bytes("memory-limit").value_or(0)
                                                      : usual_memory_limit(variant.backend);
  if (memory_) memory_->apply_to(control);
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
