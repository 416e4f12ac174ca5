// Gets a case ready for calls of its solver, and makes one that is checked but not timed.
#pragma once

#include <memory>
#include <optional>

#include "bench/worker/job.hpp"
#include "bench/workload/workload.hpp"

namespace puzzlebench::bench {

/// A job's back end, started, with the limits and sizes for its calls.
struct StartedBackend {
  /// Throws UnavailableError.
  StartedBackend(const Workload& workload, const Job& job);

  Control control;
  std::optional<device::Gpu> gpu;
};

/// Loads the case for the variant's solver, and does its set-up.
[[nodiscard]] std::unique_ptr<Batch> ready_batch(const Workload& workload, const Case& spec,
                                                 const Variant& variant, const Control& control);

/// Checks an exact answer that nothing expects against the reference's, or if that takes too long
/// against `cpu`'s. They run in this process. `found` gets the fault, or what confirmed it.
void confirm(Outcome& found, const Workload& workload, const Case& spec, const Variant& variant);

}  // namespace puzzlebench::bench
