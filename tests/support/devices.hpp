#pragma once

#include <string>

#include <gtest/gtest.h>

#include "cpu/common/open_device.hpp"

namespace puzzlebench::test {

/// The pipelines' tests are compiled twice: for `thrust`, and among the CUDA tests for `cuda`.
#ifdef PUZZLEBENCH_CUDA_TESTS
inline const auto device_backends = testing::Values(Backend::cuda);
#else
inline const auto device_backends = testing::Values(Backend::thrust);
#endif

class OnDevice : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override {
    const Availability found = probe(GetParam());
    if (!found.available) GTEST_SKIP() << found.detail;
    control.device = open_device(GetParam());
  }

  Control control;
};

inline std::string backend_name(const testing::TestParamInfo<Backend>& info) {
  return backend_names[info.param];
}

}  // namespace puzzlebench::test
