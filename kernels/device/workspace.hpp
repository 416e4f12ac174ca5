#pragma once

#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <thrust/copy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/scan.h>
#include <thrust/transform_reduce.h>

#include "kernels/device/memory.hpp"

namespace puzzlebench::device::PUZZLEBENCH_SYSTEM {

/// The warps that it takes to give each of `items` a lane.
[[nodiscard]] constexpr std::size_t warps_for(std::size_t items) {
  return (items + warp::size - 1) / warp::size;
}

// NOLINTBEGIN(readability-static-accessed-through-instance): only one System has no state.

/// All that a pipeline may do with a device. Its memory is one allocation that outlives the call,
/// so a call that needs no more than an earlier one allocates nothing.
class Workspace {
 public:
  explicit Workspace(int index) : system_(index) {}
  Workspace(const Workspace&) = delete;
  Workspace(Workspace&&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  Workspace& operator=(Workspace&&) = delete;
  ~Workspace() { release(); }

  /// Frees the pool, so that the next call must allocate one.
  void release() noexcept {
    if (held_ == 0) return;
    time_allocation(
        [&] { System::release(std::exchange(memory_, nullptr), std::exchange(held_, 0)); });
  }

  [[nodiscard]] std::size_t batch_size() const { return system_.batch_size(); }
  void synchronise() { system_.synchronise(); }

  Times take_times() {
    Times times = system_.take_times();
    times.allocation_s = std::exchange(allocation_s_, 0.0);
    return times;
  }

  /// Returns the bytes that may be used, or throws OutOfMemory if that is under `least`.
  std::uint64_t check_room(std::uint64_t least, std::uint64_t limit) {
    const std::uint64_t usable = std::min(limit, system_.free_bytes());
    if (least > usable) throw OutOfMemory(least, usable);
    return usable;
  }

  /// Starts a call with a pool of `wanted` bytes, or as near as can be had, and returns its size.
  std::size_t reserve(std::uint64_t least, std::uint64_t wanted, std::uint64_t limit) {
    assert(pool_.is_idle());
    const std::size_t asked = std::min(std::max(least, wanted), check_room(least, limit));
    // What was refused is not asked for again while the smaller pool serves.
    if (held_ < least || (asked > held_ && asked != last_asked_)) {
      last_asked_ = asked;
      for (std::size_t bytes = asked; !grow_to(bytes); bytes = std::max(least, bytes / 2)) {
        if (bytes == least) throw OutOfMemory(least, 0);
      }
    }
    pool_ = Pool(memory_, std::min(asked, held_));
    return std::min(asked, held_);
  }

  template <class Item>
  [[nodiscard]] Buffer<Item> allocate(std::size_t count) {
    return {pool_, count};
  }

  /// Copies `items` to the start of `room`, and returns them there.
  template <class Item>
  DeviceSpan<Item> upload(std::span<const Item> items, DeviceSpan<Item> room) {
    assert(items.size() <= room.size());
    if (!items.empty()) system_.upload(room.items_, items.data(), items.size_bytes());
    return room.first(items.size());
  }

  template <class Item>
  [[nodiscard]] Buffer<Item> upload(std::span<const Item> items) {
    Buffer<Item> buffer = allocate<Item>(items.size());
    upload(items, buffer.span());
    return buffer;
  }

  /// Adds `items` to the end of `host`.
  template <class Item>
  void download(DeviceSpan<Item> items, std::vector<Item>& host) {
    if (items.empty()) return;
    host.resize(host.size() + items.size());
    system_.download(&host[host.size() - items.size()], items.items_, items.size() * sizeof(Item));
  }

  template <class Item>
  [[nodiscard]] Item read(DeviceSpan<Item> items, std::size_t index) {
    assert(index < items.size());
    Item item{};
    system_.download(&item, items.items_ + index, sizeof(Item));
    return item;
  }

  template <class Item>
  void copy(DeviceSpan<Item> items, DeviceSpan<Item> room) {
    assert(items.size() <= room.size());
    if (!items.empty()) system_.copy(room.items_, items.items_, items.size() * sizeof(Item));
  }

  template <class Item>
  void clear(DeviceSpan<Item> items) {
    system_.clear(items.items_, items.size() * sizeof(Item));
  }

  /// Calls `kernel(i)` on the device for every i below `count`, in any order.
  template <class Kernel>
  void launch(std::size_t count, const Kernel& kernel) {
    if (count > 0) system_.launch(count, kernel);
  }

  /// The same, but a whole warp makes each call. tbb_warp.hpp says how to write such a kernel.
  template <class Kernel>
  void launch_warps(std::size_t count, const Kernel& kernel) {
    if (count > 0) system_.launch_warps(count, kernel);
  }

  /// Replaces each count by the sum of those before it. This and `sort` are templates so that nvcc
  /// compiles their kernels only for a program that calls them.
  template <class Count = std::uint64_t>
  void scan(DeviceSpan<Count> counts) {
    Count* const begin = counts.items_;
    system_.with_policy(pool_, [&](const auto& policy) {
      return thrust::exclusive_scan(policy, begin, begin + counts.size(), begin);
    });
  }

  /// Sorts up to 2^31 keys whose order the bits from `first_bit` up to `end_bit` decide. It borrows
  /// a little more than their size.
  template <class Key = std::uint64_t>
  void sort(DeviceSpan<Key> keys, int first_bit, int end_bit) {
    if (keys.size() > 1) system_.sort(keys.items_, keys.size(), first_bit, end_bit, pool_);
  }

  /// The keys at the indices for which `is_kept` is true, in order. There are under 2^31.
  template <class IsKept>
  [[nodiscard]] Buffer<std::uint64_t> select(DeviceSpan<std::uint64_t> keys, IsKept is_kept) {
    Buffer<std::uint64_t> kept = allocate<std::uint64_t>(keys.size());
    if (keys.empty()) return kept;
    std::uint64_t* const out = kept.span().items_;
    const std::uint64_t* const end = system_.with_policy(pool_, [&](const auto& policy) {
      return thrust::copy_if(policy, keys.items_, keys.items_ + keys.size(), Indices(0), out,
                             is_kept);
    });
    kept.shorten(static_cast<std::size_t>(end - out));
    return kept;
  }

  /// `start` combined with `term(i)` for every i below `count`, in any order.
  template <class Sum, class Term, class Combine>
  [[nodiscard]] Sum reduce(std::uint32_t count, Sum start, Term term, Combine combine) {
    return system_.with_policy(pool_, [&](const auto& policy) {
      return thrust::transform_reduce(policy, Indices(0), Indices(count), term, start, combine);
    });
  }

 private:
  using Indices = thrust::counting_iterator<std::uint32_t>;

  bool grow_to(std::size_t bytes) {
    release();
    time_allocation([&] { memory_ = System::allocate(bytes); });
    held_ = memory_ != nullptr ? bytes : 0;
    return held_ > 0;
  }

  template <class Work>
  void time_allocation(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    allocation_s_ += std::max(taken.count(), 1e-9);
  }

  System system_;
  char* memory_ = nullptr;
  std::size_t held_ = 0;
  std::size_t last_asked_ = 0;

  double allocation_s_ = 0;
  Pool pool_;
};
// NOLINTEND(readability-static-accessed-through-instance)

}  // namespace puzzlebench::device::PUZZLEBENCH_SYSTEM
