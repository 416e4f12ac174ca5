#include <cmath>

#include "cpu/common/errors.hpp"
#include "kernels/device/copy_task.hpp"
#include "tests/support/devices.hpp"

namespace puzzlebench {
namespace {

class CopyOnDevice : public test::OnDevice {
 protected:
  double seconds_to_copy(std::size_t bytes) {
    double seconds = 0;
    control.device->with_context(control, "the copy",
                                 [&](device::Context& context, const device::Call& call) {
                                   seconds = context.run(device::CopyTask{bytes, 2}, call);
                                 });
    return seconds;
  }
};

INSTANTIATE_TEST_SUITE_P(Each, CopyOnDevice, test::device_backends, test::backend_name);

TEST_P(CopyOnDevice, IsTimedAndNeedsRoomForBothEnds) {
  control.memory_limit = 3 << 20U;
  const double seconds = seconds_to_copy(1 << 20U);
  EXPECT_TRUE(seconds > 0 && std::isfinite(seconds));
  EXPECT_THROW(seconds_to_copy(2 << 20U), MemoryLimitError);
}

}  // namespace
}  // namespace puzzlebench
