#include "bench/selftest.hpp"

#include <algorithm>
#include <exception>

#include <fmt/format.h>

#include "cpu/common/errors.hpp"
#include "cpu/common/open_device.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::bench {
namespace {

constexpr std::uint64_t seeds_per_case = 24;

std::vector<Case> for_many_seeds(const Case& spec) {
  if (!spec.option("seed") || !spec.expected.empty()) return {spec};
  std::vector<Case> cases(seeds_per_case, spec);
  std::uint64_t seed = spec.seed();
  for (Case& one : cases) one.options["seed"] = {std::to_string(seed++)};
  return cases;
}

Outcome solve_once(const Workload& workload, const Case& spec, const Variant& variant,
                   const Control& control) {
  const auto trial = workload.load(spec, variant);
  trial->set_up(control);
  trial->reset(1);
  trial->solve(control);
  return trial->check(0);
}

std::optional<std::string> fault_on(const Workload& workload, const Case& spec, Backend backend,
                                    const Control& control) {
  const bool is_reference = backend == Backend::reference;
  const std::string algorithm = is_reference ? "auto" : spec.option("algorithm").value_or("auto");
  const Outcome found = solve_once(workload, spec, {backend, algorithm}, control);
  if (found.fault || found.verified_by == VerifiedBy::expected || found.digest.empty() ||
      is_reference)
    return found.fault;
  if (spec.slow_reference)
    throw UnavailableError("nothing is expected, and the reference would take too long");
  Control on_host;
  on_host.memory_limit = usual_memory_limit(Backend::reference);
  const Outcome reference = solve_once(workload, spec, {Backend::reference, "auto"}, on_host);
  if (found.digest == reference.digest) return std::nullopt;
  return disagreement(found, reference, "the reference");
}

Check check_case(const Workload& workload, const Case& spec, Backend backend, Control control) {
  if (spec.missing) return {spec.name, backend, Status::skipped, 0, *spec.missing};
  const int threads = Variant{backend}.is_threaded() ? hardware_threads() : 1;
  if (const auto why = spec.too_slow_for(backend, threads, spec.time_limit_s))
    return {spec.name, backend, Status::skipped, 0, *why};
  Check check{spec.name, backend, Status::ok, 0, ""};
  if (spec.memory_limit) control.memory_limit = *spec.memory_limit;
  for (const Case& one : for_many_seeds(spec)) {
    try {
      check.reason = fault_on(workload, one, backend, control).value_or("");
      if (!check.reason.empty()) check.status = Status::wrong;
    } catch (const UnavailableError& error) {
      check.status = Status::skipped;
      check.reason = error.what();
    } catch (const std::exception& error) {
      check.status = Status::failed;
      check.reason = error.what();
    }
    if (check.status != Status::ok) {
      if (const auto seed = one.option("seed")) check.reason += fmt::format(" (seed {})", *seed);
      break;
    }
    ++check.inputs;
  }
  return check;
}

}  // namespace

std::vector<Check> self_test(const Suite& suite, const Catalogue& catalogue,
                             const std::vector<Backend>& backends, int device_index,
                             const std::function<void(double)>& on_progress) {
  std::vector<Check> checks;
  const auto steps = static_cast<double>(backends.size() * suite.entries.size());
  double steps_done = 0;
  for (const Backend backend : backends) {
    Control control;
    control.memory_limit = usual_memory_limit(backend);
    try {
      control.device = open_device(backend, device_index);
    } catch (const UnavailableError& error) {
      checks.push_back({"all", backend, Status::skipped, 0, error.what()});
      continue;
    }
    for (const auto& [spec, place] : suite.entries) {
      on_progress(steps_done++ / steps);
      const bool is_left_out =
          backend == Backend::reference
              ? spec.slow_reference
              : !spec.backends.empty() && std::ranges::count(spec.backends, backend) == 0;
      if (!is_left_out)
        checks.push_back(check_case(workload_for(catalogue, spec), spec, backend, control));
    }
  }
  return checks;
}

}  // namespace puzzlebench::bench
