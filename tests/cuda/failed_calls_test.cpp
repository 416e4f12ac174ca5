// Makes calls of CUDA's runtime fail. The runtime is a shared library here, so the definitions at
// the end of this file take the place of its own.
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

#include <dlfcn.h>
#include <gmock/gmock.h>

#include "cpu/brainvita/enumerate.hpp"
#include "tests/support/brainvita_boards.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/errors.hpp"

namespace puzzlebench::test {
namespace {

// These are values of cudaError_t.
constexpr int memory_allocation_error = 2;
constexpr int launch_out_of_resources = 701;

struct PlannedFailure {
  std::string_view function;
  int error = 0;
  int calls_to_pass = 0;
  int calls_to_fail = 0;
};

// It is global because the runtime's calls take no context.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
PlannedFailure planned_failure;

template <class... Parameters>
int fail_or_call(const char* function, Parameters... arguments) {
  PlannedFailure& plan = planned_failure;
  if (plan.function == function && plan.calls_to_pass-- <= 0 && plan.calls_to_fail > 0) {
    --plan.calls_to_fail;
    return plan.error;
  }
  return reinterpret_cast<int (*)(Parameters...)>(dlsym(RTLD_NEXT, function))(arguments...);
}

class FailedCalls : public OnDevice {
 protected:
  void TearDown() override { planned_failure = {}; }

  std::string table(brainvita::Algorithm algorithm) {
    return to_csv(
        enumerate(brainvita::known_puzzle("cross"), {GetParam(), algorithm, {}}, control).table);
  }

  std::string expected = brainvita::known_file("cross.csv");
};

INSTANTIATE_TEST_SUITE_P(Each, FailedCalls, device_backends, backend_name);

TEST_P(FailedCalls, ARefusedAllocationIsTriedAgainAtASmallerSize) {
  planned_failure = {"cudaMalloc", memory_allocation_error, 0, 3};
  EXPECT_EQ(table(brainvita::Algorithm::frontier), expected);
  EXPECT_EQ(planned_failure.calls_to_fail, 0);
}

TEST_P(FailedCalls, WithNoMemoryAtAllTheCallSaysSoAndSpoilsNoLaterOne) {
  for (const auto algorithm : {brainvita::Algorithm::frontier, brainvita::Algorithm::dense}) {
    control.device->release_memory();
    planned_failure = {"cudaMalloc", memory_allocation_error, 0, 1000};
    EXPECT_THAT(message_from<MemoryLimitError>([&] { return table(algorithm); }),
                testing::HasSubstr("of device memory, and that was refused"));
    planned_failure = {};
    EXPECT_EQ(table(algorithm), expected);
  }
}

// A launch reports its failure through cudaGetLastError, and a kernel its fault at the next wait.
TEST_P(FailedCalls, EachFailedLaunchCopyOrWaitIsAnErrorAndSpoilsNoLaterCall) {
  for (const char* function : {"cudaGetLastError", "cudaMemcpy", "cudaDeviceSynchronize"}) {
    int errors = 0;
    for (bool has_failed = true; has_failed;) {
      planned_failure = {function, launch_out_of_resources, errors, 1};
      try {
        EXPECT_EQ(table(brainvita::Algorithm::frontier), expected);
        EXPECT_EQ(planned_failure.calls_to_fail, 1) << function << " failed unnoticed";
        has_failed = false;
      } catch (const std::runtime_error& error) {
        ASSERT_THAT(error.what(), testing::MatchesRegex("CUDA failed while .*: .*resources.*"));
        ++errors;
      }
    }
    EXPECT_GT(errors, 0) << function;
  }
}

}  // namespace
}  // namespace puzzlebench::test

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
extern "C" {
using puzzlebench::test::fail_or_call;

int cudaMalloc(void** memory, std::size_t bytes) {
  return fail_or_call("cudaMalloc", memory, bytes);
}
int cudaMemcpy(void* to, const void* from, std::size_t bytes, int kind) {
  return fail_or_call("cudaMemcpy", to, from, bytes, kind);
}
int cudaGetLastError() { return fail_or_call("cudaGetLastError"); }
int cudaDeviceSynchronize() { return fail_or_call("cudaDeviceSynchronize"); }
}
// NOLINTEND(readability-identifier-naming)
