#include "bench/worker/calls.hpp"

#include "bench/games/tuning.hpp"
#include "bench/meters/memory_limit.hpp"
#include "cpu/common/errors.hpp"
#include "cpu/common/open_device.hpp"

namespace puzzlebench::bench {
namespace {

/// Nothing if a limit stopped it.
std::optional<Outcome> answer_of(Backend backend, const Workload& workload, const Case& spec) {
  Control control;
  control.memory_limit = usual_memory_limit(backend);
  try {
    const auto batch = ready_batch(workload, spec, {backend}, control);
    if (backend == Backend::reference) control.stop_after(patience_for_reference_s);
    batch->reset(1);
    batch->solve(control);
    return batch->check(0);
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

}  // namespace

StartedBackend::StartedBackend(const Workload& workload, const Job& job) {
  control.instruction_set = job.variant.instruction_set.value_or(control.instruction_set);
  control.memory_limit = job.memory_limit;
  if (!is_device(job.variant.backend) && !job.is_self_test)
    MemoryLimit(job.memory_limit, job.variant.threads).apply_to(control);
  control.device = open_device(job.variant.backend, job.device);
  if (control.device) {
    control.device->tuning = tuning_in(job.spec.options);
    gpu = control.device->gpu();
  }
  const AddedBackend* const added = workload.backend_for(job.variant);
  if (added != nullptr && added->start_gpu) gpu = added->start_gpu(job.device);
}

std::unique_ptr<Batch> ready_batch(const Workload& workload, const Case& spec,
                                   const Variant& variant, const Control& control) {
  std::unique_ptr<Batch> batch = workload.load(spec, variant);
  batch->set_up(control);
  return batch;
}

void confirm(Outcome& found, const Workload& workload, const Case& spec, const Variant& variant) {
  // `expected` may leave some of an answer open.
  const bool is_settled = found.verified_by == VerifiedBy::expected && variant.is_built_in();
  if (found.fault || is_settled || found.digest.empty()) return;
  for (const Backend other : {Backend::reference, Backend::cpu}) {
    const bool is_reference = other == Backend::reference;
    if (variant.is(other)) return;
    if (is_reference && spec.slow_reference) continue;
    const std::optional<Outcome> right = answer_of(other, workload, spec);
    if (!right || right->digest.empty()) continue;
    found.verified_by = is_reference ? VerifiedBy::reference : VerifiedBy::cpu;
    found.fault = disagreement(found, *right, is_reference ? "the reference" : "cpu");
    return;
  }
}

}  // namespace puzzlebench::bench
