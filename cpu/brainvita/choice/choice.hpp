// The choice between the dense sweep and the frontier.
#pragma once

#include <functional>

#include "cpu/brainvita/choice/forecast.hpp"
#include "cpu/brainvita/core/options.hpp"
#include "cpu/common/control.hpp"

namespace puzzlebench::brainvita::detail {

/// Throws InputError if `backend` has no such algorithm.
void check_algorithm(Backend backend, Algorithm algorithm);

/// One algorithm's way to do a job. It throws MemoryLimitError if the job does not fit.
using Method = std::function<void(const Control&)>;

/// Calls the method that `wanted` names. For `automatic` it calls the one that is likely to be
/// faster, and then the other if that does not fit. Returns the one that did the job.
Algorithm run_either(const Forecast& forecast, Algorithm wanted, const Control& control,
                     const Method& dense, const Method& frontier);

/// The same for a frontier that must fit the memory limit. A job that is far too large for it
/// should say so at once, and not after it has filled the memory. So under `automatic` such a job
/// gets only a little, in which to prove smaller than it looks. `dense` may be empty.
Algorithm run_in_memory(const Forecast& forecast, Algorithm wanted, const Control& control,
                        const Method& dense, const Method& frontier);

}  // namespace puzzlebench::brainvita::detail
