#include "kernels/device/workspace.hpp"

#include <cstdint>
#include <vector>

#include <gmock/gmock.h>

#include "kernels/device/pick_best.hpp"

namespace puzzlebench::device::on_thrust {
namespace {

using testing::ElementsAre;

std::vector<std::uint64_t> contents(Workspace& workspace, DeviceSpan<std::uint64_t> span) {
  std::vector<std::uint64_t> items;
  workspace.download(span, items);
  return items;
}

TEST(Workspace, CountsItsLaunchesAndWaits) {
  Workspace workspace(0);
  workspace.reserve(1U << 20U, 0, UINT64_MAX);
  const std::vector<std::uint64_t> given{5, 1, 4, 2};
  const auto keys = workspace.upload(std::span(given));
  workspace.sort(keys.span(), 0, 3);
  workspace.launch(keys.size(), [span = keys.span()](std::size_t i) { ++span[i]; });
  EXPECT_THAT(contents(workspace, keys.span()), ElementsAre(2, 3, 5, 6));
  workspace.synchronise();
  const Times times = workspace.take_times();
  EXPECT_EQ(times.launches, 2U);
  EXPECT_EQ(times.host_waits, 3U);
  EXPECT_EQ(workspace.take_times().host_waits, 0U);
}

TEST(Workspace, TablesStayWhileTheirOwnerLivesAndThereIsRoom) {
  constexpr std::uint64_t limit = 1U << 20U;
  Workspace workspace(0);
  auto table = std::make_shared<std::vector<std::uint64_t>>(50'000, 7);
  const auto uploads = [&] {
    const auto span = workspace.resident(
        table, 1, limit, [&](auto place) { return place(std::span<const std::uint64_t>(*table)); });
    const std::uint64_t copies = workspace.take_times().host_waits;
    EXPECT_EQ(contents(workspace, span), *table);
    workspace.take_times();
    return copies;
  };
  EXPECT_EQ(uploads(), 1U);
  EXPECT_LE(workspace.reserve(1, limit, limit), limit - 400'000);
  workspace.release();
  EXPECT_EQ(uploads(), 0U);

  EXPECT_EQ(workspace.reserve(limit, limit, limit), limit);
  EXPECT_EQ(uploads(), 1U);
  table = std::make_shared<std::vector<std::uint64_t>>(10, 8);
  EXPECT_EQ(uploads(), 1U);
  EXPECT_GT(workspace.check_room(1, limit), limit - 1000);
}

TEST(Buckets, EachGivesUpItsBestAndLeavesTheRestOfItsPlacesEmpty) {
  Workspace workspace(0);
  workspace.reserve(1U << 20U, 0, UINT64_MAX);
  const auto keys = workspace.allocate<std::uint32_t>(140);
  const Buckets buckets{70, 3, keys.span()};
  // The second bucket has only two items, which tie.
  const auto merit = [](std::size_t item) {
    return static_cast<std::uint32_t>(item < 70 ? item * 37 % 70 : item / 138);
  };
  std::vector<int> places(6, 0);
  for (std::size_t bucket = 0; bucket < 2; ++bucket) {
    buckets.pick_best(
        bucket, merit,
        [&](std::size_t item, std::size_t place) { places[place] = static_cast<int>(merit(item)); },
        [&](std::size_t place) { places[place] = -1; });
  }
  EXPECT_THAT(places, ElementsAre(69, 68, 67, 1, 1, -1));
}

}  // namespace
}  // namespace puzzlebench::device::on_thrust
