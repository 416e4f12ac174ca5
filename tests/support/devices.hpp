#pragma once

#include <string>

#include <gtest/gtest.h>

#include "cpu/common/device.hpp"

namespace puzzlebench::test {

/// A test that runs on `thrust`, and on `cuda` where there is a GPU.
class OnDevice : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override {
    const Availability found = probe(GetParam());
    if (!found.available) GTEST_SKIP() << found.detail;
    control.device = open_device(GetParam());
  }

  Control control;
};

inline const auto device_backends = testing::Values(Backend::thrust, Backend::cuda);

inline std::string backend_name(const testing::TestParamInfo<Backend>& info) {
  return backend_names[info.param];
}

}  // namespace puzzlebench::test
