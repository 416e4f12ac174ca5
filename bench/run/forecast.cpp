#include "bench/run/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "bench/run/stopping.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::bench {
namespace {

// These are typical of the built-in suites.
constexpr double worker_start_s = 0.02;
constexpr double gpu_start_s = 0.5;
constexpr double rounds_for_a_tight_spread = 12;
constexpr double rounds_for_a_paired_verdict = 80;
/// A quicker call is made to warm up, and then again to be timed.
constexpr double long_call_s = 1;

std::optional<std::string> why_unavailable(const PlannedCase& planned, const Variant& variant,
                                           int device) {
  if (!variant.is_built_in()) return std::nullopt;
  if (is_device(variant.backend) && !planned.has_devices) return "the back end lacks the workload";
  if (variant.instruction_set &&
      std::ranges::count(supported_instruction_sets(), *variant.instruction_set) == 0)
    return "the processor lacks the instruction set";
  if (variant.backend != Backend::cuda) return std::nullopt;
  static std::map<int, Availability> gpus;
  if (!gpus.contains(device)) gpus[device] = probe(Backend::cuda, device);
  return gpus[device].available ? std::nullopt : std::optional(gpus[device].detail);
}

/// A solver with no figure of its own is taken to be as quick as `cpu` on every core.
double call_seconds(const PlannedCase& planned, const Variant& variant) {
  if (planned.seconds_allowed && variant.backend != Backend::reference)
    return *planned.seconds_allowed;
  const auto& figures = planned.spec.one_thread_s;
  const auto own = variant.is_built_in() ? figures.find(variant.backend) : figures.end();
  if (own != figures.end()) return own->second / std::min(variant.threads, hardware_threads());
  return figures.contains(Backend::cpu) ? figures.at(Backend::cpu) / hardware_threads() : 0;
}

}  // namespace

bool is_impatient(const Case& spec, const Variant& variant, bool reference_was_asked_for) {
  const bool is_listed =
      !spec.slow_reference && std::ranges::count(spec.backends, Backend::reference) > 0;
  return variant.backend == Backend::reference && !reference_was_asked_for && !is_listed;
}

std::optional<std::string> why_not_started(const PlannedCase& planned, const Variant& variant,
                                           const Limits& limits, bool reference_was_asked_for) {
  const Case& spec = planned.spec;
  if (spec.missing) return spec.missing;
  if (variant.is_other_build &&
      planned.absent_from_other_build.contains(variant.added_backend.value_or("")))
    return "the other build has no such back end";
  for (const Contender& contender : planned.contenders) {
    if (contender.name == variant.contender && contender.is_barred)
      return fmt::format("the run's folder names the command {}; give --allow-commands to start it",
                         join(contender.command, " "));
  }
  if (spec.slow_reference && is_impatient(spec, variant, reference_was_asked_for))
    return fmt::format("the reference would take too long; {}", how_to_run_reference);
  const auto why = spec.too_slow_for(variant.backend, variant.threads,
                                     limits.time_limit_s.value_or(spec.time_limit_s));
  return why && variant.is_built_in() ? std::optional(*why + "; raise --time-limit to run it")
                                      : std::nullopt;
}

std::vector<RowForecast> forecast(const PlannedCase& planned, const Plan& plan, const Run& run) {
  const bool is_paired = run.selection.against.has_value();
  const double budget_s = run.limits.budget_s.value_or(planned.spec.budget_s);
  std::vector<RowForecast> rows;
  double round_s = 0;
  double started = 0;
  for (const Variant& variant : planned.variants) {
    RowForecast& row = rows.emplace_back(
        RowForecast{why_not_started(planned, variant, run.limits, plan.reference_was_asked_for)});
    if (!row.why_skipped)
      row.why_skipped =
          why_unavailable(planned, variant, variant.device.value_or(run.selection.devices[0]));
    if (row.why_skipped) continue;
    const double call_s = std::min(call_seconds(planned, variant),
                                   run.limits.time_limit_s.value_or(planned.spec.time_limit_s));
    row.seconds = (variant.backend == Backend::cuda ? gpu_start_s : worker_start_s) + call_s;
    if (call_s < long_call_s)
      row.seconds += std::max(call_s, sampling_seconds(budget_s, is_paired));
    round_s += row.seconds;
    ++started;
  }
  if (started == 0) return rows;
  const auto least = static_cast<double>(least_rounds_for_a_verdict(is_paired));
  const double rounds =
      started == 1 && round_s > std::max(budget_s, quick_row_s)
          ? 1
          : std::clamp(std::ceil(budget_s * started / round_s), least,
                       is_paired ? rounds_for_a_paired_verdict : rounds_for_a_tight_spread);
  for (RowForecast& row : rows) row.seconds *= rounds;
  return rows;
}

}  // namespace puzzlebench::bench
