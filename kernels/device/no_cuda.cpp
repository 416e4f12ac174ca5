// Takes the place of cuda.cu in a build without the CUDA toolkit.
#include "kernels/device/pipelines.hpp"

namespace puzzlebench::device::on_cuda {

constexpr const char* not_built = "not built: this program was compiled without the CUDA toolkit";

Gpu describe(int /*index*/) { throw Unavailable(not_built); }

std::unique_ptr<Pipelines> open(int /*index*/) { throw Unavailable(not_built); }

}  // namespace puzzlebench::device::on_cuda
