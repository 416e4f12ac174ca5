#include "kernels/device/workspace.hpp"

#include <cstdint>
#include <vector>

#include <gmock/gmock.h>

namespace puzzlebench::device::on_thrust {
namespace {

TEST(Workspace, SortsScansAndSelects) {
  Workspace workspace(0);
  workspace.reserve(1U << 20U, 0, UINT64_MAX);
  const std::vector<std::uint64_t> given{5, 1, 4, 2};
  const auto keys = workspace.upload(std::span(given));
  const auto contents = [&](const Buffer<std::uint64_t>& buffer) {
    std::vector<std::uint64_t> items;
    workspace.download(buffer.span(), items);
    return items;
  };
  workspace.sort(keys.span(), 0, 3);
  EXPECT_THAT(contents(keys), testing::ElementsAre(1, 2, 4, 5));
  EXPECT_THAT(contents(workspace.select(keys.span(), [](std::uint32_t i) { return i % 2 == 1; })),
              testing::ElementsAre(2, 5));
  workspace.scan(keys.span());
  EXPECT_THAT(contents(keys), testing::ElementsAre(0, 1, 3, 7));
}

}  // namespace
}  // namespace puzzlebench::device::on_thrust
