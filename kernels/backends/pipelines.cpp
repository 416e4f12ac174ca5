// The list of the games' pipelines. The host compiler makes the `thrust` back end of this file, and
// nvcc makes `cuda` of it, through pipelines.cu.
#include "kernels/brainvita/dense_pipeline.hpp"
#include "kernels/brainvita/frontier_pipeline.hpp"
#include "kernels/device/copy_pipeline.hpp"
#include "kernels/device/system_context.hpp"
#include "kernels/samegame/beam_pipeline.hpp"
#include "kernels/samegame/rollout_pipeline.hpp"
#include "kernels/sliding/search_pipeline.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

std::unique_ptr<Context> open_context(int index) {
  return std::make_unique<SystemContext<FrontierTask, NeighboursTask, dense::Tables, RolloutTask,
                                        BeamTask, SlidingTask, CopyTask>>(index);
}

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
