#include "bench/worker/worker.hpp"

#include <exception>
#include <fstream>
#include <iostream>
#include <iterator>
#include <new>
#include <optional>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>

#include "bench/meters/bandwidth.hpp"
#include "bench/meters/meters.hpp"
#include "bench/worker/calls.hpp"
#include "bench/worker/messages.hpp"
#include "bench/worker/pacing.hpp"
#include "bench/worker/process_timer.hpp"
#include "bench/worker/timing_loop.hpp"
#include "cpu/common/available_memory.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/open_device.hpp"
#include "cpu/common/thread_pool.hpp"
#include "cpu/common/units.hpp"
#include "cpu/system/descriptor.hpp"

namespace puzzlebench::bench {
namespace {

/// Quick calls are timed in batches of at least this long, so that the clocks' cost vanishes.
constexpr double least_sample_s = 0.001;
/// Every call's result is kept until it has been checked.
constexpr std::uint64_t most_calls_per_sample = 16384;
constexpr double warm_up_share = 0.25;
/// A first call this long is warm enough to time its problems by.
constexpr double warm_enough_s = 0.05;
/// Timing a problem costs under 100 ns, so at this rate it adds under a ten-thousandth.
constexpr double harmless_instances_per_s = 1000;

class Sampler {
 public:
  Sampler(const Job& job, const Games& games, Meters& meters) : job_(job), meters_(meters) {
    const Workload& workload = workload_for(games, job.spec);
    const auto opened = Clock::now();
    const StartedBackend started(workload, job);
    control_ = started.control;
    result_.gpu = started.gpu;
    if (result_.gpu) result_.round.context_s = seconds_since(opened);
    meters_.watch(result_.gpu);
    const auto start = Clock::now();
    Control setting_up = control_;
    setting_up.on_progress = [this](double /*fraction*/) { pulse_.show_progress(); };
    batch_ = ready_batch(workload, job.spec, job.variant, setting_up);
    std::ignore = take_device_times();  // Those of set-up are no call's.
    result_.round.setup_s = seconds_since(start);
    pulse_.beat();
  }

  JobResult run() {
    std::vector<Sample>& samples = result_.round.samples;
    auto start = Clock::now();
    Sample sample = job_.is_profiled ? take_observed_sample() : take_sample(1);
    const double first_s = sample.wall_s;
    const bool is_undisturbed =
        !job_.is_profiled ||
        static_cast<double>(result_.outcome.instances.size()) <= first_s * harmless_instances_per_s;
    if (job_.sampling_s == 0 || (first_s >= needs_no_warm_up_s && is_undisturbed)) {
      samples.push_back(sample);
      return finished();
    }
    while (is_too_short(sample) || seconds_since(start) < job_.sampling_s * warm_up_share) {
      sample = take_sample(is_too_short(sample) ? sample.calls * 2 : sample.calls);
    }
    if (job_.is_profiled) {
      start = Clock::now();
      if (first_s < warm_enough_s) take_observed_sample();
      if (first_s < meters_.least_window_s())
        meters_.repeat([&] { return call_unchecked(sample.calls); });
      result_.profiling_s = seconds_since(start);
    }
    for (start = Clock::now(); samples.empty() || seconds_since(start) < job_.sampling_s;) {
      samples.push_back(take_sample(sample.calls));
    }
    return finished();
  }

 private:
  JobResult finished() {
    result_.profile = meters_.finish();
    if (control_.device || last_times_.launches > 0) {
      result_.profile.launches = static_cast<double>(last_times_.launches) / last_calls_;
      result_.profile.host_waits = static_cast<double>(last_times_.host_waits) / last_calls_;
    }
    if (traffic_.moved_bytes > 0) {
      result_.profile.bytes_moved = traffic_.moved_bytes;
      result_.profile.working_set_bytes = traffic_.working_set_bytes;
    } else if (job_.is_profiled) {
      result_.profile.explain("bytes_moved", "the solver reported no traffic");
    }
    return result_;
  }

  /// One call, of which the traffic, the problems' times and the meters' readings are kept.
  Sample take_observed_sample() {
    traffic_.moved_bytes = traffic_.working_set_bytes = 0;
    control_.traffic = &traffic_;
    batch_->time_instances(true);
    const Sample sample = take_sample(1, /*is_metered=*/true);
    batch_->time_instances(false);
    control_.traffic = nullptr;
    return sample;
  }

  /// The meters must see nothing but the solver, so these calls are neither timed nor checked.
  std::uint64_t call_unchecked(std::uint64_t calls) {
    batch_->reset(calls);
    control_.stop_after(job_.time_limit_s * static_cast<double>(calls));
    for (std::uint64_t call = 0; call < calls; ++call) call_once(*batch_, control_);
    std::ignore = take_device_times();
    pulse_.beat();
    return calls;
  }

  device::Times take_device_times() {
    return control_.device ? control_.device->take_times() : batch_->take_times();
  }

  static bool is_too_short(const Sample& sample) {
    return sample.wall_s * static_cast<double>(sample.calls) < least_sample_s &&
           sample.calls < most_calls_per_sample;
  }

  Sample take_sample(std::uint64_t calls, bool is_metered = false) {
    batch_->reset(calls);
    control_.stop_after(job_.time_limit_s * static_cast<double>(calls));
    if (is_metered) meters_.start();
    Sample sample = time_calls(*batch_, calls, control_);
    if (is_metered) meters_.stop(calls);
    meters_.look_at_gpu();
    if (sample.wall_s > job_.time_limit_s) throw TimeLimitError("the call came back late");
    if (job_.variant.added_backend) check_search_time(sample.wall_s, batch_->seconds_allowed());
    pulse_.beat();
    for (std::uint64_t call = 0; call < calls; ++call) {
      accept(batch_->check(call), answer_);
      result_.outcome = answer_.value_or(Outcome());
      if (const auto score = result_.outcome.score)
        sample.score = sample.score.value_or(0) + (*score / static_cast<double>(calls));
    }
    pulse_.beat();
    last_times_ = take_device_times();
    last_calls_ = static_cast<double>(calls);
    if (result_.gpu) {
      sample.transfer_s = last_times_.transfer_s / last_calls_;
      sample.kernel_s = last_times_.kernel_s / last_calls_;
      sample.allocation_s = last_times_.allocation_s / last_calls_;
    }
    return sample;
  }

  const Job& job_;
  Meters& meters_;
  Traffic traffic_;
  Control control_;
  std::unique_ptr<Batch> batch_;
  JobResult result_;
  std::optional<Outcome> answer_;
  device::Times last_times_;  ///< Of the last sample, with its number of calls.
  double last_calls_ = 1;
  Pulse pulse_;
};

/// A case that has the option `seed` and nothing expected is solved for many seeds from that one
/// on. It stops at the first input that fails, which the runner knows by the count that passed.
void self_test(const Job& job, const Workload& workload, int& inputs_passed) {
  constexpr int seeds_per_case = 24;
  const bool has_seeds = job.spec.option("seed") && job.spec.expected.empty();
  const StartedBackend started(workload, job);
  Pulse pulse;
  Control setting_up = started.control;
  setting_up.on_progress = [&](double /*fraction*/) { pulse.show_progress(); };
  for (Case spec = job.spec; inputs_passed < (has_seeds ? seeds_per_case : 1); ++inputs_passed) {
    if (has_seeds) spec.options["seed"] = {std::to_string(job.spec.seed() + inputs_passed)};
    const auto batch = ready_batch(workload, spec, job.variant, setting_up);
    pulse.beat();
    batch->reset(1);
    batch->solve(started.control);
    Outcome found = batch->check(0);
    confirm(found, workload, spec, job.variant);
    if (found.fault) throw JobFailure(Status::wrong, *found.fault);
    if (found.is_unconfirmed() && !job.variant.is(Backend::reference))
      throw UnavailableError("nothing is expected, and the reference would take too long");
  }
}

JobResult measure(const Job& job, const Games& games, int& inputs_passed) {
  try {
    if (job.measures_bandwidth) {
      JobResult result;
      result.profile = measure_bandwidth(job.variant.backend, job.device, job.memory_limit);
      return result;
    }
    if (job.variant.instruction_set) require_instruction_set(*job.variant.instruction_set);
    if (job.is_self_test) {
      with_threads(job.variant.threads,
                   [&] { self_test(job, workload_for(games, job.spec), inputs_passed); });
      return {};
    }
    if (job.variant.timing == Timed::process)
      return time_processes(job, workload_for(games, job.spec));
    JobResult result;
    Meters meters(Counted::threads, job.is_profiled);  // It must come before the threads start.
    with_threads(job.variant.threads, [&] { result = Sampler(job, games, meters).run(); });
    // Unlike getrusage's figure, this one leaves out the runner that was forked.
    result.round.peak_rss_bytes = kernel_figure("/proc/self/status", "VmHWM:").value_or(0);
    return result;
  } catch (const JobFailure& failed) {
    return failed.result;
  } catch (const TimeLimitError&) {
    return failure(Status::timeout, fmt::format("a call took over the limit of {}",
                                                format_seconds(job.time_limit_s)));
  } catch (const MemoryLimitError& error) {
    return failure(Status::out_of_memory, error.what());
  } catch (const std::bad_alloc&) {
    return failure(Status::out_of_memory, "the system refused an allocation");
  } catch (const UnavailableError& error) {
    return failure(Status::skipped, error.what());
  } catch (const std::exception& error) {
    return failure(Status::failed, error.what());
  }
}

}  // namespace

void serve_job(const Games& games) {
  if (fcntl(worker_channel, F_SETFD, FD_CLOEXEC) != 0)
    throw InputError("only `puzzlebench run` starts a worker");
  prctl(PR_SET_NAME, "puzzlebench");
  std::ofstream("/proc/self/oom_score_adj") << 1000;  // If memory runs out, the worker goes first.
  const Job job = job_from_json(std::string(std::istreambuf_iterator<char>(std::cin), {}));
  int inputs_passed = 0;
  JobResult result = measure(job, games, inputs_passed);
  result.inputs_passed = inputs_passed;
  if (job.variant.is_other_build) result.machine = machine_for(job.variant, this_machine());
  write_all(worker_channel, to_json_text(result) + '\n');
}

}  // namespace puzzlebench::bench
