#include "bench/run/plan.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "bench/suite/library.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/strings.hpp"
#include "cpu/common/thread_pool.hpp"

namespace puzzlebench::bench {
namespace {

std::string algorithm_for(const Case& spec, const Workload& workload, const Selection& selection) {
  std::string algorithm =
      to_lower(selection.algorithm.value_or(spec.option("algorithm").value_or("auto")));
  if (algorithm != "auto" && std::ranges::count(workload.algorithms, algorithm) == 0) {
    throw InputError(fmt::format("unknown algorithm {}{}; choose from auto, {}", quote(algorithm),
                                 selection.algorithm ? " in --algorithm" : "",
                                 join(workload.algorithms)));
  }
  return algorithm;
}

std::vector<Variant> variants_for(const Case& spec, const std::string& algorithm,
                                  Selection selection) {
  if (selection.backends.empty()) selection.backends = spec.backends;
  if (selection.backends.empty()) selection.backends = {Backend::reference, default_backend};
  if (selection.threads.empty()) selection.threads = {hardware_threads()};
  std::vector<Variant> variants;
  for (const Backend backend : selection.backends) {
    for (const int threads : selection.threads) {
      const bool is_threaded = backend == Backend::cpu || backend == Backend::thrust;
      const Variant variant{backend, backend == Backend::reference ? "auto" : algorithm,
                            is_threaded ? threads : 1};
      if (std::ranges::count(variants, variant) == 0) variants.push_back(variant);
    }
  }
  return variants;
}

PlannedCase plan_case(const Case& spec, const Selection& selection, const Catalogue& catalogue) {
  const Workload& workload = workload_for(catalogue, spec);
  const std::vector<Variant> variants =
      variants_for(spec, algorithm_for(spec, workload, selection), selection);
  if (!spec.missing) {
    for (const Variant& variant : variants) workload.load(spec, variant);
  }
  return {spec, spec.digest(), workload.work_unit, variants};
}

}  // namespace

Plan make_plan(const Selection& selection, const Catalogue& catalogue) {
  Suite suite = load_suite(selection.suite);
  if (selection.filter) filter_cases(suite, *selection.filter);
  Plan plan{suite.name, {}, std::ranges::count(selection.backends, Backend::reference) > 0};
  for (const Suite::Entry& entry : suite.entries) {
    try {
      plan.cases.push_back(plan_case(entry.spec, selection, catalogue));
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{}: case {}: {}", entry.place, quote(entry.spec.name), error.what()));
    }
  }
  return plan;
}

void check_can_resume(const Run& run, const Plan& plan) {
  for (const Row& row : run.rows) {
    for (const PlannedCase& planned : plan.cases) {
      if (planned.spec.name != row.case_name || planned.digest == row.case_digest) continue;
      throw InputError(fmt::format(
          "the case {} has changed since the run measured it; restore it, or start a new run",
          quote(row.case_name)));
    }
  }
}

}  // namespace puzzlebench::bench
