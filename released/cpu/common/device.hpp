// A Device, with its pipelines by name.
#pragma once

#include "cpu/common/open_device.hpp"
#include "kernels/device/pipelines.hpp"

namespace puzzlebench {

inline void Device::run(const Control& control, std::string_view job, const Work& work) {
  with_context(control, job, [&](device::Context& context, const device::Call& call) {
    device::detail::NamedPipelines pipelines(context);
    work(pipelines, call);
  });
}

}  // namespace puzzlebench
