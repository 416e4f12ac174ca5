#include "cpu/common/thread_pool.hpp"

#include <atomic>
#include <chrono>
#include <thread>

#include <gtest/gtest.h>
#include <tbb/parallel_for.h>

#include "tests/support/errors.hpp"
#include "tests/support/sandbox.hpp"

namespace puzzlebench {
namespace {

TEST(ThreadPool, OneItemsFailureDoesNotCutShortALoopInsideAnother) {
  std::atomic<int> begun = 0;
  std::atomic<int> steps = 0;
  const auto item = [&](std::size_t index) {
    ++begun;
    EXPECT_TRUE(test::eventually([&] { return begun == 2; }));
    if (index == 0) throw InputError("the first failed");
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    tbb::parallel_for(0, 100, [&](int /*step*/) { ++steps; });
  };
  EXPECT_EQ(test::message_from([&] { with_threads(2, [&] { for_each_in_order(2, item); }); }),
            "the first failed");
  EXPECT_EQ(steps, 100);
}

}  // namespace
}  // namespace puzzlebench
