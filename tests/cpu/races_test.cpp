// The structures that threads share, under ThreadSanitizer. It reports false races inside oneTBB,
// so these use plain threads.
#include <algorithm>
#include <cstdlib>
#include <latch>
#include <numeric>
#include <stdexcept>
#include <thread>
#include <vector>

#include <gmock/gmock.h>

#include "cpu/brainvita/frontier/chunk_pool.hpp"
#include "cpu/brainvita/frontier/counted_level.hpp"
#include "cpu/brainvita/frontier/shard_storage.hpp"
#include "cpu/common/in_order.hpp"
#include "cpu/common/memo.hpp"
#include "cpu/common/work_queue.hpp"
#include "cpu/zuma/bound_table.hpp"
#include "kernels/brainvita/position_set.hpp"

namespace puzzlebench {
namespace {

constexpr std::size_t thread_count = 4;
constexpr std::size_t key_count = 3000;

template <class Work>
void on_each_thread(Work work) {
  std::vector<std::jthread> threads;
  threads.reserve(thread_count);
  for (std::size_t i = 0; i < thread_count; ++i) threads.emplace_back(work, i);
}

std::vector<std::uint64_t> all_keys() {
  std::vector<std::uint64_t> keys(key_count);
  std::iota(keys.begin(), keys.end(), 1);
  return keys;
}

void expect_each_key_once(std::vector<std::uint64_t> slots) {
  std::erase(slots, 0);
  std::ranges::sort(slots);
  EXPECT_EQ(slots, all_keys());
}

TEST(Races, TheSanitizerSeesOneThatIsPlanted) {
  const auto race = [] {
    int shared = 0;
    on_each_thread([&](std::size_t /*thread*/) { ++shared; });
    std::exit(0);  // NOLINT(concurrency-mt-unsafe): the threads have ended.
  };
  EXPECT_DEATH(race(), "data race");
}

TEST(Races, AMemoMakesEachValueOnce) {
  Memo<std::uint64_t, std::uint64_t> memo;
  std::vector<std::uint64_t> made;
  on_each_thread([&](std::size_t /*thread*/) {
    for (const std::uint64_t key : all_keys())
      EXPECT_EQ(memo.get(key, [&] { return 2 * made.emplace_back(key); }), 2 * key);
  });
  expect_each_key_once(made);
}

TEST(Races, TheFrontiersPoolLendsAChunkToOneThreadAtATime) {
  const Control control;
  brainvita::detail::ChunkPool pool(thread_count, control);
  on_each_thread([&](std::size_t thread) {
    for (int round = 0; round < 20; ++round) {
      brainvita::detail::Chunks held;
      while (held.size() < 100)
        held.emplace_back(pool.take(thread)).back() = static_cast<std::byte>(thread);
      for (const auto chunk : held) EXPECT_EQ(chunk.back(), static_cast<std::byte>(thread));
      pool.give_back(thread, held);
    }
  });
}

TEST(Races, TheDevicesSetKeepsEachPositionOnce) {
  device::on_thrust::Workspace workspace(0);
  workspace.reserve(1U << 20U, 0, UINT64_MAX);
  const auto slots = workspace.allocate<std::uint64_t>(2 * key_count);
  workspace.clear(slots.span());
  const device::on_thrust::SetPart set{slots.span(), 0, slots.size()};
  on_each_thread([&](std::size_t /*thread*/) {
    for (const std::uint64_t key : all_keys()) EXPECT_TRUE(set.insert(key));
  });
  std::vector<std::uint64_t> found;
  workspace.download(slots.span(), found);
  expect_each_key_once(found);
}

TEST(Races, ACountedLevelLosesNoAdditionOrCarry) {
  using brainvita::detail::CountedLevel;
  const CountedLevel level(2 * key_count, 2);
  const std::vector<std::uint64_t> term{UINT64_MAX};
  on_each_thread([&](std::size_t /*thread*/) {
    for (const std::uint64_t key : all_keys())
      EXPECT_NE(level.add(key, brainvita::detail::Scatter{}(key, level.slots()), term),
                CountedLevel::Added::no_room);
  });
  for (const std::uint64_t key : all_keys())
    ASSERT_THAT(std::span(level.find(key), 2),
                testing::ElementsAre(0 - thread_count, thread_count - 1));
}

TEST(Races, ZumasTableGivesOnlyAPositionsOwnBoundWhileItGrows) {
  zuma::detail::BoundTable<std::uint64_t> table(1U << 20U);
  table.add({{}, 1}, 1);
  table.share();
  EXPECT_EQ(table.find({{}, 1}), 1);
  on_each_thread([&](std::size_t thread) {
    int found = 0;
    for (const std::uint64_t hand : all_keys()) {
      const auto bound = static_cast<int>(hand);
      if (hand % thread_count == thread) table.add({{}, hand}, bound);
      const int known = table.find({{}, hand});
      EXPECT_THAT(known, testing::AnyOf(0, bound));
      found += known == bound ? 1 : 0;
    }
    EXPECT_GT(found, 0);
  });
}

TEST(Races, ShardsThatArePutAtOnceComeBackWhole) {
  brainvita::detail::ShardStorage storage(std::nullopt);
  on_each_thread([&](std::size_t thread) {
    for (std::size_t i = 0; i < 100; ++i) {
      brainvita::detail::Shard shard{.number = (i * thread_count) + thread};
      const std::vector<std::uint64_t> keys{thread, i};
      storage.put(shard, keys);
      EXPECT_EQ(storage.get(shard), keys);
    }
  });
  EXPECT_EQ(storage.bytes_held(), thread_count * 100 * 2 * sizeof(std::uint64_t));
}

TEST(Races, AQueueHandsOutEachIndexOnce) {
  std::vector<int> visits(key_count);
  detail::WorkQueue queue(key_count);
  on_each_thread([&](std::size_t /*thread*/) { queue.serve([&](std::size_t i) { ++visits[i]; }); });
  EXPECT_THAT(visits, testing::Each(1));
}

TEST(Races, AQueueKeepsTheFirstExceptionWhenEveryThreadThrows) {
  detail::WorkQueue queue(key_count);
  std::latch all_begun(thread_count);
  on_each_thread([&](std::size_t /*thread*/) {
    queue.serve([&](std::size_t index) {
      all_begun.arrive_and_wait();
      throw std::range_error(std::to_string(index));
    });
  });
  EXPECT_THAT([&] { queue.rethrow(); }, testing::ThrowsMessage<std::range_error>("0"));
}

TEST(Races, AnswersArePassedOnInOrderAndByOneThreadAtATime) {
  InOrder<std::uint64_t> answers(key_count);
  std::vector<std::uint64_t> passed;
  std::size_t passed_at_pause = 0;
  on_each_thread([&](std::size_t thread) {
    for (std::size_t i = thread; i < key_count; i += thread_count) {
      answers.add(
          i, std::make_unique<std::uint64_t>(i + 1),
          [&](std::size_t /*index*/, std::uint64_t key) { passed.push_back(key); },
          [&] { passed_at_pause = passed.size(); });
    }
  });
  EXPECT_EQ(passed, all_keys());
  EXPECT_EQ(passed_at_pause, key_count);
}

}  // namespace
}  // namespace puzzlebench
